//! Plays a field by logic alone, to see whether it needs a guess.

use super::chances::LayoutCounter;
use super::layouts::Layouts;
use super::rules::{CellKind, Contradiction, Knowledge};
use super::step::Place;
use crate::board::{Counter, Field};

/// Plays fields of one size, and reuses its buffers for each.
pub(crate) struct Player {
    start: Knowledge<'static>,
    board: Knowledge<'static>,
    layouts: Layouts,
    counter: Counter,
    columns: usize,
    hints: Vec<u8>,
    /// The work of all its games so far: their squares, and the edges of their layouts.
    pub effort: u64,
}

impl Player {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            start: Knowledge::new(rows, columns),
            board: Knowledge::new(rows, columns),
            layouts: Layouts::default(),
            counter: Counter::new(),
            columns,
            hints: vec![0; rows * columns],
            effort: 0,
        }
    }

    /// Whether the hints and the number of mines open all of `field`, from a safe first square on.
    pub fn wins(&mut self, field: &Field, start: Place) -> bool {
        self.begin(field, start);
        loop {
            self.use_rules();
            if self.hidden() == 0 {
                return true;
            }
            if !self.use_layouts().unwrap_or(false) {
                return false;
            }
        }
    }

    /// Begins a game on `field`, in which only this square is known to be safe.
    pub fn begin(&mut self, field: &Field, (row, column): Place) {
        self.effort += self.hints.len() as u64;
        self.counter.count_whole_rows(field.as_slice(), self.columns, &mut self.hints);
        self.board.reset(&self.start);
        self.board.mines_left = Some(field.as_slice().iter().map(|&mine| isize::from(mine)).sum());
        self.board.mark(self.board.square(row, column), false);
    }

    /// Opens all that follows from one hint, from two, or from the number of mines alone.
    pub fn use_rules(&mut self) {
        while self.take_steps().expect("the hints of a field agree with each other") {}
    }

    /// Returns whether there may be more to do.
    fn take_steps(&mut self) -> Result<bool, Contradiction> {
        while let Some(square) = self.board.found_safe.pop() {
            let (row, column) = self.board.place(square);
            self.board.show_hint(square, self.hints[row * self.columns + column]);
        }
        self.board.use_single_hints()?;
        Ok(!self.board.found_safe.is_empty()
            || self.board.use_a_pair()
            || self.board.use_mines_left()?)
    }

    /// How many squares are neither open nor known to be mines.
    pub fn hidden(&self) -> usize {
        self.board.hidden
    }

    pub fn is_hidden(&self, (row, column): Place) -> bool {
        self.board.cells[self.board.square(row, column)].kind == CellKind::Hidden
    }

    /// The hidden squares, row after row.
    pub fn hidden_squares(&self) -> impl Iterator<Item = Place> {
        self.board.hidden_squares().map(|square| self.board.place(square))
    }

    /// The hidden squares beside a hint, row after row.
    pub fn frontier(&mut self) -> Vec<Place> {
        let board = &mut self.board;
        board.hints.retain(|&hint| board.cells[hint].is_unfinished_hint());
        // `flip` lists a hint again each time that it changes.
        board.hints.sort_unstable();
        board.hints.dedup();
        let beside = |&hint: &usize| board.around(hint, board.cells[hint].hidden);
        let mut squares: Vec<_> = board.hints.iter().flat_map(beside).collect();
        squares.sort_unstable();
        squares.dedup();
        squares.into_iter().map(|square| board.place(square)).collect()
    }

    /// The known mines beside a hidden square, row after row.
    pub fn wall(&self) -> impl Iterator<Item = Place> {
        let cells = self.board.cells.iter().enumerate();
        cells
            .filter(|(_, cell)| cell.kind == CellKind::Mine && cell.hidden != 0)
            .map(|(square, _)| self.board.place(square))
    }

    /// Exchanges two hidden squares of the field in play.
    pub fn swap(&mut self, field: &mut Field, first: Place, second: Place) {
        if field[first] != field[second] {
            self.flip(field, first);
            self.flip(field, second);
        }
    }

    /// Lays a mine on a hidden square, or takes it away, and corrects the hints.
    fn flip(&mut self, field: &mut Field, (row, column): Place) {
        let is_mine = !field[(row, column)];
        field[(row, column)] = is_mine;
        let change = if is_mine { 1 } else { -1 };
        let mut mines_around = 0;
        for (row, column) in field.neighbours(row, column) {
            let hint = &mut self.hints[row * self.columns + column];
            if *hint == Counter::MINE {
                mines_around += 1;
                continue;
            }
            *hint = hint.wrapping_add_signed(change);
            let square = self.board.square(row, column);
            if self.board.cells[square].kind == CellKind::Hint {
                self.board.change_hint(square, change);
            }
        }
        self.hints[row * self.columns + column] =
            if is_mine { Counter::MINE } else { mines_around };
    }

    /// Marks what only the whole of the layouts shows. Returns whether that is any safe square.
    fn use_layouts(&mut self) -> Result<bool, Contradiction> {
        let Self { board, layouts, .. } = self;
        layouts.find(board)?;
        self.effort += (layouts.effort + layouts.hints.len()) as u64;
        let mut certain: Vec<_> = layouts.groups.iter().map(|group| group.certainty()).collect();
        let mines = board.mines_left.map_or(0, isize::unsigned_abs);
        if !certain.contains(&Some(false))
            && let Some(counter) = LayoutCounter::new(layouts, board.hidden, mines)
                .filter(LayoutCounter::may_prove_more)
        {
            let chances = counter.weigh()?;
            certain = chances.groups.iter().map(|odds| odds.certainty()).collect();
            if chances.far.certainty() == Some(false) {
                let far: Vec<_> =
                    board.hidden_squares().filter(|&square| !layouts.has(square)).collect();
                far.into_iter().for_each(|square| board.mark(square, false));
            }
        }
        for (group, is_mine) in layouts.groups.iter().zip(certain) {
            let Some(is_mine) = is_mine else { continue };
            board.around(group.hint, group.squares).for_each(|square| board.mark(square, is_mine));
        }
        Ok(!board.found_safe.is_empty())
    }
}
