//! Stacks overrides on a rule file, and that on the files it extends.

use std::path::PathBuf;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::kinds::Header;
use super::{Kind, Library, Location, Problem, Reference};
use crate::document::{
    self, Content, Diagnostic, FromNode, List, Node, Place, Source, Text, nearest, same_name,
};

/// How many files one chain of `extends` may hold.
const CHAIN_LIMIT: usize = 32;
const HEADER_KEYS: [&str; 4] = ["name", "about", "kind", "extends"];

type Entries = Vec<(Text, Node)>;

/// What the lowest layer gives its keys to.
pub enum Base {
    Kind(Kind),
    Plugin(PathBuf),
}

/// All the layers as one.
pub struct Merged {
    pub name: Option<String>,
    pub about: Option<String>,
    pub base: Base,
    /// The files that the layers came from.
    pub files: Vec<PathBuf>,
    /// The kind's own keys, each from the topmost layer that has it.
    pub keys: Node,
}

/// The `KEY=VALUE` words, as the topmost layer.
pub fn overrides(reference: &Reference) -> Result<Entries, Diagnostic> {
    let mut entries = Entries::new();
    for word in &reference.overrides {
        let text: String = word.nfc().collect();
        let source = Source {
            name: "override".into(),
            text: text.clone(),
            folder: reference.folder.clone(),
            depth: 0,
        };
        let whole = Text { place: Place { source: Arc::new(source), bytes: 0..text.len() }, text };
        let (key, value) = (whole.text.split_once('='))
            .map(|(key, value)| (whole.part(key.trim()), whole.part(value.trim())))
            .filter(|(key, value)| !key.text.is_empty() && !value.text.is_empty())
            .ok_or_else(|| whole.place.error(Problem::NotAnOverride(whole.text.clone())))?;
        if entries.iter().any(|(other, _)| same_name(&other.text, &key.text)) {
            return Err(key.place.error(document::Problem::DuplicateKey(key.text)));
        }
        if same_name(&key.text, "kind") || same_name(&key.text, "extends") {
            return Err(key.place.error(Problem::FixedKey(key.text)));
        }
        entries.push((
            key,
            if value.text.starts_with(['[', '{']) {
                Node::parse(&value.place)?
            } else {
                value.into()
            },
        ));
    }
    Ok(entries)
}

fn part_header(entries: &[(Text, Node)], place: &Place) -> Result<(Header, Entries), Diagnostic> {
    let (header, rest) = (entries.iter().cloned())
        .partition(|(key, _)| HEADER_KEYS.iter().any(|word| same_name(word, &key.text)));
    Ok((Header::from_node(&Node { content: Content::Map(header), place: place.clone() })?, rest))
}

pub fn merge(
    library: &Library,
    location: &Location,
    overrides: &Entries,
) -> Result<Merged, Diagnostic> {
    let top = location.read(1)?;
    let top_line = Place { bytes: 0..0, ..top.clone() };
    let mut layers = vec![part_header(overrides, &top)?];
    let mut chain = vec![location.clone()];
    let mut place = top;
    let base = loop {
        if let Some(Location::Plugin { path, .. }) = chain.last() {
            break Base::Plugin(path.clone());
        }
        let (header, entries) = part_header(Node::parse(&place)?.entries()?, &place)?;
        let (kind, extends) = (header.kind.clone(), header.extends.clone());
        let Some(extends) = extends else {
            let kind = kind.ok_or_else(|| missing_kind(&entries, &place))?;
            layers.push((header, entries));
            break Base::Kind(kind.value);
        };
        layers.push((header, entries));
        let base = library.locate(&extends.value.text, &place.source.folder, chain.last());
        let base = base.map_err(|problem| extends.place.error(problem))?;
        let repeated = chain.iter().any(|seen| seen.is(&base));
        chain.push(base.clone());
        if repeated {
            return Err(extends
                .place
                .error(Problem::Cycle(chain.iter().map(Location::stem).collect())));
        } else if chain.len() > CHAIN_LIMIT {
            return Err(extends.place.error(Problem::ChainTooLong(CHAIN_LIMIT)));
        }
        place = base
            .read(chain.len())
            .map_err(|error| Diagnostic { place: Some(extends.place), ..error })?;
    };
    if let Some(other) = layers
        .iter()
        .flat_map(|(header, _)| &header.kind)
        .find(|other| !matches!(base, Base::Kind(kind) if kind == other.value))
    {
        return Err(other.place.error(Problem::OtherKind));
    }
    let name = layers
        .iter()
        .take(2)
        .find_map(|(header, _)| header.name.clone())
        .map(|name| name.value.text);
    let about = layers
        .iter()
        .find_map(|(header, _)| header.about.clone())
        .map(|about| about.value.text.trim().into());
    let mut keys = Entries::new();
    for (_, layer) in layers.into_iter().rev() {
        lay_over(&mut keys, layer);
    }
    let files = chain.iter().filter_map(Location::path).map(PathBuf::from).collect();
    Ok(Merged {
        name,
        about,
        base,
        files,
        keys: Node { content: Content::Map(keys), place: top_line },
    })
}

fn missing_kind(entries: &Entries, file: &Place) -> Diagnostic {
    let slip =
        entries.iter().find_map(|(key, _)| Some((key, nearest(&key.text, ["kind", "extends"])?)));
    match slip {
        Some((key, meant)) => key.place.error(document::Problem::UnknownKey {
            key: key.text.clone(),
            nearest: Some(meant.into()),
            known: HEADER_KEYS.join(", "),
        }),
        None => Place { bytes: 0..0, ..file.clone() }.error(Problem::NoKind),
    }
}

/// Brackets are optional, so one item in place of a list is still a list.
fn in_shape_of(inherited: &Node, value: Node) -> Node {
    match (&inherited.content, &value.content, List::from_node(&value)) {
        (Content::List(_), Content::Text(_), Ok(List(items))) if !value.is_unset() => {
            Node { content: Content::List(items), ..value }
        }
        _ => value,
    }
}

/// Puts a layer's keys over the inherited ones. A key that names a parameter sets that parameter.
fn lay_over(keys: &mut Entries, layer: Entries) {
    let inherited = |entries: &Entries, key: &Text| {
        entries
            .iter()
            .position(|(old, _)| same_name(&old.text, &key.text) && key.place.overrides(&old.place))
    };
    for (key, value) in layer {
        let parameters = keys.iter_mut().find(|(key, _)| same_name(&key.text, "parameters"));
        if let Some((_, Node { content: Content::Map(parameters), .. })) = parameters {
            if let Some(at) = inherited(parameters, &key) {
                parameters[at].1 = in_shape_of(&parameters[at].1, value);
                continue;
            }
            if let (true, Content::Map(changed)) =
                (same_name(&key.text, "parameters"), &value.content)
            {
                lay_over(parameters, changed.clone());
                continue;
            }
        }
        match inherited(keys, &key) {
            Some(at) => keys[at] = (key, value),
            None => keys.push((key, value)),
        }
    }
}
