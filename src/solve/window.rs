//! The squares around one square, as a board of their own.
//!
//! The reason for a hard step is sought in windows, the smallest first. That keeps the reason
//! short, and the work bounded on any board.

use super::layouts::Layouts;
use super::rules::Knowledge;
use super::step::Place;
use super::tile::Tile;

/// Layouts are tried once for each hint, and their number grows fast with the window.
const REACH_OF_LAYOUTS: usize = 5;

pub(super) struct Window {
    corner: Place,
    rows: usize,
    columns: usize,
    tiles: Vec<Tile>,
}

impl Window {
    /// The hints within `reach` of a square, which is supposed to be `supposed`.
    pub fn new(board: &Knowledge<'_>, (row, column): Place, supposed: Tile, reach: usize) -> Self {
        let around = |at: usize, len: usize| at.saturating_sub(reach + 1)..len.min(at + reach + 2);
        let (rows, columns) = (around(row, board.size().0), around(column, board.size().1));
        let mut tiles = Vec::new();
        for (y, x) in rows.clone().flat_map(|y| columns.clone().map(move |x| (y, x))) {
            tiles.push(match board.tile(board.square(y, x)) {
                _ if (y, x) == (row, column) => supposed,
                // A hint on the rim has neighbours outside.
                Tile::Open(_) if y.abs_diff(row).max(x.abs_diff(column)) > reach => Tile::Safe,
                tile => tile,
            });
        }
        let corner = (rows.start, columns.start);
        Self { corner, rows: rows.len(), columns: columns.len(), tiles }
    }

    pub fn board<'a>(&self) -> Knowledge<'a> {
        Knowledge::from_tiles(self.rows, self.columns, &self.tiles)
    }

    /// Where a square of the window lies on the whole board.
    pub fn outside(&self, (row, column): Place) -> Place {
        (self.corner.0 + row, self.corner.1 + column)
    }

    fn has_no_layout(&self) -> bool {
        let mut board = self.board();
        board.use_rules().and_then(|()| Layouts::default().find(&mut board)).is_err()
    }
}

/// Hints nearby that rule out that the square is `supposed`, and of which none can be spared.
pub(super) fn needed_hints(
    board: &Knowledge<'_>,
    place: Place,
    supposed: Tile,
) -> Option<Vec<Place>> {
    let mut windows =
        (1..=REACH_OF_LAYOUTS).map(|reach| Window::new(board, place, supposed, reach));
    let mut window = windows.find(Window::has_no_layout)?;
    let mut needed = Vec::new();
    for at in 0..window.tiles.len() {
        let hint @ Tile::Open(_) = window.tiles[at] else { continue };
        window.tiles[at] = Tile::Safe;
        if !window.has_no_layout() {
            window.tiles[at] = hint;
            needed.push(window.outside((at / window.columns, at % window.columns)));
        }
    }
    Some(needed)
}
