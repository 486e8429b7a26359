//! Typed text and names, compared as people mean them.

use unicode_normalization::UnicodeNormalization;

/// How alike two names must be, from 0 to 1, for one to be suggested for the other. Less would
/// catch more slips, and suggest names that have nothing to do with what was typed.
const LEAST_LIKENESS: f64 = 0.6;
/// The shortest piece of a name that suggests the whole. Shorter ones are found in most names.
const LEAST_PIECE: usize = 3;
/// How many typed characters are compared. The work grows with their number, for every name.
const COMPARED: usize = 64;

/// Typed text in lower case, with full-width letters and digits made plain.
pub fn plain(text: &str) -> String {
    text.trim().nfkc().flat_map(char::to_lowercase).collect()
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().nfkc().flat_map(char::to_lowercase).map(|letter| match letter {
        '_' | ' ' => '-',
        'è' => 'e',
        other => other,
    })
}

/// Whether two keys or keywords differ at most in letter case and in `-`, `_` or a space.
pub fn same_name(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other))
}

/// The name that `typed` is most likely a slip for; the first, if several are as likely.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = folded(typed).take(COMPARED).collect();
    let scored = names.into_iter().map(|name| (likeness(&typed, name), name));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|&(likeness, _)| likeness >= LEAST_LIKENESS).map(|(_, name)| name)
}

fn likeness(typed: &str, name: &str) -> f64 {
    let name: String = folded(name).collect();
    let spelling = strsim::normalized_damerau_levenshtein(typed, &name);
    let is_piece = typed.len().min(name.len()) >= LEAST_PIECE
        && (name.contains(typed) || typed.starts_with(&name));
    if is_piece { spelling.max(LEAST_LIKENESS) } else { spelling }
}
