//! Strategy trees as files: JSON, a text to print, and Graphviz.

use std::io::{self, Read, Write};
use std::path::Path;

use hunsu_engine::deduction::{DEPTH_LIMIT, Reply, Tree};
use hunsu_rulesets::DeductionRules;
use hunsu_rulesets::document::decode;
use hunsu_rulesets::load::Loaded;
use serde::Deserialize;
use serde_json::json;

use super::{Subject, changed_keys};
use crate::catalogue::{List, mistake, notice, style};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::report::{Notice, Report, Role};

const FORMAT: u32 = 1;
/// The most bytes in a tree file.
const FILE_LIMIT: u64 = 1 << 30;
/// About how many bytes of memory each byte of the file takes while it is read.
const MEMORY_PER_BYTE: u64 = 12;
pub const DOT_OPENING: &str = "// Written by hunsu for ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
    Dot,
}

impl Format {
    pub fn of(path: &Path) -> Option<Format> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "json" => Some(Format::Json),
            "txt" | "text" => Some(Format::Text),
            "dot" | "gv" => Some(Format::Dot),
            _ => None,
        }
    }

    /// How every such file that hunsu writes begins.
    pub fn opening(self) -> &'static str {
        match self {
            Format::Json => "{\"hunsu_tree\":",
            Format::Text => "# Written by hunsu for ",
            Format::Dot => DOT_OPENING,
        }
    }
}

/// A quoted Graphviz string that shows as the text and does nothing else.
pub fn dot_text(text: &str) -> String {
    let text = style::strip(text).replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", text.replace('&', "&amp;").replace('\n', "\\n"))
}

/// Writes the trees of one game.
pub struct Writer<'a> {
    pub game: &'a dyn DeductionRules,
    pub out: &'a mut dyn Write,
}

impl Writer<'_> {
    pub fn write(mut self, tree: &Tree, format: Format, subject: &Subject) -> io::Result<()> {
        write!(self.out, "{}", format.opening())?;
        match format {
            Format::Json => {
                write!(self.out, "{FORMAT},\"rules\":{},", json!(subject.rules))?;
                self.json(tree)?;
                writeln!(self.out)
            }
            Format::Text => {
                writeln!(self.out, "{}", subject.title())?;
                self.text(tree, 1)
            }
            Format::Dot => {
                writeln!(self.out, "{}\ndigraph strategy {{\n  rankdir=LR;", subject.title())?;
                writeln!(self.out, "  node [shape=box, fontname=monospace];")?;
                self.dot(tree, &mut 0)?;
                writeln!(self.out, "}}")
            }
        }
    }

    /// An object, from after its opening brace.
    fn json(&mut self, tree: &Tree) -> io::Result<()> {
        write!(self.out, "\"guess\":{},\"replies\":{{", json!(self.game.code_text(&tree.guess)))?;
        for (index, (reply, next)) in tree.replies.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            write!(self.out, "{comma}{}:{{", json!(self.game.reply_text(*reply)))?;
            self.json(next)?;
        }
        write!(self.out, "}}}}")
    }

    fn text(&mut self, tree: &Tree, depth: usize) -> io::Result<()> {
        writeln!(self.out, "{}", style::strip(&self.game.code_text(&tree.guess)))?;
        for (reply, next) in &tree.replies {
            let reply = style::strip(&self.game.reply_text(*reply));
            write!(self.out, "{}{reply} → ", "    ".repeat(depth))?;
            self.text(next, depth + 1)?;
        }
        Ok(())
    }

    fn dot(&mut self, tree: &Tree, count: &mut u64) -> io::Result<()> {
        let own = *count;
        writeln!(self.out, "  n{own} [label={}];", dot_text(&self.game.code_text(&tree.guess)))?;
        for (reply, next) in &tree.replies {
            *count += 1;
            let label = dot_text(&self.game.reply_text(*reply));
            writeln!(self.out, "  n{own} -> n{count} [label={label}];")?;
            self.dot(next, count)?;
        }
        Ok(())
    }
}

/// A node as the file has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Node {
    hunsu_tree: Option<u32>,
    #[serde(rename = "rules")]
    _rules: Option<serde::de::IgnoredAny>,
    guess: String,
    #[serde(default, with = "tuple_vec_map")]
    replies: Vec<(String, Node)>,
}

fn read_text(path: &Path, context: &Context) -> Result<String> {
    let (mut bytes, watcher) = (Vec::new(), context.watcher());
    let most = FILE_LIMIT.min(watcher.memory_limit() / MEMORY_PER_BYTE) + 1;
    let file = context.library.files.open(path);
    file.and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(Failure::file(path))?;
    watcher.fits(bytes.len() as u64 * MEMORY_PER_BYTE)?;
    if bytes.len() as u64 > FILE_LIMIT {
        return Err(Failure::Limit(mistake::TreeTooLarge { path }.into()));
    }
    Ok(decode(&bytes, path)?)
}

pub fn read(game: &dyn DeductionRules, path: &Path, context: &Context) -> Result<Tree> {
    let text = read_text(path, context)?;
    let not_a_tree = |cause| Failure::NotATree(path.into(), Box::new(cause));
    let mut json = serde_json::Deserializer::from_str(&text);
    // Solvers write trees deeper than the parser's own limit, which stays for anything deeper still.
    if nesting(&text) <= 2 * DEPTH_LIMIT {
        json.disable_recursion_limit();
    }
    let root = Node::deserialize(&mut json).and_then(|root| json.end().map(|()| root));
    let root =
        root.map_err(|cause| not_a_tree(mistake::Json { cause: cause.to_string() }.into()))?;
    if root.hunsu_tree > Some(FORMAT) {
        return Err(mistake::NewerFormat { path }.into());
    }
    convert(game, &root).map_err(not_a_tree)
}

/// A warning, if the tree in this file says that it was made for other rules.
pub fn warning(loaded: &Loaded, path: &Path, context: &Context) -> Option<Report> {
    #[derive(Deserialize)]
    struct Root {
        rules: String,
    }
    // A pipe can be read only once.
    let text = context.library.files.is_file(path).then(|| read_text(path, context))?.ok()?;
    let Root { rules } = serde_json::from_str(&text).ok()?;
    let keys = changed_keys(&rules, &loaded.identity);
    let changed = notice::TreeOfOtherRules { path, count: keys.len(), keys: List::and(keys) };
    (rules != loaded.identity).then(|| Notice::report(Role::Warning, changed))
}

/// How deeply braces and brackets nest outside strings.
fn nesting(text: &str) -> usize {
    let (mut depth, mut deepest, mut quoted, mut escaped) = (0usize, 0, false, false);
    for byte in text.bytes() {
        match byte {
            b'"' if !escaped => quoted = !quoted,
            b'{' | b'[' if !quoted => depth += 1,
            b'}' | b']' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
        deepest = deepest.max(depth);
    }
    deepest
}

fn convert(game: &dyn DeductionRules, node: &Node) -> Result<Tree> {
    let mut replies: Vec<(Reply, Tree)> = Vec::with_capacity(node.replies.len());
    for (text, next) in &node.replies {
        let reply = game.read_reply(text).map_err(Failure::refused(text))?;
        if replies.iter().any(|(seen, _)| *seen == reply) {
            return Err(mistake::ReplyTwice { reply: text }.into());
        }
        replies.push((reply, convert(game, next)?));
    }
    let guess = game.read_guess(&node.guess).map_err(Failure::refused(&node.guess))?;
    Ok(Tree { guess, replies })
}
