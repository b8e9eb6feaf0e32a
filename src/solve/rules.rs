//! What one hint or two prove. These rules settle most squares, so they are made fast.
//!
//! Each square keeps its hidden neighbours as bits, eight to a row. Two hints are then compared by
//! shifting one's bits onto the other's.
//!
//! Add or remove no rule: that would change the fields that `generate/mover.rs` makes from a seed.

use super::step::{Rule, Step};
use super::tile::Tile;

/// The squares around the board, so that no step from a square on it needs a check.
const BORDER: usize = 2;

/// The bits of the eight neighbours, in a frame whose corner is the one above left:
///
/// ```text
///  0  1  2
///  8  ·  10
/// 16 17  18
/// ```
const NEIGHBOURS: [u32; 8] = [0, 1, 2, 8, 10, 16, 17, LAST_BIT];
/// A shift by this is two rows and two columns, and `LAST_BIT - bit` lies opposite `bit`.
const LAST_BIT: u32 = 18;
/// The neighbours in each row of the frame, and its three columns.
const FRAME_ROWS: [u32; 3] = [0b111, 0b101 << 8, 0b111 << 16];
const FRAME_COLUMNS: [u32; 3] = [0x1_0101, 0x2_0202, 0x4_0404];

/// A hint that cannot be met, or `None` if it is the number of mines that cannot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contradiction(pub Option<usize>);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    /// The neighbours that are hidden.
    pub hidden: u32,
    /// The hint, if one is shown, less the known mines around.
    pub need: i8,
    pub kind: CellKind,
    /// Whether the hint is waiting to be tried alone, and with the hints near it.
    waits_alone: bool,
    waits_in_pairs: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum CellKind {
    Hidden,
    Mine,
    /// The border is this too.
    #[default]
    Safe,
    Hint,
}

/// A board as far as it is solved. A square is an index into `cells`.
#[derive(Default)]
pub(super) struct Knowledge<'a> {
    pub cells: Vec<Cell>,
    stride: usize,
    /// The distance from a square's corner of the frame to each bit.
    offsets: [usize; 32],
    /// How many squares are hidden.
    pub hidden: usize,
    pub mines_left: Option<isize>,
    /// The hints that may still have hidden neighbours.
    pub hints: Vec<usize>,
    alone: Vec<usize>,
    in_pairs: Vec<usize>,
    /// The squares that have been found safe, for a player to open.
    pub found_safe: Vec<usize>,
    pub explain: Option<&'a mut dyn FnMut(Step)>,
}

impl Cell {
    #[inline]
    pub fn is_unfinished_hint(self) -> bool {
        self.kind == CellKind::Hint && self.hidden != 0
    }
}

impl Knowledge<'_> {
    /// A board on which every square is hidden.
    pub fn new(rows: usize, columns: usize) -> Self {
        let stride = columns + 2 * BORDER;
        let mut cells = vec![Cell::default(); (rows + 2 * BORDER) * stride];
        let lines = |at: usize, len: usize, [before, own, after]: [u32; 3]| {
            own | if at > 0 { before } else { 0 } | if at + 1 < len { after } else { 0 }
        };
        for row in 0..rows {
            let in_rows = lines(row, rows, FRAME_ROWS);
            for column in 0..columns {
                let hidden = in_rows & lines(column, columns, FRAME_COLUMNS);
                let cell = Cell { kind: CellKind::Hidden, hidden, ..Cell::default() };
                cells[(row + BORDER) * stride + column + BORDER] = cell;
            }
        }
        let offsets = std::array::from_fn(|bit| bit / 8 * stride + bit % 8);
        Self { cells, stride, offsets, hidden: rows * columns, ..Self::default() }
    }

    /// A board that shows `tiles`, row after row.
    pub fn from_tiles(rows: usize, columns: usize, tiles: &[Tile]) -> Self {
        let mut board = Self::new(rows, columns);
        // From the last square on, so that the first is the first to be looked at.
        for (row, tiles) in tiles.chunks(columns.max(1)).enumerate().rev() {
            for (column, &tile) in tiles.iter().enumerate().rev() {
                board.learn(board.square(row, column), tile);
            }
            board.found_safe.clear();
        }
        board
    }

    /// Goes back to `start` without allocating.
    pub fn reset(&mut self, start: &Self) {
        self.cells.copy_from_slice(&start.cells);
        self.hidden = start.hidden;
        self.mines_left = start.mines_left;
        [&mut self.hints, &mut self.alone, &mut self.in_pairs, &mut self.found_safe]
            .into_iter()
            .for_each(Vec::clear);
    }

    pub fn square(&self, row: usize, column: usize) -> usize {
        (row + BORDER) * self.stride + column + BORDER
    }

    pub fn place(&self, square: usize) -> (usize, usize) {
        (square / self.stride - BORDER, square % self.stride - BORDER)
    }

    /// The rows and the columns.
    pub fn size(&self) -> (usize, usize) {
        (self.cells.len() / self.stride - 2 * BORDER, self.stride - 2 * BORDER)
    }

    pub fn tile(&self, square: usize) -> Tile {
        match self.cells[square].kind {
            CellKind::Hidden => Tile::Hidden,
            CellKind::Mine => Tile::Mine,
            CellKind::Safe => Tile::Safe,
            CellKind::Hint => Tile::Open(self.number(square)),
        }
    }

    /// The number that a hint shows.
    pub fn number(&self, hint: usize) -> u8 {
        let neighbours = self.around(hint, NEIGHBOURS.map(|bit| 1 << bit).iter().sum());
        let mines = neighbours.filter(|&square| self.cells[square].kind == CellKind::Mine).count();
        (self.cells[hint].need + mines as i8) as u8
    }

    pub fn hidden_squares(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&square| self.cells[square].kind == CellKind::Hidden)
    }

    /// The neighbours of `square` whose bits are in `mask`.
    #[inline]
    pub fn around(&self, square: usize, mask: u32) -> impl Iterator<Item = usize> + use<> {
        let corner = square - self.stride - 1;
        let stride = self.stride;
        bits(mask.into()).map(move |bit| corner + bit / 8 * stride + bit % 8)
    }

    /// The bits of the hints around `square`.
    #[inline]
    pub fn hints_around(&self, square: usize) -> u32 {
        let corner = square - self.stride - 1;
        let bit = |bit: u32| {
            u32::from(self.cells[corner + self.offsets[bit as usize]].kind == CellKind::Hint) << bit
        };
        NEIGHBOURS.map(bit).iter().sum()
    }

    pub fn learn(&mut self, square: usize, tile: Tile) {
        if tile != Tile::Hidden {
            self.mark(square, tile == Tile::Mine);
        }
        if let Tile::Open(count) = tile {
            self.show_hint(square, count.min(9));
        }
    }

    /// Shows the hint of a square that is known to be safe.
    #[inline]
    pub fn show_hint(&mut self, square: usize, count: u8) {
        self.cells[square].kind = CellKind::Hint;
        self.change_hint(square, count as i8);
    }

    /// Adds to a hint, and has the rules look at it again.
    #[inline]
    pub fn change_hint(&mut self, square: usize, change: i8) {
        let cell = &mut self.cells[square];
        cell.need += change;
        if cell.hidden != 0 || cell.need != 0 {
            cell.waits_alone = true;
            self.alone.push(square);
            self.hints.push(square);
        }
    }

    /// Settles a square, unless that has been done.
    #[inline]
    pub fn mark(&mut self, square: usize, is_mine: bool) {
        if self.cells[square].kind != CellKind::Hidden {
            return;
        }
        self.cells[square].kind = if is_mine { CellKind::Mine } else { CellKind::Safe };
        self.hidden -= 1;
        match &mut self.mines_left {
            Some(left) if is_mine => *left -= 1,
            _ if is_mine => {}
            _ => self.found_safe.push(square),
        }
        let corner = square - self.stride - 1;
        for bit in NEIGHBOURS {
            let neighbour = corner + self.offsets[bit as usize];
            let cell = &mut self.cells[neighbour];
            cell.hidden &= !(1 << (LAST_BIT - bit));
            cell.need -= i8::from(is_mine);
            if cell.kind == CellKind::Hint && !cell.waits_alone {
                cell.waits_alone = true;
                self.alone.push(neighbour);
            }
        }
    }

    /// Marks the squares of one step, and passes the step to `explain` if that is set.
    pub fn conclude(&mut self, rule: Rule, hints: &[usize], mines: &[usize], safe: &[usize]) {
        if let Some(explain) = self.explain.take() {
            let places =
                |squares: &[usize]| squares.iter().map(|&square| self.place(square)).collect();
            let numbers = hints.iter().map(|&hint| self.number(hint)).collect();
            let hints = places(hints);
            let mines = places(mines);
            let safe = places(safe);
            explain(Step { rule, hints, numbers, mines, safe });
            self.explain = Some(explain);
        }
        mines.iter().for_each(|&square| self.mark(square, true));
        safe.iter().for_each(|&square| self.mark(square, false));
    }

    /// The same for the neighbours of two hints: `mines` of the first, and `safe` of the last.
    #[inline]
    fn conclude_around(&mut self, rule: Rule, hints: &[usize], mines: u32, safe: u32) {
        let mines = self.around(hints[0], mines);
        let safe = self.around(hints[hints.len() - 1], safe);
        if self.explain.is_some() {
            return self.conclude(
                rule,
                hints,
                &mines.collect::<Vec<_>>(),
                &safe.collect::<Vec<_>>(),
            );
        }
        mines.for_each(|square| self.mark(square, true));
        safe.for_each(|square| self.mark(square, false));
    }

    /// Uses the rules until they prove nothing more.
    pub fn use_rules(&mut self) -> Result<(), Contradiction> {
        self.use_single_hints()?;
        while self.use_a_pair() || self.use_mines_left()? {
            self.use_single_hints()?;
        }
        Ok(())
    }

    #[inline]
    pub fn use_single_hints(&mut self) -> Result<(), Contradiction> {
        while let Some(hint) = self.alone.pop() {
            let cell = &mut self.cells[hint];
            let hidden = cell.hidden;
            let need = cell.need;
            let room = cell.hidden.count_ones() as i8;
            if need < 0 || need > room {
                return Err(Contradiction(Some(hint)));
            } else if need > 0 && need < room {
                if !std::mem::replace(&mut cell.waits_in_pairs, true) {
                    self.in_pairs.push(hint);
                }
            } else if room > 0 {
                let (mines, safe) = if need == 0 { (0, hidden) } else { (hidden, 0) };
                self.conclude_around(Rule::OneHint(need), &[hint], mines, safe);
            }
            self.cells[hint].waits_alone = false;
        }
        Ok(())
    }

    /// If one hint needs as many mines more than another as it has squares of its own, those are
    /// mines, and the other's own squares are safe. Returns whether it found such a pair.
    pub fn use_a_pair(&mut self) -> bool {
        while let Some(&first) = self.in_pairs.last() {
            let a = self.cells[first];
            let corner = first - 2 * self.stride - 2;
            for (row, column) in (0..5)
                .flat_map(|row| (0..5).map(move |column| (row, column)))
                .filter(|_| a.hidden != 0)
            {
                let second = corner + row * self.stride + column;
                let b = self.cells[second];
                if !b.is_unfinished_hint() {
                    continue;
                }
                let shift = 8 * row + column;
                let ours = u64::from(a.hidden) << LAST_BIT;
                let theirs = u64::from(b.hidden) << shift;
                let only_a = ((ours & !theirs) >> LAST_BIT) as u32;
                let only_b = ((theirs & !ours) >> shift) as u32;
                let (hints, needs, mines, safe) = if ours & theirs == 0 || ours == theirs {
                    continue;
                } else if a.need - b.need == only_a.count_ones() as i8 {
                    ([first, second], (a.need, b.need), only_a, only_b)
                } else if b.need - a.need == only_b.count_ones() as i8 {
                    ([second, first], (b.need, a.need), only_b, only_a)
                } else {
                    continue;
                };
                self.conclude_around(Rule::TwoHints(needs.0, needs.1), &hints, mines, safe);
                return true;
            }
            self.cells[first].waits_in_pairs = false;
            self.in_pairs.pop();
        }
        false
    }

    /// Settles every square if no mine is left, or nothing else is. Returns whether it did.
    pub fn use_mines_left(&mut self) -> Result<bool, Contradiction> {
        let Some(left) = self.mines_left else { return Ok(false) };
        let left = usize::try_from(left)
            .ok()
            .filter(|&left| left <= self.hidden)
            .ok_or(Contradiction(None))?;
        let is_settled = self.hidden > 0 && (left == 0 || left == self.hidden);
        if is_settled {
            let all: Vec<_> = self.hidden_squares().collect();
            let (mines, safe) = all.split_at(left);
            self.conclude(Rule::MinesLeft(left), &[], mines, safe);
        }
        Ok(is_settled)
    }
}

/// The place of each bit that is set.
#[inline]
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
