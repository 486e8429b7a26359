/// What can be wrong with an expression when it is loaded.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("expected {0} here")]
    Expected(&'static str),
    #[error("expected a number, a name or `(` here")]
    ExpectedValue,
    #[error(
        "expected an operator or the end of the rule here\njoin conditions with `and` or `or`, and multiply with `*`"
    )]
    ExpectedOperator,
    #[error("expected `=`, `+=` or `-=` here\nan effect changes the state, as in `pile -= take`")]
    ExpectedAssignment,
    #[error("expected a name and its values here\nwrite it like `take in 1..3`")]
    ExpectedLoop,
    #[error("`{written}` is not understood here\nwrite {instead}")]
    Foreign { written: &'static str, instead: &'static str },
    #[error("only whole numbers can be used\nmultiply both sides instead: `2 * take <= pile`")]
    Fraction,
    #[error("this number is too large\nthe largest is {}", i64::MAX)]
    NumberTooLarge,
    #[error("this rule is longer than {0} characters, the limit for one expression")]
    TooLong(usize),
    #[error(
        "this rule nests too deeply or grows too large here\nsimplify it; `sum(… for i in 1..n)` can replace a long chain"
    )]
    TooComplex,
    #[error("more than {0} loop names and arguments are in use at once here\nsimplify the rule")]
    TooManyLocals(usize),
    #[error("unknown name `{name}`\n{}{}", guess(nearest), names(known))]
    UnknownName { name: String, nearest: Option<String>, known: String },
    #[error("unknown function `{name}`\n{}the functions are: {known}", guess(nearest))]
    UnknownFunction { name: String, nearest: Option<String>, known: String },
    #[error("`{0}` is already the name of something else\nchoose another name")]
    NameTaken(String),
    #[error("`{name}` is given the wrong number of arguments\nwrite it like `{usage}`")]
    Arity { name: String, usage: String },
    #[error(
        "`{0}` is a number, but a condition is needed here\ncompare it with something, as in `{0} != 0`"
    )]
    NumberForTruth(String),
    #[error("`{0}` is a condition, but a number is needed here\nwrite `(if {0} then 1 else 0)`")]
    TruthForNumber(String),
    #[error(
        "`{0}` is a list, but one value is needed here\npick an item with an index such as `[0]`, or use `sum`, `min`, `max`, `any` or `all`"
    )]
    ListForValue(String),
    #[error(
        "`{0}` is one value, but a list is needed here\nwrite a range with `..` such as `1..3`, a list such as `[1, 3, 4]`, or an array's name"
    )]
    ValueForList(String),
    #[error(
        "these are numbers, but conditions are needed here\nwrite it like `all(x > 0 for x in list)`"
    )]
    NumbersForTruths,
    #[error(
        "these are conditions, but numbers are needed here\n`count(…)` says how many of them hold"
    )]
    TruthsForNumbers,
    #[error(
        "`{0}` is not an array\nonly a named array or a list of plain numbers can be used here"
    )]
    NotAnArray(String),
    #[error("`{0}` has no rows and columns\nuse `indices({0})`")]
    NotAGrid(String),
    #[error("`{name}` takes {}, not more", if *.grid { "two indices" } else { "one index" })]
    TooManyIndices { name: String, grid: bool },
    #[error("text in quotes is not a value\nwrite a name without quotes")]
    Quoted,
    #[error(
        "`{0}` cannot be changed\nan effect sets a variable of `state`, or one item of an array there"
    )]
    NotAssignable(String),
}

fn guess(nearest: &Option<String>) -> String {
    nearest.iter().map(|nearest| format!("did you mean `{nearest}`?\n")).collect()
}

fn names(known: &str) -> String {
    match known {
        "" => "only numbers can be used here".into(),
        _ => format!("the names here are: {known}"),
    }
}
