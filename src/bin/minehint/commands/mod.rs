//! One file for each command.

pub mod annotate;
pub mod check;
pub mod draw;
pub mod generate;
pub mod judge;
pub mod manual;
pub mod suite;
pub mod validate;
