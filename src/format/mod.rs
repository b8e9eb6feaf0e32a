//! Formats as data. Reading, writing and judging go by a [`Dialect`], whatever its base.

mod builder;
mod builtin;
mod dialect;
#[cfg(feature = "internal")]
pub mod file;
mod names;
#[cfg(feature = "internal")]
pub mod statement;

pub use self::builder::DialectBuilder;
pub(crate) use self::dialect::SizeLine;
pub use self::dialect::{BlankLines, Dialect, Fields, TrailingSpace};
pub use self::names::Format;

/// The most columns that a field may have when it is read or generated.
pub(crate) const MAX_COLUMNS: usize = 1 << 24;
