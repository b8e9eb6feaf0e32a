//! How much an output looks like the answer. It only chooses what is judged, and judges nothing.

use crate::{Dialect, Hint, Reader};

/// From this similarity on, an output is an attempt at the answer, and not a greeting or a new input.
pub const MIN_SIMILARITY: f64 = 0.45;

/// From 0 to 1, by the pairs of squares that `output` shares with the answer to `input`.
pub fn similarity(dialect: &Dialect, input: &[u8], output: &[u8]) -> f64 {
    let mut answer = Vec::new();
    let _ = Reader::with_dialect(input, dialect).annotate(&mut answer);
    let symbols = [dialect.symbol(Hint::Mine), dialect.symbol(Hint::Safe(0))];
    let squares = |text: &[u8]| -> String {
        let characters = text.iter().map(|&byte| char::from(byte));
        characters
            .filter(|c| c.is_ascii_digit() || symbols.contains(c))
            .take(8 * answer.len())
            .collect()
    };
    match squares(output) {
        output if output.is_empty() => 0.0,
        // A lone square makes a pair with the start.
        output => strsim::sorensen_dice(&format!("^{}", squares(&answer)), &format!("^{output}")),
    }
}

/// Whether `text` has the first word of the format's title in it.
pub fn has_title(dialect: &Dialect, text: &[u8]) -> bool {
    let title = dialect.title(1).unwrap_or_default();
    let word = title.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    word.is_some_and(|word| memchr::memmem::find(text, word.as_bytes()).is_some())
}
