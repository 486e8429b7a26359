use std::path::PathBuf;

use super::FILE_LIMIT;

/// What can be wrong with a rule file of any kind.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("{} is larger than {} MiB, the limit for a text file", .0.display(), FILE_LIMIT >> 20)]
    FileTooLarge(PathBuf),
    #[error("{} is not UTF-8 text\nit may be in an older encoding such as CP949: save it again as UTF-8", .0.display())]
    Encoding(PathBuf),
    #[error(
        "this is not valid YAML: {0}\nwrite `key: value` with a space after the colon, indent with spaces, and quote text that holds `: ` or starts with a bracket"
    )]
    Yaml(String),
    #[error(
        "YAML reads a leading `*`, `&` or `!` as an alias, an anchor or a tag, which rule files do not use\nput the text in quotes, or write `not` for `!`"
    )]
    YamlSigil,
    #[error(
        "a rule file holds one game, and a second one starts here\nmove it to a file of its own"
    )]
    SecondDocument,
    #[error("lists and maps nest more than {0} deep here")]
    TooDeep(usize),
    #[error(
        "expected keys with values here\nwrite each as `key: value`, with a space after the colon"
    )]
    ExpectedMap,
    #[error(
        "expected a key here, not a list or a map\nif this is text that starts with a bracket, put it in quotes"
    )]
    ExpectedKey,
    #[error(
        "expected one value here, not a list or a map\nif this is text that holds brackets or `: `, put it in quotes"
    )]
    ExpectedText,
    #[error("expected a list here\nwrite it like [1, 3, 4]")]
    ExpectedList,
    #[error("`{0}` is neither true nor false\nwrite `true` or `false`")]
    ExpectedTruth(String),
    #[error("`{0}` is not a whole number\nwrite digits only, such as 12 or 1000000")]
    ExpectedNumber(String),
    #[error("{text} is out of range\nwrite a number from {least} to {most}")]
    NumberOutOfRange { text: String, least: i128, most: i128 },
    #[error("`{0}` could be one number or a list\nwrite {one} for one number, or [{many}] for a list", one = .0.replace(',', ""), many = as_list(.0))]
    GroupedNumber(String),
    #[error("`{0}` is given twice\nkeep one of them")]
    DuplicateKey(String),
    #[error("unknown key `{key}`\n{}", choices(nearest, "the keys here are", known))]
    UnknownKey { key: String, nearest: Option<String>, known: String },
    #[error("`{word}` is not a choice here\n{}", choices(nearest, "write one of", known))]
    UnknownWord { word: String, nearest: Option<String>, known: String },
    #[error("`{key}` is missing\nadd a line such as `{key}: {example}`")]
    MissingKey { key: &'static str, example: &'static str },
    #[error("`{0}` and `{1}` cannot be used together\nremove one of them, or set it to `none`")]
    Conflict(&'static str, &'static str),
}

fn as_list(grouped: &str) -> String {
    let number = |group: &str| group.parse().unwrap_or(0u32).to_string();
    grouped.split(',').map(number).collect::<Vec<_>>().join(", ")
}

fn choices(nearest: &Option<String>, lead: &str, known: &str) -> String {
    let guess =
        nearest.iter().map(|nearest| format!("did you mean `{nearest}`?\n")).collect::<String>();
    format!("{guess}{lead}: {known}")
}
