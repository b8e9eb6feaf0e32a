//! The line of sizes above a board, and the number of mines below it.

use crate::read::{Line, numbers};

/// `ROWS COLUMNS`, `ROWS COLUMNS MINES` or `COLUMNSxROWSxMINES`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub rows: usize,
    pub columns: usize,
    pub mines: Option<usize>,
    /// Whether it has the last of these forms.
    pub is_columns_first: bool,
}

impl Size {
    pub fn read(line: &Line<'_>) -> Option<Self> {
        let content = line.content();
        let sides = numbers(line, content.start)?;
        let (rows, columns) = (saturated(sides.first), saturated(sides.second?));
        let size = Self { rows, columns, mines: None, is_columns_first: false };
        if sides.span.end == content.end {
            return Some(size);
        }
        // Numbers are read in pairs, so the second is read again with the third.
        let gap = line.bytes[..sides.span.end].iter().rposition(|byte| !byte.is_ascii_digit())?;
        let rest = numbers(line, gap + 1).filter(|rest| rest.span.end == content.end)?;
        let is_columns_first = str::from_utf8(line.bytes).ok()?.contains(['x', 'X', '×']);
        let (rows, columns) = if is_columns_first { (columns, rows) } else { (rows, columns) };
        Some(Self { rows, columns, mines: rest.second.map(saturated), is_columns_first })
    }

    pub fn has_squares(self) -> bool {
        self.rows > 0 && self.columns > 0
    }

    /// The number of mines, if it is still missing and `line`, the next one, gives it.
    pub fn mines_in(self, line: &Line<'_>) -> Option<usize> {
        let content = line.content();
        let number = numbers(line, content.start)?;
        let is_alone = number.second.is_none() && number.span == content;
        let mines = saturated(number.first);
        // A row of hints is a number too. It has a leading zero, or is too many mines to fit.
        let is_row = content.len() == self.columns
            && (!number.tidy || mines > self.rows.saturating_mul(self.columns));
        (self.mines.is_none() && is_alone && !is_row).then_some(mines)
    }
}

fn saturated(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
