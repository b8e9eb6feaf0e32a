//! Reads a refused input again, to see what else it may be.

use std::io::Read;

use super::rows::Rows;
use super::tape::Recording;
use crate::error::Error;
use crate::format::{Dialect, Format};

/// Adds to `error` the first built-in format, other than its `own`, that reads the whole input.
#[cold]
pub(super) fn explain(
    error: Error,
    own: Option<&Dialect>,
    input: &mut Recording<dyn Read + '_>,
) -> Error {
    // Without a place, the fault is not in how the input is spelled.
    if error.position().is_none() {
        return error;
    }
    let reads = |format: &&Format| {
        let dialect = format.dialect();
        own != Some(&dialect)
            && Rows::new(input.replay(), Some(dialect)).as_dyn().read_fields().is_ok()
    };
    match Format::ALL.iter().find(reads) {
        Some(&format) => error.looks_like(format),
        None => error,
    }
}
