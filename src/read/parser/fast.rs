//! Takes what is tidy straight from the buffer. Each step takes whole lines or nothing.

use fearless_simd::Simd;

use super::state::Parser;
use crate::read::departures::Departure;
use crate::read::lines::Lines;
use crate::read::open_field::OpenField;
use crate::read::text::Text;
use crate::read::tidy;

impl Parser {
    /// Takes a tidy field with its size line in one step, or else takes nothing.
    #[inline(always)]
    pub(super) fn take_small_field<S: Simd>(
        &mut self,
        simd: S,
        lines: &mut Lines,
        text: &mut Text,
    ) -> bool {
        let (bytes, available) = lines.unread(0);
        let Some((rows, columns, start)) = tidy::size_line(bytes) else { return false };
        let layout = self.dialect.layout(columns);
        let len = rows * layout.stride;
        let is_tidy = rows.max(columns) <= self.fast_side
            && self.field.number < self.last_field
            && start + len <= available
            && tidy::copy(simd, &bytes[start..], len, text.spare(len), layout) == len;
        if is_tidy {
            text.accept(len);
            lines.skip(start + len, 1 + rows);
            let (number, rows) = (self.field.number + 1, rows as u64);
            self.field = OpenField { number, rows, columns, read: rows, layout, ..self.field };
        }
        is_tidy
    }

    #[inline(always)]
    pub(super) fn take_tidy_rows<S: Simd>(&mut self, simd: S, lines: &mut Lines, text: &mut Text) {
        let (layout, rows_left) = (self.field.layout, self.field.rows_left());
        let (bytes, available) = lines.unread(layout.stride);
        if available < layout.stride {
            return;
        }
        let wanted = rows_left.saturating_mul(layout.stride as u64);
        let len = wanted.min(available as u64) as usize;
        let tidy = tidy::copy(simd, bytes, len, text.spare(len), layout);
        let rows = if tidy as u64 == wanted { rows_left as usize } else { tidy / layout.stride };
        text.accept(rows * layout.stride);
        lines.skip(rows * layout.stride, rows);
        self.field.read += rows as u64;
    }

    /// Most untidy rows are tidy ones with CRLF or white space around them.
    #[inline(always)]
    pub(super) fn take_surrounded_rows<S: Simd>(
        &mut self,
        simd: S,
        lines: &mut Lines,
        text: &mut Text,
    ) {
        let (layout, rows_left) = (self.field.layout, self.field.rows_left());
        let margins = self.departures.has(Departure::Margin)
            && self.blanks.harmless
            && !self.dialect.is_verbatim();
        let allowed = tidy::Allowed { margins, cr: self.departures.has(Departure::CarriageReturn) };
        let (bytes, available) = lines.unread(layout.stride);
        if available < layout.stride || !(allowed.margins || allowed.cr) {
            return;
        }
        let (mut taken, mut rows) = (0, 0);
        while (rows as u64) < rows_left
            && let Some(len) = tidy::copy_row(
                simd,
                &bytes[taken..],
                available - taken,
                text.spare(layout.stride),
                layout,
                allowed,
            )
        {
            text.accept(layout.stride);
            (taken, rows) = (taken + len, rows + 1);
        }
        lines.skip(taken, rows);
        self.field.read += rows as u64;
    }
}
