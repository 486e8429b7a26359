//! Times the built program as its users call it, beside any peers that are given.
//!
//! `cargo bench --bench figures -- [FILTER] [--runs N] [--words FOLDER] [--peer NAME=PATH]…`

mod cases;
mod linked;

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use wait4::Wait4;

use cases::{CASES, Case, Peer};

/// A case is repeated only while its runs have taken less than this in all.
const REPEAT_WITHIN: Duration = Duration::from_secs(3);

#[derive(Parser)]
struct Options {
    /// Run only the cases whose name holds this
    filter: Option<String>,
    /// The most runs of each case; the median counts
    #[arg(long, default_value = "9")]
    runs: usize,
    /// A folder with wordle-answers.txt and wordle-guesses.txt
    #[arg(long)]
    words: Option<PathBuf>,
    /// A peer's program, under its name in benches/cases.rs
    #[arg(long, value_name = "NAME=PATH")]
    peer: Vec<String>,
    /// Be the peer `linked`
    #[arg(long, hide = true, num_args = 3)]
    linked: Option<Vec<String>>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    time: Duration,
    bytes: u64,
}

impl Cost {
    fn cells(self) -> String {
        let seconds = self.time.as_secs_f64();
        let time = if seconds < 0.1 {
            format!("{:.1} ms", seconds * 1e3)
        } else {
            format!("{seconds:.2} s")
        };
        format!("{time} | {} MB", self.bytes.div_ceil(1_000_000))
    }
}

/// One run of a whole process, to its end or until it prints `until`.
fn run_once(command: &mut Command, input: &str, until: Option<&str>) -> Cost {
    let started = Instant::now();
    let output = if until.is_some() { Stdio::piped() } else { Stdio::null() };
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(output)
        .stderr(Stdio::null())
        .spawn()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    // A program that reads nothing may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    if let Some((mark, output)) = until.zip(child.stdout.take()) {
        assert!(
            BufReader::new(output).lines().any(|line| line.unwrap().contains(mark)),
            "{command:?} never printed {mark}"
        );
        child.kill().unwrap();
    }
    let used = child.wait4().unwrap();
    assert!(until.is_some() || used.status.success(), "{command:?} failed");
    Cost { time: started.elapsed(), bytes: used.rusage.maxrss }
}

fn median(runs: usize, mut run: impl FnMut() -> Cost) -> Cost {
    let started = Instant::now();
    let mut costs = vec![run()];
    while costs.len() < runs && started.elapsed() < REPEAT_WITHIN {
        costs.push(run());
    }
    costs.sort();
    costs[costs.len() / 2]
}

fn main() {
    let options = Options::parse();
    if let Some(arguments) = &options.linked {
        return linked::solve(arguments);
    }
    let named = options.peer.iter().map(|peer| peer.split_once('=').expect("NAME=PATH"));
    let mut peers: HashMap<&str, PathBuf> = named.map(|(name, path)| (name, path.into())).collect();
    peers.insert("linked", std::env::current_exe().unwrap());
    let (root, hunsu) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_BIN_EXE_hunsu")));
    let built = Command::new(env!("CARGO"))
        .args(["build", "--release", "--quiet", "-p", "hunsu-connect-four"])
        .current_dir(root)
        .status();
    assert!(built.unwrap().success());
    let plugin = hunsu.with_file_name(format!(
        "{}hunsu_connect_four{}",
        std::env::consts::DLL_PREFIX,
        std::env::consts::DLL_SUFFIX
    ));
    let folder = tempfile::tempdir().unwrap();
    let words = options.words.as_ref().map(|words| std::path::absolute(words).unwrap());
    let command = |program: &Path, arguments: &str| {
        let fill = |word: String| {
            let word = word
                .replace("PLUGIN", &plugin.to_string_lossy())
                .replace("SCRIPTS", &root.join("scripts").to_string_lossy());
            word.replace("WORDS", &words.clone().unwrap_or_default().to_string_lossy())
        };
        let mut command = Command::new(program);
        command
            .args(hunsu_session::request::text::words(arguments).unwrap().into_iter().map(fill))
            .current_dir(&folder)
            .env("HUNSU_HOME", folder.path());
        command
    };

    println!(
        "| Work | Time | Memory | Peer | Its time | Its memory | Ratio |\n|---|--:|--:|---|--:|--:|--:|"
    );
    for &Case { name, prepare, arguments, input, peer } in CASES {
        if !name.contains(options.filter.as_deref().unwrap_or(""))
            || (arguments.contains("WORDS") && words.is_none())
        {
            continue;
        }
        if let Some(prepare) = prepare {
            run_once(&mut command(hunsu, prepare), "", None);
        }
        let threads = if arguments.contains("--threads") { "" } else { " --threads 1" };
        let ours = median(options.runs, || {
            let _ = std::fs::remove_file(folder.path().join("fresh.jsonl"));
            run_once(&mut command(hunsu, &format!("{arguments}{threads}")), input, None)
        });
        let theirs = peer.and_then(|Peer { name, arguments, until }| {
            let program = std::path::absolute(peers.get(name)?).unwrap();
            let cost =
                median(options.runs, || run_once(&mut command(&program, arguments), input, until));
            Some(format!(
                "{name} | {} | {:.2}×",
                cost.cells(),
                cost.time.div_duration_f64(ours.time)
            ))
        });
        println!("| {name} | {} | {} |", ours.cells(), theirs.unwrap_or("| | |".into()));
    }
}
