//! What is wrong with a file, whatever its kind of rules.

use hunsu_rulesets::problem::{DocumentProblem, LoadProblem, PluginProblem};

use super::{faults, suggesting};
use crate::catalogue::{List, plugin_loading, rule_files, rule_loading};
use crate::words::complaint::Complaint;

pub(super) fn document(problem: &DocumentProblem) -> Complaint {
    worded! { problem: DocumentProblem => rule_files;
        FileTooLarge { path, mebibytes },
        Encoding { path },
        Yaml { cause },
        YamlSigil,
        SecondDocument,
        TooDeep { limit },
        ExpectedMap,
        ExpectedKey,
        ExpectedText,
        ExpectedList,
        ExpectedTruth { text },
        ExpectedNumber { text },
        NumberOutOfRange { text, least, most },
        DuplicateKey { key },
        MissingKey { key, example },
        Conflict { key, other },
        ;
        DocumentProblem::Unreadable { path, cause } => {
            rule_files::Unreadable { path, cause: cause.to_string() }.into()
        },
        DocumentProblem::GroupedNumber { text, number, list } => {
            rule_files::GroupedNumber { text, number, list: List::plain(list) }.into()
        },
        DocumentProblem::UnknownKey { key, nearest, known } => {
            suggesting(rule_files::UnknownKey { key, known: List::plain(known) }, nearest)
        },
        DocumentProblem::UnknownWord { word, nearest, known } => {
            suggesting(rule_files::UnknownWord { word, known: List::plain(known) }, nearest)
        },
    }
}

pub(super) fn load(problem: &LoadProblem) -> Complaint {
    worded! { problem: LoadProblem => rule_loading;
        NotAnOverride { word },
        FixedKey { key },
        NoKind,
        OtherKind,
        ChainTooLong { limit },
        PluginPath,
        Untrusted { path },
        NoPlugins { path },
        ;
        LoadProblem::UnknownGame { name, nearest } => {
            suggesting(rule_loading::UnknownGame { name }, nearest)
        },
        LoadProblem::Cycle { games } => rule_loading::Cycle { games: games.join(" → ") }.into(),
    }
}

pub(super) fn plugin(problem: &PluginProblem) -> Complaint {
    worded! { problem: PluginProblem => plugin_loading;
        NotALibrary { path, cause, suffix },
        NoEntry { path, entry },
        Version { path, found, expected },
        NoParameters { key, name },
        ;
        PluginProblem::NoCopy { path, cause } => {
            plugin_loading::NoCopy { path, cause: cause.to_string() }.into()
        },
        PluginProblem::Refused { name, reason } => {
            plugin_loading::Refused { name, silent: reason.is_empty(), reason }.into()
        },
        PluginProblem::Faulty { path, flaw } => {
            plugin_loading::Faulty { path, flaw: faults::flaw(flaw) }.into()
        },
    }
}
