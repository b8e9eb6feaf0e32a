//! One student's result.

use crate::judge::{Marks, Report, Verdict};
use crate::words::escaped;

use super::class::Submission;
use super::unpack::Work;
use crate::run::Problem;
use crate::run::submission::{Judged, Runner};
use crate::words::first_few;

/// The verdict of a submission that has no score.
pub const NOT_JUDGED: &str = "not-judged";

/// A score under this is held. A slip that misreads the rows, or keeps a counter running, spoils
/// nearly every count.
const LOW_SCORE: u32 = 50;

pub struct Marked<'a> {
    pub submission: &'a Submission,
    /// The report, or why there is none.
    pub report: Result<Report, Problem>,
    /// Why the teacher should look at it. It is empty if there is no need.
    pub review: String,
    /// Whether its score is in doubt, and so stays out of the gradebook.
    pub is_held: bool,
}

impl<'a> Marked<'a> {
    pub fn new(submission: &'a Submission, runner: &Runner) -> Self {
        let not_judged = |reason: Problem| Self {
            submission,
            review: format!("not judged: {}", reason.in_full()),
            report: Err(reason),
            is_held: false,
        };
        let work = match Work::open(submission) {
            Ok(work) => work,
            Err(failure) => return not_judged(failure),
        };
        let Judged { mut report, rivals } = match runner.judge_files(&work.tree, &|_| {}) {
            Ok(judged) => judged,
            Err(problem) => return not_judged(problem),
        };
        let left_out = (!work.left_out.is_empty()).then(|| first_few(&work.left_out));
        if let Some(files) = &left_out {
            report.add_note(format!("Left out: {files}."));
        }
        let unmeasured = match report.verdict() {
            _ if report.marks().is_some_and(Marks::is_measured) => None,
            Verdict::CompileError => Some("it does not build"),
            _ => Some("it gives no answer that can be read as counts"),
        };
        let score = report.marks().map_or(0, Marks::score);
        let is_low = score < LOW_SCORE;
        let is_flaky = report.causes().any(|cause| cause == "flaky");
        let may_be_other_code = left_out.is_some() || !rivals.is_empty();
        let is_held = is_low || is_flaky || (score < Marks::MOST && may_be_other_code);
        let reasons = [
            unmeasured.map(|why| format!("nothing could be measured: {why}")),
            (is_low && unmeasured.is_none())
                .then(|| "little could be measured, which one slip can cause".into()),
            is_flaky.then(|| "runs of one input differed".into()),
            (!rivals.is_empty())
                .then(|| format!("another program answered too: {}", first_few(&rivals))),
            left_out.map(|files| format!("left out: {files}")),
        ];
        let review = reasons.into_iter().flatten().collect::<Vec<_>>().join("; ");
        Self { submission, report: Ok(report), review, is_held }
    }

    pub fn marks(&self) -> Option<&Marks> {
        self.report.as_ref().ok()?.marks()
    }

    /// The name and the id that a course system has given, safe to print.
    pub fn student(&self) -> Option<(String, &str)> {
        let owner = self.submission.owner.as_ref()?;
        Some((escaped(owner.student.as_bytes()), &owner.id))
    }

    /// The submission's line in a table, under [`headings`].
    pub fn cells(&self) -> Vec<String> {
        let (verdict, causes) = match &self.report {
            Ok(report) => {
                (report.verdict().to_string(), report.causes().collect::<Vec<_>>().join(" "))
            }
            Err(reason) => (NOT_JUDGED.into(), reason.in_full()),
        };
        let score = self.marks().map_or(String::new(), |marks| marks.score().to_string());
        let mut cells = vec![self.submission.name.clone(), verdict, score];
        let parts = self.marks().into_iter().flat_map(Marks::parts);
        let cell = |(_, points, most)| if most > 0 { format!("{points}") } else { String::new() };
        cells.extend(parts.map(cell));
        cells.resize(3 + Marks::PARTS.len(), String::new());
        cells.push(causes);
        cells
    }
}

pub fn headings() -> Vec<String> {
    let headings = [&["submission", "verdict", "score"][..], &Marks::PARTS, &["causes"]].concat();
    headings.into_iter().map(String::from).collect()
}
