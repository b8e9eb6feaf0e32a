//! How far the reader is in a field.

use crate::board::kernel::Layout;
use crate::format::Dialect;

#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenField {
    /// Counted from 1; 0 before the first field.
    pub number: u64,
    /// [`Self::OPEN_ENDED`] where only an empty line ends the field.
    pub rows: u64,
    pub columns: usize,
    /// The rows read so far.
    pub read: u64,
    /// Whether a size line gave the size, and not the first row.
    pub declared: bool,
    /// The empty spreadsheet cells in front of the first row.
    pub indent: usize,
    pub layout: Layout,
}

impl OpenField {
    pub const OPEN_ENDED: u64 = u64::MAX;

    #[inline]
    pub fn new(number: u64, rows: u64, columns: usize, dialect: &Dialect) -> Self {
        let layout = dialect.layout(columns);
        Self { number, rows, columns, read: 0, declared: true, indent: 0, layout }
    }

    #[inline]
    pub fn rows_left(&self) -> u64 {
        self.rows - self.read
    }
}
