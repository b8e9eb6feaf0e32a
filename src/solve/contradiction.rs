//! Says what is at fault where no layout of mines fits a puzzle.

use std::ops::RangeInclusive;

use super::chances::LayoutCounter;
use super::layouts::Layouts;
use super::notation::Notation;
use super::puzzle::Puzzle;
use super::rules::{CellKind, Contradiction, Knowledge};
use super::source::Source;
use super::tile::Tile;
use crate::error::{Error, ErrorKind};
use crate::words::counted;

/// A wrong number of mines can make any hint fail, so the hints are tried again without it.
pub(super) fn blame(puzzle: &Puzzle) -> Error {
    let mut board = Knowledge::from_tiles(puzzle.rows, puzzle.columns, &puzzle.tiles);
    let displayed = || Source::new(1, puzzle.to_string(), Notation::default());
    let source = puzzle.source.clone().unwrap_or_else(displayed);
    match possible_mines(&mut board) {
        Err(Contradiction(Some(hint))) => {
            let (row, column) = board.place(hint);
            let message = "no layout of mines fits this hint together with the rest";
            let error =
                source.line(row).error(ErrorKind::Contradiction, source.span(row, column), message);
            error.with_help(if puzzle.tiles.contains(&Tile::Mine) {
                "check the hints and the known mines"
            } else {
                "check the hints"
            })
        }
        possible => wrong_count(&source, puzzle.mines.unwrap_or(0), possible.ok().flatten()),
    }
}

/// The fewest and the most mines that the board can hold, unless that is too much work.
fn possible_mines(
    board: &mut Knowledge<'_>,
) -> Result<Option<RangeInclusive<usize>>, Contradiction> {
    board.use_rules()?;
    let mut layouts = Layouts::default();
    layouts.find(board)?;
    let known = board.cells.iter().filter(|cell| cell.kind == CellKind::Mine).count();
    let hidden =
        LayoutCounter::new(&layouts, board.hidden, 0).map(|counter| counter.possible_mines());
    Ok(hidden.map(|hidden| known + hidden.start()..=known + hidden.end()))
}

fn wrong_count(source: &Source, mines: usize, possible: Option<RangeInclusive<usize>>) -> Error {
    let line = source.line(0);
    let message =
        format!("no layout with {} in all fits the board that starts here", counted(mines, "mine"));
    let error = line.error(ErrorKind::Contradiction, line.content(), message);
    let Some((fewest, most)) = possible.map(RangeInclusive::into_inner) else {
        return error.with_help("check the number of mines, known ones included, and the hints");
    };
    let possible = if fewest == most {
        format!("exactly {most}")
    } else if mines < fewest {
        format!("at least {fewest}")
    } else if mines > most {
        format!("at most {most}")
    } else {
        format!("as few as {fewest} or as many as {most}, but not {mines}")
    };
    error.with_help(format!(
        "check the number of mines: the hints agree, and give {possible}, known ones included"
    ))
}
