//! The rules and refusals of code games.

use hunsu_engine::deduction::Reply;
use hunsu_rulesets::code::feedback::{Feedback, counts_reply};
use hunsu_rulesets::code::{
    Alphabet, CodeOutline, CodeRefusal, Guesses, Notation, Replies, Secrets,
};

use super::layout::{counted, listed, number};

/// The most symbols that are named in a sentence.
const NAMED_SYMBOLS: usize = 16;

fn noun(alphabet: &Alphabet) -> &'static str {
    match (alphabet.is_numeric(), alphabet.is_compact()) {
        (true, true) => "digit",
        (true, false) => "number",
        (false, _) => "symbol",
    }
}

fn range(alphabet: &Alphabet) -> String {
    match alphabet {
        Alphabet::Numbers { low, high } => format!("{low} to {high}"),
        Alphabet::Names(names) if names.len() <= NAMED_SYMBOLS => listed(names, "and"),
        Alphabet::Names(names) => format!(
            "{}, {}, … {} ({} in all)",
            names[0],
            names[1],
            names[names.len() - 1],
            names.len()
        ),
    }
}

/// What a notation calls an exact peg and a misplaced one.
pub fn peg_names(notation: Notation) -> [&'static str; 2] {
    match notation {
        Notation::StrikesBalls => ["strike (S)", "ball (B)"],
        Notation::BullsCows => ["bull (B)", "cow (C)"],
        Notation::BlackWhite => ["black peg (B)", "white peg (W)"],
        Notation::Ab => ["point under A", "point under B"],
    }
}

fn secret(outline: &CodeOutline) -> String {
    let (length, alphabet) = (outline.replies.length as u64, &outline.alphabet);
    let shape = match &outline.secrets {
        Secrets::Words { secrets, .. } => {
            format!("one of {} of {}", counted(*secrets as u64, "word"), counted(length, "letter"))
        }
        Secrets::Rows { repeats, leading_zero, .. } => {
            let (different, repeating) = match (length, repeats) {
                (1, _) => ("", ""),
                (_, true) => ("", ", repeats allowed"),
                (_, false) => ("different ", ""),
            };
            let row = match length {
                1 => format!("a {}", noun(alphabet)),
                _ => format!("{length} {different}{}s", noun(alphabet)),
            };
            format!(
                "{row} from {}{repeating}{}",
                range(alphabet),
                if *leading_zero { "" } else { ", not starting with 0" }
            )
        }
    };
    let condition = outline
        .condition
        .as_ref()
        .map(|condition| format!(", such that {condition}"))
        .unwrap_or_default();
    format!("The secret is {shape}{condition}.")
}

fn feedback(outline: &CodeOutline) -> String {
    let noun = if matches!(outline.secrets, Secrets::Words { .. }) {
        "letter"
    } else {
        noun(&outline.alphabet)
    };
    let [exact, misplaced] = peg_names(outline.replies.notation);
    let counts =
        format!("A right {noun} earns a {exact} in its own place and a {misplaced} in another");
    match outline.replies.feedback {
        Feedback::Counts => format!("{counts}."),
        Feedback::PerSlot => format!("{counts}, however often it is guessed."),
        Feedback::Exact => {
            format!("The answer to a guess is how many {noun}s are in their right place.")
        }
        Feedback::Shared => format!(
            "The answer to a guess is how many {noun}s it shares with the secret, in any place."
        ),
        Feedback::Positions => format!(
            "Each {noun} of a guess is marked G (right place), Y (elsewhere) or - (not there)."
        ),
        Feedback::HigherLower => {
            "The answer to a guess is UP if the secret is higher, and DOWN if it is lower.".into()
        }
    }
}

pub fn rules(outline: &CodeOutline, full: bool) -> String {
    let mut sentences = vec![secret(outline), feedback(outline)];
    sentences.extend(match (outline.guesses, &outline.secrets) {
        (Guesses::Any, _) => Some(format!(
            "Any row of {}s may be guessed, with repeats too.",
            noun(&outline.alphabet)
        )),
        (Guesses::Consistent, _) => Some("A guess must be a secret that is still possible.".into()),
        (_, &Secrets::Words { secrets, guesses: Some(guesses) }) if guesses > secrets as u128 => {
            Some(format!("{} words may be guessed.", number(guesses)))
        }
        _ => None,
    });
    sentences.extend(
        outline.max_guesses.map(|most| format!("The guesser has {}.", counted(most, "guess"))),
    );
    if let (true, Secrets::Rows { repeats, choices, count, .. }) = (full, &outline.secrets) {
        if *repeats
            && choices.len() > 1
            && matches!(
                outline.replies.feedback,
                Feedback::Counts | Feedback::Shared | Feedback::Positions
            )
        {
            sentences.push(
                "Each peg of the secret is matched at most once, those in their own place first."
                    .into(),
            );
        }
        let product = choices.iter().map(u32::to_string).collect::<Vec<_>>().join(" × ");
        let total = count
            .filter(|_| choices.len() > 1)
            .map(|count| format!(" = {}", number(count)))
            .unwrap_or_default();
        let what =
            if outline.condition.is_some() { "codes, before the condition" } else { "secrets" };
        sentences.push(format!("\nThere are {product}{total} {what}."));
    }
    sentences.join(" ").replace(" \n", "\n")
}

fn reply_forms(replies: Replies) -> String {
    let counts = |exact, misplaced| replies.text(counts_reply(exact, misplaced));
    match replies.feedback {
        Feedback::Counts | Feedback::PerSlot => {
            format!(
                "like {} or {}, or as two numbers (exact, then misplaced); {} wins",
                counts(1, 2),
                counts(0, 0),
                replies.text(Reply::FOUND)
            )
        }
        Feedback::Exact | Feedback::Shared => {
            format!("as a number from 0 to {}, or CORRECT", replies.length)
        }
        Feedback::Positions => format!(
            "as {} marks, each G (right place), Y (elsewhere) or - (not there)",
            replies.length
        ),
        Feedback::HigherLower => "as UP (the secret is higher), DOWN or CORRECT".into(),
    }
}

pub fn refusal(refusal: &CodeRefusal) -> String {
    match refusal {
        CodeRefusal::UnknownSymbol { typed, alphabet } => format!(
            "`{typed}` is not one of the {}s, which are {}.",
            noun(alphabet),
            range(alphabet)
        ),
        CodeRefusal::AmbiguousSymbol { typed, names } => {
            format!("`{typed}` could be {}. Type more of the name.", listed(names, "or"))
        }
        CodeRefusal::WrongLength { found, length } => {
            format!("A code has {}, and this has {found}.", counted(*length as u64, "place"))
        }
        CodeRefusal::Repeated(symbol) => {
            format!("{symbol} is there twice, and these rules allow no repeats.")
        }
        CodeRefusal::LeadingZero => "A code may not start with 0.".into(),
        CodeRefusal::NotListed => "That is not in the word list.".into(),
        CodeRefusal::Condition(condition) => {
            format!("That cannot be the secret, which must meet {condition}.")
        }
        CodeRefusal::NotAReply(replies) => format!("Write the feedback {}.", reply_forms(*replies)),
        CodeRefusal::TooManyPegs { length } => format!(
            "That cannot occur: it counts more than the {} of a code.",
            counted(*length as u64, "place")
        ),
        CodeRefusal::LastPegMisplaced { exact } => {
            format!(
                "That cannot occur: with {exact} in the right place, only one place is left, so the last cannot be misplaced."
            )
        }
    }
}
