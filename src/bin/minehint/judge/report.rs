//! Findings as text for people, or as JSON.

use minehint::Format;
use serde_json::{Value, json};

use super::finding::{Finding, Place, Verdict};
use super::table;
use crate::failure::{self, Failure, Status};
use crate::style::{self, counted, paint};

const TEXT_WIDTH: usize = 78;
const ERROR_LINES: usize = 8;

pub struct Report {
    pub format: Format,
    pub seed: Option<u64>,
    /// What was examined, such as "22 uva cases".
    pub extent: String,
    pub findings: Vec<Finding>,
}

impl Report {
    pub fn print(&self, as_json: bool) -> Result<Status, Failure> {
        let status = if self.findings.is_empty() { Status::Success } else { Status::Fault };
        failure::print(&if as_json { self.json() } else { self.text() }, status)
    }

    pub fn verdict(&self) -> Verdict {
        self.findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Accepted)
    }

    pub fn text(&self) -> String {
        let verdict = self.verdict().id();
        if self.findings.is_empty() {
            return format!("{}: {}\n", paint(style::GOOD, verdict), self.extent);
        }
        let findings: String =
            (1..).zip(&self.findings).map(|(n, finding)| self.describe(n, finding)).collect();
        let faults = counted(self.findings.len() as u64, "fault");
        format!("{findings}{}: {faults} in {}\n", paint(style::BAD, verdict), self.extent)
    }

    fn describe(&self, number: usize, finding: &Finding) -> String {
        let cause = finding
            .cause
            .map_or(String::new(), |cause| format!(": {}", paint(style::STRONG, cause.id())));
        let mut lines = wrap(&finding.message);
        if let Some(cause) = finding.cause {
            lines.extend(wrap(&format!("Fix: {}", cause.usual_fix())));
        }
        lines.extend(finding.place.map(describe_place));
        lines.push(String::new());
        lines.extend(table::side_by_side(self.format, finding));

        let errors: Vec<_> =
            finding.example.errors.trim_ascii_end().split(|&byte| byte == b'\n').collect();
        if errors != [b""] {
            lines.extend([String::new(), paint(style::STRONG, "standard error ends with")]);
            let last = &errors[errors.len().saturating_sub(ERROR_LINES)..];
            lines.extend(last.iter().map(|line| error_line(line)));
        }
        let indented: String =
            lines.iter().map(|line| format!("   {line}").trim_end().to_owned() + "\n").collect();
        format!("{number}. {}{cause}\n{indented}\n", paint(style::BAD, finding.verdict.id()))
    }

    fn json(&self) -> String {
        let findings: Vec<_> = self.findings.iter().map(finding_json).collect();
        let report = json!({
            "verdict": self.verdict().id(),
            "format": self.format.name(),
            "seed": self.seed,
            "findings": findings,
        });
        // JSON lets these control characters stand as they are, but a terminal would obey them.
        let escaped = |character: char| match character {
            '\x7F'..='\u{9F}' => format!("\\u{:04x}", u32::from(character)),
            _ => character.into(),
        };
        format!("{report:#}\n").chars().map(escaped).collect()
    }
}

fn finding_json(finding: &Finding) -> Value {
    let (example, place) = (&finding.example, finding.place);
    let square = place.and_then(|place| place.square);
    json!({
        "verdict": finding.verdict.id(),
        "cause": finding.cause.map(|cause| cause.id()),
        "message": finding.message,
        "fix": finding.cause.map(|cause| cause.usual_fix()),
        "field": place.map(|place| place.field),
        "row": square.map(|(row, _)| row),
        "column": square.map(|(_, column)| column),
        "line": place.map(|place| place.line),
        "input": String::from_utf8_lossy(&example.input),
        "expected": String::from_utf8_lossy(&example.expected),
        "actual": String::from_utf8_lossy(&example.actual),
        "stderr": String::from_utf8_lossy(&example.errors),
    })
}

fn describe_place(Place { line, field, square }: Place) -> String {
    let square =
        square.map_or(String::new(), |(row, column)| format!(", row {row}, column {column}"));
    format!("See field {field}{square} (line {line} of the output).")
}

fn error_line(line: &[u8]) -> String {
    let line = line.trim_ascii_end();
    let spaced: Vec<_> = line.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }).collect();
    let end = &spaced[spaced.len().saturating_sub(2 * TEXT_WIDTH)..];
    let cut = if end.len() < line.len() { "…" } else { "" };
    format!("{cut}{}", style::escape(end))
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < TEXT_WIDTH - 3 => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
