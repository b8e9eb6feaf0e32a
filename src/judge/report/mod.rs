//! What the judge has found, for people and for programs.

mod ending;
mod finding;
mod json;
mod table;
mod text;

pub use self::finding::{Example, Finding, Place};
use super::causes;
use super::diagnose::Fault;
use super::lab::Lab;
use super::marks::Marks;
use super::solution::OwnFiles;
use super::verdict::Verdict;
use crate::format::{Dialect, Format};

/// The findings on one solution or answer. It displays as plain text for a learner.
#[derive(Clone, Debug)]
pub struct Report {
    format: Format,
    /// What was examined, such as "11 cases in the format uva".
    tested: String,
    pub(super) findings: Vec<Finding>,
    notes: Vec<String>,
    runs: u32,
    program: Option<String>,
    pub(super) seed: Option<u64>,
    pub(super) marks: Option<Marks>,
}

impl Report {
    pub(super) fn new(
        lab: &Lab<'_>,
        faults: &[Fault],
        files: &OwnFiles,
        tested: String,
        notes: Vec<String>,
    ) -> Self {
        let mut findings: Vec<_> = faults.iter().map(|fault| Finding::new(lab, fault)).collect();
        if let Some((cause, message, advice)) = causes::of_files(files) {
            findings.push(Finding {
                cause: cause.id,
                advice: Some(advice.into()),
                ..Finding::bare(cause.verdict, message, None)
            });
        }
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.verdict));
        let (format, runs) = (lab.dialect.base, lab.runs);
        Self { format, tested, findings, notes, runs, program: None, seed: None, marks: None }
    }

    /// The faults, the worst first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Remarks that do not change the verdict.
    pub fn notes(&self) -> &[String] {
        &self.notes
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

/// A variant of a format is not that format, so it does not go by its name.
pub(super) fn format_name(dialect: &Dialect, is_course: bool) -> String {
    match dialect.is_built_in() && !is_course {
        true => format!("the format {}", dialect.base),
        false => "the course's format".into(),
    }
}
