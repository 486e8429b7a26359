//! Stacks overrides on a rule file, and that on the files it extends.

use std::path::PathBuf;

use super::kinds::Header;
use super::overrides::Entries;
use super::{Kind, Library, Location};
use crate::document::{Content, Diagnostic, FromNode, List, Node, Place, Text, nearest, same_name};
use crate::problem::{DocumentProblem, LoadProblem};

/// How many files one chain of `extends` may hold.
const CHAIN_LIMIT: usize = 32;

/// The keys of [`Header`].
pub const HEADER_KEYS: [&str; 4] = ["name", "about", "kind", "extends"];

/// What the lowest layer gives its keys to.
pub enum Base {
    Kind(Kind),
    Plugin(PathBuf),
}

/// A game's layers, read and checked against one another.
#[derive(Clone)]
pub struct Stack {
    pub name: Option<String>,
    pub about: Option<String>,
    /// No layer above that of `about` changes more than the piles at the start.
    pub about_holds: bool,
    /// The files that the layers came from.
    pub paths: Vec<PathBuf>,
    /// The whole text of the game that was named.
    pub top: Place,
    /// The kind's own keys, each from the topmost file that has it.
    written: Entries,
    /// The kind's own keys that go over those.
    pub overrides: Entries,
}

/// The overrides or one file, parted into the keys of every kind and the rest.
struct Layer {
    header: Header,
    entries: Entries,
}

impl Layer {
    fn new(entries: &[(Text, Node)], place: &Place) -> Result<Layer, Diagnostic> {
        let is_header = |key: &Text| HEADER_KEYS.iter().any(|word| same_name(word, &key.text));
        let (header, entries) = entries.iter().cloned().partition(|(key, _)| is_header(key));
        let header = Header::from_node(&Node::new(Content::Map(header), place.clone()))?;
        Ok(Layer { header, entries })
    }
}

impl Stack {
    /// Reads the game at `location`, and all that it extends.
    pub fn read(
        library: &Library,
        location: &Location,
        overrides: Entries,
    ) -> Result<(Stack, Base), Diagnostic> {
        let top = library.read(location, 1)?;
        let overrides = Layer::new(&overrides, &top)?;
        let mut chain = vec![location.clone()];
        let (files, base) = follow(library, &mut chain, top.clone())?;

        let headers = || [&overrides].into_iter().chain(&files).map(|layer| &layer.header);
        for stated in headers().filter_map(|header| header.kind.as_ref()) {
            if !matches!(base, Base::Kind(kind) if kind == stated.value) {
                return Err(stated.place.error(LoadProblem::OtherKind));
            }
        }
        // A name is never inherited: only the overrides and the game's own file can give one.
        let name = headers().take(2).find_map(|header| header.name.as_ref());
        let name = name.map(|name| name.value.text.clone()).filter(|name| !name.is_empty());
        let about = headers().find_map(|header| header.about.as_ref());
        let about = about.map(|about| about.value.text.trim().into());
        let above =
            [&overrides].into_iter().chain(&files).take_while(|layer| layer.header.about.is_none());
        let about_holds =
            above.flat_map(|layer| &layer.entries).all(|(key, _)| same_name(&key.text, "piles"));

        let mut written = Entries::new();
        for layer in files.into_iter().rev() {
            lay_over(&mut written, layer.entries);
        }
        let paths = chain.iter().filter_map(Location::path).map(PathBuf::from).collect();
        Ok((
            Stack { name, about, about_holds, paths, top, written, overrides: overrides.entries },
            base,
        ))
    }

    /// The kind's own keys, each from the topmost layer that has it.
    pub fn merged(&self) -> Node {
        let mut keys = self.written.clone();
        lay_over(&mut keys, self.overrides.clone());
        Node::new(Content::Map(keys), Place { bytes: 0..0, ..self.top.clone() })
    }
}

/// Follows `extends` down from the last of `chain`, whose text is `place`, adding each game to it.
fn follow(
    library: &Library,
    chain: &mut Vec<Location>,
    mut place: Place,
) -> Result<(Vec<Layer>, Base), Diagnostic> {
    let mut layers = Vec::new();
    loop {
        if let Some(Location::Plugin { path, .. }) = chain.last() {
            return Ok((layers, Base::Plugin(path.clone())));
        }
        let layer = Layer::new(Node::parse(&place)?.entries()?, &place)?;
        let Some(extends) = layer.header.extends.clone() else {
            let Some(kind) = layer.header.kind.clone() else {
                return Err(missing_kind(&layer.entries, &place));
            };
            layers.push(layer);
            return Ok((layers, Base::Kind(kind.value)));
        };
        layers.push(layer);

        let next = library.locate(&extends.value.text, &place.source.folder, chain.last());
        let next = next.map_err(|problem| extends.place.error(problem))?;
        let repeated = chain.iter().any(|seen| library.is_same(seen, &next));
        chain.push(next.clone());
        if repeated {
            let games = chain.iter().map(Location::stem).collect();
            return Err(extends.place.error(LoadProblem::Cycle { games }));
        }
        if chain.len() > CHAIN_LIMIT {
            return Err(extends.place.error(LoadProblem::ChainTooLong { limit: CHAIN_LIMIT }));
        }
        place = library.read(&next, chain.len()).map_err(|error| error.at(&extends.place))?;
    }
}

/// Points at a key that may be a slip for `kind` or `extends`, or else at the file's first line.
fn missing_kind(entries: &Entries, file: &Place) -> Diagnostic {
    for (key, _) in entries {
        if let Some(meant) = nearest(&key.text, ["kind", "extends"]) {
            return key.place.error(DocumentProblem::UnknownKey {
                key: key.text.clone(),
                nearest: Some(meant.into()),
                known: HEADER_KEYS.map(String::from).into(),
            });
        }
    }
    Place { bytes: 0..0, ..file.clone() }.error(LoadProblem::NoKind)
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
