//! Faults in the lines above, between and below the answers.

use super::titles::{self, NO_TITLE};
use super::{Cause, Inspection, LOOSE_SPACE};
use crate::format::BlankLines;
use crate::judge::compare::{Block, Kind, Piece, Shape};
use crate::judge::solution::End;
use crate::words::{counted, quoted};

static BLANK_AFTER_LAST: Cause = Cause::spacing(
    "blank-after-last",
    "End with the last row. Where fields have an empty line between them, print it before each \
     field but the first.",
);
static BLANK_BEFORE_FIRST: Cause = Cause::spacing(
    "blank-before-first",
    "Start with the answer. Where fields have an empty line between them, print it only from the \
     second field on.",
);
static NO_BLANK_BETWEEN: Cause =
    Cause::spacing("no-blank-between", "Print one empty line between two fields.");
static EXTRA_BLANK_BETWEEN: Cause = Cause::spacing(
    "extra-blank-between",
    "Look for an empty line that is printed both before and after a field, or a \"\\n\" given to \
     a function that adds its own.",
);
static NO_FINAL_NEWLINE: Cause =
    Cause::spacing("no-final-newline", "End every row with a newline, the last one too.");
pub(super) static STRAY_TEXT: Cause =
    Cause::wrong("stray-text", "Remove prompts and debug output, or send them to standard error.");

impl<'a> Inspection<'a> {
    pub(super) fn heading(&mut self, block: &Block) {
        let (title, number) = (self.title(), self.trial.number(self.field));
        if let Some(right) = self.dialect.title(number).filter(|_| title.is_none()) {
            self.add(
                &NO_TITLE,
                block.pieces.start,
                format!("The title {} is missing.", quoted(right.as_bytes())),
            );
        }
        let pieces = self.trial.pieces_before(self.field).filter(|(at, _)| Some(*at) != title);
        let has_text = self.stray_text(pieces.clone()) || block.prefixes.first() > Some(&0);
        let has_other_rows = pieces
            .clone()
            .any(|(_, piece)| self.known.looks_like_answer(self.trial.text_of(piece)));
        if (has_text && self.has_open_prompts()) || has_other_rows || !self.has_usual_lines() {
            return;
        }
        let blanks: Vec<_> =
            pieces.filter(|(_, piece)| piece.is_blank()).map(|(at, _)| at).collect();
        let (before, after) =
            blanks.split_at(blanks.partition_point(|&at| title.is_none_or(|title| at < title)));
        let follows_field =
            self.field > 0 || (number > 1 && self.dialect.blank_lines == BlankLines::Between);
        let wanted = usize::from(follows_field && self.dialect.blank_lines != BlankLines::None);
        if let Some(&at) = after.first() {
            self.add(&LOOSE_SPACE, at, "An empty line stands between the title and the rows.");
        }
        match before.get(wanted) {
            Some(&at) if number == 1 => {
                self.add(&BLANK_BEFORE_FIRST, at, "An empty line comes before the first field.")
            }
            Some(&at) => {
                let sight = format!(
                    "Between two fields it prints {}, and not {wanted}.",
                    counted(before.len(), "empty line")
                );
                self.add(&EXTRA_BLANK_BETWEEN, at, sight);
            }
            None if before.len() < wanted => {
                self.add(
                    &NO_BLANK_BETWEEN,
                    title.unwrap_or(block.pieces.start),
                    "No empty line stands between two fields.",
                );
            }
            None => before.iter().for_each(|&at| self.trailing_space(at, 0)),
        }
    }

    pub(super) fn tail(&mut self) {
        let pieces = self.trial.pieces_before(self.trial.fields.len());
        if self.trial.run.end.is_stopped() {
            return;
        }
        let has_text = self.stray_text(pieces.clone());
        let is_blank_then_prompt = pieces.clone().next().is_some_and(|(_, piece)| piece.is_blank())
            && pieces.clone().all(|(_, piece)| piece.is_blank() || piece.kind == Kind::Words);
        if (has_text && !is_blank_then_prompt) || !self.is_strict() {
            return;
        }
        let wanted = usize::from(self.dialect.blank_lines == BlankLines::After);
        let Some(last) =
            self.trial.reading.pieces.len().checked_sub(1).filter(|_| self.has_usual_lines())
        else {
            return;
        };
        let ended_well = self.trial.run.end == End::SUCCESS;
        match pieces.clone().nth(wanted) {
            Some((_, piece)) if !piece.is_blank() => {}
            Some((at, piece)) if piece.has_line_end && wanted == 0 => {
                self.add(&BLANK_AFTER_LAST, at, "An empty line follows the last field.")
            }
            Some((at, piece)) if piece.has_line_end => {
                self.add(&BLANK_AFTER_LAST, at, "More than one empty line follows the last field.")
            }
            Some((at, _)) => self.trailing_space(at, 0),
            None if !ended_well => {}
            None if !self.trial.text.ends_with(b"\n") => {
                self.add(&NO_FINAL_NEWLINE, last, "The last line has no newline at its end.")
            }
            None if pieces.count() < wanted => {
                self.add(&LOOSE_SPACE, last, "The empty line after the last field is missing.")
            }
            None => {}
        }
    }

    pub(super) fn title(&mut self) -> Option<usize> {
        let at = titles::find(self.dialect, self.trial, self.field)?;
        let piece = &self.trial.reading.pieces[at];
        for (cause, sight) in titles::faults(self.dialect, self.trial, self.field, piece) {
            self.add(cause, at, sight);
        }
        let wanted = self.dialect.title(1).map_or(0, |title| title.len() - title.trim_end().len());
        self.trailing_space(at, self.trial.text_of(piece).trim_ascii_end().len() + wanted);
        Some(at)
    }

    /// Whether line ends say anything more, which they do not where the rows have the wrong ones.
    fn has_usual_lines(&self) -> bool {
        !matches!(self.trial.reading.shape, Shape::Joined | Shape::DoubleSpaced)
    }

    /// Whether text is printed with no line end, so that it takes up that of an empty line.
    fn has_open_prompts(&self) -> bool {
        let first = &self.trial.reading.blocks[0];
        first.prefixes.first() > Some(&0)
            || self.trial.pieces_before(0).any(|(_, piece)| !piece.has_line_end)
    }

    /// Reports the first of `pieces` that is text, and returns whether any is not blank.
    fn stray_text(&mut self, pieces: impl Iterator<Item = (usize, &'a Piece)>) -> bool {
        let texts: Vec<_> = pieces.filter(|(_, piece)| !piece.is_blank()).collect();
        let own_title = titles::find(self.dialect, self.trial, self.field)
            .map(|at| &self.trial.reading.pieces[at]);
        let own_title = own_title.map(|piece| titles::words(self.trial.text_of(piece)));
        // More rows, or more titles, are another fault than a prompt is.
        let is_answer = |piece: &Piece| {
            own_title.as_ref().is_some_and(|own| {
                titles::words(self.trial.text_of(piece)).trim_ascii() == own.trim_ascii()
            }) || self.known.looks_like_answer(self.trial.text_of(piece))
        };
        if let Some((at, piece)) =
            texts.first().filter(|_| !texts.iter().any(|(_, piece)| is_answer(piece)))
        {
            self.stray(*at, self.trial.text_of(piece));
        }
        !texts.is_empty()
    }

    pub(super) fn stray(&mut self, at: usize, text: &[u8]) {
        self.add(
            &STRAY_TEXT,
            at,
            format!(
                "The output has {}, which is no part of the answer.",
                quoted(text.trim_ascii())
            ),
        );
    }
}
