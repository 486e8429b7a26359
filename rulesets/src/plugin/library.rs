//! Opening a library, and making its game from parameters.

use std::ffi::{CStr, c_char};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hunsu_plugin::abi;

use super::call::{Instance, call, line};
use super::deduction::DeductionGame;
use super::{OpenGame, native};
use crate::document::{Diagnostic, FromNode, Node, Text, choose_word, whole_number};
use crate::problem::{DocumentProblem, Flaw, PluginProblem};
use crate::traits::DeductionRules;

/// The most parameters that a plugin may declare.
const PARAMETER_LIMIT: u64 = 256;

/// A library that has been opened, and what it says of itself.
pub struct Plugin {
    /// What it calls its game.
    pub name: String,
    /// The game in one line.
    pub about: String,
    path: PathBuf,
    /// Of the very bytes that were loaded.
    checksum: u32,
    parameters: Vec<Parameter>,
    family: Family,
}

/// A plugin's game, of either family.
pub enum PluginGame {
    /// One that hides nothing.
    Open(Arc<OpenGame>),
    /// One with a secret.
    Deduction(Arc<dyn DeductionRules>),
}

#[derive(Clone, Copy)]
enum Family {
    Open(abi::Create<abi::Open>),
    Deduction(abi::Create<abi::Deduction>),
}

impl Plugin {
    /// Opens the library at `path` on the real file system, which runs its code.
    pub fn open(path: &Path) -> Result<Plugin, Diagnostic> {
        let native::Code { library, checksum } = native::load(path)?;
        // SAFETY: a symbol of this name has this type, in every version of the interface.
        let Ok(table) = (unsafe { library.get::<abi::Entry>(abi::ENTRY).map(|entry| entry()) })
        else {
            let problem = PluginProblem::NoEntry { path: path.into(), entry: abi::ENTRY };
            return Err(Diagnostic::unplaced(problem));
        };
        // SAFETY: every version's table starts with its number; the rest is read only if it is ours.
        match unsafe { table.cast::<u32>().as_ref() } {
            None => Err(faulty(path, Flaw::NoTable)),
            // SAFETY: this table is the same in these versions, and lasts as long as the library.
            // A game's table has only grown, and an earlier plugin leaves its end zeroed.
            Some(1..=abi::INTERFACE) => {
                unsafe { Plugin::read(&*table, path, checksum) }.map_err(|flaw| faulty(path, flaw))
            }
            Some(&found) => {
                let (path, expected) = (path.into(), abi::INTERFACE);
                Err(Diagnostic::unplaced(PluginProblem::Version { path, found, expected }))
            }
        }
    }

    /// # Safety
    /// The pointers in `table` are null or as `hunsu.h` describes them.
    unsafe fn read(table: &abi::Plugin, path: &Path, checksum: u32) -> Result<Plugin, Flaw> {
        // SAFETY: the caller's promise.
        let text = |text: *const c_char| {
            (!text.is_null()).then(|| line(unsafe { CStr::from_ptr(text) }.to_bytes()))
        };
        let name = |name| {
            text(name).filter(|name| !name.is_empty()).ok_or(Flaw::Missing { field: "name" })
        };
        let count =
            Flaw::check("parameter_count", table.parameter_count as u64, 0..=PARAMETER_LIMIT)?;
        if count > 0 && table.parameters.is_null() {
            return Err(Flaw::Missing { field: "parameters" });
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
            checksum,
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
    pub fn game(&self, parameters: &Node) -> Result<PluginGame, Diagnostic> {
        let values = self.values(parameters)?;
        let instance = |state, destroy| {
            let parameters = self.shown(&values);
            Instance { name: self.name.clone(), parameters, state, destroy }
        };
        match self.family {
            Family::Open(create) => {
                let table = self.create(create, &values)?;
                OpenGame::new(instance(table.state, table.destroy), &table)
                    .map(|game| PluginGame::Open(Arc::new(game)))
            }
            Family::Deduction(create) => {
                let table = self.create(create, &values)?;
                DeductionGame::new(instance(table.state, table.destroy), &table)
                    .map(|game| PluginGame::Deduction(Arc::new(game)))
            }
        }
        .map_err(|flaw| faulty(&self.path, flaw))
    }

    /// The same for the same library and values, and for nothing else.
    pub fn identity(&self, parameters: &Node) -> Result<String, Diagnostic> {
        let shown = self.shown(&self.values(parameters)?);
        let values: String = shown.iter().map(|(key, value)| format!(" {key}={value}")).collect();
        Ok(format!("plugin {} {:08x}{values}", self.name, self.checksum))
    }

    fn shown(&self, values: &[i64]) -> Vec<(String, String)> {
        let parameters = self.parameters.iter().zip(values);
        parameters.map(|(key, &value)| (key.name.clone(), key.text(value))).collect()
    }

    fn values(&self, parameters: &Node) -> Result<Vec<i64>, Diagnostic> {
        if let ([(key, _), ..], []) = (parameters.entries()?, &self.parameters[..]) {
            let (name, text) = (self.name.clone(), key.text.clone());
            return Err(key.place.error(PluginProblem::NoParameters { key: text, name }));
        }
        let value = |(parameter, given): (&Parameter, Option<&Node>)| match given {
            Some(node) => parameter.read(node),
            None => Ok(parameter.initial),
        };
        self.parameters.iter().zip(parameters.values_of(&self.keys())?).map(value).collect()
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
            Err(Flaw::Failed { reason, .. }) => Err(Diagnostic::unplaced(PluginProblem::Refused {
                name: self.name.clone(),
                reason,
            })),
            Err(flaw) => Err(faulty(&self.path, flaw)),
        }
    }
}

fn faulty(path: &Path, flaw: Flaw) -> Diagnostic {
    Diagnostic::unplaced(PluginProblem::Faulty { path: path.into(), flaw })
}

struct Parameter {
    name: String,
    initial: i64,
    range: RangeInclusive<i64>,
    /// The words for 0, 1 and so on; none for a number.
    choices: Vec<String>,
}

impl Parameter {
    fn read(&self, node: &Node) -> Result<i64, Diagnostic> {
        if !self.choices.is_empty() {
            let choices: Vec<&str> = self.choices.iter().map(String::as_str).collect();
            return Ok(choose_word(node, &choices)? as i64);
        }
        let written = Text::from_node(node)?;
        match i64::try_from(whole_number(&written)?) {
            Ok(number) if self.range.contains(&number) => Ok(number),
            _ => Err(node.place.error(DocumentProblem::NumberOutOfRange {
                text: written.text,
                least: (*self.range.start()).into(),
                most: (*self.range.end()).into(),
            })),
        }
    }

    fn text(&self, value: i64) -> String {
        self.choices.get(value as usize).cloned().unwrap_or_else(|| value.to_string())
    }
}
