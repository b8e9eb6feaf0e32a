//! Fields and answers to bytes.

mod heading;
mod stream;
mod writer;

pub use self::stream::annotate;
pub use self::writer::Writer;
pub(crate) use self::writer::check_shape;
