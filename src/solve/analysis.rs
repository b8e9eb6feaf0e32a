//! Solves a puzzle as far as it can be solved.

use std::fmt;

use super::chances::{Chances, Scales};
use super::layouts::Layouts;
use super::puzzle::{Puzzle, Tile};
use super::rules::{CellKind, Contradiction, Knowledge};
use super::step::{Rule, Step};
use super::text;
use crate::error::Result;

/// What follows from a [`Puzzle`]. It displays as the puzzle does, with certain squares filled in.
#[derive(Clone, Debug)]
pub struct Analysis {
    solved: Puzzle,
    chances: Option<Probabilities>,
    is_complete: bool,
}

impl Analysis {
    pub(super) fn new(puzzle: &Puzzle, explain: Option<&mut dyn FnMut(Step)>) -> Result<Self> {
        let mut board = Knowledge::new(puzzle.rows, puzzle.columns);
        board.mines_left = puzzle.mines.map(|mines| mines.try_into().unwrap_or(isize::MAX));
        board.explain = explain;
        // From the last square on, so that the first is the first to be looked at.
        for (row, tiles) in puzzle.tiles.chunks(puzzle.columns.max(1)).enumerate().rev() {
            tiles
                .iter()
                .enumerate()
                .rev()
                .for_each(|(column, &tile)| board.learn(board.square(row, column), tile));
            board.found_safe.clear();
        }
        let (chances, is_complete) = solve(&mut board).map_err(|Contradiction(hint)| {
            text::contradiction(puzzle, hint.map(|hint| board.place(hint)))
        })?;

        let mut solved = puzzle.clone();
        for (row, tiles) in solved.tiles.chunks_mut(puzzle.columns.max(1)).enumerate() {
            for (tile, cell) in tiles.iter_mut().zip(&board.cells[board.square(row, 0)..]) {
                *tile = match cell.kind {
                    CellKind::Mine => Tile::Mine,
                    CellKind::Safe => Tile::Safe,
                    CellKind::Hidden | CellKind::Hint => *tile,
                };
            }
        }
        Ok(Self { solved, chances, is_complete })
    }

    /// What is now known of a square, or `None` outside the board.
    pub fn tile(&self, row: usize, column: usize) -> Option<Tile> {
        self.solved.tile(row, column)
    }

    /// The chance that a square holds a mine, if every layout that fits is equally likely.
    ///
    /// It is `None` outside the board. For a square that is still hidden, it is also `None` if the
    /// number of mines is not known, or the analysis is not complete.
    pub fn probability(&self, row: usize, column: usize) -> Option<f64> {
        match self.tile(row, column)? {
            Tile::Mine => Some(1.0),
            Tile::Safe | Tile::Open(_) => Some(0.0),
            Tile::Hidden => {
                let (near, far) = self.chances.as_ref()?;
                Some(
                    near.binary_search_by_key(&(row, column), |(place, _)| *place)
                        .map_or(*far, |at| near[at].1),
                )
            }
        }
    }

    /// The `(row, column)` of the square that is least likely to be a mine, of those still hidden.
    pub fn safest(&self) -> Option<(usize, usize)> {
        let Puzzle { tiles, columns, .. } = &self.solved;
        let hidden = (0..tiles.len())
            .filter(|&at| tiles[at] == Tile::Hidden)
            .map(|at| (at / columns, at % columns));
        let chances =
            hidden.map_while(|(row, column)| Some((self.probability(row, column)?, (row, column))));
        chances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, square)| square)
    }

    /// Whether all that follows has been found. If not, the limit on effort was reached: what is
    /// marked is still certain, but there may be more.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solved.fmt(f)
    }
}

/// The chance of each hidden square that touches a hint, in order, and then of all the others.
type Probabilities = (Vec<((usize, usize), f64)>, f64);

/// Marks all that is certain. Returns the chances of the rest, and whether nothing was too hard.
fn solve(board: &mut Knowledge<'_>) -> Result<(Option<Probabilities>, bool), Contradiction> {
    board.use_rules()?;
    let mut layouts = Layouts::default();
    layouts.find(board)?;
    let mines = board.mines_left.map(isize::unsigned_abs);
    let scales = mines.and_then(|mines| Scales::new(&layouts, board.hidden, mines));
    let chances = scales.map(|scales| scales.weigh()).transpose()?;

    for group in &layouts.groups {
        let hints = &layouts.hints[group.part.clone()];
        settle(
            board,
            Rule::AllLayouts,
            hints,
            board.around(group.hint, group.squares),
            group.certainty(),
        )?;
    }
    let Some(Chances { groups, far }) = chances else {
        return Ok((None, layouts.is_complete && mines.is_none()));
    };
    let mut near = Vec::new();
    for (group, odds) in layouts.groups.iter().zip(groups) {
        let squares = || board.around(group.hint, group.squares);
        near.extend(squares().map(|square| (board.place(square), odds.chance())));
        settle(board, mines_left(board), &layouts.hints, squares(), odds.certainty())?;
    }
    if far.certainty().is_some() {
        let squares: Vec<_> =
            board.hidden_squares().filter(|&square| !layouts.has(square)).collect();
        settle(board, mines_left(board), &layouts.hints, squares.into_iter(), far.certainty())?;
    }
    near.sort_unstable_by_key(|(place, _)| *place);
    Ok((Some((near, far.chance())), true))
}

fn mines_left(board: &Knowledge<'_>) -> Rule {
    Rule::MinesLeft(board.mines_left.map_or(0, isize::unsigned_abs))
}

/// Marks those of `squares` that are still hidden, and lets the simpler rules go on from there.
fn settle(
    board: &mut Knowledge<'_>,
    rule: Rule,
    hints: &[usize],
    squares: impl Iterator<Item = usize>,
    are_mines: Option<bool>,
) -> Result<(), Contradiction> {
    let Some(are_mines) = are_mines else { return Ok(()) };
    let squares: Vec<_> =
        squares.filter(|&square| board.cells[square].kind == CellKind::Hidden).collect();
    if !squares.is_empty() {
        let (mines, safe) = squares.split_at(if are_mines { squares.len() } else { 0 });
        board.conclude(rule, hints, mines, safe);
    }
    board.use_rules()
}
