//! The JSON Schema of rule files. It accepts every spelling that loading does, so it finds keys by
//! patterns, where a stricter one could use `required`.

use serde_json::{Map, Value, json};

use super::kinds::{Header, Kind};
use crate::document::schema::{map, one_of, pattern, unset, value};
use crate::document::{Key, Keys};

/// A JSON Schema of rule files, for editors.
pub fn schema() -> Value {
    let own_keys = Kind::ALL.map(Kind::keys).concat();
    let every_key = [Header::keys(), own_keys.clone()].concat();
    let mut definitions: Map<_, _> =
        every_key.iter().map(|key| (key.name.into(), value(key))).collect();
    definitions.insert("unset".into(), unset());
    definitions.insert("parameter".into(), parameter());

    // A file that extends another may set its parameters, and those may have any names.
    let key_or_parameter = |key: &Key| {
        if own_keys.iter().any(|own| own.name == key.name) {
            json!({ "anyOf": [defined(key.name), defined("parameter")] })
        } else {
            json!({ "allOf": [defined(key.name)] })
        }
    };
    let mut schema = map(&every_key, key_or_parameter, true);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "hunsu rule file".into();
    schema["anyOf"] = json!([is_set("kind"), is_set("extends")]);
    schema["allOf"] = Kind::ALL.map(of_kind).into();
    schema["definitions"] = definitions.into();
    schema
}

/// What holds of a file that names this kind.
fn of_kind(kind: Kind) -> Value {
    let keys = [Header::keys(), kind.keys()].concat();
    let only_its_keys = map(&keys, |key| json!({ "allOf": [defined(key.name)] }), false);
    let all_set =
        |keys: &&[&str]| json!({ "allOf": Vec::from_iter(keys.iter().copied().map(is_set)) });
    let is_complete = json!({ "anyOf": Vec::from_iter(kind.needed_keys().iter().map(all_set)) });
    let unless_it_extends = |schema: Value| json!({ "if": is_set("extends"), "else": schema });
    let only_its_keys =
        if kind == Kind::Custom { unless_it_extends(only_its_keys) } else { only_its_keys };
    json!({
        "if": has("kind", one_of(&[kind.word()])),
        "then": { "allOf": [only_its_keys, unless_it_extends(is_complete)] },
    })
}

/// A number or a list of them, with or without brackets.
fn parameter() -> Value {
    json!({ "type": ["number", "array", "string"], "pattern": r"^[-+−_\s]*[0-9０-９]" })
}

fn defined(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// That some spelling of `key` has such a value: it is not so that all of them lack one.
fn has(key: &str, value: Value) -> Value {
    json!({ "not": { "patternProperties": { pattern(&[key]): { "not": value } } } })
}

fn is_set(key: &str) -> Value {
    has(key, json!({ "not": defined("unset") }))
}
