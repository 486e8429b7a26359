//! Messages as data: an id in the Fluent catalogue, and arguments.
//!
//! Each file of `catalogue/en` is a module here, and each of its messages a struct. So
//! `no-such-clue = There is no answer { $number }.` in `failure.ftl` is said with
//! `failure::NoSuchClue { number: 3 }`.

mod argument;
pub mod style;

use std::fmt;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::Serialize;

pub use argument::{Argument, Count, List, ToArgument};

include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

/// A sentence or a label, before it is put into words.
#[derive(Clone, Serialize)]
pub struct Message {
    #[serde(rename = "topic")]
    page: &'static Page,
    id: &'static str,
    #[serde(with = "tuple_vec_map")]
    arguments: Vec<(&'static str, Argument)>,
}

/// One file of the catalogue. It is parsed when first needed, which keeps start-up short.
#[derive(Serialize)]
#[serde(transparent)]
struct Page {
    name: &'static str,
    #[serde(skip)]
    english: &'static str,
    #[serde(skip)]
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

impl fmt::Debug for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text())
    }
}

impl Page {
    const fn new(name: &'static str, english: &'static str) -> Page {
        Page { name, english, bundle: OnceLock::new() }
    }

    fn bundle(&self) -> &FluentBundle<FluentResource> {
        self.bundle.get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent("en".parse().into_iter().collect());
            bundle.set_use_isolating(false);
            // A long message is folded in its file, and again to the reader's own width.
            bundle.set_transform(Some(|text| text.replace('\n', " ").into()));
            // The build has parsed the file already.
            let resource = FluentResource::try_new(self.english.into());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(resource, _)| resource));
            for (name, style) in style::BY_NAME {
                let _ = bundle.add_function(name, move |values, _| match values {
                    [FluentValue::String(text)] => style(text).into(),
                    [FluentValue::Number(number)] => style(&number.as_string()).into(),
                    _ => FluentValue::Error,
                });
            }
            bundle
        })
    }
}

impl Message {
    /// The message in words, with marks for [emphasis](style).
    pub(crate) fn text(&self) -> String {
        self.part(None).unwrap_or_default()
    }

    /// The message's `.help`, if it has one: what to do about it.
    pub(crate) fn help(&self) -> Option<String> {
        self.part(Some("help"))
    }

    fn part(&self, attribute: Option<&str>) -> Option<String> {
        let bundle = self.page.bundle();
        let message = bundle.get_message(self.id)?;
        let pattern = match attribute {
            Some(name) => message.get_attribute(name)?.value(),
            None => message.value()?,
        };
        let arguments: FluentArgs =
            self.arguments.iter().map(|(name, argument)| (*name, argument.value())).collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{}: {errors:?}", self.id);
        Some(text)
    }
}
