//! From a student's files to runs.

pub mod likeness;
pub mod probe;
pub mod source;
pub mod text;
pub mod unfilled;
pub mod wiring;

pub use crate::judge::solution::OwnFiles;
