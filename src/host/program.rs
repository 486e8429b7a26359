//! An external program: one line in, one line out, and no trust that it will do either.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use hunsu_engine::Watcher;
use hunsu_session::host::Program;
use hunsu_session::report::matches::{Forfeit, Reason};

/// The most bytes in an answer.
const ANSWER_LIMIT: u64 = 4096;
/// How much of what a program said is kept.
const QUOTE_LIMIT: usize = 200;
/// How soon a wait for an answer notices Ctrl-C.
const POLL: Duration = Duration::from_millis(20);
/// How long a stopped program's standard error may take to close.
const LAST_WORDS_TIME: Duration = Duration::from_millis(100);

pub struct Process {
    child: Child,
    guard: Option<Child>,
    requests: Sender<String>,
    answers: Receiver<Result<String, Reason>>,
    /// The last line of its standard error, once that closes.
    last_words: Receiver<String>,
}

/// Puts the command in the group of a shell that kills that group once its input closes. So the
/// program and all that it starts are stopped however hunsu ends, even by a signal.
#[cfg(unix)]
fn guard(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
    let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(shell.id() as i32);
    Ok(Some(shell))
}

#[cfg(not(unix))]
fn guard(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

impl Process {
    pub fn start(words: &[String], folder: &Path) -> io::Result<Process> {
        let (name, folder) = (Path::new(&words[0]), Path::new(".").join(folder));
        // A bare name is looked up on the PATH, and a path starts from the script's folder.
        let is_path = name.components().count() > 1;
        let mut command = Command::new(if is_path {
            std::path::absolute(folder.join(name))?
        } else {
            name.into()
        });
        command.args(&words[1..]).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let guard = guard(&mut command)?;
        let mut child = command.spawn()?;

        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let ((requests, asked), (answered, answers)) = (mpsc::channel(), mpsc::channel());
        let (spoke, last_words) = mpsc::channel();
        let process = Process { child, guard, requests, answers, last_words };
        // Both writing and reading can block for ever, so other threads do them.
        thread::Builder::new().spawn(move || converse(input, output, &asked, &answered))?;
        thread::Builder::new().spawn(move || spoke.send(last_line(errors)))?;
        Ok(process)
    }

    fn stop(&mut self) {
        // Waiting closes the guard's input first.
        if let Some(mut guard) = self.guard.take() {
            let _ = guard.wait();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Program for Process {
    fn ask(
        &mut self,
        request: String,
        time: Duration,
        watcher: &Watcher,
    ) -> hunsu_engine::Result<Result<String, Forfeit>> {
        let started = Instant::now();
        let _ = self.requests.send(request + "\n");
        let reason = loop {
            watcher.check()?;
            match self.answers.recv_timeout(POLL.min(time)) {
                Ok(Ok(answer)) => return Ok(Ok(answer)),
                Ok(Err(reason)) => break reason,
                Err(RecvTimeoutError::Disconnected) => break Reason::Crash,
                Err(RecvTimeoutError::Timeout) if started.elapsed() >= time => {
                    break Reason::Timeout;
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        self.stop();
        let said = self.last_words.recv_timeout(LAST_WORDS_TIME).unwrap_or_default();
        Ok(Err(Forfeit { reason, said }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

fn quoted(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().chars().take(QUOTE_LIMIT).collect()
}

fn converse(
    mut input: ChildStdin,
    output: ChildStdout,
    asked: &Receiver<String>,
    answered: &Sender<Result<String, Reason>>,
) {
    let mut output = BufReader::new(output);
    for request in asked {
        // A program that has ended shows it by what it leaves unsaid.
        let _ = input.write_all(request.as_bytes());
        let mut line = Vec::new();
        let _ = output.by_ref().take(ANSWER_LIMIT).read_until(b'\n', &mut line);
        let _ = answered.send(match line.ends_with(b"\n") {
            true if output.buffer().is_empty() => Ok(quoted(&line)),
            false if (line.len() as u64) < ANSWER_LIMIT => Err(Reason::Crash),
            _ => Err(Reason::Flood),
        });
    }
}

fn last_line(errors: ChildStderr) -> String {
    let mut errors = BufReader::new(errors);
    let (mut last, mut line) = (Vec::new(), Vec::new());
    while errors
        .by_ref()
        .take(ANSWER_LIMIT)
        .read_until(b'\n', &mut line)
        .is_ok_and(|length| length > 0)
    {
        if !line.trim_ascii().is_empty() {
            std::mem::swap(&mut last, &mut line);
        }
        line.clear();
    }
    quoted(&last)
}
