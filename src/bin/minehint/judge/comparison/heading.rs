//! What stands above the rows of one answer: empty lines, the title, and whatever should not.

use std::io::BufRead;

use super::{Comparison, LOOKAHEAD, Shape, quote};
use crate::judge::cause::Cause;
use crate::judge::fault::Symptom;
use crate::judge::line_kind::{Kind, Title};
use crate::judge::spelling::{self, Rows};

#[derive(Default)]
struct Heading {
    /// The empty lines before the title: how many, and the last of them.
    blanks: u64,
    last_blank: u64,
    titled: bool,
    has_stray_text: bool,
}

impl<R: BufRead> Comparison<R> {
    /// Takes the lines before the first of the `expected` rows, and returns whether one is a title.
    pub(super) fn heading(&mut self, expected: &Rows, width: usize) -> bool {
        let mut heading = Heading::default();
        let first_line = self.output.taken + 1;
        if expected.is_empty() && !self.format.has_many_fields() {
            return false;
        }
        while let Some(kind) = self.kind(0, width) {
            let is_early =
                |this: &mut Self| !heading.titled && this.title_follows(expected.len(), width);
            match kind {
                Kind::Blank if self.blank_starts_rows(expected, &heading, width) => break,
                Kind::Blank => self.blank(&mut heading),
                Kind::Title(title) if heading.titled && title.is_proper => break,
                Kind::Title(title) if heading.titled || (!title.is_proper && is_early(self)) => {
                    self.stray_line()
                }
                Kind::Title(title) => self.title(title, &mut heading),
                Kind::Row if self.echoes_size(expected) => self.stray_line(),
                Kind::Row if is_early(self) => self.extra_row(),
                Kind::Row => break,
                Kind::Text
                    if !is_early(self) && self.row_after_prompt(expected, width).is_some() =>
                {
                    heading.has_stray_text = true;
                    break;
                }
                Kind::Text => {
                    heading.has_stray_text = true;
                    self.stray_line();
                }
            }
        }
        self.judge_heading(&heading, first_line);
        heading.titled
    }

    fn judge_heading(&mut self, heading: &Heading, first_line: u64) {
        let number = self.section.piece.number;
        if let Some(title) = self.format.title(number).filter(|_| !heading.titled) {
            let message = || format!("The title '{title}' is missing.");
            self.suspect(
                Symptom::Layout(Cause::NoTitle),
                Shape::Near,
                self.output.taken + 1,
                message,
            );
        }
        let wanted = u64::from(number > 1 && self.format.has_gaps());
        if heading.blanks > wanted && number == 1 {
            let takes = if heading.titled { Shape::Broken } else { Shape::Near };
            let message = || "The output starts with an empty line.".into();
            self.suspect(
                Symptom::Layout(Cause::BlankBeforeFirst),
                takes,
                heading.last_blank,
                message,
            );
        } else if heading.blanks > wanted {
            let message =
                if wanted == 0 { "No empty line belongs" } else { "Only one empty line belongs" };
            self.extra_blank(heading.last_blank, &format!("{message} between two fields."));
        } else if heading.blanks < wanted && !heading.has_stray_text {
            // With no title, a row too many looks just the same, unless the squares are right.
            let takes = if heading.titled { Shape::Near } else { Shape::Right };
            let message = || "No empty line stands between two fields.".into();
            self.suspect(Symptom::Layout(Cause::NoBlankBetween), takes, first_line, message);
        }
    }

    fn blank(&mut self, heading: &mut Heading) {
        let Some(line) = self.output.take() else { return };
        if !line.text.is_empty() {
            self.trailing_space(line.number);
        }
        if heading.titled {
            self.extra_blank(line.number, "An empty line stands between a title and its rows.");
        } else {
            heading.blanks += 1;
            heading.last_blank = line.number;
        }
    }

    fn title(&mut self, title: Title, heading: &mut Heading) {
        let Some(line) = self.output.take() else { return };
        let (prompt, text) = line.text.split_at(title.start);
        let wanted = self.section.piece.number;
        let number = title.number.unwrap_or(wanted);
        heading.titled = true;
        if !prompt.is_empty() {
            heading.has_stray_text = true;
            self.stray(line.number, prompt);
        }
        if let Some(proper) = self.format.title(number).filter(|_| !title.is_proper) {
            let marks =
                |text: &[u8]| text.split(u8::is_ascii_whitespace).collect::<Vec<_>>().concat();
            let only_spacing = marks(text) == marks(proper.as_bytes());
            let symptom = if only_spacing {
                Symptom::TitleSpacing
            } else {
                Symptom::Layout(Cause::WrongTitle)
            };
            let message = || format!("The title reads '{}' where '{proper}' belongs.", quote(text));
            self.suspect(symptom, Shape::Broken, line.number, message);
        }
        if text.trim_ascii_end().len() < text.len() {
            self.trailing_space(line.number);
        }
        if number != wanted {
            let message = || format!("Field {wanted} has the number {number} in its title.");
            self.suspect(Symptom::Layout(Cause::WrongNumber), Shape::Near, line.number, message);
        }
    }

    /// Takes a line that looks like a row where none belongs. An echo of the input is stray text.
    pub(super) fn extra_row(&mut self) {
        let Some(line) = self.output.take() else { return };
        let safe = self.format.safe_symbol() as u8;
        if !line.text.iter().any(u8::is_ascii_digit) && line.text.contains(&safe) {
            return self.stray(line.number, &line.text);
        }
        let message = || format!("The output has a line too many: '{}'.", quote(&line.text));
        self.suspect(Symptom::Squares, Shape::Broken, line.number, message);
    }

    /// Whether this field's own title is yet to come, so that nothing before it is a row.
    fn title_follows(&mut self, rows: usize, width: usize) -> bool {
        let wanted = self.section.piece.number;
        let reach = if self.format.title(wanted).is_some() { LOOKAHEAD.min(rows + 8) } else { 0 };
        let next_title =
            (0..reach).map_while(|ahead| self.kind(ahead, width)).find_map(|kind| match kind {
                Kind::Title(Title { number, is_proper: true, .. }) => number,
                _ => None,
            });
        next_title == Some(wanted)
    }

    fn echoes_size(&mut self, expected: &Rows) -> bool {
        let (rows, columns) = (self.section.piece.field.rows(), self.section.piece.field.columns());
        let size =
            if self.format.is_square() { rows.to_string() } else { format!("{rows} {columns}") };
        let is_first_row =
            expected.first().is_some_and(|row| *row == size.replace(' ', "").as_bytes());
        let is_size = self.output.peek(0).is_some_and(|line| line.text == size.as_bytes());
        is_size && !is_first_row && !spelling::spaces_are_squares(self.format)
    }

    fn blank_starts_rows(&mut self, expected: &Rows, heading: &Heading, width: usize) -> bool {
        let Some(first) = expected.first() else { return false };
        let is_empty = self.output.peek(0).is_some_and(|line| line.text.is_empty());
        if !spelling::spaces_are_squares(self.format) {
            let number = self.section.piece.number;
            let gap_due = heading.blanks == 0 && number > 1 && self.format.has_gaps();
            let may_be_row =
                heading.titled || !(gap_due || self.title_follows(expected.len(), width));
            return may_be_row && self.blank_is_row(width);
        }
        // An empty line may be a row of spaces that was trimmed.
        let row_follows = self.output.peek(1).is_some_and(|line| line.text.starts_with(first));
        !is_empty || width == 0 || (first.trim_ascii().is_empty() && !row_follows)
    }
}
