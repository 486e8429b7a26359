//! Makes a type of each message in the catalogue, with a field for each of its arguments.
//!
//! A misspelt id, a missing argument and a message that nothing says are then compiler errors.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use fluent_syntax::ast::{Entry, Message, Resource};
use fluent_syntax::{parser, serializer};
use heck::{ToSnakeCase, ToUpperCamelCase};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=catalogue");
    let mut code = String::new();
    for entry in fs::read_dir("catalogue/en")? {
        code += &module(&std::path::absolute(entry?.path())?)?;
    }
    let folder = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&folder).join("catalogue.rs"), code)
}

fn module(path: &Path) -> std::io::Result<String> {
    let text = fs::read_to_string(path)?;
    let resource = parser::parse_runtime(text.as_str())
        .unwrap_or_else(|(_, errors)| panic!("{}: {errors:?}", path.display()));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    // The program's own pages are public. The compiler finds unused messages in all the others.
    let visibility = if name.starts_with("shell") { "pub" } else { "pub(crate)" };
    let mut code = format!(
        "#[allow(missing_docs)] {visibility} mod {} {{ use super::*;
        static PAGE: Page = Page::new({name:?}, include_str!({path:?}));\n",
        name.to_snake_case()
    );
    let mut messages: Vec<(&str, String)> = Vec::new();
    for entry in resource.body {
        let Entry::Message(Message { id, .. }) = &entry else { continue };
        let (id, mut written) = (id.name, serializer::serialize(&Resource { body: vec![entry] }));
        // A message may hold an earlier one of its page, and then takes that one's arguments too.
        for (earlier, text) in &messages {
            if written.contains(&format!("{{ {earlier} }}")) {
                written += text;
            }
        }
        if text.contains(&format!("{{ {id} }}")) {
            code += "#[allow(dead_code)]";
        }
        code += &message_type(id, &written);
        messages.push((id, written));
    }
    Ok(code + "}\n")
}

fn message_type(id: &str, written: &str) -> String {
    let name = id.to_upper_camel_case();
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let arguments: BTreeSet<&str> = (written.split('$').skip(1))
        .filter_map(|rest| rest.split(|letter| !is_name(letter)).next())
        .filter(|argument| !argument.is_empty())
        .collect();
    let [mut types, mut bounds, mut fields, mut values] = [const { String::new() }; 4];
    for (index, argument) in arguments.iter().enumerate() {
        types += &format!("T{index},");
        bounds += &format!("T{index}: ToArgument,");
        fields += &format!("pub {argument}: T{index},");
        values += &format!("({argument:?}, _message.{argument}.to_argument()),");
    }
    let body = if fields.is_empty() { ";".into() } else { format!("{{ {fields} }}") };
    format!(
        "pub struct {name}<{types}> {body}
        impl<{bounds}> From<{name}<{types}>> for Message {{
            fn from(_message: {name}<{types}>) -> Message {{
                Message {{ page: &PAGE, id: {id:?}, arguments: vec![{values}] }}
            }}
        }}\n"
    )
}
