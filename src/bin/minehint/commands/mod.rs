//! One file for each command.

pub mod annotate;
pub mod check;
pub mod completions;
pub mod draw;
pub mod generate;
pub mod grade;
pub mod judge;
pub mod man;
pub mod solve;
pub mod suite;
pub mod validate;
