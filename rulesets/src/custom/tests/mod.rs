mod agreement;
mod boards;
mod playing;
mod random;

use std::sync::Arc;

use super::Custom;
use crate::document::{Content, Diagnostic, Node, Text};

/// Builds a rule file's game, with some of its parameters changed.
fn build(yaml: &str, parameters: &[(&str, &str)]) -> Result<Arc<Custom>, Diagnostic> {
    let mut node = Node::parse(&Text::detached("game.yaml", yaml).place)?;
    let Content::Map(entries) = &mut node.content else { panic!("not a map: {yaml}") };
    entries.retain(|(key, _)| !["kind", "name", "about"].contains(&key.text.as_str()));
    for (_, given) in entries.iter_mut().filter(|(key, _)| key.text == "parameters") {
        let Content::Map(given) = &mut given.content else { continue };
        for (name, value) in parameters {
            given.iter_mut().find(|(key, _)| key.text == *name).unwrap().1 =
                Text::detached(name, value).into();
        }
    }
    Custom::build(&node).map(Arc::new)
}

fn bundled(name: &str, parameters: &[(&str, &str)]) -> Arc<Custom> {
    let path = format!("{}/games/{name}.yaml", env!("CARGO_MANIFEST_DIR"));
    build(&std::fs::read_to_string(path).unwrap(), parameters)
        .unwrap_or_else(|error| panic!("{name}: {error}"))
}
