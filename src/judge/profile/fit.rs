//! Finds the profile through which some outputs read best.

use std::cmp::Reverse;

use super::locate::{Reading, Search, TELLING_AREA};
use super::pieces::{self, Kind, Piece};
use super::symbols::{Shown, Symbols};
use super::{Output, Profile, Shape, Spelling};
use crate::format::Dialect;

/// How many lines of an output are searched for a mine's symbol, and how many symbols are tried.
const SEARCHED_LINES: usize = 60;
const MOST_MINES: usize = 4;

/// Any text may stand at the places of fewer mines.
const FEWEST_MINES: usize = 3;

/// The right squares, the squares that are read, and how few lines like rows are left over.
type Merit = (usize, usize, Reverse<usize>);

impl Profile {
    /// The profile that reads the most squares of `outputs` rightly. Of equals, the plainest wins.
    pub fn fit(dialect: &Dialect, outputs: &[Output<'_>]) -> Self {
        let usual = Self::of(dialect);
        let others = Spelling::ALL.into_iter().filter(|&spelling| spelling != usual.spelling);
        let spellings = [usual.spelling].into_iter().chain(others);
        let mut best = (Merit::default(), usual.clone());
        for mine in [usual.symbols.mine.clone()].into_iter().chain(long_mines(dialect, outputs)) {
            for spelling in spellings.clone() {
                let symbols =
                    Symbols { mine: mine.clone(), are_unknown: true, ..Symbols::of(dialect) };
                let start = Self { spelling, symbols, ..usual.clone() };
                let pieces: Vec<_> = outputs
                    .iter()
                    .map(|output| pieces::cut(dialect, &start, output.text))
                    .collect();
                for candidate in start.arrangements(dialect) {
                    let Some(tried) = candidate.try_on(dialect, outputs, &pieces) else { continue };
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
        let shapes = [Shape::Rows, Shape::DoubleSpaced, Shape::Joined, Shape::OnePerLine];
        // A space at the end of a line would shift a row that is read from there.
        let may_be_shifted = self.spelling.has_space_squares() && !dialect.has_space_squares();
        let shaped = [false, true].into_iter().take(if may_be_shifted { 1 } else { 2 }).flat_map(
            |has_prefixes| shapes.map(|shape| Self { shape, has_prefixes, ..self.clone() }),
        );
        let sides = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (1, 1), (-1, -1), (-1, 1), (1, -1)];
        let margins = sides.into_iter().flat_map(|(top, bottom)| {
            sides.map(|(left, right)| Self { margins: [top, bottom, left, right], ..self.clone() })
        });
        let mut all: Vec<_> = shaped.chain(margins.skip(1)).collect();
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
    ) -> Option<(Merit, Self)> {
        let read = |profile: &Self| -> Vec<Reading> {
            let search = |(&output, pieces): (_, &Vec<_>)| {
                let reading = Search { dialect, profile, output, pieces }.run();
                if reading.is_answer(output.ended_well) { reading } else { Reading::default() }
            };
            outputs.iter().zip(pieces).map(search).collect()
        };
        let mut squares = Vec::new();
        for (output, reading) in outputs.iter().zip(read(&self)) {
            for (answer, block) in output.answers.iter().zip(reading.all_blocks()) {
                let printed = answer
                    .iter()
                    .enumerate()
                    .filter(|&(at, _)| block.squares[at] != Shown::Missing);
                squares.extend(printed.map(|(at, right)| (block.printed(output.text, at), right)));
            }
        }
        squares.first()?;
        self.symbols = Symbols::learn(dialect, &squares);

        let readings = read(&self);
        let blocks = || readings.iter().flat_map(Reading::all_blocks);
        let sum = |count: fn(&super::Block) -> usize| blocks().map(count).sum::<usize>();
        let (right, read) = (sum(|block| block.tally.right), sum(|block| block.tally.squares));
        // Rows of any length can be read with margins or prefixes. Only mines show that it is right.
        let is_aligned = sum(|block| block.tally.misplaced_mines) == 0
            && sum(|block| block.tally.mines) > 0
            && 2 * right >= read;
        let mut well_ended = outputs.iter().zip(&readings).filter(|(output, _)| output.ended_well);
        let fits_all = well_ended.all(|(_, reading)| !reading.blocks.is_empty());
        let is_convincing = match () {
            () if (self.has_margins() || self.has_prefixes) && !fits_all => false,
            () if self.has_margins() => is_aligned && 2 * read >= TELLING_AREA,
            () if self.has_prefixes => {
                let lost_mines = sum(|block| block.tally.misplaced_mines);
                let is_mostly_right = blocks().all(|block| block.tally.is_mostly_right());
                // One lost mine may be the end of a longer symbol: the `1` of `-1`.
                is_aligned || (is_mostly_right && !(1..FEWEST_MINES).contains(&lost_mines))
            }
            () => read > 0,
        };
        let rows = pieces.iter().flatten().filter(|piece| piece.kind == Kind::Symbols).count();
        let left_over = rows.saturating_sub(sum(|block| block.pieces.len()));
        is_convincing.then_some(((right, read, Reverse(left_over)), self))
    }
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
                mine.len() > 1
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
