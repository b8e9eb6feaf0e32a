//! Fields and answers to bytes.

mod heading;
mod stream;
#[cfg(feature = "internal")]
pub mod svg;
mod writer;

pub use self::stream::annotate;
#[cfg(feature = "judge")]
pub(crate) use self::stream::{Sink, stream};
pub use self::writer::Writer;
pub(crate) use self::writer::check_shape;
