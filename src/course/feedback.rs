//! What each student is sent: a file of text, or Gradescope's results.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::judge::to_json;
use serde::Serialize;

use super::class::Submission;
use super::marked::{Marked, NOT_JUDGED};
use super::naming::System;
use crate::patterns;
use crate::run::Blame;

/// A longer name, with a number and an extension, is more than some file systems take.
const LONGEST_STEM: usize = 240;

patterns! {
    static FEEDBACK = r"\A.*\n\n(?:not-judged: |(?s:.*)\nscore: \d+ of 100\n)";
}

const HELD: &str = "This score is provisional: your teacher will look at your work.";

/// The file of each submission, from the folder for feedback.
pub fn feedback_names(class: &[Submission]) -> Vec<PathBuf> {
    let mut taken = HashSet::new();
    let name = |submission: &Submission| {
        let stem = match submission.owner.as_ref().map(|owner| &owner.system) {
            Some(System::Moodle { folder }) => format!("{}/feedback", portable(folder)),
            _ => portable(&submission.name),
        };
        let numbered = (2..).map(|copy| format!("{stem}-{copy}.txt"));
        let mut names = [format!("{stem}.txt")].into_iter().chain(numbered);
        // Some file systems do not tell capitals apart.
        names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default().into()
    };
    class.iter().map(name).collect()
}

pub fn feedback(marked: &Marked<'_>) -> String {
    format!("{}\n\n{}", marked.submission.name, text(marked))
}

/// Whether a file with `text` is one that [`feedback`] has made, in this or an earlier release.
pub fn is_feedback(text: &[u8]) -> bool {
    FEEDBACK.is_match(&String::from_utf8_lossy(text))
}

fn portable(name: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let mut name = name.replace(is_forbidden, "_");
    while name.len() > LONGEST_STEM {
        name.pop();
    }
    name
}

/// It leaves out what only the teacher can do about a submission that was not judged.
fn text(marked: &Marked<'_>) -> String {
    let reason = match &marked.report {
        Ok(report) if marked.is_held => return format!("{report}\n{HELD}\n"),
        Ok(report) => return report.to_string(),
        Err(reason) => reason,
    };
    let what_now = match reason.blame {
        Blame::Submission => "This has no mark. Hand in the source files, or a zip of them.",
        _ => "This has no mark yet, which says nothing against your work. Ask your teacher.",
    };
    format!("{NOT_JUDGED}: {}.\n{what_now}\n", reason.message)
}

#[derive(Serialize)]
struct Gradescope {
    /// Gradescope takes no results without one.
    score: u32,
    output: String,
    output_format: &'static str,
    tests: Vec<GradescopeTest>,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: &'static str,
    score: u32,
    max_score: u32,
    output: String,
}

pub fn gradescope(marked: &Marked<'_>) -> String {
    let parts = marked.marks().into_iter().flat_map(|marks| marks.parts().zip(marks.remarks()));
    let tests =
        parts.filter(|((.., most), _)| *most > 0).map(|((name, score, max_score), output)| {
            GradescopeTest { name, score, max_score, output }
        });
    let (score, output) = match marked.marks() {
        Some(marks) => (marks.score(), text(marked)),
        None => {
            (0, text(marked) + "The score 0 stands in only because Gradescope needs a number.\n")
        }
    };
    to_json(&Gradescope { score, output, output_format: "text", tests: tests.collect() }) + "\n"
}
