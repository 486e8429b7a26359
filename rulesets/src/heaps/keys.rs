//! The keys of a heaps file, each read on its own.

use hunsu_engine::grundy::{Amounts, Parts, TakeBreak};
use serde_json::{Value, json};

use super::{Noun, SIZE_LIMIT};
use crate::document::{
    Content, Diagnostic, Entry, FromNode, List, Node, Stretch, Text, keys, keywords, same_name,
    whole_number,
};
use crate::problem::HeapsProblem;
use crate::text::plain;

keys! {
    /// A take-away game.
    pub struct HeapsKeys {
        /// The size of each pile, or one number for one pile.
        piles: List<PileSize>,
        /// How many a move may take: any, 1-3, [1, 3, 4], {first: …, second: …} or {whole: …, end: …, middle: …}.
        take: Take,
        /// normal: who cannot move loses. misere: who cannot move wins.
        play: Play,
        /// A condition that each move must meet, over take, pile, total and previous.
        when: Text,
        /// How many piles one move may take from.
        across: u32,
        /// Whether a move leaves a pile as two: a take may or must, a split comes instead of a take, or moves only split.
        split: Split,
        /// How the two piles that a split leaves must compare.
        parts: PartsWord,
        /// A take-and-break code such as "0.77", in place of take and split.
        octal: Octal,
        /// up: the players say the numbers from 1 to the size of the one pile.
        count: Count,
        /// What the counters are called: a plural, or the singular and the plural.
        counters: Noun,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Normal,
    Misere,
}
keywords!(Play { Normal = "normal", Misere = "misere" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    Never,
    May,
    Must,
    Instead,
    Only,
}
keywords!(Split { Never = "never", May = "may", Must = "must", Instead = "instead", Only = "only" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartsWord {
    Any,
    Unequal,
    Equal,
}
keywords!(PartsWord { Any = "any", Unequal = "unequal", Equal = "equal" });

impl From<PartsWord> for Parts {
    fn from(word: PartsWord) -> Parts {
        match word {
            PartsWord::Any => Parts::Any,
            PartsWord::Unequal => Parts::Unequal,
            PartsWord::Equal => Parts::Equal,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Down,
    Up,
}
keywords!(Count { Down = "down", Up = "up" });

/// The counters in one pile.
#[derive(Clone, Copy, Debug)]
pub struct PileSize(pub u64);

impl FromNode for PileSize {
    fn from_node(node: &Node) -> Result<PileSize, Diagnostic> {
        if whole_number(&Text::from_node(node)?)? > SIZE_LIMIT.into() {
            return Err(node.place.error(HeapsProblem::PileTooLarge { limit: SIZE_LIMIT }));
        }
        u64::from_node(node).map(PileSize)
    }

    fn schema() -> Value {
        u64::schema()
    }
}

/// One player's amounts.
#[derive(Clone, Debug)]
pub enum Allowance {
    Plain(Amounts),
    /// By where in the pile they are taken from.
    Placed(TakeBreak),
}

/// The first player's amounts and the second's.
#[derive(Clone, Debug)]
pub struct Take(pub [Allowance; 2]);

keys! {
    struct TakeKeys {
        first: Node,
        second: Node,
        whole: Node,
        end: Node,
        middle: Node,
    }
}

impl FromNode for Take {
    fn from_node(node: &Node) -> Result<Take, Diagnostic> {
        if let Content::Map(_) = node.content {
            match TakeKeys::from_node(node)? {
                TakeKeys { first: None, second: None, .. } => {}
                TakeKeys {
                    first: Some(first),
                    second: Some(second),
                    whole: None,
                    end: None,
                    middle: None,
                } => {
                    return Ok(Take([allowance(&first.value)?, allowance(&second.value)?]));
                }
                _ => return Err(node.place.error(HeapsProblem::TakeMap)),
            }
        }
        let both = allowance(node)?;
        Ok(Take([both.clone(), both]))
    }

    fn schema() -> Value {
        json!({ "anyOf": [List::<Text>::schema(), TakeKeys::schema()] })
    }
}

fn allowance(node: &Node) -> Result<Allowance, Diagnostic> {
    let Content::Map(_) = node.content else {
        return amounts(node, 1).map(Allowance::Plain);
    };
    let TakeKeys { first: None, second: None, whole, end, middle } = TakeKeys::from_node(node)?
    else {
        return Err(node.place.error(HeapsProblem::TakeMap));
    };
    let read = |entry: Option<Entry<Node>>, least| {
        entry.map_or(Ok(Amounts::default()), |entry| amounts(&entry.value, least))
    };
    let rule = TakeBreak {
        whole: read(whole, 1)?,
        end: read(end, 1)?,
        middle: read(middle, 0)?,
        parts: Parts::Any,
    };
    if rule.amounts().is_empty() {
        return Err(node.place.error(HeapsProblem::NoAmounts));
    }
    Ok(Allowance::Placed(rule))
}

fn amounts(node: &Node, least: u64) -> Result<Amounts, Diagnostic> {
    let List(items) = List::<Text>::from_node(node)?;
    let bare = items.len() == 1 && matches!(node.content, Content::Text(_));
    let is_any = |text: &Text| same_name(&text.text, "any");
    let number = |text: &Text| u64::from_node(&text.clone().into());
    let run = |item: &Text| {
        let (low, high) = match Stretch::of(item) {
            _ if is_any(item) => (1, u64::MAX),
            Some(Stretch(low, high)) if is_any(&high) => (number(&low)?, u64::MAX),
            Some(Stretch(low, high)) => (number(&low)?, number(&high)?),
            None if whole_number(item).is_err() => {
                return Err(item
                    .place
                    .error(HeapsProblem::NotAnAmount { text: item.text.clone() }));
            }
            None => match number(item)? {
                amount if bare && amount > 1 => {
                    return Err(item.place.error(HeapsProblem::BareAmount { amount }));
                }
                only => (only, only),
            },
        };
        if low < least {
            Err(item.place.error(HeapsProblem::TakesNothing))
        } else if low > high {
            Err(item.place.error(HeapsProblem::Backward { low, high }))
        } else {
            Ok(low..=high)
        }
    };
    let amounts: Amounts = items.iter().map(run).collect::<Result<_, _>>()?;
    if amounts.is_empty() { Err(node.place.error(HeapsProblem::NoAmounts)) } else { Ok(amounts) }
}

/// An octal code as typed, and its meaning.
#[derive(Clone, Debug)]
pub struct Octal {
    pub code: String,
    pub rule: TakeBreak,
}

impl FromNode for Octal {
    fn from_node(node: &Node) -> Result<Octal, Diagnostic> {
        let code = plain(&Text::from_node(node)?.text);
        let fault = || node.place.error(HeapsProblem::Octal { code: code.clone() });
        let (lead, rest) =
            code.split_once(['.', '·']).or((code == "4").then_some(("4", ""))).ok_or_else(fault)?;
        if !matches!(lead, "" | "0" | "4")
            || !rest.bytes().all(|digit| matches!(digit, b'0'..=b'7'))
        {
            return Err(fault());
        }
        let digits = || lead.bytes().zip(0..).chain(rest.bytes().zip(1..));
        let amounts = |bit: u8| {
            digits()
                .filter(|(digit, _)| (digit - b'0') & bit != 0)
                .map(|(_, take)| take..=take)
                .collect()
        };
        let rule =
            TakeBreak { whole: amounts(1), end: amounts(2), middle: amounts(4), parts: Parts::Any };
        if rule.amounts().is_empty() {
            return Err(node.place.error(HeapsProblem::EmptyOctal));
        }
        Ok(Octal { code, rule })
    }

    fn schema() -> Value {
        json!({ "type": ["string", "number"] })
    }
}

impl FromNode for Noun {
    fn from_node(node: &Node) -> Result<Noun, Diagnostic> {
        let mut words: Vec<String> = match &node.content {
            Content::Text(text) => text.split(',').map(|word| word.trim().into()).collect(),
            _ => List::<Text>::from_node(node)?.0.into_iter().map(|word| word.text).collect(),
        };
        let fit = |word: &String| {
            (1..=40).contains(&word.chars().count()) && !word.contains(char::is_control)
        };
        match words.pop() {
            Some(plural) if words.len() <= 1 && words.iter().chain([&plural]).all(fit) => {
                Ok(Noun { singular: words.pop(), plural })
            }
            _ => Err(node.place.error(HeapsProblem::Noun)),
        }
    }

    fn schema() -> Value {
        List::<Text>::schema()
    }
}
