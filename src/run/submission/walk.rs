//! Lists the files of a submission, within limits.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::languages::{self, Foreign};
use crate::run::Problem;
use crate::words::name_of;

/// The limits for one student, in a folder and in a zip alike.
pub(super) const MOST_FILES: usize = 5000;
const MOST_MIB: u64 = 100;
const MOST_FOLDERS_DEEP: usize = 32;

/// What editors, package managers and build tools leave.
const LEFTOVERS: [&str; 7] =
    ["__pycache__", "node_modules", "venv", "site-packages", "CMakeFiles", "obj", "target"];

/// How much of those limits a submission has used.
#[derive(Default)]
pub struct Quota {
    files: usize,
    bytes: u64,
}

impl Quota {
    /// Counts all of `files`, each with the bytes that will be read of it, or says why it cannot.
    /// With no name, only the bytes count.
    pub fn admit(&mut self, files: impl Iterator<Item = (PathBuf, u64)>) -> Result<(), String> {
        let mut used = Self { ..*self };
        for (name, bytes) in files {
            used = Self {
                files: used.files + usize::from(name != Path::new("")),
                bytes: used.bytes.saturating_add(bytes),
            };
            if used.files > MOST_FILES {
                return Err(format!("there are more than {MOST_FILES} files"));
            } else if used.bytes > MOST_MIB << 20 {
                return Err(format!("the source files and zips hold more than {MOST_MIB} MiB"));
            } else if name.iter().skip(1).count() > MOST_FOLDERS_DEEP {
                return Err(format!("folders lie more than {MOST_FOLDERS_DEEP} deep"));
            }
        }
        *self = used;
        Ok(())
    }
}

/// The files in and below `folder`, named from there, without what tools leave. It ends just past
/// the most that a submission may have.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Problem>> {
    let real_folder = fs::canonicalize(folder).unwrap_or(folder.into());
    // A link that leads out would bring a classmate's or the teacher's file into the sandbox.
    let is_inside = move |entry: &DirEntry| {
        !entry.path_is_symlink()
            || fs::canonicalize(entry.path()).is_ok_and(|real| real.starts_with(&real_folder))
    };
    let files_first = |entry: &DirEntry| (entry.file_type().is_dir(), entry.file_name().to_owned());
    let entries = WalkDir::new(folder).min_depth(1).sort_by_key(files_first).into_iter();
    let entries = entries.filter_entry(move |entry| is_visible(entry.path()) && is_inside(entry));
    let files = entries.filter_map(move |entry| match entry {
        Ok(entry) if entry.path().is_dir() => None,
        Ok(entry) => Some(Ok(entry.path().strip_prefix(folder).ok()?.into())),
        Err(error) => Some(Err(Problem::io("read", &name_of(folder), &error.into()))),
    });
    files.take(MOST_FILES + 1)
}

/// What is in `folder`, in order, without litter.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<_> =
        entries.map_err(|error| Problem::io("read", &name_of(folder), &error))?;
    entries.retain(|path: &PathBuf| !is_litter(path));
    entries.sort();
    Ok(entries)
}

/// Reads a file whole, unless it is too large, or a pipe or a device that may never end.
pub fn read_plain_file(path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        file if file.is_file() && file.len() <= most_mib << 20 => fs::read(path),
        _ => Err(too_large(most_mib)),
    }
}

pub(super) fn too_large(most_mib: u64) -> io::Error {
    io::Error::other(format!("it is not a plain file of at most {most_mib} MiB"))
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Whether a submission has any use for the file.
pub fn is_wanted(path: &Path) -> bool {
    languages::is_usable(path) || Foreign::of(path).is_some()
}

/// Whether it is the system's or an archiver's, and nobody's work.
pub fn is_litter(path: &Path) -> bool {
    let name = file_name(path);
    name.starts_with("._") || name == ".DS_Store" || name == "__MACOSX"
}

/// Moodle writes a dot for a missing first name, as in `. Name`.
pub fn is_hidden(path: &Path) -> bool {
    let name = file_name(path);
    is_litter(path) || (name.starts_with('.') && !name.starts_with(". "))
}

pub fn is_visible(path: &Path) -> bool {
    !is_hidden(path) && !LEFTOVERS.contains(&&*file_name(path))
}
