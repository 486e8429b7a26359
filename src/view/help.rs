//! The prompt's help, and the one table of its commands.

use hunsu_rulesets::document::nearest;

use super::Prose;
use super::layout::{indented, lines, paragraph, table};
use super::style::{bold, faint};
use crate::failure::Mistake;

pub const SHELL_EXAMPLES: &str = "Examples:
  hunsu play number-baseball
  hunsu solve nim piles=5,8,7
  hunsu solve mastermind --method optimal
  hunsu match nim --players perfect,random --games 1000";

pub const PLAYERS: &str = "At the prompt: you, computer, easy, medium, hard, random, perfect, perfect:0.1 (a chance of error), \
a method's name, depth:3 (open games), and adversary or tree:FILE (games with a secret). \
A match has no you or adversary, and adds moves:A;B;C and exec:COMMAND.";

struct Entry {
    usage: &'static str,
    about: &'static str,
    examples: &'static [&'static str],
}

const fn entry(
    usage: &'static str,
    about: &'static str,
    examples: &'static [&'static str],
) -> Entry {
    Entry { usage, about, examples }
}

#[rustfmt::skip]
const GROUPS: [(&str, &[Entry]); 5] = [
    ("Starting", &[
        entry("games", "list the games", &[]),
        entry("play [GAME] [KEY=VALUE…]", "seat the players and begin", &["play nim piles=5,8,7", "play matches --players computer,you", "play tic-tac-toe --players you,easy", "play number-baseball --players computer,you", "play bulls-and-cows --duel", "play mastermind --assist"]),
        entry("load GAME [KEY=VALUE…]", "set up a game with nobody seated", &["load marbles", "load my-game.yaml piles=20"]),
        entry("rules", "say the rules", &[]),
        entry("help [COMMAND]", "this list, or one command with examples", &["help play"]),
        entry("quit", "leave (or Ctrl-D); Ctrl-C only stops the work in hand", &[]),
    ]),
    ("Playing (type a move, guess or feedback as it is)", &[
        entry("move TEXT", "play this, even if it looks like a command", &["move B 2"]),
        entry("moves", "the legal moves, each with its value", &[]),
        entry("hint [full]", "a good move; with a secret, one deduction first", &[]),
        entry("why [MOVE]", "explain the position, a move, a guess or a feedback", &["why", "why B 2", "why 134", "why 472 247   # a secret, then a guess"]),
        entry("undo", "take back your last move", &[]),
        entry("redo", "make it again", &[]),
        entry("history", "the moves so far", &[]),
        entry("board", "draw the position", &[]),
        entry("position TEXT", "set up a position, written as `board` shows it", &["position 3 4 5"]),
        entry("giveup", "end the round, and see the secret", &[]),
        entry("review", "where the game turned, or what each guess gained", &[]),
        entry("restart", "begin a new round", &[]),
        entry("pause", "hold the computer, and type the moves of both sides", &[]),
        entry("continue", "let the computer move", &[]),
        entry("save FILE", "save the session; with FILE.yaml, the rules", &["save evening.hunsu", "save my-nim.yaml"]),
        entry("resume FILE", "go on with a saved session", &["resume evening.hunsu"]),
    ]),
    ("Games with a secret", &[
        entry("guess TEXT", "guess this, even if it looks like a command", &["guess solve"]),
        entry("answer TEXT", "give this feedback", &["answer 1S 2B"]),
        entry("remaining [on|off]", "count the possible secrets, once or as a column", &["remaining on"]),
        entry("candidates", "list the possible secrets", &[]),
        entry("memo [SYMBOLS NOTE]", "note a symbol as absent, present or not in a place", &["memo 1 2 3 absent", "memo 7 present", "memo 7 not 1", "memo 7 clear", "memo clear"]),
        entry("secret CODE", "tell your secret, to see which answers were wrong", &["secret 472"]),
        entry("correct N FEEDBACK", "change your answer to guess N", &["correct 2 1S 1B"]),
        entry("records", "your results", &[]),
    ]),
    ("Solving (add --help to see the flags)", &[
        entry("solve", "the exact value, or a strategy for every secret", &["solve", "solve piles=5,8,7 --method backward", "solve --after '123 2S' --first 134", "solve --method optimal --tree plan.txt"]),
        entry("table", "lost sizes and Grundy values, or a map", &["table --to 40", "table wythoff --to 20"]),
        entry("score SECRET GUESS", "referee one guess", &["score 472 247"]),
        entry("verify --tree FILE", "replay a strategy against every secret", &["verify --tree plan.json"]),
        entry("match --players A,B", "play many games between programs", &["match --players perfect,random --games 1000"]),
        entry("replay LOG N", "open game N of a match log", &["replay match.jsonl 17"]),
    ]),
    ("Writing games and scripts", &[
        entry("new FILE", "write a rule file to edit", &["new my-game.yaml --from tic-tac-toe"]),
        entry("check [GAME…]", "look for faults in rules", &["check my-game.yaml"]),
        entry("reload", "read the rule file again", &[]),
        entry("schema", "the JSON Schema of rule files", &[]),
        entry("run SCRIPT…", "run scripts", &["run lesson.hunsu"]),
        entry("expect FIELD VALUE", "compare a --json field of the last result", &["expect value win", "expect average < 5.3", "expect census.draw 0", "expect error"]),
        entry("for NAME in VALUES", "repeat the lines up to `end`, with $NAME filled in", &["for n in 1..50", "for method in knuth, entropy"]),
        entry("seed N", "make chance repeatable", &["seed 7"]),
    ]),
];

impl Entry {
    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    GROUPS.iter().flat_map(|(_, entries)| *entries)
}

pub fn command_names() -> impl Iterator<Item = &'static str> {
    entries().map(Entry::name)
}

/// How a command is written, in a sentence.
pub fn usage(command: &str) -> String {
    let example = |entry: &Entry| {
        entry.examples.first().map(|example| format!(", as in `{example}`")).unwrap_or_default()
    };
    entries()
        .filter(|entry| entry.name() == command)
        .map(|entry| format!("Write `{}`{}.", entry.usage, example(entry)))
        .collect()
}

pub fn greeting() -> String {
    format!(
        "{} {}. Try `play number-baseball`, `play nim`, `games` or `help`.",
        bold("hunsu"),
        env!("CARGO_PKG_VERSION")
    )
}

pub fn help(topic: Option<&str>) -> Result<Prose, Mistake> {
    let Some(topic) = topic else {
        let group = |(title, entries): &(&str, &[Entry])| {
            lines([
                bold(title),
                table(
                    "<",
                    entries
                        .iter()
                        .map(|entry| vec![format!("{:<24}", entry.usage), entry.about.into()]),
                ),
            ])
        };
        return Ok(lines(
            GROUPS
                .iter()
                .map(group)
                .chain([faint("`help COMMAND` shows examples. Tab completes.")]),
        )
        .into());
    };
    let unknown = || Mistake::UnknownCommand {
        typed: topic.into(),
        nearest: nearest(topic, command_names()).map(String::from),
    };
    let entry = entries().find(|entry| entry.name() == topic).ok_or_else(unknown)?;
    let players = if ["play", "match"].contains(&topic) {
        paragraph(&format!("Players. {PLAYERS}"))
    } else {
        String::new()
    };
    Ok(lines([
        format!("{}: {}", bold(entry.usage), entry.about),
        indented(&entry.examples.join("\n")),
        players,
    ])
    .into())
}
