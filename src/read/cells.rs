//! The tolerant reading of a row: cells however they are spelled and separated.

use std::ops::Range;

use super::departures::{Departure, Departures};
use super::line::Line;
use super::text::Text;
use crate::format::Dialect;

const ELLIPSIS: &[u8] = "…".as_bytes();
const MIDDLE_DOT: &[u8] = "·".as_bytes();

/// How the cells of a line stand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    pub count: usize,
    /// How many cells stand between two separators, if that is the same all along.
    pub group: Option<usize>,
    /// The first separators, or an empty range if there are none.
    pub first_gap: Range<usize>,
}

impl Cells {
    /// Whether separators stand between all of the cells, or none.
    pub fn is_one_row(&self) -> bool {
        self.first_gap.is_empty() || self.group == Some(1)
    }
}

/// Why a line holds no row, and where.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Flaw {
    Foreign(usize),
    EmptyCell(usize),
}

/// Walks over the cells in `span`, of a field or of a partly open board.
///
/// `take` reads what stands at a place, and gives the number of its cells and of its bytes. Where it
/// finds no cell, `past_gap` gives the end of the separators there.
#[inline(always)]
pub(crate) fn walk(
    line: &Line<'_>,
    span: Range<usize>,
    mut take: impl FnMut(usize) -> Option<(usize, usize)>,
    past_gap: impl Fn(usize) -> usize,
) -> Result<Cells, Flaw> {
    let (mut cells, mut group_start, mut at) = (Cells::default(), 0, span.start);
    while at < span.end {
        if let Some((count, len)) = take(at) {
            (cells.count, at) = (cells.count + count, at + len);
            continue;
        }
        let next = past_gap(at);
        if next == at {
            return Err(Flaw::Foreign(at));
        }
        if next > at + 1 && cell_borders(&line.bytes[at..next], true) > 1 {
            return Err(Flaw::EmptyCell(at + 1));
        }
        let group = cells.count - std::mem::replace(&mut group_start, cells.count);
        if cells.first_gap.is_empty() {
            (cells.first_gap, cells.group) = (at..next, Some(group));
        } else if cells.group != Some(group) {
            cells.group = None;
        }
        at = next;
    }
    cells.group.take_if(|first| *first != cells.count - group_start);
    Ok(cells)
}

/// Calls `visit` with the place and the tidy spelling of each cell in `span`.
#[inline(always)]
pub(super) fn each(
    line: &Line<'_>,
    span: Range<usize>,
    dialect: &Dialect,
    mut visit: impl FnMut(usize, u8),
) -> Result<Cells, Flaw> {
    let is_verbatim = dialect.is_verbatim();
    let take = |at| {
        let (cell, times, len) = cell_at(line, at, dialect)?;
        (0..times).for_each(|_| visit(at, cell));
        Some((times, len))
    };
    walk(line, span, take, |at| match is_verbatim {
        true => at + usize::from(dialect.spaced && line.bytes[at] == b' '),
        false => line.skip_separators(at),
    })
}

pub(super) fn scan(line: &Line<'_>, span: Range<usize>, dialect: &Dialect) -> Result<Cells, Flaw> {
    each(line, span, dialect, |_, _| {})
}

/// The cell that stands at `at`, how many times, and in how many bytes.
#[inline(always)]
pub(super) fn cell_at(line: &Line<'_>, at: usize, dialect: &Dialect) -> Option<(u8, usize, usize)> {
    match (dialect.cell(line.bytes[at]), dialect.safe) {
        (Some(cell), _) => Some((cell, 1, 1)),
        _ if line.bytes[at].is_ascii() => None,
        (None, b'.') if line.bytes[at..].starts_with(ELLIPSIS) => Some((b'.', 3, ELLIPSIS.len())),
        (None, b' ') if line.bytes[at..].starts_with(MIDDLE_DOT) => {
            Some((b' ', 1, MIDDLE_DOT.len()))
        }
        _ => None,
    }
}

/// How many borders between spreadsheet cells `separators` hold. Beside commas, a tab is padding.
pub(crate) fn cell_borders(separators: &[u8], tabs_count: bool) -> usize {
    match separators.iter().filter(|byte| matches!(byte, b',' | b';')).count() {
        0 if tabs_count => separators.iter().filter(|&&byte| byte == b'\t').count(),
        commas => commas,
    }
}

/// Appends the cells in `span` to `text` as one tidy row.
pub(super) fn append(
    line: &Line<'_>,
    span: Range<usize>,
    dialect: &Dialect,
    text: &mut Text,
    departures: &mut Departures,
) -> Result<Cells, Flaw> {
    let step = 1 + usize::from(dialect.spaced);
    let row = text.spare(span.len() * step + 1);
    let mut count = 0;
    let mut tidy_place = span.start;
    let cells = each(line, span, dialect, |at, cell| {
        row[count * step..][..2].copy_from_slice(&[cell, b' ']);
        count += 1;
        if !line.bytes[at].is_ascii() {
            let (departure, stand_in) = match cell {
                b'.' => (Departure::Ellipsis, ELLIPSIS),
                _ => (Departure::MiddleDot, MIDDLE_DOT),
            };
            tidy_place = at + stand_in.len();
            return departures.note(departure, line, at);
        }
        if line.bytes[at] != cell {
            departures.note(Departure::LetterCase, line, at);
        }
        if at != tidy_place || (dialect.spaced && count > 1 && line.bytes[at - 1] != b' ') {
            departures.note(Departure::Spacing, line, at.min(tidy_place + 1 - step));
        }
        tidy_place = at + step;
    })?;
    let stride = dialect.layout(count).stride.max(1);
    row[stride - 1] = b'\n';
    text.accept(stride);
    Ok(cells)
}
