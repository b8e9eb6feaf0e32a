//! The one way in which the judge reaches a program.

use std::time::Duration;

pub use crate::languages::SourceFile;

/// A program under test.
///
/// The judge has no clock and no randomness of its own: given the same runs, it asks for the same
/// inputs. So a caller that cannot wait for a run may fail it, and start again once it has the
/// result.
pub trait Solution {
    /// Why a run could not take place at all. It ends the judging.
    type Error;

    /// Runs the program once, from a clean state.
    ///
    /// # Errors
    ///
    /// If the program could not be run. A program that runs and fails is no error.
    fn run(&mut self, input: &[u8], limits: Limits) -> Result<Run, Self::Error>;

    /// Runs a build that checks its own use of memory, if there is one.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    fn run_sanitized(&mut self, input: &[u8], limits: Limits) -> Result<Option<Run>, Self::Error> {
        let _ = (input, limits);
        Ok(None)
    }

    /// Runs a build in which variables that are never set hold zeros, if there is one, and if they
    /// hold something else in [`run`](Self::run).
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    fn run_zeroed(&mut self, input: &[u8], limits: Limits) -> Result<Option<Run>, Self::Error> {
        let _ = (input, limits);
        Ok(None)
    }

    /// The files through which the runs so far had to go, though the problem does not allow them.
    #[doc(hidden)]
    fn own_files(&self) -> OwnFiles {
        OwnFiles::default()
    }

    /// The program's source, the main file first. It lets a report quote lines, and give advice in
    /// the program's language.
    fn sources(&self) -> Vec<SourceFile> {
        Vec::new()
    }
}

/// What a program uses in the place of standard input and output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OwnFiles {
    /// In words, such as "the file input.txt".
    pub input: Option<String>,
    /// In the same way.
    pub output: Option<String>,
}

/// A function from the input to a run is a solution.
impl<F: FnMut(&[u8]) -> Run> Solution for F {
    type Error = std::convert::Infallible;

    fn run(&mut self, input: &[u8], _: Limits) -> Result<Run, Self::Error> {
        Ok(self(input))
    }
}

/// When a run has to be stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The time, after which it ends as [`End::TimeLimit`].
    pub time: Duration,
    /// The bytes of output, after which it ends as [`End::OutputLimit`].
    pub output: usize,
}

impl Limits {
    /// Limits of this time, and of this many bytes of output.
    pub fn new(time: Duration, output: usize) -> Self {
        Self { time, output }
    }

    pub(super) fn for_input(time: Duration, input: &[u8]) -> Self {
        Self::new(time, (2 << 20) + 16 * input.len())
    }
}

/// What one run gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub(super) output: Vec<u8>,
    pub(super) errors: Vec<u8>,
    pub(super) end: End,
    pub(super) time: Duration,
}

impl Run {
    /// A run that printed `output`, and nothing on standard error.
    pub fn new(output: impl Into<Vec<u8>>, end: End) -> Self {
        Self { output: output.into(), errors: Vec::new(), end, time: Duration::ZERO }
    }

    /// Sets standard error, or the compiler's messages. The start and the end of it are enough.
    #[must_use]
    pub fn errors(self, errors: impl Into<Vec<u8>>) -> Self {
        Self { errors: errors.into(), ..self }
    }

    /// Sets the wall time that the run took.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// What the program printed.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// Standard error, or the compiler's messages.
    pub fn error_output(&self) -> &[u8] {
        &self.errors
    }

    /// How the run ended.
    pub fn end(&self) -> End {
        self.end
    }

    /// The wall time that the run took.
    pub fn elapsed(&self) -> Duration {
        self.time
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// The program exited with this status.
    Exit(i32),
    /// The system killed it with this signal.
    Signal(i32),
    /// It was stopped for taking too long.
    TimeLimit,
    /// It was stopped for printing too much.
    OutputLimit,
    /// It was stopped for using too much memory.
    MemoryLimit,
    /// It never started, because it could not be built.
    CompileError,
    /// It was stopped for writing too much to files.
    FileLimit,
}

impl End {
    pub(super) const SUCCESS: Self = Self::Exit(0);
    pub(super) const SEGMENTATION_FAULT: Self = Self::Signal(11);

    /// Whether the judge cut the run short, at a point that differs from run to run.
    pub(super) fn is_stopped(self) -> bool {
        matches!(self, Self::TimeLimit | Self::OutputLimit | Self::FileLimit | Self::MemoryLimit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    Plain,
    Sanitized,
    Zeroed,
}

/// A [`Solution`] without its type of error. It gives `None` where no run is to be had.
pub(super) type Subject<'a> = &'a mut dyn FnMut(Variant, &[u8], Limits) -> Option<Run>;
