//! Each `tests/transcripts/NAME.in` holds `$ hunsu …` lines, each followed by what is typed at it.
//! `$ cat > FILE` writes the lines after it to a file, and `$ cat FILE` shows one.
//! `NAME.out` holds what the program must print. `UPDATE_TRANSCRIPTS=1` writes those files anew;
//! read the difference before committing it.

use std::fs;

use rayon::prelude::*;

use crate::sandbox::{Sandbox, files};

fn perform(script: &str) -> String {
    let sandbox = Sandbox::new();
    let command = |command: &str| {
        let (line, input) = command.split_once('\n').unwrap_or((command, ""));
        if let Some(name) = line.strip_prefix("cat > ") {
            fs::write(sandbox.path(name), format!("{input}\n")).unwrap();
            return None;
        } else if let Some(name) = line.strip_prefix("cat ") {
            return Some(format!("$ {line}\n{}", fs::read_to_string(sandbox.path(name)).unwrap()));
        }
        let run = sandbox.run(line.strip_prefix("hunsu").unwrap(), input);
        let status =
            if run.status == 0 { String::new() } else { format!("[exit {}]\n", run.status) };
        Some(format!("$ {line}\n{}{status}", run.output))
    };
    format!("\n{script}").split("\n$ ").skip(1).filter_map(command).collect::<Vec<_>>().join("\n")
}

#[test]
fn transcripts_are_as_recorded() {
    let difference = |path: &std::path::PathBuf| {
        let (actual, recording) =
            (perform(&fs::read_to_string(path).unwrap()), path.with_extension("out"));
        if std::env::var_os("UPDATE_TRANSCRIPTS").is_some() {
            fs::write(&recording, &actual).unwrap();
        }
        let expected = fs::read_to_string(&recording).unwrap_or_default();
        let same =
            expected.lines().zip(actual.lines()).take_while(|(one, other)| one == other).count();
        let from = |text: &str| text.lines().skip(same).take(4).collect::<Vec<_>>().join("\n");
        (expected != actual).then(|| {
            format!(
                "{}:{}\nexpected:\n{}\nactual:\n{}",
                recording.display(),
                same + 1,
                from(&expected),
                from(&actual)
            )
        })
    };
    let differences: Vec<String> =
        files("tests/transcripts", "in").par_iter().filter_map(difference).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}
