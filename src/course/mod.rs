//! From a class's files to its marks. It prints nothing, and knows no command line.
//!
//! | File | Job |
//! | --- | --- |
//! | `item`, `naming`, `submission`, `class` | The files in a folder or a zip, and whose they are |
//! | `unpack` | One student's files under their own names |
//! | `scored`, `cache`, `fingerprint` | What minehint finds of them, kept for the next time |
//! | `marked`, `marks_file` | That result with the teacher's own mark, and the CSV of both |
//! | `feedback`, `json` | The marks for the students, and for programs |
//! | `sheet`, `gradebook` | The marks for the course system |

mod cache;
mod class;
mod feedback;
mod fingerprint;
mod gradebook;
mod item;
mod json;
mod marked;
mod marks_file;
mod naming;
mod scored;
mod sheet;
mod submission;
mod unpack;

pub use self::cache::Cache;
pub use self::class::find_submissions;
pub use self::feedback::{feedback, feedback_names, gradescope, is_feedback};
pub use self::gradebook::Gradebook;
pub use self::json::json;
pub use self::marked::{Marked, headings, notice_same_code};
pub use self::marks_file::{MarksFile, Unattached, is_marks_file};
pub use self::submission::Submission;
