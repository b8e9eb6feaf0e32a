//! A report as JSON. Its keys are documented, and never change.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::{Finding, Report};
use crate::judge::marks::Marks;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct ReportJson<'a> {
    verdict: String,
    format: &'a str,
    seed: Option<u64>,
    program: Option<&'a str>,
    runs: u32,
    notes: &'a [String],
    findings: Vec<FindingJson<'a>>,
    #[serde(flatten)]
    marks: Option<MarksJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct FindingJson<'a> {
    verdict: String,
    cause: Option<&'a str>,
    message: &'a str,
    fix: Option<&'a str>,
    field: Option<u64>,
    row: Option<u64>,
    column: Option<u64>,
    line: Option<u64>,
    source_line: Option<u32>,
    source_file: Option<&'a str>,
    source_text: Option<&'a str>,
    picture: &'a [String],
    wrong_squares: Vec<SquareJson>,
    input: Cow<'a, str>,
    expected: Cow<'a, str>,
    actual: Cow<'a, str>,
    stderr: Cow<'a, str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct SquareJson {
    row: usize,
    column: usize,
    actual: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct MarksJson<'a> {
    score: u32,
    #[serde(serialize_with = "parts")]
    #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
    parts: &'a Marks,
}

#[derive(Serialize)]
struct PartJson {
    score: u32,
    max_score: u32,
}

impl Report {
    /// The report as one JSON object. It has no character that a terminal would obey.
    pub fn to_json(&self) -> String {
        crate::words::to_json(self)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = ReportJson {
            verdict: self.verdict().to_string(),
            format: self.format.name(),
            seed: self.seed,
            program: self.program.as_deref(),
            runs: self.runs,
            notes: &self.notes,
            findings: self.findings.iter().map(finding).collect(),
            marks: self.marks.as_ref().map(|parts| MarksJson { score: parts.score(), parts }),
        };
        json.serialize(serializer)
    }
}

fn parts<S: Serializer>(marks: &Marks, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        marks.parts().map(|(name, score, max_score)| (name, PartJson { score, max_score })),
    )
}

fn finding(finding: &Finding) -> FindingJson<'_> {
    let example = &finding.example;
    let place = finding.place;
    let source = finding.source.as_ref();
    let (row, column) = place.and_then(|place| place.square).unzip();
    let wrong_squares = finding.wrong_squares.iter().map(|(square, text)| SquareJson {
        row: square.row + 1,
        column: square.column + 1,
        actual: text.clone(),
    });
    FindingJson {
        verdict: finding.verdict.to_string(),
        cause: finding.cause,
        message: &finding.message,
        fix: finding.advice(),
        field: place.map(|place| place.field),
        row,
        column,
        line: place.map(|place| place.line),
        source_line: source.map(|source| source.line),
        source_file: source.map(|source| &*source.file),
        source_text: source.and_then(|source| source.text.as_deref()),
        picture: &finding.picture,
        wrong_squares: wrong_squares.collect(),
        input: String::from_utf8_lossy(&example.input),
        expected: String::from_utf8_lossy(&example.expected),
        actual: String::from_utf8_lossy(&example.actual),
        stderr: String::from_utf8_lossy(&finding.errors),
    }
}
