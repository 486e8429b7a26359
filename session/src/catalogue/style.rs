//! Emphasis, and the one place where text is made safe to show.
//!
//! Words mark emphasis with Unicode's noncharacters. Only [`render`] turns those into anything, and
//! it spells out every control character, so no text from a file or a player can act on a terminal.
//! Colour never carries a meaning that the words do not.

use std::fmt::Display;

/// How a stretch of text looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// As it does with no emphasis.
    Plain,
    /// It stands out.
    Bold,
    /// It stands back.
    Faint,
    /// It is good news.
    Good,
    /// It is bad news.
    Bad,
    /// It names the colour that has this number in the usual table of 256.
    Colour(u8),
}

const FIRST_MARK: u32 = 0xfdd0;
const LOOKS: [Look; 5] = [Look::Plain, Look::Bold, Look::Faint, Look::Good, Look::Bad];
const COLOURS: [(&str, u8); 13] = [
    ("red", 196),
    ("green", 34),
    ("blue", 33),
    ("yellow", 184),
    ("orange", 208),
    ("purple", 135),
    ("violet", 135),
    ("pink", 211),
    ("brown", 130),
    ("cyan", 44),
    ("magenta", 201),
    ("grey", 244),
    ("gray", 244),
];

type Marker = fn(&str) -> String;

/// The functions that messages may call, as in `{ BOLD($move) }`.
pub(super) const BY_NAME: [(&str, Marker); 4] = [
    ("BOLD", |text| bold(text)),
    ("FAINT", |text| faint(text)),
    ("GOOD", |text| good(text)),
    ("BAD", |text| bad(text)),
];

fn marked(look: usize, text: impl Display) -> String {
    let mark = |look: usize| char::from_u32(FIRST_MARK + look as u32).unwrap_or_default();
    format!("{}{text}{}", mark(look), mark(0))
}

fn look(mark: char) -> Option<Look> {
    let colours = COLOURS.iter().map(|&(_, number)| Look::Colour(number));
    LOOKS.into_iter().chain(colours).nth((mark as u32).checked_sub(FIRST_MARK)? as usize)
}

/// Text that stands out.
pub fn bold(text: impl Display) -> String {
    marked(1, text)
}

/// Text that stands back.
pub fn faint(text: impl Display) -> String {
    marked(2, text)
}

/// Good news.
pub fn good(text: impl Display) -> String {
    marked(3, text)
}

/// Bad news.
pub fn bad(text: impl Display) -> String {
    marked(4, text)
}

/// A code, with each symbol that names a colour in that colour.
pub fn coloured(code: &str) -> String {
    let paint = |symbol: &str| {
        let colour = COLOURS.iter().position(|(name, _)| name.eq_ignore_ascii_case(symbol));
        colour.map_or(symbol.into(), |colour| marked(LOOKS.len() + colour, symbol))
    };
    code.split(' ').map(paint).collect::<Vec<_>>().join(" ")
}

/// Safe text, with whatever `begin` gives at each place where the look changes.
pub fn render(text: &str, begin: impl Fn(Look) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\n' => safe.push(letter),
            '\t' => safe.push(' '),
            '\u{fdd0}'..='\u{fdef}' => safe.extend(look(letter).map(&begin)),
            // This spelling is also how JSON escapes them.
            '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                safe += &format!("\\u{:04x}", letter as u32)
            }
            _ => safe.push(letter),
        }
    }
    safe
}

/// Safe text with no emphasis.
pub fn strip(text: &str) -> String {
    render(text, |_| String::new())
}
