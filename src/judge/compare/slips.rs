//! Each way in which an output's symbols and lines differ from the format's.
//!
//! They are all looked for in one walk, so that none can hide another.

use super::titles::{digits, numbers_zeroed};
use super::{CrashKind, Grid, Spot, Trial};
use crate::board::Hint;
use crate::format::BlankLines;
use crate::judge::profile::{ESCAPE, Kind, Shape, is_list};
use crate::words::{counted, listed, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    MineSymbol,
    /// The input's symbol for a safe square, or a space, stands for a zero.
    DotForZero,
    CharacterCode,
    OtherSymbol,
    NoTitle,
    WrongTitle,
    WrongNumber,
    /// There is one more title, for the line `0 0`.
    TitleForZeros,
    StrayText,
    List,
    BlankBeforeFirst,
    NoBlankBetween,
    ExtraBlankBetween,
    BlankAfterLast,
    NoFinalNewline,
    RowsJoined,
    CellSpacing,
    TrailingSpace,
    OtherSpace,
    CellsDropped,
    ExtraCells,
    /// Lines are missing on one side, and added on another.
    Shifted,
    SquaresBeforeRow,
}

const BLANK_IN_ROWS: &str = "An empty line stands between the rows.";
const LIST: &str = "A list is printed, with its brackets.";

struct Walk<'a> {
    trial: &'a Trial,
    /// The field that is being looked at.
    field: usize,
    found: Vec<(Slip, Spot)>,
}

/// The first place of each slip in `trial`.
pub fn find(trial: &Trial) -> Vec<(Slip, Spot)> {
    let mut walk = Walk { trial, field: 0, found: Vec::new() };
    let grids: Vec<_> = (0..).map_while(|field| trial.grid_so_far(field)).collect();
    if grids.is_empty() {
        walk.title();
        walk.lines_without_rows();
    }
    for (field, &grid) in grids.iter().enumerate() {
        walk.field = field;
        walk.symbols(grid);
        if grids[field.saturating_sub(1)..=field].iter().all(|grid| grid.block.is_certain) {
            walk.title();
            walk.heading(grid);
            walk.arrangement(grid);
            grid.block.pieces.clone().for_each(|at| walk.row(grid, at));
        }
    }
    if trial.is_complete() && grids.last().is_some_and(|last| last.block.is_certain) {
        walk.tail();
    }
    walk.found
}

impl Walk<'_> {
    fn add(&mut self, slip: Slip, piece: usize, description: impl Into<String>) {
        self.add_spot(slip, || Spot::at_piece(0, piece, description));
    }

    fn add_spot(&mut self, slip: Slip, spot: impl FnOnce() -> Spot) {
        if self.found.iter().all(|(known, _)| *known != slip) {
            self.found.push((slip, Spot { field: self.field, ..spot() }));
        }
    }

    fn add_stray_text(&mut self, piece: usize, text: &[u8]) {
        let text = quoted(text.trim_ascii());
        let description = format!("The output has {text}, which is no part of the answer.");
        self.add(Slip::StrayText, piece, description);
    }

    fn add_trailing_space(&mut self, piece: usize) {
        if !self.trial.dialect.ignores_trailing_space() {
            self.add(Slip::TrailingSpace, piece, "A line ends in white space.");
        }
    }

    fn symbols(&mut self, grid: Grid<'_>) {
        let symbols = &self.trial.profile.symbols;
        let is_own = |square: &super::Square| !square.is_wrong() && grid.is_misprinted(*square);
        for square in grid.squares().filter(is_own) {
            let printed = grid.printed(square);
            // Where digits are printed as codes, so is the mine: 42 for `*`.
            let is_code = printed == grid.dialect.answer_mine.to_string().as_bytes();
            let slip = match square.right {
                Hint::Mine if !is_code || symbols.offset == 0 => Slip::MineSymbol,
                _ if symbols.offset != 0 => Slip::CharacterCode,
                Hint::Safe(0) if printed == [grid.dialect.safe] || printed == b" " => {
                    Slip::DotForZero
                }
                _ => Slip::OtherSymbol,
            };
            self.add_spot(slip, || grid.spot(square));
        }
    }

    fn title(&mut self) {
        let trial = self.trial;
        let Some(right) = trial.dialect.title(trial.number(self.field)) else { return };
        let rows = trial.grid_so_far(self.field).map(|grid| grid.block.pieces.start);
        let Some(at) = trial.title(self.field) else {
            return rows.into_iter().for_each(|at| self.add_missing_title(at));
        };
        let (text, bare) = (trial.text_of(at).trim_ascii_end(), right.trim_end().as_bytes());
        let difference =
            || format!("The title is {} where {} belongs.", quoted(text), quoted(bare));
        if numbers_zeroed(text) != numbers_zeroed(bare) {
            self.add(Slip::WrongTitle, at, difference());
        } else if !trial.piece(at).has_line_end && trial.piece(at).span.end < trial.text.len() {
            self.add(Slip::WrongTitle, at, "No line end follows the title.");
        }
        // If the first is missing, each title may stand below its field.
        let is_above_rows = rows.is_some() && trial.title(0).is_some();
        let has_as_many_numbers = digits(&numbers_zeroed(text)) == digits(&numbers_zeroed(bare));
        if is_above_rows && has_as_many_numbers && digits(text) != digits(bare) {
            self.add(Slip::WrongNumber, at, difference());
        }
        if trial.text_of(at).len() - text.len() > right.len() - bare.len() {
            self.add_trailing_space(at);
        }
    }

    fn add_missing_title(&mut self, rows: usize) {
        if let Some(right) = self.trial.dialect.title(self.trial.number(self.field)) {
            let right = quoted(right.as_bytes());
            self.add(Slip::NoTitle, rows, format!("The title {right} is missing above the rows."));
        }
    }

    /// What is plain to see in an output whose rows cannot be read, or that ends before them.
    fn lines_without_rows(&mut self) {
        let trial = self.trial;
        let of_kind = |kind| trial.pieces_before(0).filter(move |&at| trial.piece(at).kind == kind);
        let may_be_title =
            |&at: &usize| trial.dialect.title.is_some() && digits(trial.text_of(at)) == b"1";
        let mut words = of_kind(Kind::Words).filter(|at| !may_be_title(at));
        let list = of_kind(Kind::Symbols).find(|&at| is_list(trial.text_of(at)));
        let rows = of_kind(Kind::Symbols).next().filter(|_| trial.ends_well());
        let has_crashed = !trial.ends_well() && !trial.run.end.is_stopped();
        let text = match rows {
            Some(rows) => words.next().filter(|&at| at < rows),
            None => words.next().or(list).filter(|_| has_crashed),
        };
        text.into_iter().for_each(|at| self.add_stray_text(at, trial.text_of(at)));
        let Some(rows) = rows else { return };
        if list.is_some() && of_kind(Kind::Symbols).all(|at| is_list(trial.text_of(at))) {
            self.add(Slip::List, rows, LIST);
        }
        if trial.title(0).is_none() && !of_kind(Kind::Words).any(|at| may_be_title(&at)) {
            self.add_missing_title(rows);
        }
    }

    /// Adds the stray text among `pieces`, and returns those that are not blank. More rows, or more
    /// titles, are another fault than a prompt is.
    fn other_lines(&mut self, pieces: impl Iterator<Item = usize>) -> Vec<usize> {
        let trial = self.trial;
        let title = trial.title(self.field);
        let texts: Vec<_> = pieces.filter(|&at| !trial.piece(at).is_blank()).collect();
        let is_answer = |&at: &usize| {
            trial.looks_like_row(at)
                || (trial.piece(at).kind == Kind::Title && title.is_none())
                || title.is_some_and(|title| trial.have_same_words(at, title))
        };
        if let Some(&at) = texts.first().filter(|_| !texts.iter().any(is_answer)) {
            self.add_stray_text(at, trial.text_of(at));
        }
        texts
    }

    /// The lines between a field's rows and those of the field before.
    fn heading(&mut self, grid: Grid<'_>) {
        let (trial, field) = (self.trial, self.field);
        let title = trial.title(field);
        let pieces = trial.pieces_before(field).start..grid.block.pieces.start;
        let texts = self.other_lines(pieces.clone().filter(|&at| Some(at) != title));
        // A prompt with no line end stands on the line that was meant to be empty.
        let first = trial.reading.all_blocks().next().map_or(0, |block| block.pieces.start);
        let has_open_prompts = (0..first).any(|at| !trial.piece(at).has_line_end);
        let hides_blanks = (has_open_prompts && !texts.is_empty())
            || (trial.profile.has_prefixes && title.is_none())
            || texts.iter().any(|&at| trial.looks_like_row(at));
        if hides_blanks || trial.profile.shape != Shape::Rows {
            return;
        }
        let blanks = pieces.filter(|&at| trial.piece(at).is_blank());
        let (above, below): (Vec<_>, Vec<_>) =
            blanks.partition(|&at| title.is_none_or(|title| at < title));
        let wanted = usize::from(match trial.dialect.blank_lines {
            BlankLines::Between => trial.number(field) > 1,
            BlankLines::After => field > 0,
            BlankLines::None => false,
        });
        match above.get(wanted) {
            Some(&at) if trial.number(field) == 1 => {
                self.add(Slip::BlankBeforeFirst, at, "An empty line comes before the first field.");
            }
            Some(&at) => {
                let count = counted(above.len(), "empty line");
                let description =
                    format!("Between two fields it prints {count}, and not {wanted}.");
                self.add(Slip::ExtraBlankBetween, at, description);
            }
            None if above.len() < wanted => {
                let at = title.unwrap_or(grid.block.pieces.start);
                self.add(Slip::NoBlankBetween, at, "No empty line stands between two fields.");
            }
            None => {
                for &at in above.iter().filter(|&&at| trial.piece(at).kind == Kind::Spaces) {
                    self.add_trailing_space(at);
                }
            }
        }
        if let Some(&at) = below.first() {
            self.add(Slip::OtherSpace, at, "An empty line stands between the title and the rows.");
        }
    }

    /// Rows that stand in other lines than they should, and rows and columns too many or too few.
    fn arrangement(&mut self, grid: Grid<'_>) {
        let (trial, pieces) = (self.trial, &grid.block.pieces);
        let (rows, columns) = (grid.field.rows(), grid.field.columns());
        let at = pieces.start;
        match trial.profile.shape {
            Shape::Joined if rows > 1 && !is_list(trial.text_of(at)) => {
                self.add(Slip::RowsJoined, at, "All rows of a field stand on one line.");
            }
            Shape::OnePerLine if columns > 1 => {
                self.add(Slip::OtherSpace, at, "Each square stands on a line of its own.");
            }
            _ => {}
        }
        if pieces.is_empty() {
            return;
        }
        let sides = |names: [&'static str; 4], margin: isize| -> Vec<_> {
            let sides = names.into_iter().zip(trial.profile.margins);
            sides.filter(|&(_, own)| own == margin).map(|(name, _)| name).collect()
        };
        let lacks = sides(["first row", "last row", "first column", "last column"], -1);
        let adds = sides(["at the top", "at the bottom", "on the left", "on the right"], 1);
        let lacking = format!("The output lacks the {}.", listed(&lacks));
        let added = format!("Each field has a line of squares too many {}.", listed(&adds));
        // Punctuation that the format lacks, such as a frame, is stray text and no extra square.
        let ends =
            [trial.text_of(at).first(), trial.text_of(pieces.end - 1).trim_ascii_end().last()];
        let is_foreign = |end: &&u8| end.is_ascii_punctuation() && !trial.dialect.is_symbol(**end);
        let sign = ends.into_iter().flatten().find(is_foreign);
        match (&lacks[..], &adds[..], sign) {
            ([], [], _) => {}
            (_, [], _) => self.add(Slip::CellsDropped, pieces.end - 1, lacking),
            ([], _, Some(&sign)) => self.add_stray_text(at, &[sign]),
            ([], ..) => self.add(Slip::ExtraCells, pieces.end - 1, added),
            _ => self.add(Slip::Shifted, at, format!("{lacking} {added}")),
        }
    }

    /// What stands around and between the squares of one line.
    fn row(&mut self, grid: Grid<'_>, at: usize) {
        let Trial { dialect, profile, text, .. } = self.trial;
        let piece = self.trial.piece(at);
        let mut cells = match profile.row(text, piece, profile.size(grid.hints).1) {
            Some(cells) => cells,
            None if profile.shape == Shape::OnePerLine => return,
            None if piece.is_blank() => return self.add(Slip::OtherSpace, at, BLANK_IN_ROWS),
            None => return self.add_stray_text(at, self.trial.text_of(at)),
        };
        cells.retain(|cell| !cell.is_empty());
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return };
        let (before, after) =
            (&text[piece.span.start..first.start], &text[last.end..piece.span.end]);
        let gaps = || cells.windows(2).map(|pair| &text[pair[0].end..pair[1].start]);
        let right_gap: &[u8] = if dialect.answer_spaced { b" " } else { b"" };

        let colours = gaps().chain([before, after]).find(|part| part.contains(&ESCAPE));
        if is_list(self.trial.text_of(at)) && !before.is_empty() {
            return self.add(Slip::List, at, LIST);
        } else if let Some(colours) = colours {
            return self.add_stray_text(at, colours);
        }
        let wrong_gap = gaps().find(|&gap| gap != right_gap);
        let is_square = |byte: &u8| byte.is_ascii_digit() || profile.symbols.mine.contains(byte);
        match before.trim_ascii() {
            [] if before.is_empty() || wrong_gap.is_some() => {}
            [] => self.add(Slip::OtherSpace, at, "A row starts with white space."),
            squares if squares.iter().all(|byte| is_square(byte) || *byte == b' ') => {
                let description = format!("A row has {} in front of its squares.", quoted(squares));
                self.add(Slip::SquaresBeforeRow, at, description);
            }
            other if wrong_gap.is_some_and(|gap| gap.trim_ascii() == other) => {}
            other => self.add_stray_text(at, other),
        }
        let description = match wrong_gap {
            None if after.ends_with(b" ") || after.ends_with(b"\t") => {
                return self.add_trailing_space(at);
            }
            None => return,
            Some([]) => "The cells of a row have no spaces between them.",
            Some(_) if dialect.answer_spaced => "The cells of a row are not one space apart.",
            Some(_) => "The cells of a row are separated, where nothing belongs between them.",
        };
        self.add(Slip::CellSpacing, at, description);
    }

    /// The lines after the last field.
    fn tail(&mut self) {
        let trial = self.trial;
        let mut tail = trial.pieces_before(trial.fields.len());
        let last_title =
            trial.title(0).and(trial.title(self.field)).filter(|_| trial.dialect.is_terminated());
        let mut titles = tail
            .clone()
            .filter(|&at| last_title.is_some_and(|last| trial.have_same_words(at, last)));
        let has_rows = tail.clone().any(|at| trial.piece(at).kind == Kind::Symbols);
        if let (Some(at), None, false) = (titles.next(), titles.next(), has_rows) {
            let description = "After the last field it prints one more title, for the line '0 0'.";
            self.add(Slip::TitleForZeros, at, description);
            tail.start = at + 1;
        }
        // The prompt of a read that fails is a part of that fault.
        if trial.run.end.is_stopped()
            || (trial.crash_kind() == Some(CrashKind::EndOfInput)
                && trial.texts(tail.clone()).next().is_some())
        {
            return;
        }
        let texts = self.other_lines(tail.clone());
        let is_clear = texts.first() != Some(&tail.start)
            && texts.iter().all(|&at| trial.piece(at).kind == Kind::Words);
        if !is_clear || trial.profile.shape != Shape::Rows || trial.dialect.ignores_trailing_space()
        {
            return;
        }
        let wanted = usize::from(trial.dialect.blank_lines == BlankLines::After);
        let surplus = tail.clone().nth(wanted).filter(|&at| trial.piece(at).is_blank());
        let (slip, description) = match surplus {
            Some(at) if !trial.piece(at).has_line_end => return self.add_trailing_space(at),
            Some(_) if wanted == 0 => {
                (Slip::BlankAfterLast, "An empty line follows the last field.")
            }
            Some(_) => (Slip::BlankAfterLast, "A second empty line follows the last field."),
            None if tail.len() > wanted || !trial.ends_well() || trial.text.is_empty() => return,
            None if !trial.text.ends_with(b"\n") => {
                (Slip::NoFinalNewline, "The last line has no newline at its end.")
            }
            None if tail.len() < wanted => {
                (Slip::OtherSpace, "No empty line follows the last field.")
            }
            None => return,
        };
        self.add(slip, surplus.unwrap_or(trial.reading.pieces.len() - 1), description);
    }
}
