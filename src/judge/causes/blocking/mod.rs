//! Faults that spoil every run, so that nothing else could be trusted.

pub mod ignores_input;
pub mod no_output;
mod not_built;
mod wrong_encoding;
mod wrong_format;

pub static CAUSES: &[&super::Cause] = &[
    &not_built::CAUSE,
    &wrong_encoding::CAUSE,
    &ignores_input::CAUSE,
    &wrong_format::CAUSE,
    &no_output::CAUSE,
];
