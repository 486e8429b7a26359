//! An external program: one line in, one line out, and no trust that it will do either.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use hunsu_engine::Watcher;

use super::outsider::{Forfeit, Launch};
use crate::failure::{Failure, Outcome};
use crate::report::matches::Reason;

/// The most bytes in an answer.
const ANSWER_LIMIT: u64 = 4096;
/// How much of what a program said is kept.
const QUOTE_LIMIT: usize = 200;
const POLL: Duration = Duration::from_millis(20);

pub struct Program {
    child: Child,
    requests: Sender<String>,
    answers: Mutex<Receiver<Result<String, Reason>>>,
    /// The last line of its standard error, once that closes.
    last_words: Mutex<Receiver<String>>,
}

impl Program {
    pub fn start(launch: &Launch) -> Outcome<Program> {
        let (name, folder) = (Path::new(&launch.words[0]), Path::new(".").join(&launch.folder));
        let failed = Failure::file(name);
        // A bare name is looked up on the PATH, and a path starts from the script's folder.
        let program = if name.components().count() > 1 {
            std::path::absolute(folder.join(name)).map_err(&failed)?
        } else {
            name.into()
        };
        let mut command = Command::new(program);
        command
            .args(&launch.words[1..])
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(&failed)?;

        let ((requests, asked), (answered, answers), (spoke, last_words)) =
            (mpsc::channel(), mpsc::channel(), mpsc::channel());
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let program =
            Program { child, requests, answers: answers.into(), last_words: last_words.into() };
        if let Some(((input, output), errors)) = pipes {
            // Both writing and reading can block for ever, so other threads do them.
            thread::Builder::new()
                .spawn(move || converse(input, output, &asked, &answered))
                .map_err(&failed)?;
            thread::Builder::new().spawn(move || spoke.send(last_line(errors))).map_err(&failed)?;
        }
        Ok(program)
    }

    pub fn ask(
        &mut self,
        request: String,
        time: Duration,
        watcher: &Watcher,
    ) -> Outcome<Result<String, Forfeit>> {
        let started = Instant::now();
        let _ = self.requests.send(request + "\n");
        let reason = loop {
            watcher.check()?;
            match self.answers.get_mut().map_or(Err(RecvTimeoutError::Disconnected), |answers| {
                answers.recv_timeout(POLL.min(time))
            }) {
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
        let said =
            self.last_words.get_mut().ok().and_then(|words| words.recv_timeout(5 * POLL).ok());
        Ok(Err(Forfeit { reason, said: said.unwrap_or_default() }))
    }

    /// Ends the program and everything that it started.
    fn stop(&mut self) {
        // Until it is waited for, its number cannot pass to another process.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.stop();
        let _ = self.child.wait();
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
