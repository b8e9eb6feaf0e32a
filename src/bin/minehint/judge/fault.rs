//! What one look at an output shows, before any experiment.

use minehint::Format;

use super::cause::Cause;
use super::finding::{Example, Finding, Place, Verdict};
use super::piece::Piece;
use super::spelling::{self, Rows};

/// What makes two faults the same fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// A mistake of layout, which shows its own cause.
    Layout(Cause),
    /// A title that is wrong in its white space alone.
    TitleSpacing,
    /// White space within or between rows.
    Spacing,
    ExtraBlank,
    /// Squares that are wrong, missing or too many.
    Squares,
    Crash,
    Hang,
    Flood,
}

impl Symptom {
    pub fn verdict(self) -> Verdict {
        use Cause::{
            BlankAfterLast, BlankBeforeFirst, NoBlankBetween, NoFinalNewline, TrailingSpace,
        };
        match self {
            Self::Layout(
                BlankAfterLast | BlankBeforeFirst | NoBlankBetween | NoFinalNewline | TrailingSpace,
            )
            | Self::TitleSpacing
            | Self::Spacing
            | Self::ExtraBlank => Verdict::PresentationError,
            Self::Layout(_) | Self::Squares => Verdict::WrongAnswer,
            Self::Crash => Verdict::RuntimeError,
            Self::Hang => Verdict::TimeLimit,
            Self::Flood => Verdict::OutputLimit,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub symptom: Symptom,
    pub message: String,
    pub place: Option<Place>,
}

impl Fault {
    pub fn new(symptom: Symptom, message: impl Into<String>, place: Option<Place>) -> Self {
        Self { symptom, message: message.into(), place }
    }

    pub fn into_finding(self, example: Example) -> Finding {
        let Self { symptom, message, place } = self;
        let cause = match symptom {
            Symptom::Layout(cause) => Some(cause),
            Symptom::TitleSpacing => Some(Cause::WrongTitle),
            _ => None,
        };
        Finding { verdict: symptom.verdict(), cause, message, place, example }
    }
}

/// A piece of input with the part of the output that answers it.
#[derive(Debug)]
pub struct Section {
    pub piece: Piece,
    /// The squares of each row that was printed, without white space.
    pub printed: Rows,
    /// The output's line for each of those rows.
    pub row_lines: Vec<u64>,
    /// All of the output's text, headings and all, and how many lines come before it.
    pub text: Vec<u8>,
    pub lines_before: u64,
}

impl Section {
    /// The place of the first square in which `ours` and `theirs` differ.
    pub fn first_difference(&self, ours: &Rows, theirs: &Rows) -> Option<Place> {
        let row =
            (0..ours.len().max(theirs.len())).find(|&row| ours.get(row) != theirs.get(row))?;
        let column = match (ours.get(row), theirs.get(row)) {
            (Some(ours), Some(theirs)) => {
                ours.iter().zip(theirs).take_while(|(a, b)| a == b).count()
            }
            _ => 0,
        };
        let after_the_last = self.row_lines.last().unwrap_or(&self.lines_before) + 1;
        Some(Place {
            line: self.row_lines.get(row).copied().unwrap_or(after_the_last),
            field: self.piece.number,
            square: Some((self.piece.rows_before + row as u64 + 1, column as u64 + 1)),
        })
    }

    /// How the printed squares differ from `expected`, if they do.
    pub fn wrong_squares(&self, expected: &Rows) -> Option<Fault> {
        let place = self.first_difference(expected, &self.printed)?;
        let (row, column) = place.square?;
        let (index, field) = ((row - self.piece.rows_before) as usize - 1, place.field);
        let symbol = |row: &[u8]| crate::style::escape(&row[column as usize - 1..][..1]);
        let message = match (expected.get(index), self.printed.get(index)) {
            (Some(wanted), Some(found)) if wanted.len() == found.len() => {
                format!("A square shows '{}' where '{}' belongs.", symbol(found), symbol(wanted))
            }
            (Some(wanted), Some(found)) => {
                format!("A row's length is {} where it should be {}.", found.len(), wanted.len())
            }
            (None, _) => format!("The answer to field {field} has too many rows."),
            (_, None) if row == 1 => format!("The rows of field {field} are missing."),
            (_, None) => format!("The answer to field {field} ends before row {row}."),
        };
        Some(Fault::new(Symptom::Squares, message, Some(place)))
    }

    pub fn example(&self, format: Format) -> Example {
        let (input, expected) = spelling::excerpts(format, &self.piece);
        let (actual, lines_before) = (self.text.clone(), self.lines_before);
        Example { input, expected, actual, lines_before, errors: Vec::new() }
    }
}
