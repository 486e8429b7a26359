//! Errors: what is wrong, and what would be right.

use std::fmt;

use hunsu_engine::Error;
use hunsu_engine::open::Obstacle;
use hunsu_rulesets::Refusal;
use hunsu_rulesets::plugin::List;
use hunsu_session::words::{Words, rules};

use super::general::unit;
use super::layout::{counted, listed, number};
use super::{Say, heaps, help, style};
use crate::failure::{Failure, Mistake};

fn size(bytes: u64) -> String {
    indicatif::HumanBytes(bytes).to_string()
}

fn obstacle(obstacle: Obstacle) -> String {
    let reason = match obstacle {
        Obstacle::Cycles => return "minimax cannot solve this game, because a position can come back. Use --method backward.".into(),
        Obstacle::Misere => "under misère play a pile's worth depends on the other piles",
        Obstacle::Partisan => "the two players have different moves",
        Obstacle::Previous => "the moves depend on the move before",
        Obstacle::Total => "the moves in one pile depend on the other piles",
        Obstacle::Across => "a move may touch several piles",
        Obstacle::NotASum => "the game does not fall into independent piles",
    };
    format!("Grundy values do not apply: {reason}. Use --method auto or backward.")
}

fn engine(error: &Error) -> String {
    match error {
        Error::Interrupted => "Stopped.".into(),
        Error::OutOfTime => {
            "The time is up. Allow more with --max-time, or try a smaller game.".into()
        }
        Error::OutOfMemory { needed, limit } => format!(
            "This needs at least {} of memory, and the limit is {}. Try a smaller game, another --method, or a higher --max-memory.",
            size(*needed),
            size(*limit)
        ),
        Error::TooLarge { unit: counted, size: Some(size), limit } => format!(
            "This has {} {}, and the limit is {}. Try a smaller game.",
            number(*size),
            unit(*counted),
            number(*limit)
        ),
        Error::TooLarge { unit: counted, size: None, limit } => format!(
            "This has too many {}: the limit is {}. Try a smaller game.",
            unit(*counted),
            number(*limit)
        ),
        Error::Unsuited(reason) => obstacle(*reason),
        Error::Contradiction => {
            "No secret fits all the feedback. Change some with `correct N FEEDBACK`, or `undo`."
                .into()
        }
        Error::Rule(fault) => rules::fault(fault).say(&Words::default(), " "),
    }
}

fn refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Code(refusal) => rules::code_refusal(refusal).say(&Words::default(), " "),
        Refusal::Heaps(misplay) => heaps::refusal(misplay),
        Refusal::NotAMove { nearest, examples } => {
            let guess = nearest
                .iter()
                .map(|nearest| format!("Did you mean `{nearest}`? "))
                .collect::<String>();
            format!(
                "That is not a legal move. {guess}Legal moves include {}; `moves` lists them.",
                examples.join(", ")
            )
        }
        Refusal::NotListed { list, nearest, examples } => {
            let what = match list {
                List::Guesses => "a guess",
                List::Secrets => "a secret",
                List::Replies => "feedback",
            };
            let advice = match nearest {
                Some(nearest) => format!("Did you mean `{nearest}`?"),
                None => format!("Write one like {}.", listed(examples, "or")),
            };
            format!("That is not {what} in this game. {advice}")
        }
        Refusal::NoReply => "A guess needs its feedback after it, such as '123 1S 2B'.".into(),
        Refusal::Ambiguous(moves) => {
            format!("That could be {}. Type it exactly.", listed(moves, "or"))
        }
        Refusal::NotAPosition { example: Some(example) } => {
            format!("That is not a position. Write one like {example}")
        }
        Refusal::NotAPosition { example: None } => {
            "This game cannot set up a position from text. Play the moves that lead to it.".into()
        }
        Refusal::Failed(error) => engine(error),
    }
}

fn did_you_mean(nearest: &Option<String>) -> String {
    nearest.iter().map(|nearest| format!(" Did you mean `{nearest}`?")).collect()
}

impl Say for Mistake {
    fn say(&self) -> String {
        match self {
            Mistake::NoGame => "No game is loaded. Name one, as in `play nim` or `solve mastermind`; `games` lists them.".into(),
            Mistake::UnknownCommand { typed, nearest } => {
                format!("`{typed}` is not a command.{} `help` lists the commands.", did_you_mean(nearest))
            }
            Mistake::Arguments(command) => format!("That is not how `{command}` is written. {}", help::usage(command)),
            Mistake::OpenQuote => "A quote is opened and not closed.".into(),
            Mistake::LineTooLong(limit) => format!("A line may have at most {} bytes.", number(*limit as u64)),
            Mistake::OpenMethod(method) => format!("`{}` is for open games. Try minimax, knuth, entropy or optimal.", method.word()),
            Mistake::DeductionMethod(method) => format!("`{}` is for deduction games. Try auto, backward, minimax or grundy.", method.word()),
            Mistake::OpenOnly(what) => format!("`{what}` is for open games, such as nim. This game has a secret."),
            Mistake::DeductionOnly(what) => format!("`{what}` is for games with a secret, such as mastermind. This game hides nothing."),
            Mistake::UnknownPlayer { typed, nearest } => format!("`{typed}` is not a player.{} {}", did_you_mean(nearest), help::PLAYERS),
            Mistake::UnsuitedPlayer(name) => format!("`{name}` cannot play here. {}", help::PLAYERS),
            Mistake::TwoPlayers => "This takes two players, like --players computer,random.".into(),
            Mistake::TooManyPlayers(limit) => format!("A match has at most {limit} players."),
            Mistake::NoStrategy(name) => format!("`{name}` has no strategy that finds every secret within max_guesses. Try minimax."),
            Mistake::NoSecrets(path) => format!("{} holds no secrets. Write one a line.", path.display()),
            Mistake::Untrusted => "A script starts a program only when it is run with --trust.".into(),
            Mistake::GameOver => "The game is over. `restart` begins another, and `review` looks back.".into(),
            Mistake::ComputersTurn => "It is my turn. `continue` lets me move.".into(),
            Mistake::NothingToUndo => "There is no move of yours to take back.".into(),
            Mistake::NothingToRedo => "Nothing has been taken back.".into(),
            Mistake::NotOverYet => "A review would give the secret away. Ask again when the round is over.".into(),
            Mistake::AlreadyGuessed { guess, reply } => format!("{guess} was already guessed, and got {reply}. Try another."),
            Mistake::InconsistentGuess(guess) => format!("{guess} does not fit the feedback so far, and these rules want a guess that does."),
            Mistake::ImpossibleReply { guess, reply } => format!("That cannot occur: no secret at all gives {reply} to {guess}."),
            Mistake::NoSuchClue { number, count } => format!("There is no answer {number}. `history` shows the {count} so far."),
            Mistake::NoSuchPlace { length } => format!("The places are numbered 1 to {length}."),
            Mistake::KeptByComputer => "That is for when you give the feedback. Here I do.".into(),
            Mistake::KeptByPerson => "I hold no secret to show. `restart` begins another round.".into(),
            Mistake::NoSymbols => "This game's guesses are not rows of symbols, so it has no memo.".into(),
            Mistake::BrokenSeal => "The sealed line is damaged, or the rules have changed since it was saved.".into(),
            Mistake::NewerFormat(path) => format!("{} was written by a newer hunsu. Upgrade to open it.", path.display()),
            Mistake::FileExists(path) => format!("{} already exists. Choose another name, or remove it first.", path.display()),
            Mistake::OwnInput(path) => format!("The game is read from {}. Write to another file.", path.display()),
            Mistake::TreeFormat(path) => {
                format!("Cannot tell what to write to {}. A strategy goes to .json, .txt or .dot, and an open game's graph to .dot.", path.display())
            }
            Mistake::BadTree { path, cause } => format!("{} is not a tree for this game: {cause}", path.display()),
            Mistake::GraphTooLarge(limit) => format!("A graph is drawn for at most {}. Try a smaller game.", counted(*limit as u64, "position")),
            Mistake::NoTable { keys } => {
                format!("A table is of one pile, and a map is of two piles (--map piles) or two numbers (--map X,Y). This game has: {}.", keys.join(", "))
            }
            Mistake::MapTooLarge(limit) => format!("A map goes up to --to {limit}."),
            Mistake::StrayEnd => "This `end` closes no `for`.".into(),
            Mistake::OpenLoop => "A `for` has no `end`.".into(),
            Mistake::LoopTooLong(limit) => format!("A loop may run at most {}.", counted(*limit, "line")),
            Mistake::NestedTooDeep(limit) => format!("Loops or scripts are nested more than {limit} deep."),
            Mistake::UnknownVariable(name) => format!("No loop sets ${name}. Write ${{name}} where letters follow the name."),
            Mistake::NoResult => "There is no result to compare with yet. Put `expect` after a command such as `solve`.".into(),
            Mistake::OtherMatch { path, differs } => {
                format!("{} is the log of another match: it differs in its {differs}. Repeat that match, or choose another file.", path.display())
            }
            Mistake::BadLog { path, line } => format!("Line {line} of {} is not part of a match log. The file was left as it is.", path.display()),
            Mistake::LogInUse(path) => format!("Another match is writing to {}.", path.display()),
            Mistake::NoSuchGame { number, count } => format!("There is no game {number}. The log holds {}.", counted(*count, "game")),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.say())
    }
}

impl std::error::Error for Mistake {}

impl Failure {
    fn message(&self) -> String {
        match self {
            Failure::Rules(diagnostic) => {
                rules::diagnostic(diagnostic).say(&Words::default(), "\n  ")
            }
            Failure::Engine(error) | Failure::Refused { refusal: Refusal::Failed(error), .. } => {
                engine(error)
            }
            Failure::Refused { typed, refusal: why } if typed.is_empty() => refusal(why),
            Failure::Refused { typed, refusal: why } => {
                format!("`{}`: {}", typed.chars().take(60).collect::<String>(), refusal(why))
            }
            Failure::Mistake(mistake) => mistake.say(),
            Failure::Usage(error) => {
                error.to_string().trim_start_matches("error: ").trim_end().into()
            }
            Failure::File { path, cause } => format!("{}: {cause}", path.display()),
            Failure::Output(cause) => format!("The output cannot be written: {cause}"),
            Failure::At { file, line, failure } => format!("{file}:{line}: {}", failure.message()),
            Failure::NearCommand { failure, command } => {
                format!("{}\nIf that was a command, did you mean `{command}`?", failure.message())
            }
            Failure::Shown(_) => "The command did not succeed.".into(),
        }
    }

    /// The message as plain text.
    pub fn reason(&self) -> String {
        style::strip(&self.message())
    }
}

impl Say for Failure {
    fn say(&self) -> String {
        match self {
            Failure::Engine(Error::Interrupted) => self.message(),
            _ => format!("{} {}", style::bad("error:"), self.message()),
        }
    }
}
