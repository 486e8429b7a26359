//! The prompt's help, and the one list of its commands.

use hunsu_rulesets::document::nearest;
use hunsu_session::catalogue::style::bold;
use hunsu_session::catalogue::{Message, shell, shell_help as text};
use hunsu_session::failure::{Failure, Result};
use hunsu_session::words::Words;
use hunsu_session::words::layout::{indented, lines};

/// Usages are padded to the longest, so that all groups line up.
const USAGE_WIDTH: usize = 24;

struct Topic {
    usage: &'static str,
    about: Message,
    examples: &'static [&'static str],
}

fn topic(
    usage: &'static str,
    about: impl Into<Message>,
    examples: &'static [&'static str],
) -> Topic {
    Topic { usage, about: about.into(), examples }
}

#[rustfmt::skip]
fn groups() -> [(Message, Vec<Topic>); 5] {
    [
        (text::Starting.into(), vec![
            topic("games", text::Games, &[]),
            topic("play [GAME] [KEY=VALUE…]", text::Play, &[
                "play nim piles=5,8,7", "play matches --players computer,you",
                "play tic-tac-toe --players you,easy", "play number-baseball --players computer,you",
                "play bulls-and-cows --duel", "play mastermind --assist",
            ]),
            topic("load GAME [KEY=VALUE…]", text::Load, &["load marbles", "load my-game.yaml piles=20"]),
            topic("rules", text::Rules, &[]),
            topic("help [COMMAND]", text::Help, &["help play"]),
            topic("quit", text::Quit, &[]),
        ]),
        (text::Playing.into(), vec![
            topic("move TEXT", text::Move, &["move B 2"]),
            topic("moves", text::Moves, &[]),
            topic("hint [full]", text::Hint, &[]),
            topic("why [MOVE]", text::Why, &["why", "why B 2", "why 134", "why 472 247"]),
            topic("undo", text::Undo, &[]),
            topic("redo", text::Redo, &[]),
            topic("history", text::History, &[]),
            topic("board", text::Board, &[]),
            topic("position TEXT", text::Position, &["position 3 4 5"]),
            topic("giveup", text::GiveUp, &[]),
            topic("review", text::Review, &[]),
            topic("restart", text::Restart, &[]),
            topic("pause", text::Pause, &[]),
            topic("continue", text::Continue, &[]),
            topic("save FILE", text::Save, &["save evening.hunsu", "save my-nim.yaml"]),
            topic("resume FILE", text::Resume, &["resume evening.hunsu"]),
        ]),
        (text::WithASecret.into(), vec![
            topic("guess TEXT", text::Guess, &["guess solve"]),
            topic("answer TEXT", text::Answer, &["answer 1S 2B"]),
            topic("remaining [on|off]", text::Remaining, &["remaining on"]),
            topic("candidates", text::Candidates, &[]),
            topic("memo [SYMBOLS NOTE]", text::Memo, &[
                "memo 1 2 3 absent", "memo 7 present", "memo 7 not 1", "memo 7 clear", "memo clear",
            ]),
            topic("secret CODE", text::Secret, &["secret 472"]),
            topic("correct N FEEDBACK", text::Correct, &["correct 2 1S 1B"]),
            topic("records", text::Records, &[]),
        ]),
        (text::Solving.into(), vec![
            topic("solve", text::Solve, &[
                "solve", "solve piles=5,8,7 --method backward", "solve --after '123 2S' --first 134",
                "solve --method optimal --tree plan.txt",
            ]),
            topic("table", text::Table, &["table --to 40", "table wythoff --to 20"]),
            topic("score SECRET GUESS", text::Score, &["score 472 247"]),
            topic("verify --tree FILE", text::Verify, &["verify --tree plan.json"]),
            topic("match --players A,B", text::Match, &["match --players perfect,random --games 1000"]),
            topic("replay LOG N", text::Replay, &["replay match.jsonl 17"]),
        ]),
        (text::Writing.into(), vec![
            topic("new FILE", text::New, &["new my-game.yaml --from tic-tac-toe"]),
            topic("check [GAME…]", text::Check, &["check my-game.yaml"]),
            topic("reload", text::Reload, &[]),
            topic("schema", text::Schema, &[]),
            topic("run SCRIPT…", text::Run, &["run lesson.hunsu"]),
            topic("expect FIELD VALUE", text::Expect, &[
                "expect value win", "expect average < 5.3", "expect census.draw 0", "expect error",
            ]),
            topic("for NAME in VALUES", text::For, &["for n in 1..50", "for method in knuth, entropy"]),
            topic("seed N", text::Seed, &["seed 7"]),
        ]),
    ]
}

impl Topic {
    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

fn topics() -> impl Iterator<Item = Topic> {
    groups().into_iter().flat_map(|(_, topics)| topics)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    topics().map(|topic| topic.name())
}

/// The failure of a command that is not written as it must be.
pub fn miswritten(command: &str) -> Failure {
    let topic = topics().find(|topic| topic.name() == command);
    let Some(Topic { usage, examples, .. }) = topic else { return unknown(command, None) };
    let (has_example, example) = (!examples.is_empty(), examples.first().unwrap_or(&""));
    shell::Arguments { command, usage, has_example, example }.into()
}

/// The failure of a word that is no command, with the line that was meant or else the nearest command.
pub fn unknown(typed: &str, meant: Option<&str>) -> Failure {
    Failure::from(shell::UnknownCommand { typed }).suggesting(meant.or(nearest(typed, names())))
}

pub fn help(name: Option<&str>, words: &Words) -> Result<String> {
    let mut parts = Vec::new();
    let Some(name) = name else {
        for (title, topics) in groups() {
            let row = |topic: Topic| {
                vec![format!("{:USAGE_WIDTH$}", topic.usage), words.say(topic.about)]
            };
            parts.extend([words.say(title), words.table("<", topics.into_iter().map(row))]);
        }
        parts.push(words.say(text::More));
        return Ok(lines(parts));
    };
    let topic = topics().find(|topic| topic.name() == name).ok_or_else(|| unknown(name, None))?;
    parts.push(format!("{}: {}", bold(topic.usage), words.say(topic.about)));
    parts.push(indented(&topic.examples.join("\n")));
    if ["play", "match"].contains(&name) {
        parts.push(words.paragraph(&words.say(text::AboutPlayers)));
    }
    Ok(lines(parts))
}
