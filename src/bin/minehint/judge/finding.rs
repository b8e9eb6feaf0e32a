//! What a report tells: one distinct fault, with an example.

use super::cause::Cause;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    PresentationError,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    OutputLimit,
}

impl Verdict {
    pub fn id(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::PresentationError => "presentation-error",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::OutputLimit => "output-limit",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    pub cause: Option<Cause>,
    pub message: String,
    pub place: Option<Place>,
    pub example: Example,
}

impl Finding {
    /// Names the cause, and puts the evidence for it before what was seen.
    pub fn blame(&mut self, cause: Cause, evidence: &str) {
        self.cause = Some(cause);
        self.message = format!("{evidence} {}", self.message);
    }
}

/// Where a fault shows. Everything is counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The line of the output.
    pub line: u64,
    pub field: u64,
    /// The row and the column, if the fault lies in a square.
    pub square: Option<(u64, u64)>,
}

#[derive(Clone, Debug, Default)]
pub struct Example {
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
    /// How many lines of the output come before `actual`.
    pub lines_before: u64,
    /// The end of standard error, after a crash.
    pub errors: Vec<u8>,
}
