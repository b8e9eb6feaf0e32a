//! Bytes to checked rows.
//!
//! ```text
//! tape ──► decode ──► lines ──► opening ──► parser ──► tidy rows
//!          (UTF-16)   (buffer)  (titles,    ├─ tidy: the fast path
//!                                format)    ├─ size, cells, blanks: the tolerant reading
//!                                           └─ blame, departures: what was wrong or untidy
//! ```

mod blame;
mod blanks;
mod cells;
mod decode;
mod departures;
mod line;
mod lines;
mod open_field;
mod opening;
mod parser;
mod reader;
#[cfg(feature = "judge")]
pub(crate) mod recorder;
mod rows;
mod size;
mod tape;
mod text;
mod tidy;
mod titles;

pub(crate) use self::cells::cell_borders;
pub(crate) use self::decode::Decoder;
pub(crate) use self::line::{Ending, Line};
pub(crate) use self::lines::{LARGEST_READ, Lines, Next};
pub(crate) use self::open_field::OpenField;
pub(crate) use self::parser::Event;
pub use self::reader::{Part, Reader};
pub(crate) use self::rows::Rows;
pub(crate) use self::size::numbers;
pub(crate) use self::text::Text;
