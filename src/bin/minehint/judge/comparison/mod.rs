//! Walks an output beside its fields, and parts faults of layout from wrong squares.
//!
//! Each field's answer is a heading and then rows. When the rows are misshapen, the lines around
//! them may have been taken for what they are not, so each fault says how sound the rows must be
//! for it to count.

use std::io::{self, BufRead};
use std::rc::Rc;

use minehint::{Field, Format};

use super::cause::Cause;
use super::evidence::Evidence;
use super::fault::{Fault, Section, Symptom};
use super::finding::{Place, Verdict};
use super::line_kind::{self, Kind};
use super::model::Model;
use super::piece::Piece;
use super::spelling::{self, Rows};
use super::transcript::{Digest, Transcript};
use crate::style::escape;

mod heading;
mod rows;
mod tail;

/// How far ahead a title or a row is looked for.
const LOOKAHEAD: usize = 128;

/// How well the printed rows match the expected ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Broken,
    /// They lack no more than the last row or column.
    Near,
    Exact,
    /// Every square is right too.
    Right,
}

pub struct Examined {
    /// The first fault with each symptom, and where it was seen.
    pub faults: Vec<(Fault, Rc<Section>)>,
    pub evidence: Evidence,
    /// The last field that has any answer.
    pub answered: u64,
}

pub struct Comparison<R> {
    format: Format,
    /// The mistakes that are known already, and are to be expected.
    model: Model,
    output: Transcript<R>,
    expected_digest: Digest,
    section: Section,
    shape: Shape,
    previous_shape: Shape,
    /// The section's faults, each with the shape that it takes.
    suspicions: Vec<(Fault, Shape)>,
    examined: Examined,
}

impl<R: BufRead> Comparison<R> {
    pub fn new(format: Format, model: Model, output: R) -> Self {
        Self {
            format,
            model,
            output: Transcript::new(output, format),
            expected_digest: Digest::new(format),
            section: new_section(nothing(), 0),
            shape: Shape::Right,
            previous_shape: Shape::Right,
            suspicions: Vec::new(),
            examined: Examined { faults: Vec::new(), evidence: Evidence::new(format), answered: 0 },
        }
    }

    pub fn compare(&mut self, piece: Piece) {
        let expected = piece.own_rows(self.model.rows(self.format, &piece.field));
        let width = self.model.size(&piece.field).1;
        let title = self.format.title(piece.number).filter(|_| piece.rows_before == 0);
        self.expected_digest.add(title.as_deref().unwrap_or_default().as_bytes());
        expected.iter().for_each(|row| self.expected_digest.add(row));
        self.open_section(piece);
        self.output.expect(32 + expected.len() * (1 + line_kind::line_len(self.format, width)));

        let number = self.section.piece.number;
        let titled = self.section.piece.rows_before == 0 && self.heading(&expected, width);
        self.rows(&expected, width, titled);
        self.shape = shape(&self.section.printed, &expected);
        if titled || !self.section.printed.is_empty() {
            self.examined.answered = number;
        }

        let first_only = Symptom::Layout(Cause::FirstFieldOnly);
        let stopped = (number, self.examined.answered) == (2, 1) && self.output.peek(0).is_none();
        if stopped && self.previous_shape >= Shape::Near {
            let line = self.output.taken + 1;
            self.suspect(first_only, Shape::Broken, line, || {
                "Only the first field is answered.".into()
            });
        } else if self.shape != Shape::Right && !self.has(first_only) {
            let wrong = self.section.wrong_squares(&expected);
            self.suspicions.extend(wrong.map(|fault| (fault, Shape::Broken)));
        }
    }

    pub fn finish(mut self) -> io::Result<Examined> {
        self.tail();
        if self.output.flooded {
            self.suspicions
                .retain(|(fault, _)| fault.symptom == Symptom::Layout(Cause::TerminatorAsField));
            self.suspect(Symptom::Flood, Shape::Broken, self.output.taken, || {
                "The output is far too long.".into()
            });
        }
        self.open_section(nothing());
        if self.output.digest == self.expected_digest && !self.output.flooded {
            self.blame_white_space();
        }
        self.output.error.map_or(Ok(self.examined), Err)
    }

    /// Nothing else differs, so whatever looked worse was lines broken in the wrong places.
    fn blame_white_space(&mut self) {
        let faults = &mut self.examined.faults;
        let Some(first) =
            faults.iter().position(|(fault, _)| fault.symptom.verdict() == Verdict::WrongAnswer)
        else {
            return;
        };
        let (fault, section) = faults.remove(first);
        faults.retain(|(fault, _)| {
            fault.symptom.verdict() != Verdict::WrongAnswer && fault.symptom != Symptom::Spacing
        });
        let message =
            "Every character is right, but spaces or line breaks are in the wrong places.";
        faults.push((Fault::new(Symptom::Spacing, message, fault.place), section));
    }

    fn stray_line(&mut self) {
        if let Some(line) = self.output.take() {
            self.stray(line.number, &line.text);
        }
    }

    fn stray(&mut self, line: u64, text: &[u8]) {
        let message =
            || format!("The output holds text that is no part of the answer: '{}'.", quote(text));
        self.suspect(Symptom::Layout(Cause::StrayText), Shape::Exact, line, message);
    }

    fn trailing_space(&mut self, line: u64) {
        let symptom = Symptom::Layout(Cause::TrailingSpace);
        self.suspect(symptom, Shape::Near, line, || "A line ends in white space.".into());
    }

    fn extra_blank(&mut self, line: u64, message: &str) {
        self.suspect(Symptom::ExtraBlank, Shape::Exact, line, || message.into());
    }

    fn kind(&mut self, skipped: usize, width: usize) -> Option<Kind> {
        Some(line_kind::kind(self.format, &self.output.peek(skipped)?.text, width))
    }

    fn kind_after_blanks(&mut self, width: usize) -> Option<Kind> {
        (0..LOOKAHEAD)
            .map_while(|skipped| self.kind(skipped, width))
            .find(|&kind| kind != Kind::Blank)
    }

    fn has(&self, symptom: Symptom) -> bool {
        self.examined.faults.iter().any(|(fault, _)| fault.symptom == symptom)
    }

    /// Notes a fault, which counts if these rows and those before have the shape it `takes`.
    fn suspect(
        &mut self,
        symptom: Symptom,
        takes: Shape,
        line: u64,
        message: impl FnOnce() -> String,
    ) {
        let noted =
            self.suspicions.iter().any(|(fault, took)| fault.symptom == symptom && *took <= takes);
        if !noted && !self.has(symptom) {
            let place = Place { line, field: self.section.piece.number.max(1), square: None };
            self.suspicions.push((Fault::new(symptom, message(), Some(place)), takes));
        }
    }

    /// Closes the current section, keeping the faults that its shape bears out.
    fn open_section(&mut self, piece: Piece) {
        let mut section =
            std::mem::replace(&mut self.section, new_section(piece, self.output.taken));
        section.text = self.output.cut();
        let section = Rc::new(section);
        for (fault, takes) in std::mem::take(&mut self.suspicions) {
            let borne_out = self.shape >= takes && self.previous_shape >= takes.min(Shape::Exact);
            if borne_out && !self.has(fault.symptom) {
                self.examined.faults.push((fault, Rc::clone(&section)));
            }
        }
        if section.piece.number > 0 && section.piece.number <= self.examined.answered {
            self.examined.evidence.add(section, self.shape == Shape::Right);
        }
        self.previous_shape = self.shape;
    }
}

/// What comes before the first field, and after the last.
fn nothing() -> Piece {
    Piece::whole(0, Field::from_fn(0, 0, |_, _| false))
}

fn new_section(piece: Piece, lines_before: u64) -> Section {
    Section { piece, printed: Vec::new(), row_lines: Vec::new(), text: Vec::new(), lines_before }
}

fn shape(printed: &Rows, expected: &Rows) -> Shape {
    if printed == expected {
        return Shape::Right;
    }
    let lacking = spelling::size(printed)
        .zip(spelling::size(expected))
        .map(|(found, wanted)| (wanted.0.checked_sub(found.0), wanted.1.checked_sub(found.1)));
    match lacking {
        Some((Some(0), Some(0))) => Shape::Exact,
        Some((Some(0 | 1), Some(0 | 1))) => Shape::Near,
        _ => Shape::Broken,
    }
}

/// The start of `text`, safe to print.
fn quote(text: &[u8]) -> String {
    let text = text.trim_ascii_end();
    escape(&text[..text.len().min(40)]) + if text.len() > 40 { "…" } else { "" }
}
