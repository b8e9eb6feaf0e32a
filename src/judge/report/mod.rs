//! What the judge has found, for people and for programs.

mod finding;
mod json;
mod table;
mod text;

use std::fmt;

pub use self::finding::Example;
pub(super) use self::finding::{Extent, Finding, Place};
use super::marks::Marks;
use crate::format::Format;

/// How a solution or an answer did, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The output is right.
    Accepted,
    /// Only white space differs.
    PresentationError,
    /// Something else differs.
    WrongAnswer,
    /// The program crashes, or exits with a status other than 0.
    RuntimeError,
    /// A run takes too long.
    TimeLimit,
    /// A run prints far too much.
    OutputLimit,
    /// A run takes too much memory.
    MemoryLimit,
    /// The program cannot be built.
    CompileError,
}

/// The id in reports, such as `wrong-answer`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "accepted",
            Self::PresentationError => "presentation-error",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::OutputLimit => "output-limit",
            Self::MemoryLimit => "memory-limit",
            Self::CompileError => "compile-error",
        })
    }
}

/// The findings on one solution or answer. It displays as plain text for a learner.
#[derive(Clone, Debug)]
pub struct Report {
    format: Format,
    /// What was examined, such as "11 uva cases".
    extent: String,
    pub(super) findings: Vec<Finding>,
    notes: Vec<String>,
    runs: u32,
    program: Option<String>,
    pub(super) seed: Option<u64>,
    pub(super) marks: Option<Marks>,
}

impl Report {
    pub(super) fn new(
        format: Format,
        extent: String,
        findings: Vec<Finding>,
        notes: Vec<String>,
        runs: u32,
    ) -> Self {
        Self { format, extent, findings, notes, runs, program: None, seed: None, marks: None }
    }

    /// The worst verdict of any finding.
    pub fn verdict(&self) -> Verdict {
        self.findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Accepted)
    }

    /// The id of each cause that was named, such as `edges-wrap`.
    pub fn causes(&self) -> impl Iterator<Item = &str> {
        self.findings.iter().filter_map(|finding| finding.cause)
    }

    /// The example of each finding, with its cause's id, or else its verdict's.
    pub fn examples(&self) -> impl Iterator<Item = (String, &Example)> {
        let name = |finding: &Finding| {
            finding.cause.map_or_else(|| finding.verdict.to_string(), String::from)
        };
        self.findings.iter().map(move |finding| (name(finding), &finding.example))
    }

    /// The marks, if the judge was [asked for them](super::Judge::with_marks).
    pub fn marks(&self) -> Option<&Marks> {
        self.marks.as_ref()
    }

    /// Says what was run, such as the commands that built and started the program.
    pub fn set_program(&mut self, program: impl Into<String>) {
        self.program = Some(program.into());
    }

    /// Adds a remark that does not change the verdict.
    pub fn add_note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}
