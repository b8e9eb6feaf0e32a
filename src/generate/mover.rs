//! Moves mines until a field needs no guess.
//!
//! A player who uses one hint or two at a time never relies on a square that is still hidden. A
//! step from one hint settles all of its neighbours. A step from two leaves only the squares that
//! they share, and a mine more or less there changes both hints alike. So where the player is
//! stuck, hidden squares can trade places, and every step so far still holds. The game goes on from
//! there, and if it is won, the field needs no guess.
//!
//! That fails where known mines wall squares in, or where no layout of the last few squares can be
//! told from the others. Then some mines of the wall, the known ones beside a hidden square, move
//! in among the hidden squares. This does spoil earlier steps, so a new game begins.
//!
//! What a seed gives must never change. The player gets stuck in the same position whatever the
//! order of its steps, and every choice here is made from that position, listed row after row. So
//! the rules may be made faster, but one rule more or less would change the fields.

use super::random::Random;
use crate::board::Field;
use crate::solve::{Place, Player};

/// How often in a row the whole frontier is shuffled in vain before a game counts as lost.
const MOST_SHUFFLES_IN_VAIN: u32 = 8;

/// Each lost game moves more mines than the last: one more for this many squares, since a larger
/// field has more places that are walled in.
const SQUARES_PER_INCREASE: usize = 4096;

pub(super) struct Mover<'a> {
    pub field: &'a mut Field,
    pub start: Place,
    pub player: &'a mut Player,
    pub random: &'a mut Random,
}

impl Mover<'_> {
    /// Returns whether the field now needs no guess. Each game uses up one of `games_left`.
    pub fn run(&mut self, games_left: &mut usize) -> bool {
        // Moving few mines keeps them evenly spread, but the densest fields need many moved.
        let squares = self.field.as_slice().len();
        let increase = squares.div_ceil(SQUARES_PER_INCREASE);
        for mines_to_move in (increase..=squares).step_by(increase).take(*games_left) {
            *games_left -= 1;
            if self.play() {
                return true;
            }
            self.breach_wall(mines_to_move);
        }
        false
    }

    /// Plays from the start, and shuffles wherever the player is stuck. Returns whether it won.
    fn play(&mut self) -> bool {
        self.player.begin(self.field, self.start);
        self.player.use_rules();
        let mut partners = self.player.hidden_squares().collect();
        let mut in_vain = 0;
        while self.player.hidden() > 0 && in_vain < MOST_SHUFFLES_IN_VAIN {
            let before = self.player.hidden();
            self.shuffle_frontier(&mut partners);
            in_vain = if self.player.hidden() < before { 0 } else { in_vain + 1 };
        }
        self.player.hidden() == 0
    }

    /// Each hidden square beside a hint trades places with one of `partners`. The player goes on
    /// after each trade, which often spares the squares nearby.
    fn shuffle_frontier(&mut self, partners: &mut Vec<Place>) {
        let mut frontier = self.player.frontier();
        while let Some(square) = self.take_hidden(&mut frontier)
            && let Some(partner) = self.take_hidden(partners)
        {
            partners.push(partner);
            self.player.swap(self.field, square, partner);
            self.player.use_rules();
        }
    }

    /// Takes out any one of `squares` that is still hidden, and drops the others that it meets.
    fn take_hidden(&mut self, squares: &mut Vec<Place>) -> Option<Place> {
        std::iter::from_fn(|| self.random.take(squares))
            .find(|&square| self.player.is_hidden(square))
    }

    /// Moves up to `count` mines of the wall onto hidden squares.
    fn breach_wall(&mut self, count: usize) {
        let mut mines: Vec<_> = self.player.wall().collect();
        if mines.len() < count {
            // A short wall may close again after every breach, so any known mine may go.
            mines = self.field.mines().filter(|&mine| !self.player.is_hidden(mine)).collect();
        }
        let mut vacant: Vec<_> =
            self.player.hidden_squares().filter(|&square| !self.field[square]).collect();
        for _ in 0..count {
            let Some(from) = self.random.take(&mut mines) else { return };
            let Some(to) = self.random.take(&mut vacant) else { return };
            self.field[from] = false;
            self.field[to] = true;
        }
    }
}
