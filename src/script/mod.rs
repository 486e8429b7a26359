//! What scripts have beyond the lines of the prompt: loops and expectations.

mod blocks;
mod expect;

pub use blocks::Blocks;
pub use expect::Expectation;

use hunsu_session::request::text::{unquoted, words};

/// The items of `[a, b c]`, `a, b c` or `a b`: commas part them if there are any or if there are brackets.
fn list_items(text: &str) -> Vec<String> {
    let bracketed = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
    let inner = bracketed.unwrap_or(text).trim();
    if inner.is_empty() || (bracketed.is_none() && !inner.contains(',')) {
        return words(inner).unwrap_or_default();
    }
    let mut items = vec![String::new()];
    let mut open_quote = None;
    for letter in inner.chars() {
        match (letter, open_quote) {
            (',', None) => items.push(String::new()),
            ('"' | '\'', None) => open_quote = Some(letter),
            _ if open_quote == Some(letter) => open_quote = None,
            _ => {}
        }
        if let Some(item) = items.last_mut().filter(|_| letter != ',' || open_quote.is_some()) {
            item.push(letter);
        }
    }
    items.iter().map(|item| unquoted(item.trim()).into()).collect()
}
