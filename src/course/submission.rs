//! All that one student has handed in.

use std::path::PathBuf;
use std::sync::Arc;

use super::item::Item;
use super::naming::Owner;

pub struct Submission {
    /// Safe to print.
    pub name: String,
    /// Known only from a course system's download.
    pub owner: Option<Owner>,
    /// Named from the student's own folder, the latest first where that is known.
    pub items: Vec<Item>,
    /// Whether the files beside it are other students'.
    pub is_in_class: bool,
    /// The real paths of all that the user has named, which may lie beside this.
    pub named: Arc<[PathBuf]>,
    /// It tells two submissions of one name apart.
    pub(super) path: PathBuf,
}
