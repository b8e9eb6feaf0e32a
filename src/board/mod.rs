//! Boards in memory, and the neighbour count. Nothing here knows of formats or I/O.

mod counter;
mod field;
mod hint;
pub(crate) mod kernel;

pub use self::counter::Counter;
pub use self::field::{Field, Hints};
pub use self::hint::Hint;
