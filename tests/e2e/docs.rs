//! The examples in the manual.
//!
//! A block whose first line is `# NAME.yaml` or `# NAME.hunsu` is saved under that name, and checked
//! or run. In a `console` block each `$ hunsu …` is run, with what follows a prompt as its input.
//! It must print just the lines shown, and succeed unless the last is `[exit N]`. A `…` ends a line
//! early, or alone stands for lines left out.

use std::fs;

use hunsu_session::request::text::uncommented;
use rayon::prelude::*;

use crate::sandbox::{Sandbox, files, repository};

fn typed(line: &str) -> Option<&str> {
    let (name, typed) = line.split_once("> ")?;
    let is_name = name.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
    (is_name && !name.is_empty()).then_some(typed)
}

fn is_shown(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["…", rest @ ..], _) => {
            (0..=printed.len()).any(|skipped| is_shown(rest, &printed[skipped..]))
        }
        ([line, rest @ ..], [own, others @ ..]) => {
            let fits =
                line == own || line.strip_suffix('…').is_some_and(|start| own.starts_with(start));
            fits && is_shown(rest, others)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

#[test]
fn output_is_skipped_only_at_an_ellipsis() {
    assert!(is_shown(&["…", "b…", "c"], &["a", "b b", "c"]));
    assert!(!is_shown(&["a", "c"], &["a", "b", "c"]));
    assert!(!is_shown(&["a"], &["a", "b"]));
    assert!(!is_shown(&[], &["a"]));
}

/// What is wrong with one command of a console block, and the lines after it.
fn run_command(sandbox: &Sandbox, command: &str) -> Option<String> {
    let (line, shown) = command.split_once('\n').unwrap_or((command, ""));
    let Some(arguments) = line.strip_prefix("hunsu") else {
        return Some(format!("cannot run {line}"));
    };
    let input: String = shown.lines().filter_map(typed).map(|line| format!("{line}\n")).collect();
    let mut run = sandbox.run(uncommented(arguments), &input);
    if run.status != 0 {
        run.output += &format!("[exit {}]", run.status);
    }
    let lines = |text| str::trim_end(text).lines().map(str::trim_end).collect::<Vec<_>>();
    let has_status = shown.contains("[exit ");
    let is_right = is_shown(&lines(shown), &lines(&run.output)) && has_status == (run.status != 0);
    (!is_right).then(|| format!("$ {line}\n{}", run.output))
}

/// For each example of a page, what is wrong with it.
fn run_page(text: &str) -> Vec<Option<String>> {
    let (sandbox, mut faults) = (Sandbox::new(), Vec::new());
    for fenced in text.split("```").skip(1).step_by(2) {
        let (language, block) = fenced.split_once('\n').unwrap();
        let name =
            block.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default();
        let command = match name.rsplit_once('.') {
            _ if language == "console" => {
                let block = format!("\n{block}");
                faults.extend(
                    block.split("\n$ ").skip(1).map(|command| run_command(&sandbox, command)),
                );
                continue;
            }
            Some((_, "yaml")) => Some("check"),
            Some((_, "hunsu")) => Some("run"),
            Some((_, "py")) => None,
            _ => continue,
        };
        sandbox.write(name, block);
        if let Some(command) = command {
            faults.push(run_command(&sandbox, &format!("hunsu {command} {name}\n…")));
        }
    }
    faults
}

#[test]
fn the_manuals_examples_work() {
    let pages = [files("docs", "md"), vec![repository("README.md")]].concat();
    let run = |page: &std::path::PathBuf| {
        let faults = run_page(&fs::read_to_string(page).unwrap()).into_iter();
        faults
            .map(|fault| fault.map(|fault| format!("{}: {fault}", page.display())))
            .collect::<Vec<_>>()
    };
    let examples: Vec<Option<String>> = pages.par_iter().flat_map(run).collect();
    assert!(examples.len() > 40);
    let faults: Vec<String> = examples.into_iter().flatten().collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
