//! From a student's files to runs.

pub mod likeness;
#[cfg(feature = "cli")]
pub mod native;
pub mod probe;
mod problem;
pub mod source;
#[cfg(feature = "cli")]
pub mod submission;
pub mod unfilled;
pub mod wiring;

pub use self::problem::{Blame, Problem};
pub use crate::judge::solution::OwnFiles;
