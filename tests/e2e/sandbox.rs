use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files under a folder of the repository that have this extension, in order. There must be some.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![repository(folder)]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|own| own == extension) {
                found.push(path);
            }
        }
    }
    assert!(!found.is_empty(), "no .{extension} file under {folder}");
    found.sort();
    found
}

/// A folder to run the program in, which is also its home. It starts with a copy of `tests/fixtures`.
pub struct Sandbox(TempDir);

/// What a run printed, errors among results as at a terminal.
pub struct Run {
    pub output: String,
    pub status: i32,
}

impl Run {
    /// Fails unless it ended with this status, and printed this among the rest.
    #[track_caller]
    pub fn said(self, status: i32, words: &str) -> Run {
        let text = self.output.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            self.status == status && text.contains(words),
            "exit {}\n{}",
            self.status,
            self.output
        );
        self
    }
}

impl Sandbox {
    pub fn new() -> Sandbox {
        let sandbox = Sandbox(TempDir::new().unwrap());
        for entry in fs::read_dir(repository("tests/fixtures")).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), sandbox.0.path().join(entry.file_name())).unwrap();
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with these arguments, written as in a shell.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hunsu"));
        command
            .args(hunsu_session::request::text::words(arguments).unwrap())
            .current_dir(self.0.path());
        command
            .env("HUNSU_HOME", self.path("home"))
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str, input: &str) -> Run {
        let (mut reader, writer) = std::io::pipe().unwrap();
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stderr(writer.try_clone().unwrap())
            .stdout(writer)
            .spawn()
            .unwrap();
        drop(command);
        let (mut stdin, mut output) = (child.stdin.take().unwrap(), String::new());
        std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            reader.read_to_string(&mut output).unwrap();
        });
        let status = child.wait().unwrap().code().expect("the program was killed");
        assert!(!output.contains("panicked at"), "hunsu {arguments}\n{output}");
        Run { output, status }
    }

    /// The one result of a command that must succeed.
    pub fn json(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} --json"), "");
        assert_eq!(run.status, 0, "hunsu {arguments}\n{}", run.output);
        serde_json::from_str(&run.output)
            .unwrap_or_else(|_| panic!("hunsu {arguments}\n{}", run.output))
    }
}
