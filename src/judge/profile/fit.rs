//! Finds the profile through which some outputs read best.

use std::cmp::Reverse;

use super::locate::{Block, Reading, Search, TELLING_AREA};
use super::pieces::{self, Kind, Piece};
use super::symbols::{Shown, Symbols};
use super::{Budget, Output, Profile, Shape, Spelling};
use crate::format::Dialect;

/// How many lines of an output are searched for a mine's symbol, and how many symbols are tried.
const SEARCHED_LINES: usize = 60;
const MOST_MINES: usize = 4;
const LONGEST_MINE: usize = 32;

/// A text has to come this often to count as the symbol for a mine.
const FEWEST_MINES: usize = 3;

/// The right squares, the squares that are read, and how few lines like rows are left over.
type Merit = (usize, usize, Reverse<usize>);

impl Profile {
    /// The profile that reads the most squares of `outputs` rightly. Of equals, the plainest wins.
    pub fn fit(dialect: &Dialect, outputs: &[Output<'_>]) -> Self {
        let usual = Self::of(dialect);
        let others = Spelling::ALL.into_iter().filter(|&spelling| spelling != usual.spelling);
        let spellings = [usual.spelling].into_iter().chain(others);
        let budget = &Budget::of(outputs);
        let bytes = outputs.iter().map(|output| output.text.len()).sum();
        let mut best = (Merit::default(), usual.clone());
        for mine in [usual.symbols.mine.clone()].into_iter().chain(long_mines(dialect, outputs)) {
            for spelling in spellings.clone().take_while(|_| budget.spend(bytes).is_some()) {
                let symbols =
                    Symbols { mine: mine.clone(), are_unknown: true, ..Symbols::of(dialect) };
                let start = Self { spelling, symbols, ..usual.clone() };
                let pieces: Vec<_> = outputs
                    .iter()
                    .map(|output| pieces::cut(dialect, &start, output.text))
                    .collect();
                for candidate in start.arrangements(dialect) {
                    let Some(tried) = candidate.try_on(dialect, outputs, &pieces, budget) else {
                        continue;
                    };
                    let (right, read, Reverse(left_over)) = tried.0;
                    if left_over == 0 && 10 * right >= 9 * read {
                        return tried.1;
                    } else if tried.0 > best.0 {
                        best = tried;
                    }
                }
            }
        }
        best.1
    }

    /// This profile in each way in which the squares may stand in lines, the plainest first.
    fn arrangements(&self, dialect: &Dialect) -> Vec<Self> {
        let shapes = [Shape::Rows, Shape::Interrupted, Shape::Joined, Shape::OnePerLine];
        let shaped = [false, true].into_iter().flat_map(|has_prefixes| {
            shapes.map(|shape| Self { shape, has_prefixes, ..self.clone() })
        });
        let sides = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (1, 1), (-1, -1), (-1, 1), (1, -1)];
        let margins = sides.into_iter().flat_map(|(top, bottom)| {
            sides.map(|(left, right)| Self { margins: [top, bottom, left, right], ..self.clone() })
        });
        let mut all: Vec<_> = shaped.chain(margins.skip(1)).collect();
        // Where the format has no spaces for squares, one at the end of a line would shift these.
        if self.spelling.has_space_squares() && !dialect.has_space_squares() {
            all.retain(|one| !one.has_prefixes && !one.has_margins());
        }
        if dialect.title.is_some() {
            all.extend(all.clone().into_iter().map(|one| Self { follows_titles: false, ..one }));
        }
        all
    }

    /// Learns the symbols from the rows that this profile finds, and says how well it then reads.
    fn try_on(
        mut self,
        dialect: &Dialect,
        outputs: &[Output<'_>],
        pieces: &[Vec<Piece>],
        budget: &Budget,
    ) -> Option<(Merit, Self)> {
        budget.spend(1)?;
        let read_all = |profile: &Self| -> Vec<Reading> {
            let search = |(&output, pieces): (_, &Vec<_>)| {
                let reading = Search { dialect, profile, output, pieces, budget }.run();
                if reading.is_answer(output.ended_well) { reading } else { Reading::default() }
            };
            outputs.iter().zip(pieces).map(search).collect()
        };
        let mut squares = Vec::new();
        for (output, reading) in outputs.iter().zip(read_all(&self)) {
            for (answer, block) in output.answers.iter().zip(reading.all_blocks()) {
                let is_printed = |&(at, _): &(usize, _)| block.squares[at] != Shown::Missing;
                let printed = answer.iter().enumerate().filter(is_printed);
                squares.extend(printed.map(|(at, right)| (block.printed(output.text, at), right)));
            }
        }
        squares.first()?;
        self.symbols = Symbols::learn(dialect, &squares);

        let readings = read_all(&self);
        let blocks: Vec<_> = readings.iter().flat_map(Reading::all_blocks).collect();
        let mut well_ended = outputs.iter().zip(&readings).filter(|(output, _)| output.ended_well);
        let fits_all = well_ended.all(|(_, reading)| !reading.blocks.is_empty());
        let rows = pieces.iter().flatten().filter(|piece| piece.kind == Kind::Symbols).count();
        let merit = (
            sum(&blocks, |block| block.tally.right),
            sum(&blocks, |block| block.tally.squares),
            Reverse(rows.saturating_sub(sum(&blocks, |block| block.pieces.len()))),
        );
        self.is_convincing(dialect, &blocks, fits_all).then_some((merit, self))
    }

    /// Whether `blocks` cannot be chance. `fits_all` says that every whole output has some.
    fn is_convincing(&self, dialect: &Dialect, blocks: &[&Block], fits_all: bool) -> bool {
        let right = sum(blocks, |block| block.tally.right);
        let read = sum(blocks, |block| block.tally.squares);
        let misplaced = sum(blocks, |block| block.tally.misplaced_mines);
        let is_odd = self.shape != Shape::Rows
            || self.spelling.has_space_squares() != dialect.has_space_squares();
        let is_exact = right == read && !self.has_prefixes && self.symbols == Symbols::of(dialect);
        // With margins, prefixes or gaps, nearly any lines can be read. Only mines show the fit.
        let has_mines = sum(blocks, |block| block.tally.mines) > 0;
        let is_aligned = misplaced == 0 && has_mines && 2 * right >= read;
        // A few misplaced ones may be the ends of a symbol too rare to be found: the `1` of `-1`.
        let is_mostly_right = blocks.iter().all(|block| block.tally.is_mostly_right())
            && !(1..FEWEST_MINES).contains(&misplaced);
        if read == 0 || (read < TELLING_AREA && (self.has_margins() || (is_odd && !is_exact))) {
            false
        } else if self.has_margins() {
            fits_all && is_aligned
        } else if self.has_prefixes || self.shape == Shape::Interrupted {
            fits_all && (is_aligned || is_mostly_right)
        } else {
            self.spelling != Spelling::Codes || self.symbols.offset != 0
        }
    }
}

fn sum(blocks: &[&Block], count: fn(&Block) -> usize) -> usize {
    blocks.iter().copied().map(count).sum()
}

/// What may stand for a mine, if that is several characters: the text at a mine's place in a line
/// that is too long for its row.
fn long_mines(dialect: &Dialect, outputs: &[Output<'_>]) -> Vec<Vec<u8>> {
    let mut found: Vec<Vec<u8>> = Vec::new();
    for output in outputs {
        let Some(answer) = output.answers.first() else { continue };
        let mut rows = (0..answer.rows()).rev().map(|row| -> Vec<_> {
            (0..answer.columns()).filter(|&column| answer[(row, column)].is_mine()).collect()
        });
        let Some(columns) = rows.find(|columns| !columns.is_empty()) else { continue };
        let mines = answer.iter().filter(|hint| hint.is_mine()).count();
        for (line, step) in output
            .text
            .split(|&byte| byte == b'\n')
            .take(SEARCHED_LINES)
            .flat_map(|line| [(line, 1), (line, 2)])
        {
            let line = if dialect.has_space_squares() { line } else { line.trim_ascii() };
            let surplus = line.len().saturating_sub(step * (answer.columns() - 1) + 1);
            let mine =
                line.get(step * columns[0]..).and_then(|rest| rest.get(..=surplus / columns.len()));
            found.extend(mine.map(<[u8]>::to_vec).filter(|mine| {
                (2..=LONGEST_MINE).contains(&mine.len())
                    && !found.contains(mine)
                    && memchr::memmem::find_iter(output.text, mine)
                        .nth(mines.max(FEWEST_MINES) - 1)
                        .is_some()
            }));
        }
    }
    // Digits alone are likelier to be counts.
    found.sort_by_key(|mine| mine.iter().all(u8::is_ascii_digit));
    found.truncate(MOST_MINES);
    found
}
