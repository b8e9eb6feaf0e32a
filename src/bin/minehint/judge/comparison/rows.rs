//! The rows of one answer.

use std::io::BufRead;

use super::{Comparison, LOOKAHEAD, Shape};
use crate::judge::cause::Cause;
use crate::judge::fault::Symptom;
use crate::judge::line_kind::{self, Kind};
use crate::judge::spelling::{self, Rows};

impl<R: BufRead> Comparison<R> {
    /// Takes the lines that stand where the `expected` rows of `width` squares should.
    pub(super) fn rows(&mut self, expected: &Rows, width: usize, titled: bool) {
        let count = expected.len();
        while self.section.printed.len() < count {
            let Some(kind) = self.kind(0, width) else { break };
            match kind {
                Kind::Row => self.row(0, width),
                Kind::Title(_) => break,
                Kind::Text => match self.row_after_prompt(expected, width) {
                    Some(start) => self.row(start, width),
                    None => self.stray_line(),
                },
                Kind::Blank if self.blank_is_row(width) => self.row(0, width),
                Kind::Blank if self.format.has_gaps() && !titled => break,
                Kind::Blank if self.kind_after_blanks(width) == Some(Kind::Row) => {
                    self.output.take();
                    self.extra_blank(self.output.taken, "An empty line stands between two rows.");
                }
                Kind::Blank => break,
            }
        }
        // Rows of the wrong width may be too many as well, where it is clear whose they are.
        let misshapen = self.section.printed.first().is_some_and(|row| row.len() != width);
        if misshapen && (self.format.has_gaps() || !self.format.has_many_fields()) {
            let most = count.max(width) + 2;
            while self.section.printed.len() < most && self.kind(0, width) == Some(Kind::Row) {
                self.row(0, width);
            }
        }
    }

    /// White space is a row where spaces are squares, or where it has just a row's length.
    pub(super) fn blank_is_row(&mut self, width: usize) -> bool {
        let len = line_kind::line_len(self.format, width);
        spelling::spaces_are_squares(self.format)
            || self.output.peek(0).is_some_and(|line| line.text.len() == len)
    }

    /// Where the first row starts in the next line, if a prompt is before it and the rows lack it.
    pub(super) fn row_after_prompt(&mut self, expected: &Rows, width: usize) -> Option<usize> {
        let line = &self.output.peek(0).filter(|_| self.section.printed.is_empty())?.text;
        let start = line_kind::row_after_prompt(self.format, line, width)?;
        // Where nothing parts two answers, the next one's rows would make up the number.
        let run_together = self.format.has_many_fields() && !self.format.has_gaps();
        let is_right = line[start..] == *expected.first()?;
        let blank_counts = spelling::spaces_are_squares(self.format);
        let is_row = |kind| kind == Kind::Row || (blank_counts && kind == Kind::Blank);
        let rows_follow = expected.len() < LOOKAHEAD
            && (1..=expected.len()).all(|ahead| self.kind(ahead, width).is_some_and(is_row));
        (!rows_follow || (run_together && is_right)).then_some(start)
    }

    /// Takes the next line as a row that starts at byte `start`.
    fn row(&mut self, start: usize, width: usize) {
        let Some(line) = self.output.take() else { return };
        if start > 0 {
            self.stray(line.number, &line.text[..start]);
        }
        let row = line_kind::row(self.format, &line.text[start..], width);
        if row.trailing_space {
            self.trailing_space(line.number);
        }
        if row.respaced {
            let message = if self.format.is_spaced() {
                "The squares of a row should have one space between them, and no other."
            } else if spelling::spaces_are_squares(self.format) {
                "A row lacks the spaces at its end, which are squares too."
            } else {
                "A row holds white space; its squares should stand side by side."
            };
            self.suspect(Symptom::Spacing, Shape::Exact, line.number, || message.into());
        }
        if !line.has_end {
            let symptom = Symptom::Layout(Cause::NoFinalNewline);
            self.suspect(symptom, Shape::Near, line.number, || {
                "The last line has no newline.".into()
            });
        }
        self.section.printed.push(row.squares);
        self.section.row_lines.push(line.number);
    }
}
