//! A line at the prompt, as a request.
//!
//! The commands that the shell has too are split into words here and take their flags from the
//! shell's own table, so the two cannot drift apart.

use clap::Parser as _;
use hunsu_rulesets::plain;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_till1};
use nom::character::complete::{one_of, satisfy, u64 as number};
use nom::combinator::{all_consuming, eof, opt, peek, recognize, rest, value, verify};
use nom::multi::{fold_many1, many_till, many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::failure::{Failure, Mistake, Outcome};
use crate::request::{Act, Command, Memo, Note, Options, Request, Switch, Target};
use crate::script::Expectation;

/// The most bytes in a line.
pub const LINE_LIMIT: usize = 1 << 16;

const SINGLE_QUOTES: &str = "'‘’";
const DOUBLE_QUOTES: &str = "\"“”";

#[derive(clap::Parser)]
#[command(name = "", no_binary_name = true, disable_help_subcommand = true)]
pub struct Shared {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

pub fn gap(input: &str) -> IResult<&str, usize> {
    many0_count(satisfy(char::is_whitespace)).parse(input)
}

fn is_quote(letter: char) -> bool {
    SINGLE_QUOTES.contains(letter) || DOUBLE_QUOTES.contains(letter)
}

/// Text in quotes. Nothing is escaped, so that paths on Windows need no care.
pub fn quoted(input: &str) -> IResult<&str, &str> {
    let within = |quotes: &'static str| {
        delimited(one_of(quotes), take_till(move |letter| quotes.contains(letter)), one_of(quotes))
    };
    alt((within(SINGLE_QUOTES), within(DOUBLE_QUOTES))).parse(input)
}

fn word(input: &str) -> IResult<&str, String> {
    let bare = take_till1(|letter: char| letter.is_whitespace() || is_quote(letter));
    terminated(fold_many1(alt((quoted, bare)), String::new, |word, part| word + part), gap)
        .parse(input)
}

/// Text parted at spaces, except within quotes.
pub fn words(text: &str) -> Result<Vec<String>, Mistake> {
    all_consuming(preceded(gap, many0(word)))
        .parse(text)
        .map(|(_, words)| words)
        .map_err(|_| Mistake::OpenQuote)
}

/// One word that [`words`] reads back as it is.
pub fn quote(word: &str) -> String {
    if !word.is_empty()
        && !word
            .contains(|letter: char| letter.is_whitespace() || is_quote(letter) || letter == '#')
    {
        return word.into();
    }
    let letter = |letter: char| {
        if SINGLE_QUOTES.contains(letter) { format!("'\"{letter}\"'") } else { letter.into() }
    };
    format!("'{}'", word.chars().map(letter).collect::<String>())
}

/// A line without its comment and its outer spaces.
pub fn uncommented(line: &str) -> &str {
    let piece = alt((quoted, recognize(satisfy(|letter| !letter.is_whitespace()))));
    let chunk =
        verify(recognize(nom::multi::many1_count(piece)), |chunk: &str| !chunk.starts_with('#'));
    let kept: IResult<&str, &str> = recognize(many0_count(preceded(gap, chunk))).parse(line);
    kept.map_or(line, |(_, kept)| kept).trim()
}

/// A whole word, in any letter case.
pub fn keyword<'a>(
    word: &'static str,
) -> impl Parser<&'a str, Output = &'a str, Error = nom::error::Error<&'a str>> {
    terminated(tag_no_case(word), (peek(alt((eof, recognize(satisfy(char::is_whitespace))))), gap))
}

/// Text that may stand in quotes as a whole.
pub fn unquoted(text: &str) -> &str {
    all_consuming(quoted).parse(text).map_or(text, |(_, inner)| inner)
}

fn note(input: &str) -> IResult<&str, Note> {
    let place = alt((
        number.map(|place| place as usize),
        value(1, keyword("first")),
        value(2, keyword("second")),
        value(3, keyword("third")),
        value(4, keyword("fourth")),
        value(5, keyword("fifth")),
    ));
    all_consuming(alt((
        value(Note::Absent, alt((keyword("absent"), keyword("out")))),
        value(Note::Present, alt((keyword("present"), keyword("in")))),
        value(Note::Clear, keyword("clear")),
        preceded((keyword("not"), opt(alt((keyword("at"), keyword("in"))))), place)
            .map(Note::NotAt),
    )))
    .parse(input)
}

fn memo(text: &str) -> Option<Memo> {
    let text = text.replace(',', " ");
    let (_, (symbols, note)) = many_till(word, note).parse(text.trim()).ok()?;
    (!symbols.is_empty() || note == Note::Clear).then_some(Memo { symbols, note })
}

fn act(verb: &str, text: &str) -> Option<Option<Act>> {
    let alone = |act| text.is_empty().then_some(act);
    let given = (!text.is_empty()).then(|| unquoted(text).to_string());
    Some(match (verb, plain(text).as_str()) {
        ("move" | "guess" | "answer", _) => given.map(Act::Move),
        ("moves", _) => alone(Act::Moves),
        ("hint", "full") => Some(Act::Hint { full: true }),
        ("hint", _) => alone(Act::Hint { full: false }),
        ("why", _) => Some(Act::Why(given)),
        ("undo", _) => alone(Act::Undo),
        ("redo", _) => alone(Act::Redo),
        ("history", _) => alone(Act::History),
        ("restart", _) => alone(Act::Restart),
        ("review", _) => alone(Act::Review),
        ("board", _) => alone(Act::Board),
        ("position", _) => Some(given.map_or(Act::Board, Act::Position)),
        ("giveup" | "give-up" | "resign", "") | ("give", "up") => Some(Act::GiveUp),
        ("remaining", "on") => Some(Act::Remaining(Some(Switch::On))),
        ("remaining", "off") => Some(Act::Remaining(Some(Switch::Off))),
        ("remaining", _) => alone(Act::Remaining(None)),
        ("candidates", _) => alone(Act::Candidates),
        ("memo", "") => Some(Act::Memo(None)),
        ("memo", _) => memo(text).map(Some).map(Act::Memo),
        ("secret", _) => given.map(Act::Secret),
        // Alone, it is the reply that a guess was correct.
        ("correct", "") => return None,
        ("correct", _) => (terminated(number, gap), rest)
            .parse(text)
            .ok()
            .map(|(_, (number, reply))| Act::Correct(number as usize, unquoted(reply).into())),
        ("sealed", _) => given.map(Act::Sealed),
        _ => return None,
    })
}

/// The request that a line makes, or `None` if it is blank.
pub fn parse(line: &str) -> Outcome<Option<Request>> {
    if line.len() > LINE_LIMIT {
        return Err(Mistake::LineTooLong(LINE_LIMIT).into());
    }
    let line = uncommented(line);
    let Ok((text, verb)) = terminated(take_till1(char::is_whitespace), gap).parse(line) else {
        return Ok(None);
    };
    let verb = plain(verb);
    let alone = |request| text.is_empty().then_some(request);
    let request = match verb.as_str() {
        "hunsu" if !text.is_empty() && !plain(text).starts_with("hunsu") => return parse(text),
        "load" => Some(Target { words: words(text)? })
            .filter(|target| !target.words.is_empty())
            .map(Request::Load),
        "new" if text.is_empty() || plain(text) == "game" => Some(Request::Act(Act::Restart)),
        "reload" => alone(Request::Reload),
        "save" => (!text.is_empty()).then(|| Request::Save(unquoted(text).into())),
        "seed" => plain(text).parse().ok().map(Request::Seed),
        "rules" => alone(Request::Rules),
        "pause" => alone(Request::Pause),
        "continue" => alone(Request::Continue),
        "expect" => Expectation::parse(text).map(Request::Expect),
        "help" | "?" => Some(Request::Help((!text.is_empty()).then(|| plain(text)))),
        "quit" | "exit" => alone(Request::Quit),
        _ if <Command as clap::Subcommand>::has_subcommand(&verb) => {
            let arguments = std::iter::once(verb).chain(words(text)?);
            let Shared { command, options } =
                Shared::try_parse_from(arguments).map_err(Failure::Usage)?;
            return Ok(Some(Request::Command(Box::new(command), options)));
        }
        _ => match act(&verb, text) {
            Some(act) => act.map(Request::Act),
            None => Some(Request::Other(line.into())),
        },
    };
    let name = crate::view::help::command_names().find(|name| *name == verb).unwrap_or("help");
    Ok(Some(request.ok_or(Mistake::Arguments(name))?))
}
