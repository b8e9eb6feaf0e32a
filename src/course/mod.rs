//! From a class's files to its marks.
//!
//! | File | Job |
//! | --- | --- |
//! | `item`, `naming`, `class` | The files in a folder or a zip, and whose they are |
//! | `unpack` | One student's files under their own names |
//! | `marked` | One student's result |
//! | `files`, `feedback` | The marks for the teacher and for the students |
//! | `sheet`, `gradebook` | The marks for the course system |

mod class;
mod feedback;
mod files;
mod gradebook;
mod item;
mod marked;
mod naming;
mod sheet;
mod unpack;

pub use self::class::{Submission, find_submissions};
pub use self::feedback::{feedback, feedback_names, gradescope, is_feedback};
pub use self::files::{csv, is_csv, json};
pub use self::gradebook::Gradebook;
pub use self::marked::{Marked, headings};
