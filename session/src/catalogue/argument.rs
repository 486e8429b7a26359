//! The values that a message can hold.

use std::fmt;
use std::path::{Path, PathBuf};

use fluent_bundle::FluentValue;
use serde::Serialize;

use super::{Message, lists};

/// A value within a message.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Argument {
    /// A number written as it is typed, such as the size of a pile.
    Number(i128),
    /// A number written for reading.
    Count(Count),
    /// Selects the variant `[yes]` or `[no]`.
    Truth(bool),
    /// Text that is the same in every language.
    Text(String),
    /// Several values.
    List(List),
    /// A name for something, such as a player.
    Message(Message),
}

/// A number that has commas once it is long.
#[derive(Clone, Copy, Serialize)]
pub struct Count<T = u128>(pub T);

/// Values in a row, and what joins the last to the others.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct List {
    items: Vec<Argument>,
    #[serde(skip)]
    join: fn(String, String) -> Message,
}

impl List {
    /// `a, b and c`
    pub fn and(items: impl IntoIterator<Item = impl ToArgument>) -> List {
        List::new(items, |others, last| lists::And { others, last }.into())
    }

    /// `a, b or c`
    pub fn or(items: impl IntoIterator<Item = impl ToArgument>) -> List {
        List::new(items, |others, last| lists::Or { others, last }.into())
    }

    /// `a, b, c`
    pub fn plain(items: impl IntoIterator<Item = impl ToArgument>) -> List {
        List::new(items, |others, last| lists::Plain { others, last }.into())
    }

    /// The same items as `a, b, c, …`, unless they are all that there are.
    pub fn trailing_off(mut self, has_more: bool) -> List {
        if has_more {
            self.items.push("…".to_argument());
            return List::plain(self.items);
        }
        self
    }

    fn new(
        items: impl IntoIterator<Item = impl ToArgument>,
        join: fn(String, String) -> Message,
    ) -> List {
        List { items: items.into_iter().map(|item| item.to_argument()).collect(), join }
    }

    fn text(&self) -> String {
        let mut items: Vec<String> = self.items.iter().map(Argument::text).collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() { last } else { (self.join)(items.join(", "), last).text() }
    }
}

impl<T: fmt::Display> fmt::Display for Count<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.0.to_string();
        let groups = digits.as_bytes().rchunks(if digits.len() > 4 { 3 } else { 4 }).rev();
        out.pad(&groups.map(String::from_utf8_lossy).collect::<Vec<_>>().join(","))
    }
}

impl Argument {
    /// A variant of an enum, which selects by the name that it has in JSON.
    pub(crate) fn choice(variant: &impl Serialize) -> Argument {
        Argument::Text(serde_json::json!(variant).as_str().unwrap_or_default().into())
    }

    fn text(&self) -> String {
        match self {
            Argument::Number(number) => number.to_string(),
            Argument::Count(count) => count.to_string(),
            Argument::Truth(truth) => if *truth { "yes" } else { "no" }.into(),
            Argument::Text(text) => text.clone(),
            Argument::List(list) => list.text(),
            Argument::Message(message) => message.text(),
        }
    }

    /// Fluent's numbers are floats, so only small ones go as numbers and select a plural form.
    pub(super) fn value(&self) -> FluentValue<'static> {
        match *self {
            Argument::Number(number @ 0..10_000) => number.into(),
            Argument::Count(Count(count @ 0..10_000)) => count.into(),
            _ => self.text().into(),
        }
    }
}

/// A value that can stand in a message.
pub trait ToArgument {
    /// The value as a message holds it.
    fn to_argument(&self) -> Argument;
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        (**self).to_argument()
    }
}

impl<T: ToArgument> ToArgument for Count<T> {
    fn to_argument(&self) -> Argument {
        match self.0.to_argument() {
            Argument::Number(number @ 0..) => Argument::Count(Count(number as u128)),
            other => other,
        }
    }
}

macro_rules! arguments {
    ($($($kind:ty),+ => |$value:ident| $argument:expr;)+) => {$($(
        impl ToArgument for $kind {
            fn to_argument(&self) -> Argument {
                let $value = self;
                $argument
            }
        }
    )+)+};
}

arguments! {
    u8, u16, u32, u64, usize, i32, i64 => |number| Argument::Number(*number as i128);
    i128 => |number| Argument::Number(*number);
    u128 => |count| Argument::Count(Count(*count));
    bool => |truth| Argument::Truth(*truth);
    str, String, char => |text| Argument::Text(text.to_string());
    Path, PathBuf => |path| Argument::Text(path.display().to_string());
    hunsu_engine::Value, hunsu_engine::Unit, hunsu_engine::open::Claim => |choice| Argument::choice(choice);
    List => |list| Argument::List(list.clone());
    Message => |message| Argument::Message(message.clone());
    Argument => |argument| argument.clone();
}
