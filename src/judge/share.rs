//! How much of an answer an output holds. This only chooses the program and the build to judge.

use super::compare::most_kept;
use super::profile::{Block, Output, Profile, Symbols};
use crate::format::Dialect;
use crate::read::Reader;

/// The share of the squares of `input` that `output` has right, in whatever layout and symbols.
pub fn right_share(dialect: &Dialect, input: &[u8], output: &[u8]) -> f64 {
    let fields = Reader::with_dialect(input, dialect).map_while(Result::ok);
    let answers: Vec<_> = fields.map(|field| field.hints()).collect();
    let text = &output[..output.len().min(most_kept(2 * input.len()))];
    let output = Output { text, answers: &answers, ended_well: true };
    let profile = Profile::fit(dialect, &[output]);
    let blocks = profile.read(dialect, output).blocks;
    let right: usize = blocks.iter().map(|block| block.tally.right).sum();
    let all: usize = answers.iter().map(|answer| answer.rows() * answer.columns()).sum();
    // A printout of the input has the mines right too. Some formats have no digit for a zero.
    let has_zeros = profile.symbols == Symbols::of(dialect) && right == all;
    let has_counts = blocks
        .iter()
        .any(|Block { tally, .. }| tally.numbers > 0 || (has_zeros && tally.mines == 0));
    if has_counts { right as f64 / all.max(1) as f64 } else { 0.0 }
}
