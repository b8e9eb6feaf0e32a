//! Bytes to checked rows.
//!
//! ```text
//! tape ──► encoding ──► lines ──► opening ──► parser ──► tidy rows
//!  │       (UTF-16)     (buffer)  (titles,    ├─ tidy: the fast path
//!  └─ suggest: what else           format)    ├─ size, cells, blanks: the tolerant reading
//!     a refused input may be                  └─ blame, departures: what was wrong or untidy
//! ```

mod blame;
mod blanks;
mod cells;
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
mod suggest;
mod tape;
mod text;
mod tidy;
mod titles;

pub(crate) use self::cells::{Flaw, cell_borders, walk};
pub(crate) use self::line::{Ending, Line};
pub(crate) use self::lines::{LARGEST_READ, Lines};
pub(crate) use self::open_field::OpenField;
pub(crate) use self::parser::Event;
pub use self::reader::{Part, Reader};
pub(crate) use self::rows::Rows;
pub(crate) use self::size::numbers;
pub(crate) use self::text::Text;
