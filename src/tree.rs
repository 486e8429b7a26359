//! Strategy trees as files: JSON, a text to print, and Graphviz.

use std::io::{self, Write};
use std::path::Path;

use hunsu_engine::deduction::{DEPTH_LIMIT, Reply, Tree};
use hunsu_rulesets::DeductionRules;
use hunsu_rulesets::document::decode;
use serde::Deserialize;

use crate::failure::{Failure, Mistake, Outcome};
use crate::files::write_whole;
use crate::view::style;

/// The most bytes in a tree file.
const FILE_LIMIT: u64 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Json,
    Text,
    Dot,
}

impl Format {
    pub fn of(path: &Path) -> Result<Format, Mistake> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => Ok(Format::Json),
            Some("txt" | "text") => Ok(Format::Text),
            Some("dot" | "gv") => Ok(Format::Dot),
            _ => Err(Mistake::TreeFormat(path.into())),
        }
    }
}

/// A quoted Graphviz string that shows as the text and does nothing else.
pub(crate) fn dot_text(text: &str) -> String {
    let text = style::strip(text)
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace('\n', "\\n");
    format!("\"{text}\"")
}

pub(crate) fn write(
    game: &dyn DeductionRules,
    tree: &Tree,
    format: Format,
    path: &Path,
) -> Outcome {
    write_whole(path, |out| match format {
        Format::Json => write_json(game, tree, out).and_then(|()| writeln!(out)),
        Format::Text => write_text(game, tree, 0, out),
        Format::Dot => {
            writeln!(
                out,
                "digraph strategy {{\n  rankdir=LR;\n  node [shape=box, fontname=monospace];"
            )?;
            write_dot(game, tree, &mut 0, out)?;
            writeln!(out, "}}")
        }
    })
}

fn write_json(game: &dyn DeductionRules, tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"{\"guess\":")?;
    serde_json::to_writer(&mut *out, &game.code_text(&tree.guess))?;
    out.write_all(b",\"replies\":{")?;
    for (index, (reply, next)) in tree.replies.iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        serde_json::to_writer(&mut *out, &game.reply_text(*reply))?;
        out.write_all(b":")?;
        write_json(game, next, out)?;
    }
    out.write_all(b"}}")
}

fn write_text(
    game: &dyn DeductionRules,
    tree: &Tree,
    depth: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", style::strip(&game.code_text(&tree.guess)))?;
    for (reply, next) in &tree.replies {
        write!(out, "{}{} → ", "    ".repeat(depth + 1), style::strip(&game.reply_text(*reply)))?;
        write_text(game, next, depth + 1, out)?;
    }
    Ok(())
}

fn write_dot(
    game: &dyn DeductionRules,
    tree: &Tree,
    count: &mut u64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let own = *count;
    writeln!(out, "  n{own} [label={}];", dot_text(&game.code_text(&tree.guess)))?;
    for (reply, next) in &tree.replies {
        *count += 1;
        writeln!(out, "  n{own} -> n{count} [label={}];", dot_text(&game.reply_text(*reply)))?;
        write_dot(game, next, count, out)?;
    }
    Ok(())
}

/// A node as the file has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    guess: String,
    #[serde(default, with = "tuple_vec_map")]
    replies: Vec<(String, Written)>,
}

pub(crate) fn read(game: &dyn DeductionRules, path: &Path) -> Outcome<Tree> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| io::Read::read_to_end(&mut io::Read::take(file, FILE_LIMIT), &mut bytes))
        .map_err(Failure::file(path))?;
    parse(game, &decode(&bytes, path)?)
        .map_err(|cause| Mistake::BadTree { path: path.into(), cause }.into())
}

/// A tree from its JSON, or what is wrong with it.
pub fn parse(game: &dyn DeductionRules, text: &str) -> Result<Tree, String> {
    let mut json = serde_json::Deserializer::from_str(text);
    // Solvers write trees deeper than the parser's own limit, which stays for anything deeper still.
    if nesting(text) <= 2 * DEPTH_LIMIT {
        json.disable_recursion_limit();
    }
    let written = Written::deserialize(&mut json).and_then(|written| json.end().map(|()| written));
    convert(game, &written.map_err(|error| error.to_string())?).map_err(|failure| failure.reason())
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

fn convert(game: &dyn DeductionRules, written: &Written) -> Outcome<Tree> {
    let mut replies: Vec<(Reply, Tree)> = Vec::with_capacity(written.replies.len());
    for (text, next) in &written.replies {
        let reply = game.read_reply(text).map_err(Failure::refused(text))?;
        if replies.iter().any(|(seen, _)| *seen == reply) {
            return Err(hunsu_rulesets::problem::DocumentProblem::DuplicateKey {
                key: text.clone(),
            }
            .into());
        }
        replies.push((reply, convert(game, next)?));
    }
    Ok(Tree {
        guess: game.read_guess(&written.guess).map_err(Failure::refused(&written.guess))?,
        replies,
    })
}
