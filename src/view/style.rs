//! Emphasis, and the one place where text is made safe for a terminal.
//!
//! Views mark emphasis with Unicode's noncharacters. Only [`render`] turns those into escape codes,
//! and it spells out every control character, so no text from a file or a player can act on the
//! terminal. Colour never carries a meaning that the words do not.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

const RESET: char = '\u{fdd0}';
const BOLD: char = '\u{fdd1}';
const FAINT: char = '\u{fdd2}';
const GOOD: char = '\u{fdd3}';
const BAD: char = '\u{fdd4}';

pub fn bold(text: impl Display) -> String {
    format!("{BOLD}{text}{RESET}")
}

pub fn faint(text: impl Display) -> String {
    format!("{FAINT}{text}{RESET}")
}

pub fn good(text: impl Display) -> String {
    format!("{GOOD}{text}{RESET}")
}

pub fn bad(text: impl Display) -> String {
    format!("{BAD}{text}{RESET}")
}

fn convert(text: &str, mut emphasis: impl FnMut(char, &mut String)) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\n' => safe.push(letter),
            '\t' => safe.push(' '),
            RESET..=BAD => emphasis(letter, &mut safe),
            // This spelling is also how JSON escapes them.
            '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                safe += &format!("\\u{:04x}", letter as u32)
            }
            _ => safe.push(letter),
        }
    }
    safe
}

/// Safe text with escape codes for its emphasis.
pub fn render(text: &str) -> String {
    convert(text, |mark, out| {
        let style = match mark {
            BOLD => Style::new().bold(),
            FAINT => Style::new().dimmed(),
            GOOD => AnsiColor::Green.on_default().bold(),
            BAD => AnsiColor::Red.on_default().bold(),
            _ => return *out += &anstyle::Reset.to_string(),
        };
        *out += &style.to_string();
    })
}

/// Safe text with no emphasis.
pub fn strip(text: &str) -> String {
    convert(text, |_, _| {})
}
