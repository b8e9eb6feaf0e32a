//! Turns Minesweeper fields into their hint numbers.
//!
//! ```
//! use minehint::{Field, Hint};
//!
//! let field: Field = "*...\n....\n.*..".parse()?;
//! let hints = field.hints();
//! assert_eq!(hints.get(1, 0), Some(Hint::Safe(2)));
//! assert_eq!(hints.to_string(), "*100\n2210\n1*10\n");
//! # Ok::<(), minehint::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | answer a judge's whole input, as a stream | [`annotate`] |
//! | work with one field in memory | [`Field`], [`Hints`] |
//! | count many boards in your own buffers | [`Counter`] |
//! | read, validate or write a judge's [`Format`] | [`Reader`], [`Writer`] |
//! | do the same in a course's own format | [`Dialect`] |
//! | make random fields from a seed | [`Boards`], [`Generator`] |
//! | play a board | [`Game`] |
//! | find the mines from the hints | [`Puzzle`], [`Puzzles`] |
//! | save and restore a game or a puzzle | serde's traits, behind the feature `serde` |
//! | say why a solution is wrong | `judge`, behind the feature of that name |
//!
//! All counting uses the widest vectors that the processor has, chosen at run time.
//!
//! The default features are `serde` and `cli`, which builds the `minehint` command. Depend on the
//! crate with `default-features = false` to leave their dependencies out.

mod board;
mod encoding;
mod error;
mod format;
mod generate;
#[cfg(feature = "judge")]
pub mod judge;
mod read;
mod solve;
#[cfg(test)]
mod tests;
mod write;

pub use crate::board::{Counter, Field, Hint, Hints};
pub use crate::error::{Error, ErrorKind, Position, Result};
pub use crate::format::{BlankLines, Dialect, DialectBuilder, Fields, Format, TrailingSpace};
pub use crate::generate::{Boards, Generator};
pub use crate::read::{Part, Reader};
pub use crate::solve::{Analysis, Game, GameState, Puzzle, Puzzles, Step, StepKind, Tile};
pub use crate::write::{Writer, annotate};

// What is hidden serves the command and the page, and may change in any release.
#[cfg(feature = "judge")]
#[doc(hidden)]
pub mod colours;
#[cfg(feature = "cli")]
#[doc(hidden)]
#[allow(missing_debug_implementations)]
pub mod course;
#[cfg(feature = "judge")]
#[doc(hidden)]
#[allow(missing_debug_implementations)]
pub mod languages;
#[cfg(feature = "internal")]
#[doc(hidden)]
#[allow(missing_debug_implementations)]
pub mod run;
#[doc(hidden)]
pub mod words;
#[cfg(feature = "internal")]
#[doc(hidden)]
pub use crate::{format::file as format_file, format::statement, write::svg};

/// These run the Rust examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/programmers.md")]
struct Programmers;
