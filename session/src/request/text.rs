//! Words, quotes and comments, as the prompt, scripts and saved rounds write them.

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_till1};
use nom::character::complete::{one_of, satisfy};
use nom::combinator::{all_consuming, eof, peek, recognize, verify};
use nom::multi::{fold_many1, many0, many0_count, many1_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::catalogue::mistake;
use crate::failure::Result;

const SINGLE_QUOTES: &str = "'‘’";
const DOUBLE_QUOTES: &str = "\"“”";

/// Parses any amount of white space.
pub fn gap(input: &str) -> IResult<&str, usize> {
    many0_count(satisfy(char::is_whitespace)).parse(input)
}

fn is_quote(letter: char) -> bool {
    SINGLE_QUOTES.contains(letter) || DOUBLE_QUOTES.contains(letter)
}

/// Parses text in quotes. Nothing is escaped, so that paths on Windows need no care.
pub fn quoted(input: &str) -> IResult<&str, &str> {
    let within = |quotes: &'static str| {
        delimited(one_of(quotes), take_till(move |letter| quotes.contains(letter)), one_of(quotes))
    };
    alt((within(SINGLE_QUOTES), within(DOUBLE_QUOTES))).parse(input)
}

/// Parses a whole word, in any letter case.
pub fn keyword<'a>(
    word: &'static str,
) -> impl Parser<&'a str, Output = &'a str, Error = nom::error::Error<&'a str>> {
    terminated(tag_no_case(word), (peek(alt((eof, recognize(satisfy(char::is_whitespace))))), gap))
}

pub(super) fn word(input: &str) -> IResult<&str, String> {
    let bare = take_till1(|letter: char| letter.is_whitespace() || is_quote(letter));
    terminated(fold_many1(alt((quoted, bare)), String::new, |word, part| word + part), gap)
        .parse(input)
}

/// Text parted at spaces, except within quotes. It fails if a quote is left open.
pub fn words(text: &str) -> Result<Vec<String>> {
    let parsed = all_consuming(preceded(gap, many0(word))).parse(text);
    Ok(parsed.map_err(|_| mistake::OpenQuote)?.1)
}

/// One word that [`words`] reads back as it is.
pub fn quote(word: &str) -> String {
    let is_special = |letter: char| letter.is_whitespace() || is_quote(letter) || letter == '#';
    if !word.is_empty() && !word.contains(is_special) {
        return word.into();
    }
    let letter = |letter: char| {
        if SINGLE_QUOTES.contains(letter) { format!("'\"{letter}\"'") } else { letter.into() }
    };
    format!("'{}'", word.chars().map(letter).collect::<String>())
}

/// Text that may stand in quotes as a whole.
pub fn unquoted(text: &str) -> &str {
    all_consuming(quoted).parse(text).map_or(text, |(_, inner)| inner)
}

/// A line without its comment and its outer spaces.
pub fn uncommented(line: &str) -> &str {
    // A board may draw its first cell as `#`.
    let has_cells = keyword("position").parse(line.trim_start()).is_ok();
    let is_comment = |word: &str| {
        let rest = word.strip_prefix('#');
        rest.is_some_and(|rest| !has_cells || rest.chars().all(char::is_alphabetic))
    };
    let piece = alt((quoted, recognize(satisfy(|letter| !letter.is_whitespace()))));
    let word = verify(recognize(many1_count(piece)), |word: &str| !is_comment(word));
    let kept: IResult<&str, &str> = recognize(many0_count(preceded(gap, word))).parse(line);
    kept.map_or(line, |(_, kept)| kept).trim()
}

/// A line's first word in lower case, and the rest of it.
pub fn verb(line: &str) -> (String, &str) {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (hunsu_rulesets::plain(verb), rest.trim_start())
}

/// Each line of a file with its number, whichever way the lines end.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// The key of a word like `piles=5`.
pub fn override_key(word: &str) -> Option<&str> {
    let (key, value) = word.split_once('=')?;
    let is_name =
        key.trim_end().chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    (is_name && !key.is_empty() && !value.starts_with('=')).then_some(key.trim_end())
}
