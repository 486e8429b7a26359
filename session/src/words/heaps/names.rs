//! What sentences call counters, amounts and moves.

use hunsu_engine::grundy::Amounts;
use hunsu_rulesets::heaps::Noun;

use crate::catalogue::{List, Message, ToArgument, heaps_rules as say};

/// The most runs of amounts that a sentence names.
const RUNS_SHOWN: usize = 12;
/// A count that selects the plural.
pub const SEVERAL: u64 = 2;

/// The name for `count` counters, without the count.
pub fn counters(noun: &Option<Noun>, count: u64) -> Message {
    let Some(Noun { singular, plural }) = noun else { return say::Counters { count }.into() };
    let singular = singular.as_deref().unwrap_or_else(|| guess_singular(plural));
    say::NamedCounters { count, singular, plural }.into()
}

/// A rule file may give only the plural. A word that does not look English is left as it is.
fn guess_singular(plural: &str) -> &str {
    let hissing = ["ches", "shes", "sses", "xes"].iter().any(|ending| plural.ends_with(ending));
    plural.strip_suffix(if hissing { "es" } else { "s" }).unwrap_or(plural)
}

/// `any number`, `1 to 3`, `1, 3 or 4`, `2 or more`.
pub fn amounts(amounts: &Amounts) -> List {
    let mut items = Vec::new();
    for &(low, high) in amounts.runs().iter().take(RUNS_SHOWN) {
        if high == u64::MAX {
            items.push(Message::from(say::AtLeast { low }).to_argument());
        } else if high - low > 1 {
            items.push(Message::from(say::Between { low, high }).to_argument());
        } else {
            items.extend((low..=high).map(|amount| amount.to_argument()));
        }
    }
    List::or(items).trailing_off(amounts.runs().len() > RUNS_SHOWN)
}

/// Moves to choose among, each marked as text to type.
pub fn typed(moves: &[String]) -> List {
    List::or(moves.iter().map(|text| format!("`{text}`")))
}
