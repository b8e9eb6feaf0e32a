//! Faults in the way that rows are printed.

use super::titles::WRONG_TITLE;
use super::{Cause, Inspection, LOOSE_SPACE};
use crate::format::TrailingSpace;
use crate::judge::compare::{Block, Shape, Spelling};

static TRAILING_SPACE: Cause = Cause::spacing(
    "trailing-space",
    "Print nothing after a line's last character; a separator goes only between cells.",
);
static CELL_SPACING: Cause = Cause::spacing(
    "cell-spacing",
    "Join a row's cells with just what the format has between them. In Python, print(*row) puts \
     spaces, and \"\".join(row) none.",
);
static ROWS_JOINED: Cause =
    Cause::spacing("rows-joined", "Print a newline after each row, inside the loop over the rows.");
static PRINTS_LIST: Cause = Cause::wrong(
    "prints-list",
    "Print a row's cells one by one, or join them into a string, and not the list itself.",
);
pub(super) static CELLS_DROPPED: Cause = Cause::wrong(
    "cells-dropped",
    "Check the loop bounds for an off-by-one, and that trimming a line removes only its newline.",
);
static CODES: Cause = Cause::wrong(
    "character-code",
    "count + '0' is a number until it is made a character. Print the count as a number, or the \
     sum as a char.",
);

impl Inspection<'_> {
    pub(super) fn rows(&mut self, block: &Block) {
        let (first, shape) = (block.pieces.start, self.trial.reading.shape);
        let count = shape.size(&self.trial.hints[self.field]).1;
        match (shape, block.spelling) {
            _ if block.pieces.is_empty() => return,
            (_, Spelling::List) => {
                return self.add(
                    &PRINTS_LIST,
                    first,
                    "The squares are printed as a list, with its brackets.",
                );
            }
            (_, Spelling::Codes) => self.add(
                &CODES,
                first,
                "Each digit is printed as the code of its character: 48 for 0, 49 for 1.",
            ),
            (Shape::Joined, _) => {
                self.add(&ROWS_JOINED, first, "All rows of a field stand on one line.")
            }
            (Shape::DoubleSpaced, _) if block.pieces.len() > 1 => {
                self.add(&LOOSE_SPACE, first + 1, "An empty line stands between the rows.")
            }
            (Shape::Short { row, column }, _) => self.add(
                &CELLS_DROPPED,
                block.pieces.end - 1,
                match (row, column) {
                    (true, true) => "The last row and the last column are not printed.",
                    (true, false) => "The last row is not printed.",
                    (false, _) => "The last column is not printed.",
                },
            ),
            _ => {}
        }
        for (at, &prefix) in block.pieces.clone().step_by(shape.step()).zip(&block.prefixes) {
            let (before, text) =
                self.trial.text_of(&self.trial.reading.pieces[at]).split_at(prefix);
            if prefix > 0 && !self.faults.iter().any(|(cause, _)| *cause == &WRONG_TITLE) {
                self.stray(at, before);
            }
            if block.spelling != Spelling::Codes {
                self.spacing(at, prefix, text, count, block.spelling == Spelling::Separated);
            }
        }
    }

    /// Examines the white space in a row of `count` squares.
    fn spacing(&mut self, at: usize, prefix: usize, text: &[u8], count: usize, is_separated: bool) {
        let width = if self.dialect.answer_spaced { (2 * count).saturating_sub(1) } else { count };
        let is_verbatim = self.dialect.has_space_squares()
            || self.known.zero == b' '
            || text.trim_ascii().len() < count;
        let squares = if is_verbatim { text } else { text.trim_ascii() };
        let has_single_spaces = squares.iter().skip(1).step_by(2).all(|&byte| byte == b' ');
        match (self.dialect.answer_spaced, is_separated) {
            (false, true) if count > 1 => self.add(
                &CELL_SPACING,
                at,
                "The cells of a row are separated, where nothing belongs between them.",
            ),
            (true, false) if count > 1 => {
                self.add(&CELL_SPACING, at, "The cells of a row have no spaces between them.")
            }
            (true, true) if !has_single_spaces => self.add(
                &CELL_SPACING,
                at,
                "The cells of a row are not separated by single spaces.",
            ),
            _ if !is_verbatim && text[0].is_ascii_whitespace() => {
                self.add(&LOOSE_SPACE, at, "A row starts with white space.")
            }
            _ => self.trailing_space(at, prefix + width),
        }
    }

    /// Reports the piece at `at` if white space makes it longer than `width`.
    pub(super) fn trailing_space(&mut self, at: usize, width: usize) {
        let text = self.trial.text_of(&self.trial.reading.pieces[at]);
        if self.is_strict() && text.len() > width && text.ends_with(b" ") | text.ends_with(b"\t") {
            self.add(&TRAILING_SPACE, at, "A line ends in white space.");
        }
    }

    pub(super) fn is_strict(&self) -> bool {
        self.dialect.trailing_space == TrailingSpace::Wrong
    }
}
