//! One student's result: minehint's score, and the teacher's own mark and comment.

use std::collections::HashMap;

use super::cache::Cache;
use super::fingerprint::fingerprint;
use super::item::Item;
use super::scored::{Part, Scored};
use super::submission::Submission;
use super::unpack::Work;
use crate::judge::Marks;
use crate::languages::is_source;
use crate::run::Problem;
use crate::run::submission::{Runner, Tree};
use crate::words::{escaped, first_few, name_of};

/// The verdict of a submission that has no score.
pub const NOT_JUDGED: &str = "not-judged";

pub struct Marked<'a> {
    pub submission: &'a Submission,
    /// The score and its report, or why there is none.
    pub result: Result<Scored, Problem>,
    /// The teacher's, out of 100.
    pub own_mark: Option<f64>,
    pub(super) comment: String,
    /// Reasons for the teacher to look at it that do not hold the score back.
    pub(super) notices: Vec<String>,
    /// The fingerprint of its files, and that of their code without white space.
    pub(super) files: String,
    code: Option<String>,
}

impl<'a> Marked<'a> {
    pub fn new(submission: &'a Submission, runner: &Runner, cache: &Cache) -> Self {
        let (files, code, result) = match Work::open(submission) {
            Err(problem) => {
                let files = submission.items.iter().flat_map(Item::files).flatten();
                let sizes = files.map(|file| format!("{} {}", name_of(&file.name), file.size));
                (fingerprint(sizes), None, Err(problem))
            }
            Ok(Work { tree, left_out }) => {
                let contents = tree
                    .contents()
                    .flat_map(|(name, bytes)| [name_of(name).into(), bytes.to_vec()]);
                let files = fingerprint(contents.chain(left_out.iter().cloned().map(Vec::from)));
                let key = [files.clone(), runner.conditions(&tree)];
                let judge = || Ok(Scored::new(runner.judge_files(&tree, &|_| {})?, &left_out));
                (files, Some(code_fingerprint(&tree)), cache.get_or_make(&key, judge))
            }
        };
        Self {
            submission,
            result,
            own_mark: None,
            comment: String::new(),
            notices: Vec::new(),
            files,
            code,
        }
    }

    /// What counts, out of 100: the teacher's mark, or else a score that is not in doubt.
    pub fn mark(&self) -> Option<f64> {
        let sure = self.result.as_ref().ok().filter(|scored| !scored.is_held);
        self.own_mark.or(sure.map(|scored| scored.score.into()))
    }

    /// Whether it has a score that waits for the teacher.
    pub fn is_held(&self) -> bool {
        self.result.is_ok() && self.mark().is_none()
    }

    /// Why the teacher should look at it. It is empty if there is no need.
    pub fn review(&self) -> String {
        let doubts = match &self.result {
            _ if self.own_mark.is_some() => Vec::new(),
            Ok(scored) => scored.doubts.clone(),
            Err(problem) => vec![format!("not judged: {}", problem.in_full())],
        };
        let start = if self.is_held() { "held: " } else { "" };
        format!("{start}{}", [doubts, self.notices.clone()].concat().join("; "))
    }

    /// The name and the id that a course system has given, safe to print.
    pub fn student(&self) -> Option<(String, &str)> {
        let owner = self.submission.owner.as_ref()?;
        Some((escaped(owner.student.as_bytes()), &owner.id))
    }

    /// The submission's line in a table, under [`headings`].
    pub fn cells(&self) -> Vec<String> {
        let mut cells = vec![self.submission.name.clone()];
        let causes = match &self.result {
            Ok(scored) => {
                let cell = |part: &Part| {
                    if part.most > 0 { part.points.to_string() } else { String::new() }
                };
                cells.extend([scored.verdict.clone(), scored.score.to_string()]);
                cells.extend(scored.parts.iter().map(cell));
                scored.causes.join(" ")
            }
            Err(problem) => {
                cells.push(NOT_JUDGED.into());
                problem.in_full()
            }
        };
        cells.resize(3 + Marks::PARTS.len(), String::new());
        cells.push(causes);
        cells
    }
}

pub fn headings() -> Vec<String> {
    let headings = [&["submission", "verdict", "score"][..], &Marks::PARTS, &["causes"]].concat();
    headings.into_iter().map(String::from).collect()
}

/// Gives a notice to the students whose code is the same, apart from white space and files' names.
pub fn notice_same_code(class: &mut [Marked<'_>]) {
    let mut groups = HashMap::<_, Vec<_>>::new();
    for (at, marked) in class.iter().enumerate() {
        if let Some(code) = &marked.code {
            groups.entry(code.clone()).or_default().push(at);
        }
    }
    for group in groups.values().filter(|group| group.len() > 1) {
        for &at in group {
            let others = group.iter().filter(|&&other| other != at);
            let names: Vec<_> = others.map(|&other| class[other].submission.name.clone()).collect();
            class[at].notices.push(format!("the same code as {}", first_few(&names)));
        }
    }
}

fn code_fingerprint(tree: &Tree) -> String {
    let without_space = |bytes: &[u8]| {
        fingerprint([bytes.split(u8::is_ascii_whitespace).collect::<Vec<_>>().concat()])
    };
    let sources = tree.contents().filter(|(name, _)| is_source(name));
    let mut files: Vec<_> = sources.map(|(_, bytes)| without_space(bytes)).collect();
    files.sort();
    fingerprint(files)
}
