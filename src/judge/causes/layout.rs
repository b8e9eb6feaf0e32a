//! Faults around and between the squares. They are seen directly, in the labelled pieces.

use std::rc::Rc;

use super::titles::{self, NO_TITLE, WRONG_TITLE};
use super::{Cause, Detector};
use crate::format::{BlankLines, Dialect, TrailingSpace};
use crate::judge::compare::{Block, Kind, Piece, Shape, Spelling, Trial};
use crate::judge::diagnose::{Claim, Inquiry};
use crate::judge::known::{Known, Spot, Symptom};
use crate::judge::lab::probes;
use crate::judge::report::Verdict;
use crate::judge::solution::End;
use crate::words::{counted, quoted};

pub const DETECTORS: &[Detector] = &[layout];

static BLANK_AFTER_LAST: Cause = Cause::spacing(
    "blank-after-last",
    "End with the last row. Where fields have an empty line between them, print it before each field but the first.",
);
static BLANK_BEFORE_FIRST: Cause = Cause::spacing(
    "blank-before-first",
    "Start with the answer. Where fields have an empty line between them, print it only from the second field on.",
);
static NO_BLANK_BETWEEN: Cause =
    Cause::spacing("no-blank-between", "Print one empty line between two fields.");
static EXTRA_BLANK_BETWEEN: Cause = Cause::spacing(
    "extra-blank-between",
    "Look for an empty line that is printed both before and after a field, or a \"\\n\" given to a function that adds its own.",
);
static NO_FINAL_NEWLINE: Cause =
    Cause::spacing("no-final-newline", "End every row with a newline, the last one too.");
static TRAILING_SPACE: Cause = Cause::spacing(
    "trailing-space",
    "Print nothing after a line's last character; a separator goes only between cells.",
);
static CELL_SPACING: Cause = Cause::spacing(
    "cell-spacing",
    "Join a row's cells with just what the format has between them. In Python, print(*row) puts spaces, and \"\".join(row) none.",
);
static ROWS_JOINED: Cause =
    Cause::spacing("rows-joined", "Print a newline after each row, inside the loop over the rows.");
static STRAY_TEXT: Cause =
    Cause::wrong("stray-text", "Remove prompts and debug output, or send them to standard error.");
static PRINTS_LIST: Cause = Cause::wrong(
    "prints-list",
    "Print a row's cells one by one, or join them into a string, and not the list itself.",
);
static CELLS_DROPPED: Cause = Cause::wrong(
    "cells-dropped",
    "Check the loop bounds for an off-by-one, and that trimming a line removes only its newline.",
);
static CODES: Cause = Cause::wrong(
    "character-code",
    "count + '0' is a number until it is made a character. Print the count as a number, or the sum as a char.",
);
static LOOSE_SPACE: Cause = Cause { id: None, verdict: Verdict::PresentationError, fix: None };

fn layout(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let (dialect, known) = (inquiry.dialect, inquiry.known.clone());
    // After a fault that spoils everything, only this trial's first title is still worth a word.
    let is_spoiled = known.has_given_up();
    for (cause, spot) in Survey::of(dialect, &known, trial) {
        let is_title = cause.id.is_some_and(|id| id.starts_with("wrong-"))
            && spot.field == 0
            && trial.is_complete();
        if inquiry.has(cause) || (is_spoiled && !is_title) {
            continue;
        }
        let shows = |trial: &Trial| {
            let mut faults = Survey::of(dialect, &known, trial).into_iter();
            faults.find(|(found, _)| std::ptr::eq(*found, cause)).map(|(_, spot)| spot)
        };
        // A fault of layout does not depend on the mines. What does, only looks like one.
        let count = if trial.fields.len() == 1 { 1 } else { (spot.field + 1).max(3) };
        let fresh = known.scope.select(&probes::plain(dialect, count));
        if inquiry.lab.run(&fresh).is_some_and(|fresh| shows(&fresh).is_none()) {
            continue;
        }
        inquiry.report(Claim::new(cause, ""), trial, shows);
        if trial.reading.shape != Shape::Turned {
            inquiry.known.shape = trial.reading.shape;
        }
        inquiry.known.has_stray_text |= std::ptr::eq(cause, &STRAY_TEXT);
        if std::ptr::eq(cause, &CELLS_DROPPED) {
            inquiry.known.excuse(Symptom::Rows);
        }
    }
    Some(())
}

pub fn has_layout_fault(dialect: &Dialect, known: &Known, trial: &Trial) -> bool {
    trial.byte_order_mark.is_some() || !Survey::of(dialect, known, trial).is_empty()
}

/// Collects the first place of each fault.
struct Survey<'a> {
    dialect: &'a Dialect,
    known: &'a Known,
    trial: &'a Trial,
    field: usize,
    faults: Vec<(&'static Cause, Spot)>,
}

impl<'a> Survey<'a> {
    fn of(dialect: &'a Dialect, known: &'a Known, trial: &'a Trial) -> Vec<(&'static Cause, Spot)> {
        let mut survey = Self { dialect, known, trial, field: 0, faults: Vec::new() };
        let blocks = &trial.reading.blocks;
        if trial.passes() {
            return Vec::new();
        }
        for (field, block) in blocks.iter().enumerate() {
            survey.field = field;
            if block.is_certain
                && field.checked_sub(1).is_none_or(|before| blocks[before].is_certain)
            {
                survey.heading(block);
                survey.rows(block);
            }
        }
        if blocks.is_empty() && !trial.fields.is_empty() {
            survey.title();
        } else if trial.is_complete()
            && !trial.window.is_cut
            && blocks.last().is_some_and(|last| last.is_certain)
        {
            survey.tail();
        }
        survey.faults
    }

    fn add(&mut self, cause: &'static Cause, piece: usize, sight: impl Into<String>) {
        if !self.faults.iter().any(|(found, _)| std::ptr::eq(*found, cause)) {
            let spot =
                Spot { field: self.field, square: None, piece: Some(piece), sight: sight.into() };
            self.faults.push((cause, spot));
        }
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

    fn title(&mut self) -> Option<usize> {
        let at = titles::find(self.dialect, self.trial, self.field)?;
        let piece = &self.trial.reading.pieces[at];
        for (cause, sight) in titles::faults(self.dialect, self.trial, self.field, piece) {
            self.add(cause, at, sight);
        }
        let wanted = self.dialect.title(1).map_or(0, |title| title.len() - title.trim_end().len());
        self.trailing_space(at, self.trial.text_of(piece).trim_ascii_end().len() + wanted);
        Some(at)
    }

    fn heading(&mut self, block: &Block) {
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
        if (has_text && self.has_open_prompts()) || !self.has_usual_lines() {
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

    fn stray(&mut self, at: usize, text: &[u8]) {
        self.add(
            &STRAY_TEXT,
            at,
            format!(
                "The output has {}, which is no part of the answer.",
                quoted(text.trim_ascii())
            ),
        );
    }

    fn rows(&mut self, block: &Block) {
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
            if prefix > 0
                && !self.faults.iter().any(|(cause, _)| std::ptr::eq(*cause, &WRONG_TITLE))
            {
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
    fn trailing_space(&mut self, at: usize, width: usize) {
        let text = self.trial.text_of(&self.trial.reading.pieces[at]);
        if self.is_strict() && text.len() > width && text.ends_with(b" ") | text.ends_with(b"\t") {
            self.add(&TRAILING_SPACE, at, "A line ends in white space.");
        }
    }

    fn is_strict(&self) -> bool {
        self.dialect.trailing_space == TrailingSpace::Wrong
    }

    fn tail(&mut self) {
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
}
