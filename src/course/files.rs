//! The marks as CSV and JSON.

use crate::judge::Report;
use crate::judge::to_json;
use crate::patterns;
use serde::Serialize;

use super::marked::{Marked, NOT_JUDGED, headings};

patterns! {
    /// A spreadsheet may have saved it with other quotes and separators.
    static HEADINGS = r"\A\W*submission\W+verdict\W+score\W";
}

/// Whether a file with `text` is one that [`csv`] has made.
pub fn is_csv(text: &[u8]) -> bool {
    HEADINGS.is_match(&String::from_utf8_lossy(text))
}

pub fn csv(class: &[Marked<'_>]) -> Vec<u8> {
    // Excel takes a file with no byte-order mark for the local code page.
    let mark = Vec::from("\u{feff}");
    let mut builder = csv::WriterBuilder::new();
    // Some spreadsheets also split at a semicolon, unless it is in quotes.
    let mut writer = builder.quote_style(csv::QuoteStyle::NonNumeric).from_writer(mark);
    let as_text = |cell: String| {
        if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
    };
    let headings = [headings(), ["student", "id", "review"].map(String::from).into()].concat();
    let rows = class.iter().map(|marked| {
        let (student, id) = marked.student().unwrap_or_default();
        [marked.cells(), vec![student, id.into(), marked.review.clone()]].concat()
    });
    for row in [headings].into_iter().chain(rows) {
        writer.write_record(row.into_iter().map(as_text)).expect("memory can be written");
    }
    writer.into_inner().expect("memory can be written")
}

#[derive(Serialize)]
struct ClassJson<'a> {
    submissions: Vec<SubmissionJson<'a>>,
}

#[derive(Serialize)]
struct SubmissionJson<'a> {
    submission: &'a str,
    student: Option<String>,
    id: Option<&'a str>,
    review: Option<&'a str>,
    #[serde(flatten)]
    result: ResultJson<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ResultJson<'a> {
    Judged(&'a Report),
    NotJudged { verdict: &'a str, score: Option<u32>, reason: String },
}

pub fn json(class: &[Marked<'_>]) -> String {
    let submissions = class.iter().map(|marked| {
        let (student, id) = marked.student().unzip();
        let result = match &marked.report {
            Ok(report) => ResultJson::Judged(report),
            Err(reason) => {
                ResultJson::NotJudged { verdict: NOT_JUDGED, score: None, reason: reason.in_full() }
            }
        };
        let review = Some(&*marked.review).filter(|review| !review.is_empty());
        SubmissionJson { submission: &marked.submission.name, student, id, review, result }
    });
    to_json(&ClassJson { submissions: submissions.collect() }) + "\n"
}
