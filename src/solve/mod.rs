//! The game itself: from hints back to mines, and a board in play.
//!
//! ```text
//! puzzle ──► rules ──────────► layouts ─────────► chances ──► analysis
//!            one hint or two   every way to lay   weighs those by the
//!                              the mines nearby   number of mines left
//! ```
//!
//! `deduce` takes these in turn, and each deduction is a `step`. `supposition` and `window` find
//! the reason for a hard one, and `wording` puts it into English.

mod analysis;
mod chances;
mod contradiction;
mod deduce;
mod game;
mod layouts;
mod notation;
mod player;
mod puzzle;
mod rules;
mod source;
mod step;
#[cfg(feature = "serde")]
mod stored;
mod supposition;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod tile;
mod window;
mod wording;

pub use self::analysis::Analysis;
pub use self::game::{Game, GameState};
pub(crate) use self::player::Player;
pub use self::puzzle::Puzzle;
pub(crate) use self::step::Place;
pub use self::step::{Step, StepKind};
pub use self::text::Puzzles;
pub use self::tile::Tile;
