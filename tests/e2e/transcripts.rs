//! Each `tests/transcripts/NAME.in` holds `$ hunsu …` lines, each followed by what is typed at it.
//! `NAME.out` holds what the program must print. `UPDATE_TRANSCRIPTS=1` writes those files anew;
//! read the difference before committing it.

use std::fs;

use rayon::prelude::*;

use crate::sandbox::{Sandbox, files};

fn perform(script: &str) -> String {
    let sandbox = Sandbox::new();
    let command = |command: &str| {
        let (arguments, input) = command.split_once('\n').unwrap_or((command, ""));
        let run = sandbox.run(arguments, input);
        let status =
            if run.status == 0 { String::new() } else { format!("[exit {}]\n", run.status) };
        format!("$ hunsu{arguments}\n{}{status}", run.output)
    };
    format!("\n{script}").split("\n$ hunsu").skip(1).map(command).collect::<Vec<_>>().join("\n")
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
