//! The marks as JSON.

use serde::Serialize;

use super::marked::{Marked, NOT_JUDGED};
use crate::words::to_json;

#[derive(Serialize)]
struct ClassJson<'a> {
    submissions: Vec<SubmissionJson<'a>>,
}

#[derive(Serialize)]
struct SubmissionJson<'a> {
    submission: &'a str,
    student: Option<String>,
    id: Option<&'a str>,
    review: Option<String>,
    held: bool,
    mark: Option<f64>,
    #[serde(flatten)]
    result: ResultJson<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ResultJson<'a> {
    Judged(&'a serde_json::Value),
    NotJudged { verdict: &'a str, score: Option<u32>, reason: String },
}

pub fn json(class: &[Marked<'_>]) -> String {
    let submissions = class.iter().map(|marked| {
        let (student, id) = marked.student().unzip();
        SubmissionJson {
            submission: &marked.submission.name,
            student,
            id,
            review: Some(marked.review()).filter(|review| !review.is_empty()),
            held: marked.is_held(),
            mark: marked.own_mark,
            result: match &marked.result {
                Ok(scored) => ResultJson::Judged(&scored.json),
                Err(problem) => ResultJson::NotJudged {
                    verdict: NOT_JUDGED,
                    score: None,
                    reason: problem.in_full(),
                },
            },
        }
    });
    to_json(&ClassJson { submissions: submissions.collect() }) + "\n"
}
