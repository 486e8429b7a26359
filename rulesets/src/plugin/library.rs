//! Opening a library, and making its game from parameters.

use std::error::Error;
use std::ffi::{CStr, c_char};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hunsu_plugin::abi;

use super::OpenGame;
use super::call::{Instance, call, line};
use super::deduction::DeductionGame;
use super::problem::{Flaw, Problem};
use crate::Rules;
use crate::document::{self, Diagnostic, FromNode, Node, Text, find_key, nearest, same_name};

/// The most parameters that a plugin may declare.
const PARAMETER_LIMIT: u64 = 256;

/// A library that has been opened, and what it says of itself.
pub struct Plugin {
    pub name: String,
    pub about: String,
    path: PathBuf,
    parameters: Vec<Parameter>,
    family: Family,
}

#[derive(Clone, Copy)]
enum Family {
    Open(abi::Create<abi::Open>),
    Deduction(abi::Create<abi::Deduction>),
}

impl Plugin {
    /// Opens the library at `path`, which runs its code.
    pub fn open(path: &Path) -> Result<Plugin, Diagnostic> {
        // Given a bare file name, the system would search its own folders.
        let whole = path.canonicalize().map_err(|cause| unreadable(path, cause))?;
        // SAFETY: the user chose to run this library.
        let library = unsafe { libloading::Library::new(&whole) }.map_err(|error| {
            let cause = error.source().unwrap_or(&error).to_string();
            let cause = cause.trim_start_matches(&format!("{}: ", whole.display())).into();
            Diagnostic::unplaced(Problem::NotALibrary { path: path.into(), cause })
        })?;
        // Unloading would leave its thread-local destructors pointing at nothing.
        let library = Box::leak(Box::new(library));
        // SAFETY: a symbol of this name has this type, in every version of the interface.
        let table = unsafe { library.get::<abi::Entry>(abi::ENTRY).map(|entry| entry()) }
            .map_err(|_| Diagnostic::unplaced(Problem::NoEntry(path.into())))?;
        // SAFETY: every version's table starts with its number; the rest is read only if it is ours.
        match unsafe { table.cast::<u32>().as_ref() } {
            None => Err(faulty(path, Flaw::Missing("the table"))),
            // SAFETY: the table is of this version, and lasts as long as the library.
            Some(&abi::INTERFACE) => {
                unsafe { Plugin::read(&*table, path) }.map_err(|flaw| faulty(path, flaw))
            }
            Some(&found) => {
                Err(Diagnostic::unplaced(Problem::Version { path: path.into(), found }))
            }
        }
    }

    /// # Safety
    /// The pointers in `table` are null or as `hunsu.h` describes them.
    unsafe fn read(table: &abi::Plugin, path: &Path) -> Result<Plugin, Flaw> {
        // SAFETY: the caller's promise.
        let text = |text: *const c_char| {
            (!text.is_null()).then(|| line(unsafe { CStr::from_ptr(text) }.to_bytes()))
        };
        let name = |name| text(name).filter(|name| !name.is_empty()).ok_or(Flaw::Missing("name"));
        let count =
            Flaw::check("parameter_count", table.parameter_count as u64, 0..=PARAMETER_LIMIT)?;
        if count > 0 && table.parameters.is_null() {
            return Err(Flaw::Missing("parameters"));
        }
        let parameter = |at| {
            // SAFETY: the caller's promise; `at` is below the count.
            let declared = unsafe { &*table.parameters.add(at) };
            let words = text(declared.choices).unwrap_or_default();
            let choices: Vec<String> = words.split_whitespace().map(String::from).collect();
            let range = match choices.len() as i64 {
                0 => declared.least..=declared.most,
                count => 0..=count - 1,
            };
            let initial = Flaw::check("initial", declared.initial, range.clone())?;
            Ok(Parameter { name: name(declared.name)?, initial, range, choices })
        };
        Ok(Plugin {
            name: name(table.name)?,
            about: text(table.about).unwrap_or_default(),
            path: path.into(),
            parameters: (0..count as usize).map(parameter).collect::<Result<_, _>>()?,
            family: match (table.create_open, table.create_deduction) {
                (Some(create), None) => Family::Open(create),
                (None, Some(create)) => Family::Deduction(create),
                _ => return Err(Flaw::NoOneFamily),
            },
        })
    }

    /// The names of the parameters.
    pub fn keys(&self) -> Vec<&str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str()).collect()
    }

    /// The game, with a map of parameters.
    pub fn rules(&self, parameters: &Node) -> Result<Rules, Diagnostic> {
        let values = self.values(parameters)?;
        let instance = |state, destroy| {
            let parameters = self.shown(&values);
            Instance { name: self.name.clone(), parameters, state, destroy }
        };
        match self.family {
            Family::Open(create) => {
                let table = self.create(create, &values)?;
                OpenGame::new(instance(table.state, table.destroy), &table)
                    .map(|game| Rules::Plugin(Arc::new(game)))
            }
            Family::Deduction(create) => {
                let table = self.create(create, &values)?;
                DeductionGame::new(instance(table.state, table.destroy), &table)
                    .map(|game| Rules::Deduction(Arc::new(game)))
            }
        }
        .map_err(|flaw| faulty(&self.path, flaw))
    }

    /// The same for the same library and values, and for nothing else.
    pub fn identity(&self, parameters: &Node) -> Result<String, Diagnostic> {
        let code = std::fs::read(&self.path).map_err(|cause| unreadable(&self.path, cause))?;
        let shown = self.shown(&self.values(parameters)?);
        let values: String = shown.iter().map(|(key, value)| format!(" {key}={value}")).collect();
        Ok(format!("plugin {} {:08x}{values}", self.name, crc32fast::hash(&code)))
    }

    fn shown(&self, values: &[i64]) -> Vec<(String, String)> {
        let parameters = self.parameters.iter().zip(values);
        parameters.map(|(key, &value)| (key.name.clone(), key.text(value))).collect()
    }

    fn values(&self, parameters: &Node) -> Result<Vec<i64>, Diagnostic> {
        let mut given = vec![None; self.parameters.len()];
        for (key, value) in parameters.entries()? {
            if given.is_empty() {
                let (name, text) = (self.name.clone(), key.text.clone());
                return Err(key.place.error(Problem::NoParameters { key: text, name }));
            }
            if given[find_key(key, &self.keys())?].replace(value).is_some() {
                return Err(key.place.error(document::Problem::DuplicateKey(key.text.clone())));
            }
        }
        let value = |(parameter, given): (&Parameter, Option<&Node>)| {
            given
                .filter(|node| !node.is_unset())
                .map_or(Ok(parameter.initial), |node| parameter.read(node))
        };
        self.parameters.iter().zip(given).map(value).collect()
    }

    fn create<Table: Default>(
        &self,
        create: abi::Create<Table>,
        values: &[i64],
    ) -> Result<Table, Diagnostic> {
        let mut table = Table::default();
        // SAFETY: there is a value for each parameter, and the table is zeroed.
        match call("create", |text| unsafe { create(values.as_ptr(), &mut table, text) }) {
            Ok(_) => Ok(table),
            Err(Flaw::Failed(_, reason)) => {
                Err(Diagnostic::unplaced(Problem::Refused { name: self.name.clone(), reason }))
            }
            Err(flaw) => Err(faulty(&self.path, flaw)),
        }
    }
}

fn unreadable(path: &Path, cause: std::io::Error) -> Diagnostic {
    Diagnostic::unplaced(document::Problem::Unreadable { path: path.into(), cause })
}

fn faulty(path: &Path, flaw: Flaw) -> Diagnostic {
    Diagnostic::unplaced(Problem::Faulty { path: path.into(), flaw })
}

struct Parameter {
    name: String,
    initial: i64,
    range: std::ops::RangeInclusive<i64>,
    /// The words for 0, 1 and so on; none for a number.
    choices: Vec<String>,
}

impl Parameter {
    fn read(&self, node: &Node) -> Result<i64, Diagnostic> {
        let Text { text, place } = Text::from_node(node)?;
        if self.choices.is_empty() {
            let (least, most) = ((*self.range.start()).into(), (*self.range.end()).into());
            return Some(i64::from_node(node)?)
                .filter(|number| self.range.contains(number))
                .ok_or_else(|| {
                    place.error(document::Problem::NumberOutOfRange { text, least, most })
                });
        }
        let chosen = self.choices.iter().position(|word| same_name(word, &text));
        chosen.map(|at| at as i64).ok_or_else(|| {
            let nearest = nearest(&text, self.choices.iter().map(String::as_str)).map(String::from);
            let known = self.choices.join(", ");
            place.error(document::Problem::UnknownWord { word: text, nearest, known })
        })
    }

    fn text(&self, value: i64) -> String {
        self.choices.get(value as usize).cloned().unwrap_or_else(|| value.to_string())
    }
}
