//! Runs a program within limits, whatever it does.

mod children;
mod memory;
mod runner;

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use minehint::judge::End;

use self::children::Family;
use self::memory::MemoryWatch;
pub use self::runner::{Program, Runner};
use crate::signals;

/// How often a silent program is looked at.
const POLL: Duration = Duration::from_millis(5);

/// How long the pipes may stay open after everything that can be killed is.
const GRACE: Duration = Duration::from_secs(2);

/// How much is kept of the start of standard error, and of its end.
const ERRORS_KEPT: usize = 4096;

#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    pub time: Duration,
    pub memory: u64,
    pub output: usize,
    /// A file that counts as output.
    pub output_file: Option<&'a Path>,
}

pub struct Outcome {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub end: End,
    pub time: Duration,
}

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// Runs `command`, and calls `tick` now and then. A signal to minehint cuts the run short.
pub fn run(command: &mut Command, bounds: Bounds<'_>, tick: &dyn Fn()) -> io::Result<Outcome> {
    let start = Instant::now();
    let mut family = Family::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let (sender, chunks) = mpsc::sync_channel(16);
    forward(family.child.stdout.take(), Chunk::Output, sender.clone())?;
    forward(family.child.stderr.take(), Chunk::Errors, sender)?;

    let (output, errors) = Default::default();
    let mut outcome = Outcome { output, errors, end: End::TimeLimit, time: Duration::ZERO };
    outcome.end = outcome.watch(&mut family, &chunks, start, bounds, tick)?;
    outcome.time = start.elapsed();
    drop(family);

    let deadline = Instant::now() + GRACE;
    while let Some(left) = deadline.checked_duration_since(Instant::now())
        && let Ok(chunk) = chunks.recv_timeout(left)
    {
        outcome.add(chunk, bounds);
    }
    if outcome.is_flood(bounds) {
        outcome.end = End::OutputLimit;
    }
    Ok(outcome)
}

impl Outcome {
    /// Gathers output until the program ends, or has to be ended.
    fn watch(
        &mut self,
        family: &mut Family,
        chunks: &Receiver<Chunk>,
        start: Instant,
        bounds: Bounds<'_>,
        tick: &dyn Fn(),
    ) -> io::Result<End> {
        let (mut memory, mut closed) = (MemoryWatch::new(family.child.id()), None);
        loop {
            if let Some(status) = family.child.try_wait()? {
                return Ok(end_of(status));
            } else if self.is_flood(bounds) {
                return Ok(End::OutputLimit);
            } else if memory.bytes_when_due().is_some_and(|bytes| bytes > bounds.memory) {
                return Ok(End::MemoryLimit);
            } else if start.elapsed() >= bounds.time || signals::heed().is_err() {
                return Ok(End::TimeLimit);
            }
            match chunks.recv_timeout(POLL) {
                Ok(chunk) => self.add(chunk, bounds),
                Err(RecvTimeoutError::Timeout) => {}
                // The pipes close a moment before the exit can be seen.
                Err(_) if closed.get_or_insert_with(Instant::now).elapsed() < POLL => {
                    thread::yield_now()
                }
                Err(_) => thread::sleep(POLL),
            }
            tick();
        }
    }

    fn add(&mut self, chunk: Chunk, bounds: Bounds<'_>) {
        match chunk {
            Chunk::Output(_) if self.output.len() > bounds.output => {}
            Chunk::Output(bytes) => self.output.extend(bytes),
            Chunk::Errors(bytes) => {
                self.errors.extend(bytes);
                if self.errors.len() > 2 * ERRORS_KEPT {
                    self.errors.splice(ERRORS_KEPT..self.errors.len() - ERRORS_KEPT, *b"\n");
                }
            }
        }
    }

    fn is_flood(&self, bounds: Bounds<'_>) -> bool {
        let in_file =
            bounds.output_file.and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
        in_file.max(self.output.len() as u64) > bounds.output as u64
    }
}

/// Reads a pipe on a thread of its own, so that a program that fills one cannot block the judge.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let read = move || {
        let (Some(mut pipe), mut buffer) = (pipe, [0; 16 * 1024]) else { return };
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && sender.send(chunk(buffer[..count].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(read).map(drop)
}

fn end_of(status: ExitStatus) -> End {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return End::Signal(signal);
    }
    End::Exit(status.code().unwrap_or(-1))
}
