//! What minehint has found of one submission, in a form that can be kept.

use serde::{Deserialize, Serialize};

use crate::judge::{Marks, Verdict};
use crate::run::submission::Judged;
use crate::words::first_few;

/// A score under this is held, since one slip that misreads the rows spoils nearly every count.
const LOW_SCORE: u32 = 50;

#[derive(Serialize, Deserialize)]
pub struct Scored {
    pub verdict: String,
    pub causes: Vec<String>,
    pub score: u32,
    /// In the order of [`Marks::PARTS`].
    pub parts: Vec<Part>,
    /// Why the teacher should look at it.
    pub doubts: Vec<String>,
    /// Whether the score is too doubtful for the gradebook.
    pub is_held: bool,
    /// The report, for the student and for programs.
    pub text: String,
    pub json: serde_json::Value,
}

#[derive(Serialize, Deserialize)]
pub struct Part {
    pub points: u32,
    pub most: u32,
    /// What it is given for, and why and where any points are lost.
    pub remark: String,
}

impl Scored {
    /// `left_out` are the files that may hold code and were not judged.
    pub fn new(Judged { mut report, rivals }: Judged, left_out: &[String]) -> Self {
        let left_out = (!left_out.is_empty()).then(|| first_few(left_out));
        if let Some(files) = &left_out {
            report.add_note(format!("Left out: {files}."));
        }
        let marks = report.marks();
        let score = marks.map_or(0, Marks::score);
        let low_score = match report.verdict() {
            _ if score >= LOW_SCORE => None,
            _ if marks.is_some_and(Marks::is_measured) => {
                Some("little could be measured, which one slip can cause")
            }
            Verdict::CompileError => Some("nothing could be measured: it does not build"),
            Verdict::RuntimeError => {
                Some("nothing could be measured: it ends with an error, which one slip can cause")
            }
            _ => Some("nothing could be measured: it gives no answer that can be read as counts"),
        };
        let is_flaky = report.causes().any(|cause| cause == "flaky");
        let may_be_other_code = left_out.is_some() || !rivals.is_empty();
        let doubts = [
            low_score.map(String::from),
            is_flaky.then(|| "runs of one input differed".into()),
            (!rivals.is_empty())
                .then(|| format!("another program answered too: {}", first_few(&rivals))),
            left_out.map(|files| format!("left out: {files}")),
        ];
        Self {
            verdict: report.verdict().to_string(),
            causes: report.causes().map(String::from).collect(),
            score,
            parts: marks.map(parts).unwrap_or_default(),
            doubts: doubts.into_iter().flatten().collect(),
            is_held: low_score.is_some() || is_flaky || (score < Marks::MOST && may_be_other_code),
            text: report.to_string(),
            json: serde_json::to_value(&report).expect("a report can be JSON"),
        }
    }
}

fn parts(marks: &Marks) -> Vec<Part> {
    let remarks = marks.remarks().zip(marks.fields());
    let remarks = remarks.map(|(remark, field)| [vec![remark], field].concat().join("\n"));
    marks
        .parts()
        .zip(remarks)
        .map(|((_, points, most), remark)| Part { points, most, remark })
        .collect()
}
