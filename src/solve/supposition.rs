//! Finds a reason that a player can follow, for a square on which all layouts agree.
//!
//! It supposes the opposite, lets the simple rules run into a fault, and keeps only the steps that
//! led there.

use super::rules::{Contradiction, Knowledge};
use super::step::{Fault, Place, Rule, Step, Supposition};
use super::tile::Tile;
use super::window::Window;

/// How far from the square the hints of each window lie.
const REACHES: [usize; 7] = [1, 2, 3, 4, 6, 9, 13];

/// A chain of more steps than this is no help to a reader.
const MOST_STEPS: usize = 10;

impl Supposition {
    /// Refutes that the square at `place` is `supposed`, if the simple rules can.
    pub fn refute(board: &Knowledge<'_>, place: Place, supposed: Tile) -> Option<Self> {
        let within = |reach| Self::follow(&Window::new(board, place, supposed, reach));
        REACHES.into_iter().filter_map(within).find(|found| found.steps.len() <= MOST_STEPS)
    }

    /// The hints that it uses, each once.
    pub fn hints(&self) -> Vec<Place> {
        let mut hints = Vec::new();
        let of_steps = self.steps.iter().flat_map(|step| step.hints.iter().copied());
        for hint in of_steps.chain(grounds_of(self.fault).into_iter().map(|(hint, _)| hint)) {
            if !hints.contains(&hint) {
                hints.push(hint);
            }
        }
        hints
    }

    /// Uses the rules in `window` until they meet a fault.
    fn follow(window: &Window) -> Option<Self> {
        let mut steps = Vec::new();
        let mut record = |mut step: Step| {
            let places = step.hints.iter_mut().chain(&mut step.mines).chain(&mut step.safe);
            places.for_each(|place| *place = window.outside(*place));
            steps.push(step);
        };
        let mut board = window.board();
        board.explain = Some(&mut record);
        let hint = |board: &Knowledge<'_>, at| (board.number(at), window.outside(board.place(at)));
        let fault = loop {
            if let Err(Contradiction(at)) = board.use_single_hints() {
                let fault = if board.cells[at?].need < 0 { Fault::TooMany } else { Fault::TooFew };
                break fault(hint(&board, at?));
            } else if let Some((needs, allows)) = clash(&board) {
                break Fault::Clash(hint(&board, needs), hint(&board, allows));
            } else if !board.use_a_pair() {
                return None;
            }
        };
        Some(Self::trimmed(steps, fault))
    }

    /// Keeps of `steps` what `fault` needs, what that needs in turn, and so on.
    fn trimmed(mut steps: Vec<Step>, fault: Fault) -> Self {
        let mut grounds = grounds_of(fault);
        for step in steps.iter_mut().rev() {
            let is_needed = |square: &Place, tile| {
                grounds.iter().any(|&(hint, needed)| needed == tile && touch(hint, *square))
            };
            step.mines.retain(|square| is_needed(square, Tile::Mine));
            step.safe.retain(|square| is_needed(square, Tile::Safe));
            match step.rule {
                _ if step.mines.is_empty() && step.safe.is_empty() => {}
                Rule::OneHint(0) => grounds.push((step.hints[0], Tile::Mine)),
                Rule::OneHint(_) => grounds.push((step.hints[0], Tile::Safe)),
                _ => grounds.extend(grounds_of_pair(step.hints[0], step.hints[1])),
            }
        }
        steps.retain(|step| !step.mines.is_empty() || !step.safe.is_empty());
        Self { steps, fault }
    }
}

/// The hints of a fault, each with the kind of its neighbours that the fault rests on.
fn grounds_of(fault: Fault) -> Vec<(Place, Tile)> {
    match fault {
        Fault::TooMany((_, hint)) => vec![(hint, Tile::Mine)],
        Fault::TooFew((_, hint)) => vec![(hint, Tile::Safe)],
        Fault::Clash((_, needs), (_, allows)) => grounds_of_pair(needs, allows).into(),
    }
}

/// A pair's step depends on the first hint's safe neighbours and on the second's mines.
fn grounds_of_pair(needs: Place, allows: Place) -> [(Place, Tile); 2] {
    [(needs, Tile::Safe), (allows, Tile::Mine)]
}

fn touch(a: Place, b: Place) -> bool {
    a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1
}

/// Two hints of which the first needs more mines on their shared squares than the second allows.
fn clash(board: &Knowledge<'_>) -> Option<(usize, usize)> {
    board.hints.iter().find_map(|&first| {
        let hidden = || board.around(first, board.cells[first].hidden);
        let mut others =
            hidden().flat_map(|square| board.around(square, board.hints_around(square)));
        let allows_too_few = |&second: &usize| {
            let own = hidden().filter(|&square| !touch(board.place(square), board.place(second)));
            board.cells[first].need - own.count() as i8 > board.cells[second].need
        };
        others.find(allows_too_few).map(|second| (first, second))
    })
}
