//! Runs a program within limits, whatever it does.

mod children;
mod meter;

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

pub(super) use self::children::{ProcessGroup, detach, kill_group};
use self::meter::Meter;
use super::{folders, signals};
use crate::judge::End;
use crate::run::Problem;
use crate::words::name_of;

/// How often a silent program is looked at.
const POLL: Duration = Duration::from_millis(5);

/// How long the pipes may stay open after everything that can be killed is.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    pub time: Duration,
    pub memory: u64,
    pub output: usize,
    /// How much is kept of the start of standard error, and of its end.
    pub errors: usize,
    /// The program has to add less than `file_bytes` to this folder.
    pub folder: Option<&'a Path>,
    pub file_bytes: u64,
    /// It is told the process group when that starts, and again when it is gone.
    pub on_group: &'a dyn Fn(u32),
    /// Whether a sandbox keeps all that it starts in its process group.
    pub stays_in_group: bool,
}

impl Bounds<'_> {
    pub const BUILD: Self = Self {
        time: Duration::from_secs(30),
        memory: 2 << 30,
        output: 16 << 20,
        errors: 1 << 18,
        folder: None,
        file_bytes: 1 << 30,
        on_group: &|_| {},
        stays_in_group: false,
    };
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
pub fn run(command: &mut Command, bounds: Bounds<'_>, tick: &dyn Fn()) -> Result<Outcome, Problem> {
    signals::check()?;
    let outcome = run_to_end(command, bounds, tick);
    signals::check()?;
    outcome.map_err(|error| Problem::io("start", &name_of(command.get_program().as_ref()), &error))
}

fn run_to_end(command: &mut Command, bounds: Bounds<'_>, tick: &dyn Fn()) -> io::Result<Outcome> {
    #[cfg(target_os = "linux")]
    keep_addresses_fixed();
    let folder_size = || bounds.folder.map_or(0, folders::size);
    let full = folder_size() + bounds.file_bytes;
    let is_full = |deleted: u64| folder_size().saturating_add(deleted) >= full;

    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut processes = ProcessGroup::spawn(command, bounds.stays_in_group)?;
    let group = processes.child.id();
    (bounds.on_group)(group);
    let (sender, chunks) = mpsc::sync_channel(16);
    forward(processes.child.stdout.take(), Chunk::Output, sender.clone())?;
    forward(processes.child.stderr.take(), Chunk::Errors, sender)?;

    let mut outcome = Outcome {
        output: Vec::new(),
        errors: Vec::new(),
        end: End::TimeLimit,
        time: Duration::ZERO,
    };
    let mut meter = Meter::new(group, bounds.stays_in_group);
    outcome.end = outcome.watch(&mut processes, &mut meter, &chunks, bounds, &is_full, tick)?;
    outcome.time = meter.time_until_now();
    drop(processes);
    (bounds.on_group)(group);

    let deadline = Instant::now() + GRACE;
    while let Some(left) = deadline.checked_duration_since(Instant::now())
        && let Ok(chunk) = chunks.recv_timeout(left)
    {
        outcome.add(chunk, bounds);
    }
    if outcome.output.len() > bounds.output {
        outcome.end = End::OutputLimit;
    } else if is_full(0) {
        outcome.end = End::FileLimit;
    }
    Ok(outcome)
}

/// Gives what this thread starts the same addresses in every run. A program that reads outside its
/// arrays finds pointers there, and would otherwise get its result by chance.
#[cfg(target_os = "linux")]
fn keep_addresses_fixed() {
    use nix::sys::personality::{self, Persona};

    // A container may refuse this, and programs still run.
    let _ = personality::get().and_then(|old| personality::set(old | Persona::ADDR_NO_RANDOMIZE));
}

impl Outcome {
    /// Gathers output until the program ends, or has to be ended.
    fn watch(
        &mut self,
        processes: &mut ProcessGroup,
        meter: &mut Meter,
        chunks: &Receiver<Chunk>,
        bounds: Bounds<'_>,
        is_full: &dyn Fn(u64) -> bool,
        tick: &dyn Fn(),
    ) -> io::Result<End> {
        let mut closed = None;
        loop {
            let has_new_figures = meter.look();
            if let Some(status) = processes.child.try_wait()? {
                return Ok(end_of(status));
            } else if self.output.len() > bounds.output {
                return Ok(End::OutputLimit);
            } else if has_new_figures && is_full(meter.deleted_files) {
                return Ok(End::FileLimit);
            } else if meter.memory > bounds.memory {
                return Ok(End::MemoryLimit);
            } else if meter.time >= bounds.time || signals::check().is_err() {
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
                if self.errors.len() > 2 * bounds.errors {
                    self.errors.splice(bounds.errors..self.errors.len() - bounds.errors, *b"\n");
                }
            }
        }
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
        let is_file_too_large = signal == signal_hook::consts::SIGXFSZ;
        return if is_file_too_large { End::FileLimit } else { End::Signal(signal) };
    }
    End::Exit(status.code().unwrap_or(-1))
}
