//! The rules and refusals of code games.

use hunsu_engine::deduction::Reply;
use hunsu_rulesets::code::feedback::{Feedback, counts_reply};
use hunsu_rulesets::code::{Alphabet, CodeOutline, CodeRefusal, Guesses, Replies, Secrets};
use itertools::Itertools;

use crate::catalogue::code_rules as say;
use crate::catalogue::{Argument, Count, List, Message, ToArgument, code_refusals};
use crate::words::Words;
use crate::words::complaint::Complaint;

/// The most symbols that a sentence names one by one: those of a hexadecimal code.
const NAMED_SYMBOLS: usize = 16;

/// The rules as a paragraph. In `full`, they go on to the fine points and the number of secrets.
pub fn code_rules(outline: &CodeOutline, full: bool, words: &Words) -> String {
    let mut sentences = vec![secret(outline), feedback(outline)];
    sentences.extend(guesses(outline));
    if let Some(count) = outline.max_guesses {
        sentences.push(say::MaxGuesses { count: Count(count) }.into());
    }
    let (true, Secrets::Rows { repeats, choices, count, .. }) = (full, &outline.secrets) else {
        return words.paragraph(&words.sentences(sentences));
    };
    let matches_pegs = matches!(
        outline.replies.feedback,
        Feedback::Counts | Feedback::Shared | Feedback::Positions
    );
    if *repeats && choices.len() > 1 && matches_pegs {
        sentences.push(say::MatchedOnce.into());
    }
    let working = match count {
        Some(count) if choices.len() > 1 => {
            format!("{} = {}", choices.iter().format(" × "), Count(count))
        }
        _ => choices.iter().join(" × "),
    };
    let how_many = words.say(say::HowMany { working, conditional: outline.condition.is_some() });
    words.paragraph(&format!("{}\n{how_many}", words.sentences(sentences)))
}

/// The variant that `$symbols` selects.
fn symbols(alphabet: &Alphabet) -> &'static str {
    match (alphabet.is_numeric(), alphabet.is_compact()) {
        (true, true) => "digits",
        (true, false) => "numbers",
        (false, _) => "symbols",
    }
}

fn range(alphabet: &Alphabet) -> Argument {
    match alphabet {
        Alphabet::Numbers { low, high } => Argument::Message(say::Numbers { low, high }.into()),
        Alphabet::Names(names) => match &names[..] {
            [first, second, .., last] if names.len() > NAMED_SYMBOLS => {
                Argument::Message(say::ManyNames { first, second, last, count: names.len() }.into())
            }
            _ => List::and(names).to_argument(),
        },
    }
}

fn secret(outline: &CodeOutline) -> Message {
    let (symbols, range) = (symbols(&outline.alphabet), range(&outline.alphabet));
    let (length, conditional) = (outline.replies.length, outline.condition.is_some());
    let condition = outline.condition.as_deref().unwrap_or_default();
    match outline.secrets {
        Secrets::Words { secrets, .. } => {
            say::SecretWord { count: Count(secrets), length, conditional, condition }.into()
        }
        Secrets::Rows { leading_zero, .. } if length == 1 => {
            say::SecretSymbol { symbols, range, leading_zero, conditional, condition }.into()
        }
        Secrets::Rows { repeats, leading_zero, .. } => {
            say::SecretRow { length, symbols, range, repeats, leading_zero, conditional, condition }
                .into()
        }
    }
}

fn feedback(outline: &CodeOutline) -> Message {
    let symbols = match outline.secrets {
        Secrets::Words { .. } => "letters",
        Secrets::Rows { .. } => symbols(&outline.alphabet),
    };
    let notation = outline.replies.notation.word();
    match outline.replies.feedback {
        Feedback::Counts => say::Counts { symbols, notation, per_slot: false }.into(),
        Feedback::PerSlot => say::Counts { symbols, notation, per_slot: true }.into(),
        Feedback::Exact => say::Exact { symbols }.into(),
        Feedback::Shared => say::Shared { symbols }.into(),
        Feedback::Positions => say::Positions { symbols }.into(),
        Feedback::HigherLower => say::HigherLower.into(),
    }
}

/// What may be guessed, unless it goes without saying.
fn guesses(outline: &CodeOutline) -> Option<Message> {
    match (outline.guesses, &outline.secrets) {
        (Guesses::Any, _) => Some(say::AnyGuess { symbols: symbols(&outline.alphabet) }.into()),
        (Guesses::Consistent, _) => Some(say::ConsistentGuess.into()),
        (_, &Secrets::Words { secrets, guesses: Some(count) }) if count > secrets as u128 => {
            Some(say::GuessWords { count }.into())
        }
        _ => None,
    }
}

/// Why typed text is not a code or a reply.
pub fn code_refusal(refusal: &CodeRefusal) -> Complaint {
    worded! { refusal: CodeRefusal => code_refusals;
        WrongLength { found, length },
        Repeated { symbol },
        LeadingZero,
        NotListed,
        NeverSecret { consistent },
        Condition { condition },
        TooManyPegs { length },
        LastPegMisplaced { exact },
        ;
        CodeRefusal::UnknownSymbol { typed, alphabet } => {
            let (symbols, range) = (symbols(alphabet), range(alphabet));
            code_refusals::UnknownSymbol { typed, symbols, range }.into()
        },
        CodeRefusal::AmbiguousSymbol { typed, names } => {
            code_refusals::AmbiguousSymbol { typed, names: List::or(names) }.into()
        },
        CodeRefusal::NotAReply { replies } => reply_forms(*replies).into(),
    }
}

fn reply_forms(replies: Replies) -> Message {
    let length = replies.length;
    match replies.feedback {
        Feedback::Counts | Feedback::PerSlot => {
            let examples = [counts_reply(1, 2), counts_reply(0, 0), Reply::FOUND];
            let [some, none, found] = examples.map(|reply| replies.text(reply));
            code_refusals::WriteCounts { some, none, found }.into()
        }
        Feedback::Exact | Feedback::Shared => code_refusals::WriteNumber { length }.into(),
        Feedback::Positions => code_refusals::WriteMarks { length }.into(),
        Feedback::HigherLower => code_refusals::WriteDirection.into(),
    }
}
