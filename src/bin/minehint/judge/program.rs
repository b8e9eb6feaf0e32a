//! Runs the program under test, whatever it does.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::TERM_SIGNALS;

use super::children::Children;
use super::pipes::{Chunk, Pipes};
use crate::failure::{Failure, name_of};
use crate::io::Progress;

/// How often a silent program is looked at.
const POLL: Duration = Duration::from_millis(5);
/// How long the pipes may stay open after everything that can be killed is.
const GRACE: Duration = Duration::from_secs(2);
const ERRORS_KEPT: usize = 2048;

pub struct Program {
    command: Command,
    children: Children,
    pipes: Pipes,
    /// The signal that has asked minehint to end, or 0.
    signal: Arc<AtomicUsize>,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
    pub end: End,
}

impl Program {
    pub fn new(words: &[OsString], progress: Progress) -> Result<Self, Failure> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());

        // Ctrl-C does not reach a program in its own group, so signals are acted on here.
        let signal = Arc::new(AtomicUsize::new(0));
        let hang_up = [
            #[cfg(unix)]
            signal_hook::consts::SIGHUP,
        ];
        for &number in TERM_SIGNALS.iter().chain(&hang_up) {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)
                .map_err(cannot_watch)?;
        }
        let pipes = Pipes::new().map_err(cannot_watch)?;
        Ok(Self { command, children: Children::new(), pipes, signal, progress })
    }

    pub fn run(
        &mut self,
        input: &[u8],
        time_limit: Duration,
        output_limit: usize,
    ) -> Result<Run, Failure> {
        let deadline = Instant::now() + time_limit;
        let mut child =
            self.children.spawn(&mut self.command).map_err(|error| self.cannot_start(&error))?;
        let mut run =
            Run { output: Vec::new(), errors: Vec::new(), end: End::TimedOut(time_limit) };
        let chunks = self.pipes.connect(&mut child, input.to_vec());
        let watched = self.watch(&mut child, &chunks, &mut run, deadline, output_limit);
        self.children.kill(&mut child);
        self.heed_signal()?;
        watched.map_err(cannot_watch)?;

        let deadline = Instant::now() + GRACE;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match chunks.recv_timeout(left) {
                Ok(chunk) => run.add(chunk, output_limit),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(run),
            }
        }
        // Something out of reach holds a pipe open, and with it a thread.
        self.pipes = Pipes::new().map_err(cannot_watch)?;
        Ok(run)
    }

    pub fn heed_signal(&self) -> Result<(), Failure> {
        match self.signal.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => Err(Failure::Signal(signal as i32)),
        }
    }

    /// Gathers output until the program ends, or has to be ended.
    fn watch(
        &self,
        child: &mut Child,
        chunks: &Receiver<Chunk>,
        run: &mut Run,
        deadline: Instant,
        output_limit: usize,
    ) -> io::Result<()> {
        let mut closed = None;
        while run.end != End::Flooded && self.heed_signal().is_ok() {
            if let Some(status) = child.try_wait()? {
                run.end = End::Exited(status);
                break;
            }
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { break };
            match chunks.recv_timeout(left.min(POLL)) {
                Ok(chunk) => run.add(chunk, output_limit),
                Err(RecvTimeoutError::Timeout) => {}
                // The pipes close a moment before the exit can be seen.
                Err(RecvTimeoutError::Disconnected)
                    if closed.get_or_insert_with(Instant::now).elapsed() < POLL =>
                {
                    thread::yield_now()
                }
                Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
            }
            self.progress.advance(0);
        }
        Ok(())
    }

    fn cannot_start(&self, error: &io::Error) -> Failure {
        let path = Path::new(self.command.get_program());
        let name = name_of(path);
        let failure = Failure::io("start", &name, error);
        let judge = "minehint judge --";
        let compiled = |compiler| {
            format!("compile it first: {compiler} {name} -o solution && {judge} ./solution")
        };
        let interpreted =
            |runner| format!("name what runs this source file: {judge} {runner} {name}");
        failure.help(match path.extension().and_then(|extension| extension.to_str()) {
            _ if name.contains(' ') && !path.exists() => {
                format!("leave the quotes out: {judge} {name}")
            }
            Some("c") => compiled("cc"),
            Some("cc" | "cpp" | "cxx") => compiled("c++"),
            Some("rs") => compiled("rustc"),
            Some("py") => interpreted("python3"),
            Some("java") => interpreted("java"),
            Some("js") => interpreted("node"),
            Some("rb") => interpreted("ruby"),
            Some("go") => interpreted("go run"),
            Some("sh") => interpreted("sh"),
            _ if path.is_file()
                && error.kind() == io::ErrorKind::NotFound
                && !name.contains('/') =>
            {
                format!("a program in this folder needs its path: {judge} ./{name}")
            }
            _ => format!("give a command that runs the solution, such as: {judge} ./a.out"),
        })
    }
}

impl Run {
    fn add(&mut self, chunk: Chunk, output_limit: usize) {
        match chunk {
            Chunk::Output(bytes) if self.output.len() + bytes.len() > output_limit => {
                self.end = End::Flooded
            }
            Chunk::Output(bytes) => self.output.extend(bytes),
            Chunk::Errors(bytes) => {
                self.errors.extend(bytes);
                self.errors.drain(..self.errors.len().saturating_sub(ERRORS_KEPT));
            }
        }
    }
}

fn cannot_watch(error: io::Error) -> Failure {
    Failure::io("watch", "the program", &error)
}
