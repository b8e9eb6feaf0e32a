//! One fault as a report tells it.

use std::path::Path;

use super::ending;
use super::table::{self, TableRow};
use crate::judge::compare::{self, Crash, Grid, SourceLine, Square, Trial};
use crate::judge::diagnose::Fault;
use crate::judge::lab::Lab;
use crate::judge::verdict::Verdict;
use crate::languages::Language;
use crate::words::escaped;

/// The most wrong squares that a finding lists.
const MOST_SQUARES: usize = 200;

/// One fault of a solution or an answer.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(in crate::judge) verdict: Verdict,
    pub(super) cause: Option<&'static str>,
    pub(super) message: String,
    pub(super) advice: Option<String>,
    pub(super) picture: Vec<String>,
    pub(in crate::judge) place: Option<Place>,
    pub(super) source: Option<SourceLine>,
    pub(super) example: Example,
    /// Standard error or the compiler's messages, and the reason for a crash that they give.
    pub(super) errors: Vec<u8>,
    pub(super) reason: Option<String>,
    /// Whether the message has all that a learner can use of `errors`.
    pub(super) has_told_errors: bool,
    pub(super) table: Vec<TableRow>,
    /// Those in the field of `place`, each with its text.
    pub(super) wrong_squares: Vec<(Square, String)>,
}

/// Where a fault shows. Everything is counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The field.
    pub field: u64,
    /// The line of the output.
    pub line: u64,
    /// The row and the column, if the fault lies in a square.
    pub square: Option<(u64, u64)>,
}

/// The smallest input that was found to show a fault.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Example {
    /// The input.
    pub input: Vec<u8>,
    /// The right answer to it.
    pub expected: Vec<u8>,
    /// What was printed. Output that is far too long is cut.
    pub actual: Vec<u8>,
}

impl Finding {
    /// How bad the fault is.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The id of the cause, such as `edges-wrap`, if one was named.
    pub fn cause(&self) -> Option<&str> {
        self.cause
    }

    /// What was measured, in a few sentences. The wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to look for in the code. It is a guess.
    pub fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }

    /// Where in the example's output the fault shows.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// The file and the line of a crash or a compile error.
    pub fn source_line(&self) -> Option<(&str, u32)> {
        self.source.as_ref().map(|source| (&*source.file, source.line))
    }

    /// An input that shows the fault. It is empty where no input is needed for that.
    pub fn example(&self) -> &Example {
        &self.example
    }

    /// Standard error of the example's run, or the compiler's messages.
    #[doc(hidden)]
    pub fn error_output(&self) -> &[u8] {
        &self.errors
    }

    pub(super) fn new(lab: &Lab<'_>, fault: &Fault) -> Self {
        let Fault { cause, diagnosis, trial, spot, errors, .. } = fault;
        let verdict = fault.verdict();
        let crash = Crash::find(errors, &lab.sources).filter(|_| verdict != Verdict::CompileError);
        let (source, reason) = match crash {
            _ if verdict == Verdict::CompileError => {
                (SourceLine::of_first_error(errors, &lab.sources), None)
            }
            Some(crash) => (crash.place, Some(crash.reason)),
            None => (None, None),
        };
        let main_file = lab
            .sources
            .first()
            .map(|main| &main.name)
            .or(source.as_ref().map(|source| &source.file));
        let mut finding = Self {
            cause: cause.id,
            advice: advice(fault, main_file.map_or("", |name| name)),
            picture: diagnosis.picture.clone(),
            errors: errors.clone(),
            has_told_errors: fault.checked.is_some() && source.is_some(),
            ..Self::bare(verdict, message(fault, source.as_ref(), reason.as_deref()), None)
        };
        finding.source = source;
        finding.reason = reason;
        if verdict == Verdict::CompileError {
            return finding;
        }

        // A program can be run again on the whole example. Of a given output, one field is enough.
        let field = spot.field.min(trial.fields.len() - 1);
        let line = line_of(fault);
        let only_field = !lab.has_program();
        let square = spot.square.map(|(row, column)| (row as u64 + 1, column as u64 + 1));

        Self {
            place: line.map(|line| Place {
                field: trial.number(field),
                line: line as u64 + 1,
                square,
            }),
            example: example(trial, only_field.then_some(field)),
            table: table::window(trial, spot, line, only_field),
            wrong_squares: trial.grid(field).map(wrong_squares).unwrap_or_default(),
            ..finding
        }
    }

    /// A finding with nothing to show.
    pub(in crate::judge) fn bare(verdict: Verdict, message: String, place: Option<Place>) -> Self {
        Self {
            verdict,
            cause: None,
            message,
            advice: None,
            picture: Vec::new(),
            place,
            source: None,
            example: Example::default(),
            errors: Vec::new(),
            reason: None,
            has_told_errors: false,
            table: Vec::new(),
            wrong_squares: Vec::new(),
        }
    }
}

/// The advice on `fault`, with the tips for the language of `file`.
fn advice(Fault { cause, diagnosis, .. }: &Fault, file: &str) -> Option<String> {
    let (advice, tips) =
        diagnosis.advice.map_or((cause.advice, cause.tips), |advice| (advice, diagnosis.tips));
    let own = Language::of(Path::new(file)).map(|language| language.family);
    let tip = tips.iter().find(|(family, _)| Some(*family) == own);
    (!advice.is_empty()).then(|| tip.map_or(advice.into(), |(_, tip)| format!("{advice} {tip}")))
}

fn message(fault: &Fault, source: Option<&SourceLine>, reason: Option<&str>) -> String {
    let at_source = source.map_or(String::new(), |source| format!(" at {source}"));
    // The sanitizer's name for a segmentation fault says nothing new.
    let reason = reason.filter(|&reason| reason != "SEGV").map(|reason| {
        escaped(reason.as_bytes()) + if reason.ends_with(['.', '?', '!']) { "" } else { "." }
    });
    let end = fault.trial.run.end;
    // The checks stop at the first misuse of memory, which may come long before the crash.
    let (ending, checked) = if fault.checked.is_some() {
        let reason = reason.map_or(".".into(), |reason| format!(": {reason}"));
        let checked = format!("With memory checks on, the program stops{at_source}{reason}");
        (ending::describe(end, None, ""), checked)
    } else {
        (ending::describe(end, reason, &at_source), String::new())
    };
    let ending = if fault.is_about_ending() { ending } else { String::new() };
    let mut sentences =
        vec![ending, fault.diagnosis.text.trim().into(), checked, fault.spot.description.clone()];
    sentences.retain(|sentence| !sentence.is_empty());
    sentences.join(" ")
}

/// The lines of the output before the one in which the fault shows.
fn line_of(fault: &Fault) -> Option<usize> {
    let Fault { trial, spot, .. } = fault;
    let Some((grid, square)) = trial.grid_so_far(spot.field).zip(spot.square) else {
        return trial.reading.pieces.get(spot.piece?).map(|piece| piece.line);
    };
    Some(memchr::memchr_iter(b'\n', &trial.text[..grid.offset(square)]).count())
}

fn wrong_squares(grid: Grid<'_>) -> Vec<(Square, String)> {
    let wrong = grid.squares().filter(|&square| grid.is_misprinted(square)).take(MOST_SQUARES);
    wrong.map(|square| (square, String::from_utf8_lossy(grid.printed(square)).into())).collect()
}

fn example(trial: &Trial, only_field: Option<usize>) -> Example {
    let start_of = |field: usize| {
        let last = trial.reading.blocks.get(field.checked_sub(1)?)?.pieces.end;
        Some(trial.reading.pieces.get(last).map_or(trial.text.len(), |piece| piece.span.start))
    };
    let (fields, actual) = match only_field {
        None => (0..trial.fields.len(), &trial.run.output[..]),
        Some(field) => {
            let end = start_of(field + 1).filter(|_| field + 1 < trial.fields.len());
            (
                field..field + 1,
                &trial.text[start_of(field).unwrap_or(0)..end.unwrap_or(trial.text.len())],
            )
        }
    };
    let expected =
        compare::answer(&trial.dialect, &trial.fields[fields.clone()], trial.number(fields.start));
    let actual = actual[..actual.len().min(compare::most_kept(expected.len()))].to_vec();
    Example { input: compare::input(&trial.dialect, &trial.fields[fields]), expected, actual }
}
