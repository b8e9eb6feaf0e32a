//! How Canvas and Moodle name what they hand over.

use std::path::{Path, PathBuf};

use crate::patterns;

patterns! {
    /// `NAME_USERID_FILEID_ORIGINAL`. Under anonymous marking there is no name, and the id is a code.
    static CANVAS = concat!(
        r"^(?:(?<anon_late>LATE_)?(?<code>anon_[A-Za-z0-9]+)|",
        // A team's name may end in a small number.
        r"(?<name>[^A-Z#]*?(?:_\d{1,2})?)_(?<late>LATE_)?(?<id>\d+))",
        r"_(?:(?<file>\d+)_(?<rest>.+)|(?<paper>(?:text|link)\.html))$"
    );
    /// A folder, or without folders the start of each file's name. Before version 4.1, Moodle takes
    /// feedback only from a folder that keeps its last `_`. A team has the number of its group, and
    /// the default group has none.
    static MOODLE =
        r"^(?<folder>(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_|$))(?<rest>.*)$";
    static ATTEMPT = r"^(.+)-\d{1,2}(\.\w+)$";
}

#[derive(Clone)]
pub struct Owner {
    pub student: String,
    pub id: String,
    /// Only Canvas says so in a name.
    pub is_late: bool,
    pub system: System,
}

#[derive(Clone)]
pub enum System {
    /// The number of a file that was uploaded. Later ones are higher.
    Canvas { file: Option<u64> },
    /// The folder in which Moodle looks for feedback.
    Moodle { folder: String },
}

/// Whose the file or folder at the top of a download is, and the name that it had.
pub fn owner(name: &str) -> Option<(Owner, PathBuf)> {
    let found = MOODLE.captures(name).or_else(|| CANVAS.captures(name))?;
    let part = |group| found.name(group).map(|part| part.as_str());
    let system = match part("folder") {
        Some(folder) => System::Moodle { folder: folder.into() },
        None => System::Canvas { file: part("file").and_then(|number| number.parse().ok()) },
    };
    let student = part("name").unwrap_or_default();
    let id = part("id").or(part("code")).unwrap_or_default();
    let own_name = Path::new(part("rest").or(part("paper")).unwrap_or_default()).file_name();
    Some((
        Owner {
            student: student.into(),
            id: id.into(),
            is_late: part("late").or(part("anon_late")).is_some(),
            system,
        },
        own_name.unwrap_or_default().into(),
    ))
}

/// Canvas puts `-1`, `-2` and so on before the extension of a file that is handed in again.
pub fn without_attempt(name: &Path) -> Option<PathBuf> {
    let (_, [stem, extension]) = ATTEMPT.captures(name.to_str()?)?.extract();
    Some(format!("{stem}{extension}").into())
}
