//! Bytes to checked rows.
//!
//! ```text
//! decode ──► lines ──► opening ──► parser ──► tidy rows
//! (UTF-16)   (buffer)  (titles,    ├─ tidy: the fast path
//!                       format)    ├─ size, cells: the tolerant reading
//!                                  └─ blame, departures: what was wrong or untidy
//! ```

mod blame;
mod cells;
mod decode;
mod departures;
mod line;
mod lines;
mod opening;
mod parser;
mod progress;
mod reader;
mod rows;
mod size;
mod text;
mod tidy;

pub(crate) use self::parser::Event;
pub use self::reader::{Part, Reader};
pub(crate) use self::rows::Rows;
pub(crate) use self::text::Text;
