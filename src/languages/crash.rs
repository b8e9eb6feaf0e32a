//! Picks a crash's reason and place out of what a language writes to standard error.

use super::{CrashKind, Crashes, LANGUAGES, SourceFile, SourceLine, named_error};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    pub reason: String,
    pub place: Option<SourceLine>,
    pub kind: Option<CrashKind>,
}

impl Crash {
    pub fn find(errors: &[u8], sources: &[SourceFile]) -> Option<Self> {
        let errors = String::from_utf8_lossy(errors);
        let mut lines: Vec<_> = errors.lines().map(str::trim_end).collect();
        if every_language().filter_map(|one| one.reversed_trace).any(|top| errors.contains(top)) {
            lines.reverse();
        }
        let (at, reason) = (0..lines.len()).find_map(|at| Some((at, reason(&lines[at..])?)))?;
        let place = SourceLine::find(lines[at..].iter().chain(&lines[..at]).copied(), sources);
        let phrases = every_language().flat_map(|one| one.phrases);
        let said =
            phrases.filter(|(_, phrase)| reason.contains(phrase)).map(|&(kind, _)| kind).min();
        let kind =
            every_language().find_map(|one| (one.closer_kind)(said, reason, &errors)).or(said);
        Some(Self { reason: reason.into(), place, kind })
    }

    /// Where the message of a crash starts in an output that was copied from a terminal.
    pub fn pasted_in(output: &[u8]) -> Option<usize> {
        let crash =
            Self::find(output, &[]).filter(|crash| crash.place.is_some() || crash.kind.is_some());
        let mut start = 0;
        for line in output.split_inclusive(|&byte| byte == b'\n') {
            let text = String::from_utf8_lossy(line);
            let is_part = || {
                every_language().filter_map(|one| one.reversed_trace).any(|top| text.contains(top))
                    || SourceLine::find([&*text].into_iter(), &[]).is_some()
                    || reason(&[text.trim_end()]).is_some()
            };
            if (crash.is_some() && is_part()) || text.to_lowercase().contains("segmentation fault")
            {
                return Some(start);
            }
            start += line.len();
        }
        None
    }

    /// The first error that a build with memory checks has found.
    pub fn of_checks(errors: &[u8], sources: &[SourceFile]) -> Option<Self> {
        let marks = ["runtime error: ", "ERROR: AddressSanitizer: ", "Assertion "];
        let is_checked =
            marks.iter().any(|mark| memchr::memmem::find(errors, mark.as_bytes()).is_some());
        Self::find(errors, sources).filter(|_| is_checked)
    }

    /// Whether both are one crash, whatever the numbers in their reasons.
    pub fn is_like(&self, other: &Self) -> bool {
        let words = |crash: &Self| crash.reason.replace(|c: char| !c.is_alphabetic(), "");
        let is_same_kind =
            words(self) == words(other) || (self.kind.is_some() && self.kind == other.kind);
        is_same_kind && self.place == other.place
    }
}

/// A command may run any language, and a program may start one in another.
fn every_language() -> impl Iterator<Item = &'static Crashes> {
    LANGUAGES.iter().map(|language| &language.crashes)
}

/// The reason, if the first of `lines` gives or announces it.
fn reason<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let line = lines[0];
    let after_lead_in = || {
        let lead_ins = every_language().flat_map(|one| one.lead_ins);
        let splits = lead_ins.filter_map(|lead_in| line.split_once(lead_in));
        let (_, reason) = splits.min_by_key(|(before, _)| before.len())?;
        reason.split(" on ").next()
    };
    let own_way = every_language().find_map(|one| (one.reason)(lines));
    own_way.or_else(after_lead_in).or_else(|| named_error(line))
}
