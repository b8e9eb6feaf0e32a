//! The tolerant reading of a row: cells however they are spelled and separated.

use std::ops::Range;

use super::departures::{Departure, Departures};
use super::line::Line;
use crate::format::Spec;
use crate::read::Text;

/// Calls `visit` with the place and the tidy spelling of each cell in `span`.
///
/// The error is the place of the first thing that is neither a cell nor a separator.
#[inline(always)]
pub(super) fn each(
    line: &Line<'_>,
    span: Range<usize>,
    spec: &Spec,
    mut visit: impl FnMut(usize, u8),
) -> Result<(), usize> {
    let mut at = span.start;
    while at < span.end {
        let cell = line.bytes[at].to_ascii_lowercase();
        if spec.is_cell(cell) {
            visit(at, cell);
            at += 1;
        } else if spec.safe == b'.' && line.bytes[at..].starts_with("…".as_bytes()) {
            (0..3).for_each(|_| visit(at, b'.'));
            at += "…".len();
        } else {
            let next = line.skip_separators(at);
            if next == at || spec.is_verbatim() {
                return Err(at);
            }
            at = next;
        }
    }
    Ok(())
}

/// Appends the cells in `span` to `text` as one tidy row, and returns how many they are.
pub(super) fn append(
    line: &Line<'_>,
    span: Range<usize>,
    spec: &Spec,
    text: &mut Text,
    departures: &mut Departures,
) -> Result<usize, usize> {
    let step = 1 + usize::from(spec.spaced);
    let row = text.spare(span.len() * step);
    let mut count = 0;
    let mut tidy_place = span.start;
    each(line, span, spec, |at, cell| {
        row[count * step..][..2].copy_from_slice(&[cell, b' ']);
        count += 1;
        if !line.bytes[at].is_ascii() {
            tidy_place = at + "…".len();
            return departures.note(Departure::Ellipsis, line, at);
        }
        if line.bytes[at] != cell {
            departures.note(Departure::Capital, line, at);
        }
        if at != tidy_place || (spec.spaced && count > 1 && line.bytes[at - 1] != b' ') {
            departures.note(Departure::Spacing, line, at.min(tidy_place + 1 - step));
        }
        tidy_place = at + step;
    })?;
    let stride = spec.layout(count).stride.max(1);
    row[stride - 1] = b'\n';
    text.accept(stride);
    Ok(count)
}
