//! Examines an answer that is already written.
//!
//! The right answer is streamed past it at full speed. Only the fields around the first difference
//! are kept, and go through the judge's loop as one trial in a lab that cannot run anything.

mod excerpt;

use std::io::{self, Read};
use std::rc::Rc;
use std::time::Duration;

use self::excerpt::{Entry, Excerpt};
use super::compare::{Agreement, Difference, Kind, Matcher, Trial};
use super::diagnose::Fault;
use super::lab::Lab;
use super::report::{self, Finding, Place, Report};
use super::solution::OwnFiles;
use super::verdict::Verdict;
use super::{diagnose, notes};
use crate::error::{Error, Result};
use crate::format::Dialect;
use crate::read::recorder::Recorder;
use crate::read::{OpenField, Reader, Text};
use crate::words::counted;
use crate::write::{self, Sink};

/// Compares `output` with the answer to the fields that `reader` has left, and says why it is
/// wrong.
///
/// ```
/// use minehint::Reader;
///
/// let mut input = Reader::new(&b"1 2\n*.\n0 0\n"[..]);
/// let report = minehint::judge::check(&mut input, &b"Field 1:\n*1\n"[..])?;
/// assert!(report.causes().eq(["wrong-title"]));
/// # Ok::<(), minehint::Error>(())
/// ```
///
/// # Errors
///
/// If the input is bad, or if it or `output` cannot be read.
pub fn check(reader: &mut Reader<impl Read>, mut output: impl Read) -> Result<Report> {
    reader.guarded(|rows| {
        let dialect = rows.open()?.clone();
        let matcher = Matcher::new(&dialect, Recorder::new(&mut output));
        let excerpt = Excerpt::new(&dialect);
        let worst = Entry::default();
        let mut checker = Checker { dialect: &dialect, matcher, excerpt, worst };
        // The checker writes nothing, so an error in "writing" is really one in reading `output`.
        write::stream(&dialect, rows, &mut checker)
            .and_then(|()| checker.finish().map_err(Error::writing))
            .map_err(Error::of_answer_read)
    })
}

struct Checker<'a> {
    dialect: &'a Dialect,
    matcher: Matcher<Recorder<'a>>,
    excerpt: Excerpt<'a>,
    /// The field in which the worst difference lies.
    worst: Entry,
}

impl<'a> Checker<'a> {
    fn compare(
        &mut self,
        step: impl FnOnce(&mut Matcher<Recorder<'a>>) -> io::Result<()>,
    ) -> io::Result<()> {
        let before = self.matcher.agreement;
        step(&mut self.matcher)?;
        let line =
            self.matcher.difference.as_ref().map_or(0, |difference| difference.expected_line);
        if self.matcher.agreement > before {
            self.worst = self.excerpt.field_at(line);
        }
        if self.matcher.agreement.passes() {
            self.excerpt.move_on(&mut self.matcher.output);
        } else if before.passes() {
            self.excerpt.stop_at(self.worst.number, &mut self.matcher.output);
        }
        self.excerpt.end_batch();
        Ok(())
    }

    fn finish(mut self) -> io::Result<Report> {
        self.compare(Matcher::finish)?;
        let has_mark = self.matcher.output.byte_order_mark().is_some();
        let verdict =
            if has_mark { Verdict::WrongAnswer } else { self.matcher.agreement.verdict() };
        let mut lab = Lab::new(self.dialect, Duration::ZERO, None, Vec::new());
        let mut faults = Vec::new();
        let mut notes = Vec::new();
        let mut lines_before = 0;
        if verdict != Verdict::Accepted
            && let Some((trial, lines)) = self.excerpt.trial(&mut self.matcher.output)?
        {
            let first = trial.number(0);
            let last = trial.number(trial.fields.len() - 1);
            if self.excerpt.is_cut() || first > 1 {
                notes.push(format!(
                    "Causes were looked for in fields {first} to {last}, around the first \
                     difference."
                ));
            }
            let trial = Rc::new(trial);
            faults = diagnose::output(&mut lab, &trial).faults;
            lines_before = lines;
            // Only the excerpt ends early, and not the output.
            faults.retain(|fault| !(fault.is_about_ending() && trial.run.end.is_stopped()));
            suspect_crash(&trial, &mut faults);
        }
        if self.matcher.agreement == Agreement::Forgiven {
            notes.push(notes::FORGIVEN_SPACE.into());
        }
        let fields = counted(self.excerpt.last.number, "field");
        let tested =
            format!("the answer to {fields} in {}", report::format_name(self.dialect, false));
        let mut report = Report::new(&lab, &faults, &OwnFiles::default(), tested, notes);
        for place in report.findings.iter_mut().filter_map(|finding| finding.place.as_mut()) {
            place.line += lines_before;
        }
        if report.verdict() < verdict {
            report.findings.insert(0, self.bare_finding(verdict, has_mark));
        }
        Ok(report)
    }

    /// The difference itself, where it lies outside the excerpt or in a field too large to keep.
    fn bare_finding(&self, verdict: Verdict, has_mark: bool) -> Finding {
        let Some(difference) = self.matcher.difference.as_ref().filter(|_| !has_mark) else {
            let start = Some(Place { field: 1, line: 1, square: None });
            return Finding::bare(verdict, "The output has a byte-order mark.".into(), start);
        };
        let Difference { line, expected_line, column, expected, actual } = difference;
        let row =
            expected_line.checked_sub(self.worst.first_row).filter(|&row| row < self.worst.rows);
        let is_square = |byte: &u8| {
            byte.is_ascii_digit()
                || [b' ', self.dialect.answer_mine, self.dialect.zero].contains(byte)
        };
        let is_row =
            expected.len() == actual.len() && !actual.is_empty() && actual.iter().all(is_square);
        let column = (column / (1 + usize::from(self.dialect.answer_spaced))) as u64;
        let square = row.filter(|_| is_row).map(|row| (row + 1, column + 1));
        let place = Place { field: self.worst.number.max(1), line: line + 1, square };
        Finding::bare(verdict, difference.describe(), Some(place))
    }
}

/// An output that just stops may come from a crash whose message was not copied.
fn suspect_crash(trial: &Trial, faults: &mut [Fault]) {
    let field = trial.reading.blocks.len();
    let lines =
        |kind| trial.pieces_before(field).filter(|&at| trial.piece(at).kind == kind).count();
    let lacks_rows = |answer| lines(Kind::Symbols) < trial.profile.size(answer).0;
    let stops_later =
        field > 0 && lines(Kind::Title) <= 1 && trial.hints.get(field).is_some_and(lacks_rows);
    let is_there =
        |fault: &Fault| trial.is_right_start() || (stops_later && fault.spot.field == field);
    if let Some(at) = faults.iter().position(is_there).filter(|_| trial.ends_well()) {
        let text = &mut faults[at].diagnosis.text;
        *text = format!(
            "The output just stops, so the program may have crashed: look for an error message. {text}"
        );
        faults[..=at].rotate_right(1);
    }
}

impl Sink for Checker<'_> {
    #[inline]
    fn see_rows(&mut self, text: &Text, start: usize, field: &OpenField, is_whole: bool) {
        self.excerpt.add(&text[start..], field, is_whole, &mut self.matcher.output);
    }

    fn write(&mut self, answer: &[u8]) -> io::Result<()> {
        self.compare(|matcher| matcher.expect(answer))
    }
}
