//! The examples in the manual.
//!
//! A block whose first line is `# NAME.yaml` or `# NAME.hunsu` is saved under that name, and checked
//! or run. In a `console` block each `$ hunsu …` is run, with what follows a prompt as its input.
//! The lines shown must come in that order; `…` ends a line early or stands for lines left out.

use std::fs;

use rayon::prelude::*;

use crate::sandbox::{Sandbox, files, repository};

fn typed(line: &str) -> Option<&str> {
    line.split_once("> ")
        .filter(|(name, _)| {
            !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '-')
        })
        .map(|(_, typed)| typed)
}

/// How many commands the block has.
fn run_console(sandbox: &Sandbox, block: &str, page: &str) -> usize {
    let commands = format!("\n{block}");
    let commands: Vec<&str> =
        commands.split("\n$ ").filter_map(|command| command.strip_prefix("hunsu")).collect();
    for command in &commands {
        let (arguments, shown) = command.split_once('\n').unwrap_or((command, ""));
        let input: String =
            shown.lines().filter_map(typed).map(|line| format!("{line}\n")).collect();
        let run = sandbox.run(hunsu_session::request::text::uncommented(arguments), &input);
        assert!(
            run.status == 0 || !shown.trim().is_empty(),
            "{page}: hunsu{arguments}\n{}",
            run.output
        );
        let mut printed = run.output.lines().map(str::trim);
        for line in shown.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let found = match line.strip_suffix('…') {
                Some(start) => {
                    start.is_empty() || printed.any(|printed| printed.starts_with(start.trim_end()))
                }
                None => printed.any(|printed| printed == line),
            };
            assert!(found, "{page}: hunsu{arguments} does not print\n{line}\nin\n{}", run.output);
        }
    }
    commands.len()
}

/// How many examples the page has.
fn run_page(path: &std::path::Path) -> usize {
    let (sandbox, page) = (Sandbox::new(), path.display().to_string());
    let text = fs::read_to_string(path).unwrap();
    let example = |fenced: &str| {
        let (language, block) = fenced.split_once('\n').unwrap();
        let name =
            block.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default();
        let command = match name.rsplit_once('.') {
            _ if language == "console" => return run_console(&sandbox, block, &page),
            Some((_, "yaml")) => "check",
            Some((_, "hunsu")) => "run",
            Some((_, "py")) => "",
            _ => return 0,
        };
        fs::write(sandbox.path(name), block).unwrap();
        if !command.is_empty() {
            let run = sandbox.run(&format!("{command} {name}"), "");
            assert_eq!(run.status, 0, "{page}: {name}\n{}", run.output);
        }
        1
    };
    text.split("```").skip(1).step_by(2).map(example).sum()
}

#[test]
fn the_manuals_examples_work() {
    let pages = [files("docs", "md"), vec![repository("README.md")]].concat();
    assert!(pages.par_iter().map(|page| run_page(page)).sum::<usize>() > 20);
}
