//! What each student is sent: a file of text, or Gradescope's results.

use std::collections::HashSet;
use std::path::PathBuf;

use serde::Serialize;

use super::gradebook::Gradebook;
use super::marked::{Marked, NOT_JUDGED};
use super::naming::System;
use super::submission::Submission;
use crate::judge::Marks;
use crate::patterns;
use crate::run::Blame;
use crate::words::{escaped, to_json};

/// A longer name, with a number and an extension, is more than some file systems take.
const LONGEST_STEM: usize = 240;

patterns! {
    static FEEDBACK = r"\A.*\n\n(?s:.*)(?m:^not-judged: |^score: \d+ of 100$)";
}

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

/// With a `gradebook`, it gives the mark in its points too.
pub fn feedback(marked: &Marked<'_>, gradebook: Option<&Gradebook>) -> String {
    format!("{}\n\n{}", marked.submission.name, text(marked, gradebook))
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
fn text(marked: &Marked<'_>, gradebook: Option<&Gradebook>) -> String {
    let points = marked.mark().zip(gradebook).map(|(mark, gradebook)| gradebook.describe(mark));
    let points = points.map(|points| format!(", which is {points} points")).unwrap_or_default();
    let standing = match (marked.mark(), &marked.result) {
        (Some(mark), _) if marked.own_mark.is_some() => format!(
            "Your teacher has given you {mark} of 100{points}.\nThat takes the place of the automatic score below."
        ),
        (Some(mark), _) => format!("Your work scores {mark} of 100{points}."),
        (None, Ok(_)) => {
            "The score below is provisional: your teacher will look at your work.".into()
        }
        (None, Err(problem)) => match problem.blame {
            Blame::Submission => "This has no mark. Hand in the source files, or a zip of them.",
            _ => "This has no mark yet, which says nothing against your work. Ask your teacher.",
        }
        .into(),
    };
    let lines = marked.comment.lines().map(|line| format!("   {}\n", escaped(line.as_bytes())));
    let comment = match lines.collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("Your teacher's comment:\n{lines}\n"),
    };
    match &marked.result {
        Ok(scored) => format!("{standing}\n\n{comment}{}", scored.text),
        Err(problem) => format!("{standing}\n\n{comment}{NOT_JUDGED}: {}.\n", problem.message),
    }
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
    let scored = marked.result.as_ref().ok();
    let parts = Marks::PARTS.into_iter().zip(scored.into_iter().flat_map(|scored| &scored.parts));
    let tests = parts.filter(|(_, part)| part.most > 0).map(|(name, part)| GradescopeTest {
        name,
        score: part.points,
        max_score: part.most,
        output: part.remark.clone(),
    });
    let score = scored.map_or(0, |scored| scored.score);
    let mut output = text(marked, None);
    if scored.is_none() {
        output += "The score 0 stands in only because Gradescope needs a number.\n";
    }
    to_json(&Gradescope { score, output, output_format: "text", tests: tests.collect() }) + "\n"
}
