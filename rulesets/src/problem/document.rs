use std::path::PathBuf;

/// What can be wrong with a rule file of any kind.
#[derive(Debug)]
pub enum DocumentProblem {
    Unreadable {
        path: PathBuf,
        cause: std::io::Error,
    },
    FileTooLarge {
        path: PathBuf,
        mebibytes: u64,
    },
    Encoding {
        path: PathBuf,
    },
    Yaml {
        cause: String,
    },
    YamlSigil,
    SecondDocument,
    TooDeep {
        limit: usize,
    },
    ExpectedMap,
    ExpectedKey,
    ExpectedText,
    ExpectedList,
    ExpectedTruth {
        text: String,
    },
    ExpectedNumber {
        text: String,
    },
    NumberOutOfRange {
        text: String,
        least: i128,
        most: i128,
    },
    /// Text such as `5,100`, with both of its readings.
    GroupedNumber {
        text: String,
        number: String,
        list: Vec<u32>,
    },
    DuplicateKey {
        key: String,
    },
    UnknownKey {
        key: String,
        nearest: Option<String>,
        known: Vec<String>,
    },
    UnknownWord {
        word: String,
        nearest: Option<String>,
        known: Vec<String>,
    },
    MissingKey {
        key: &'static str,
        example: &'static str,
    },
    Conflict {
        key: &'static str,
        other: &'static str,
    },
}
