//! The game itself: from hints back to mines, and a board in play.
//!
//! ```text
//! puzzle ──► rules ──────────► layouts ─────────► chances ──► analysis
//!            one hint or two   every way to lay   weighs those by the
//!                              the mines nearby   number of mines left
//! ```

mod analysis;
mod chances;
mod game;
mod layouts;
mod player;
mod puzzle;
mod rules;
mod step;
mod tally;
#[cfg(test)]
mod tests;
mod text;

pub use self::analysis::Analysis;
pub use self::game::{Game, GameState};
pub(crate) use self::player::Player;
pub use self::puzzle::{Puzzle, Tile};
pub use self::step::Step;
pub use self::text::Puzzles;
