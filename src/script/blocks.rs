//! `for NAME in VALUES` … `end`, gathered line by line.

use hunsu_engine::Watcher;
use hunsu_rulesets::plain;
use hunsu_session::catalogue::{Count, shell};
use hunsu_session::failure::Result;
use hunsu_session::request::text::{gap, keyword, uncommented};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::i64 as number;
use nom::combinator::{all_consuming, rest};
use nom::sequence::{delimited, separated_pair, terminated};

/// The most lines that one outermost loop may run.
const RUN_LIMIT: u64 = 10_000_000;
const NESTING_LIMIT: usize = 16;

/// A line with its number, or a loop.
#[derive(Debug)]
pub enum Block {
    Line(usize, String),
    Loop(Loop),
}

#[derive(Debug)]
pub struct Loop {
    name: String,
    values: Values,
    body: Vec<Block>,
}

#[derive(Debug)]
enum Values {
    /// Both ends included.
    Range(i64, i64),
    List(Vec<String>),
}

/// The loops that are still open.
#[derive(Default)]
pub struct Blocks(Vec<Loop>);

fn is_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl Values {
    fn parse(text: &str) -> Option<Values> {
        let range = plain(text);
        let to = delimited(
            gap,
            alt((tag("..="), tag(".."), tag("to"), tag("-"), tag("~"), tag("–"))),
            gap,
        );
        if let Ok((_, (low, high))) =
            all_consuming(separated_pair(number, to, number)).parse(&range)
        {
            return (low <= high).then_some(Values::Range(low, high));
        }
        Some(super::list_items(text)).filter(|items| !items.is_empty()).map(Values::List)
    }

    fn each(&self) -> Box<dyn Iterator<Item = String> + '_> {
        match self {
            Values::Range(low, high) => Box::new((*low..=*high).map(|number| number.to_string())),
            Values::List(items) => Box::new(items.iter().cloned()),
        }
    }

    fn count(&self) -> u64 {
        match self {
            Values::Range(low, high) => high.abs_diff(*low).saturating_add(1),
            Values::List(items) => items.len() as u64,
        }
    }
}

impl Blocks {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// Takes the next line, and gives back a block once one is whole.
    pub fn feed(&mut self, number: usize, line: &str) -> Result<Option<Block>> {
        let text = uncommented(line);
        let block = if let Ok((head, _)) = keyword("for").parse(text) {
            let head = (terminated(take_while1(is_name), gap), keyword("in"), rest)
                .parse(head.trim_start_matches('$'))
                .ok();
            let (name, values) = head
                .and_then(|(_, (name, _, values))| Some((name, Values::parse(values)?)))
                .ok_or(shell::LoopHead)?;
            if self.0.len() == NESTING_LIMIT {
                return Err(shell::NestedTooDeep { limit: NESTING_LIMIT }.into());
            }
            self.0.push(Loop { name: name.into(), values, body: Vec::new() });
            return Ok(None);
        } else if text.eq_ignore_ascii_case("end") {
            Block::Loop(self.0.pop().ok_or(shell::StrayEnd)?)
        } else {
            Block::Line(number, line.into())
        };
        match self.0.last_mut() {
            Some(open) => open.body.push(block),
            None if block.runs() > RUN_LIMIT => {
                return Err(shell::LoopTooLong { limit: Count(RUN_LIMIT) }.into());
            }
            None => return Ok(Some(block)),
        }
        Ok(None)
    }
}

/// Takes a line's number, and its text with the variables filled in.
type Each<'a> = dyn FnMut(usize, Result<String>) -> Result + 'a;

impl Block {
    fn runs(&self) -> u64 {
        match self {
            Block::Line(..) => 1,
            Block::Loop(Loop { values, body, .. }) => body
                .iter()
                .map(Block::runs)
                .fold(1, u64::saturating_add)
                .saturating_mul(values.count()),
        }
    }

    pub fn each_line(&self, watcher: &Watcher, each: &mut Each) -> Result {
        self.unroll(&mut Vec::new(), watcher, each)
    }

    fn unroll<'a>(
        &'a self,
        variables: &mut Vec<(&'a str, String)>,
        watcher: &Watcher,
        each: &mut Each,
    ) -> Result {
        watcher.check()?;
        match self {
            Block::Line(number, line) if variables.is_empty() => each(*number, Ok(line.clone())),
            Block::Line(number, line) => each(*number, fill(uncommented(line), variables)),
            Block::Loop(Loop { name, values, body }) => values.each().try_for_each(|value| {
                variables.push((name, value));
                body.iter().try_for_each(|block| block.unroll(variables, watcher, each))?;
                variables.pop();
                Ok(())
            }),
        }
    }
}

/// Replaces each `$name` and `${name}`.
fn fill(line: &str, variables: &[(&str, String)]) -> Result<String> {
    let mut pieces = line.split('$');
    let mut filled = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let parsed: nom::IResult<&str, &str> =
            alt((delimited(tag("{"), take_while1(is_name), tag("}")), take_while1(is_name)))
                .parse(piece);
        let (after, name) = parsed.unwrap_or((piece, ""));
        let (_, value) = variables
            .iter()
            .rfind(|(known, _)| *known == name)
            .ok_or(shell::UnknownVariable { name })?;
        filled += value;
        filled += after;
    }
    Ok(filled)
}
