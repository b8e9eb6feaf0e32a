//! How far the reader is in a field.

use crate::board::kernel::Layout;
use crate::format::Spec;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// Counted from 1; 0 before the first field.
    pub number: u64,
    /// [`Self::OPEN_ENDED`] where the format has no size line.
    pub rows: u64,
    pub columns: usize,
    /// The rows read so far.
    pub read: u64,
    pub layout: Layout,
}

impl Progress {
    pub const OPEN_ENDED: u64 = u64::MAX;

    #[inline]
    pub fn new(number: u64, rows: u64, columns: usize, spec: &Spec) -> Self {
        Self { number, rows, columns, read: 0, layout: spec.layout(columns) }
    }

    #[inline]
    pub fn rows_left(&self) -> u64 {
        self.rows - self.read
    }
}
