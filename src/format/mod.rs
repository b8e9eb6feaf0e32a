//! Formats as data. Reading, writing and judging go by a [`Dialect`], whatever its base.

mod builder;
mod builtin;
mod dialect;
#[cfg(feature = "internal")]
pub mod file;
#[cfg(feature = "internal")]
pub mod statement;

pub use self::builder::DialectBuilder;
pub use self::builtin::Format;
pub(crate) use self::dialect::SizeLine;
pub use self::dialect::{BlankLines, Dialect, Fields, TrailingSpace};

/// The most columns that a field may have when it is read or generated.
pub(crate) const MAX_COLUMNS: usize = 1 << 24;
