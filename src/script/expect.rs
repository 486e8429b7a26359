//! `expect FIELD [COMPARISON] VALUE`.

use std::cmp::Ordering;

use hunsu_session::request::text::{gap, keyword, quoted, unquoted};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::one_of;
use nom::combinator::{opt, value};
use nom::multi::many1;
use nom::sequence::{delimited, preceded, terminated};
use serde_json::Value;

use super::list_items;

/// Lists whose order carries no meaning.
const UNORDERED: [&str; 2] = ["winning_moves", "candidates"];

#[derive(Clone, Debug)]
pub struct Expectation {
    /// The field as it was written.
    pub field: String,
    /// The rest as it was written.
    pub wanted: String,
    path: Vec<String>,
    comparison: Comparison,
    value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Comparison {
    Equal,
    Unequal,
    /// The order is this one, or with `true` also equal.
    Order(Ordering, bool),
    Contains,
}

impl Expectation {
    pub fn parse(text: &str) -> Option<Expectation> {
        let name = || {
            alt((
                quoted,
                take_till1(|letter: char| letter.is_whitespace() || ".[]=!<>".contains(letter)),
            ))
        };
        let step = alt((delimited(tag("["), name(), tag("]")), preceded(opt(one_of(".")), name())));
        let (wanted, path) = terminated(many1(step), gap).parse(text).ok()?;
        let comparison = alt((
            value(Comparison::Equal, alt((tag("=="), tag("=")))),
            value(Comparison::Unequal, tag("!=")),
            value(Comparison::Order(Ordering::Less, true), tag("<=")),
            value(Comparison::Order(Ordering::Greater, true), tag(">=")),
            value(Comparison::Order(Ordering::Less, false), tag("<")),
            value(Comparison::Order(Ordering::Greater, false), tag(">")),
            value(Comparison::Contains, keyword("contains")),
        ));
        let (value, comparison) = terminated(opt(comparison), gap).parse(wanted).ok()?;
        let path: Vec<String> = path.into_iter().map(String::from).collect();
        // An error is known by any part of its message, or by none.
        let is_error = path.len() == 1 && path[0].eq_ignore_ascii_case("error");
        (is_error || !value.is_empty()).then(|| Expectation {
            field: text[..text.len() - wanted.len()].trim().into(),
            wanted: wanted.into(),
            comparison: comparison.unwrap_or(if is_error {
                Comparison::Contains
            } else {
                Comparison::Equal
            }),
            value: value.into(),
            path,
        })
    }

    /// Whether this expects the line before it to have failed.
    pub fn is_of_error(&self) -> bool {
        ["error", "status"].iter().any(|field| self.path[0].eq_ignore_ascii_case(field))
    }

    /// The field's value in a result, if it has the field.
    pub fn actual(&self, result: &Value) -> Option<Value> {
        let mut at = result;
        for (index, step) in self.path.iter().enumerate() {
            let length = match at {
                Value::Array(items) => items.len(),
                Value::Object(fields) => fields.len(),
                _ => return None,
            };
            let any_case = || {
                at.as_object()?
                    .iter()
                    .find(|(key, _)| key.eq_ignore_ascii_case(step))
                    .map(|(_, value)| value)
            };
            at = match at
                .get(step)
                .or_else(|| at.get(step.parse::<usize>().ok()?))
                .or_else(any_case)
            {
                None if step == "length" && index + 1 == self.path.len() => {
                    return Some(length.into());
                }
                found => found?,
            };
        }
        Some(at.clone())
    }

    pub fn holds(&self, actual: &Value) -> bool {
        let unordered = self
            .path
            .last()
            .is_some_and(|field| UNORDERED.iter().any(|name| field.eq_ignore_ascii_case(name)));
        match (self.comparison, actual) {
            (Comparison::Equal, _) => equal(actual, &self.value, unordered),
            (Comparison::Unequal, _) => !equal(actual, &self.value, unordered),
            (Comparison::Order(wanted, or_equal), _) => order(actual, &self.value)
                .is_some_and(|order| order == wanted || (or_equal && order.is_eq())),
            (Comparison::Contains, Value::String(text)) => {
                text.to_lowercase().contains(&unquoted(&self.value).to_lowercase())
            }
            (Comparison::Contains, Value::Array(items)) => {
                items.iter().any(|item| equal(item, &self.value, false))
            }
            (Comparison::Contains, Value::Object(fields)) => {
                fields.contains_key(unquoted(&self.value))
            }
            (Comparison::Contains, _) => false,
        }
    }
}

fn order(actual: &Value, written: &str) -> Option<Ordering> {
    let (actual, written) = (actual.as_number()?, written.replace('_', ""));
    match (actual.as_i128(), written.parse::<i128>()) {
        (Some(actual), Ok(written)) => Some(actual.cmp(&written)),
        _ => actual.as_f64()?.partial_cmp(&written.parse().ok()?),
    }
}

/// The actual value's type says how to read the written one, so `042` stays a code.
fn equal(actual: &Value, written: &str, unordered: bool) -> bool {
    if serde_json::from_str::<Value>(written).is_ok_and(|written| written == *actual) {
        return true;
    }
    match actual {
        Value::Null => ["null", "none"].iter().any(|word| written.eq_ignore_ascii_case(word)),
        Value::Bool(truth) => written.eq_ignore_ascii_case(&truth.to_string()),
        Value::String(text) => text.to_lowercase() == unquoted(written).to_lowercase(),
        // A fraction is compared to as many places as are written.
        Value::Number(number) => match (written.split_once('.'), number.as_f64()) {
            (Some((_, places)), Some(number)) if places.len() < 20 => {
                format!("{number:.*}", places.len()) == written
            }
            _ => order(actual, written) == Some(Ordering::Equal),
        },
        Value::Array(items) if items.len() == 1 && !written.starts_with('[') => {
            equal(&items[0], written, false)
        }
        Value::Array(items) => {
            let mut written = list_items(written);
            items.len() == written.len()
                && items.iter().all(|item| {
                    let reach = if unordered { written.len() } else { 1 };
                    let found =
                        written[..reach].iter().position(|written| equal(item, written, false));
                    found.map(|at| written.remove(at)).is_some()
                })
        }
        Value::Object(_) => false,
    }
}
