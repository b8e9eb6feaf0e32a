//! Plays a field by logic alone, to see whether it needs a guess.

use super::chances::Scales;
use super::layouts::Layouts;
use super::rules::{Contradiction, Knowledge};
use crate::board::{Counter, Field};

/// It keeps its memory from one field to the next, which all have one size.
pub(crate) struct Player {
    start: Knowledge<'static>,
    board: Knowledge<'static>,
    layouts: Layouts,
    counter: Counter,
    hints: Vec<u8>,
    /// The squares and the edges that it has been through, in all its games.
    pub effort: u64,
}

impl Player {
    pub fn new(rows: usize, columns: usize) -> Self {
        let (start, board) = (Knowledge::new(rows, columns), Knowledge::new(rows, columns));
        Self {
            start,
            board,
            layouts: Layouts::default(),
            counter: Counter::new(),
            hints: vec![0; rows * columns],
            effort: 0,
        }
    }

    /// Whether the hints and the number of mines open all of `field`, from a safe first square on.
    pub fn wins(&mut self, field: &Field, (row, column): (usize, usize)) -> bool {
        self.effort += self.hints.len() as u64;
        self.counter.count_whole_rows(field.as_slice(), field.columns(), &mut self.hints);
        self.board.reset(&self.start);
        self.board.mines_left = Some(field.as_slice().iter().map(|&mine| isize::from(mine)).sum());
        self.board.mark(self.board.square(row, column), false);
        self.play(field.columns()).unwrap_or(false)
    }

    fn play(&mut self, columns: usize) -> Result<bool, Contradiction> {
        loop {
            while let Some(square) = self.board.found_safe.pop() {
                let (row, column) = self.board.place(square);
                self.board.show_hint(square, self.hints[row * columns + column]);
            }
            self.board.use_single_hints()?;
            let has_news = !self.board.found_safe.is_empty()
                || self.board.use_a_pair()
                || self.board.use_mines_left()?;
            if !has_news && (self.board.hidden == 0 || !self.think()?) {
                return Ok(self.board.hidden == 0);
            }
        }
    }

    /// Marks what only the whole of the layouts shows. Returns whether that is any safe square.
    fn think(&mut self) -> Result<bool, Contradiction> {
        let Self { board, layouts, .. } = self;
        layouts.find(board)?;
        self.effort += (layouts.effort + layouts.hints.len()) as u64;
        let mut certain: Vec<_> = layouts.groups.iter().map(|group| group.certainty()).collect();
        let mines = board.mines_left.map_or(0, isize::unsigned_abs);
        if !certain.contains(&Some(false))
            && let Some(scales) =
                Scales::new(layouts, board.hidden, mines).filter(Scales::may_prove_more)
        {
            let chances = scales.weigh()?;
            certain = chances.groups.iter().map(|odds| odds.certainty()).collect();
            if chances.far.certainty() == Some(false) {
                let far: Vec<_> =
                    board.hidden_squares().filter(|&square| !layouts.has(square)).collect();
                far.into_iter().for_each(|square| board.mark(square, false));
            }
        }
        for (group, is_mine) in layouts
            .groups
            .iter()
            .zip(certain)
            .filter_map(|(group, is_mine)| Some((group, is_mine?)))
        {
            board.around(group.hint, group.squares).for_each(|square| board.mark(square, is_mine));
        }
        Ok(!board.found_safe.is_empty())
    }
}
