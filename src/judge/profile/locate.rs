//! Finds each field's rows among the pieces of an output.
//!
//! A wrong guess here would lead to false findings. So lines are taken for rows only if no others
//! could be the rows, or if they agree with the answer too well for chance.

use std::ops::Range;

use super::pieces::{self, Kind, Piece};
use super::symbols::{Shown, starts_with_digit};
use super::{Budget, Output, Profile, Shape};
use crate::board::Hints;
use crate::format::Dialect;

/// A row of fewer squares looks like any number that a program may print.
pub const TELLING_WIDTH: usize = 4;

/// In a field of fewer squares, three quarters may be right by chance.
pub const TELLING_AREA: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub pieces: Vec<Piece>,
    /// The rows of the first fields, as far as they were found.
    pub blocks: Vec<Block>,
    /// The first rows of the next field, if a crash has cut it short.
    pub unfinished: Option<Block>,
    /// Whether other lines could be taken for rows, so that missing rows may only be misplaced.
    pub is_ambiguous: bool,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub pieces: Range<usize>,
    /// What every square of the field means, row after row, and where it is in the output.
    pub squares: Vec<Shown>,
    pub spans: Vec<Range<usize>>,
    pub tally: Tally,
    /// False if a number on a nearby line could be the row of a narrow field, or no line is printed.
    pub is_certain: bool,
}

/// How many of the printed squares agree with the right answer, and in what way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub squares: usize,
    pub right: usize,
    /// The mines, and the other squares that show a count or a symbol of the format.
    plausible: usize,
    pub numbers: usize,
    pub mines: usize,
    pub misplaced_mines: usize,
}

pub(super) struct Search<'a> {
    pub dialect: &'a Dialect,
    pub profile: &'a Profile,
    pub output: Output<'a>,
    pub pieces: &'a [Piece],
    pub budget: &'a Budget,
}

impl Profile {
    pub fn read(&self, dialect: &Dialect, output: Output<'_>) -> Reading {
        let pieces = pieces::cut(dialect, self, output.text);
        let budget = &Budget::of(&[output]);
        let reading = Search { dialect, profile: self, output, pieces: &pieces, budget }.run();
        Reading { pieces, ..reading }
    }

    /// The cells of `piece`, if it can be a row of `count` squares.
    pub fn row(&self, text: &[u8], piece: &Piece, count: usize) -> Option<Vec<Range<usize>>> {
        let is_whole = piece.widths.contains(&count) && piece.kind != Kind::Words;
        if piece.kind == Kind::Title || !(is_whole || self.has_prefixes) {
            return None;
        }
        let mut cells = self.cells(text, piece.span.clone());
        if is_whole {
            cells.resize(count, piece.span.end..piece.span.end);
        }
        let cells = cells.split_off(cells.len().checked_sub(count)?);
        let is_square = |cell: &[u8]| match cell {
            b" " => self.spelling.has_space_squares(),
            _ => {
                cell == self.symbols.mine
                    || cell.iter().filter(|byte| byte.is_ascii_alphabetic()).count() < 2
            }
        };
        cells.iter().all(|cell| is_square(&text[cell.clone()])).then_some(cells)
    }
}

impl Reading {
    /// The blocks, with the unfinished one.
    pub fn all_blocks(&self) -> impl Iterator<Item = &Block> + Clone {
        self.blocks.iter().chain(&self.unfinished)
    }

    /// Whether it has rows of an answer. Before a crash, rows with no count may be the input's.
    pub fn is_answer(&self, ended_well: bool) -> bool {
        self.all_blocks().any(|block| ended_well || block.tally.numbers > 0)
    }
}

impl Block {
    /// The text of a square. A space at the end of a row may have been left out.
    pub fn printed<'a>(&self, text: &'a [u8], square: usize) -> &'a [u8] {
        text_of(text, &self.spans[square])
    }
}

impl Tally {
    fn is_exact(self) -> bool {
        self.right == self.squares
    }

    pub fn is_mostly_right(self) -> bool {
        self.squares >= TELLING_AREA && 4 * self.right >= 3 * self.squares
    }
}

impl Search<'_> {
    /// The reading, without its pieces.
    pub fn run(&self) -> Reading {
        let answers = self.output.answers;
        let end = self.pieces.len();
        self.budget.spend(end);
        let is_title = |&at: &usize| self.pieces[at].kind == Kind::Title;
        let mut titles =
            (0..end).filter(|_| self.profile.follows_titles).filter(is_title).peekable();
        let mut reading = Reading::default();
        if titles.peek().is_none() {
            self.find(answers, 0..end, &mut reading);
        }
        for (index, answer) in answers.chunks(1).enumerate() {
            let Some(title) = titles.next().filter(|_| reading.blocks.len() == index) else {
                break;
            };
            self.find(answer, title + 1..titles.peek().map_or(end, |&next| next), &mut reading);
        }
        reading
    }

    /// Adds the blocks of `answers` that are in the pieces `within`, and can be trusted.
    fn find(&self, answers: &[Hints], mut within: Range<usize>, reading: &mut Reading) {
        let count_rows = |pieces: Range<usize>| pieces.filter(|&at| self.may_be_row(at)).count();
        let needed = |answer: &Hints| self.profile.size(answer).0 as isize;
        // How many more lines could be rows than there are rows left to find.
        let mut spare =
            count_rows(within.clone()) as isize - answers.iter().map(needed).sum::<isize>();
        // The first block that was picked from several and has wrong squares.
        let mut first_guess = None;
        let mut is_ambiguous = false;
        for answer in answers {
            // Once a spare line may have been taken for a row, the count of the rest is in doubt.
            let is_crowded = spare > 0 || is_ambiguous;
            is_ambiguous |= is_crowded && answer.columns() < TELLING_WIDTH;
            let assumed_spare = if is_crowded { spare.max(1) } else { spare };
            let Some(block) = self.best(answer, within.clone(), assumed_spare) else {
                // A guess that leaves a later field without rows may have taken those.
                reading.blocks.truncate(first_guess.unwrap_or(usize::MAX));
                is_ambiguous |= first_guess.is_some();
                reading.unfinished = self.unfinished(answer, within).filter(|_| !is_ambiguous);
                break;
            };
            if is_crowded && !block.tally.is_exact() {
                first_guess.get_or_insert(reading.blocks.len());
            }
            spare += needed(answer) - count_rows(within.start..block.pieces.end) as isize;
            within.start = block.pieces.end;
            let is_located = !block.pieces.is_empty() || answer.rows() == 0;
            reading.blocks.push(Block { is_certain: !is_ambiguous && is_located, ..block });
        }
        reading.is_ambiguous |= is_ambiguous;
    }

    /// The pieces just above and below `rows`.
    fn beside(&self, rows: &Range<usize>) -> impl Iterator<Item = &Piece> {
        self.pieces[..rows.start].last().into_iter().chain(self.pieces.get(rows.end))
    }

    fn may_be_row(&self, at: usize) -> bool {
        match self.pieces[at].kind {
            Kind::Symbols => true,
            Kind::Words => self.profile.has_prefixes,
            Kind::Spaces => self.profile.spelling.has_space_squares(),
            Kind::Empty => self.dialect.has_space_squares() && !self.dialect.has_many_fields(),
            Kind::Title => false,
        }
    }

    /// The best block for `answer` in the pieces `within`, if it can be trusted.
    fn best(&self, answer: &Hints, within: Range<usize>, spare: isize) -> Option<Block> {
        let (lines, count) = self.profile.size(answer);
        if lines == 0 || (count == 0 && answer.columns() > 0) {
            return self.block(answer, within.start..within.start, 0);
        }

        let mut best = None::<Block>;
        let mut is_tied = false;
        for at in within.clone().filter(|&at| self.may_be_row(at)).take(spare.max(0) as usize + 1) {
            let Some(block) = self.block(answer, at..within.end, lines) else { continue };
            let (right, best_so_far) =
                (Some(block.tally.right), best.as_ref().map(|b| b.tally.right));
            is_tied = right == best_so_far || (is_tied && right < best_so_far);
            if block.tally.is_exact() {
                return Some(block);
            } else if right > best_so_far {
                best = Some(block);
            }
        }
        best.filter(|block| !is_tied && self.is_meant_as_answer(answer, block, spare))
    }

    /// The rows of `answer` that an output ends with, if its run did not end well.
    fn unfinished(&self, answer: &Hints, within: Range<usize>) -> Option<Block> {
        if self.output.ended_well || within.end < self.pieces.len() {
            return None;
        }
        let (lines, count) = self.profile.size(answer);
        let last = within.clone().rfind(|&at| self.pieces[at].has_line_end)?;
        let is_row =
            |&at: &usize| self.profile.row(self.output.text, &self.pieces[at], count).is_some();
        let rows = (within.start..=last).rev().take(lines).take_while(is_row).count();
        let block = self.block(answer, last + 1 - rows..last + 1, rows)?;
        (rows < lines && block.tally.numbers > 0 && self.is_meant_as_answer(answer, &block, 1))
            .then_some(block)
    }

    /// Whether rows with wrong squares are meant as the answer, and are no debug output. The output
    /// has `spare` more lines that look like rows than the answers need; negative if it has too few.
    fn is_meant_as_answer(&self, answer: &Hints, block: &Block, spare: isize) -> bool {
        let Block { tally, pieces, .. } = block;
        let stands_alone = self.beside(pieces).all(|piece| piece.kind != Kind::Symbols);
        let is_only_choice = spare == 0 || (spare < 0 && stands_alone);
        let mines_in_place = if tally.misplaced_mines == 0 { tally.mines } else { 0 };
        if !self.output.ended_well && tally.numbers == 0 {
            return false;
        } else if is_only_choice && mines_in_place > 0 {
            return true;
        } else if is_only_choice && self.output.ended_well {
            return 2 * tally.plausible >= tally.squares;
        }
        let (lines, count) = self.profile.size(answer);
        let may_be_a_debug_number = count < TELLING_WIDTH && spare > 0;
        let may_be_the_input = spare >= lines as isize && 2 * tally.right < tally.squares;
        !may_be_a_debug_number
            && !may_be_the_input
            && (mines_in_place > 0 || tally.is_mostly_right())
    }

    /// Reads the first `lines` rows of the pieces `within`.
    fn block(&self, answer: &Hints, within: Range<usize>, lines: usize) -> Option<Block> {
        let Self { dialect, profile, output, pieces, budget } = *self;
        let row = |at: usize| {
            let may_fit =
                profile.has_prefixes || pieces[at].widths.contains(&profile.size(answer).1);
            budget.spend(if may_fit { 1 + pieces[at].span.len() } else { 1 })?;
            let cells = profile.row(output.text, &pieces[at], profile.size(answer).1)?;
            self.may_be_row(at).then_some((at, cells))
        };
        let is_skipped = |at: usize| match profile.shape {
            Shape::Interrupted => {
                at > within.start && row(at).is_none() && budget.spend(0).is_some()
            }
            shape => shape == Shape::OnePerLine && pieces[at].kind == Kind::Empty,
        };
        let mut rows = within.clone().filter(|&at| !is_skipped(at)).map(row);
        let (mut cells, mut end) = (Vec::new(), within.start);
        for _ in 0..lines {
            let (at, row) = rows.next()??;
            cells.extend(row);
            end = at + 1;
        }

        let [top, _, left, right] = profile.margins;
        let width = answer.columns().saturating_add_signed(left + right);
        // A row is not missing if it stands right beside the others, be it behind other text.
        let signs = [&profile.symbols.mine[..], &[dialect.safe, dialect.zero]];
        let is_square =
            |byte: &&u8| byte.is_ascii_digit() || signs.iter().any(|sign| sign.contains(byte));
        let ends_in_row = |piece: &Piece| {
            let visible = output.text[piece.span.clone()].iter().filter(|&&byte| byte != b' ');
            visible.rev().take_while(is_square).count() >= profile.size(answer).1
        };

        // And a line that is printed again for each row is not the whole field on one line.
        let lacks_row = profile.margins[..2].contains(&-1)
            || (profile.shape == Shape::Joined && answer.rows() > 1);
        if lacks_row && width > 1 && self.beside(&(within.start..end)).any(ends_in_row) {
            return None;
        }
        let cell = |square: usize| {
            let row = (square / answer.columns()).checked_add_signed(top)?;
            let column = (square % answer.columns()).checked_add_signed(left)?;
            cells.get(row * width + column).filter(|_| column < width)
        };
        let (mut squares, mut spans, mut tally) = (Vec::new(), Vec::new(), Tally::default());
        for (square, right) in answer.iter().enumerate() {
            spans.push(cell(square).cloned().unwrap_or_default());
            let Some(text) = cell(square).map(|span| text_of(output.text, span)) else {
                squares.push(Shown::Missing);
                continue;
            };
            let shown = profile.symbols.read(dialect, text, right);
            squares.push(shown);
            let is_input = text == [dialect.safe] || text == [dialect.mine];
            tally.squares += 1;
            tally.right += usize::from(shown == Shown::of(right));
            tally.plausible += usize::from(shown != Shown::Other || right.is_mine() || is_input);
            tally.numbers += usize::from(starts_with_digit(text));
            tally.mines += usize::from(right.is_mine() && shown == Shown::Mine);
            tally.misplaced_mines += usize::from(right.is_mine() != (shown == Shown::Mine));
        }
        Some(Block { pieces: within.start..end, squares, spans, tally, is_certain: true })
    }
}

fn text_of<'a>(text: &'a [u8], span: &Range<usize>) -> &'a [u8] {
    if span.is_empty() { b" " } else { &text[span.clone()] }
}
