//! minehint's folders in the user's cache.
//!
//! They may be deleted, damaged or out of reach at any time, and that may cost only time.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::folders;

const TOP: &str = "minehint";

/// Results quote students' code, and the system's headers get updates, so nothing stays for good.
const LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The bound on each folder.
const MOST_BYTES: u64 = 512 << 20;

/// The folder `name`, trimmed, if it can be written.
pub fn folder(name: &str) -> Option<PathBuf> {
    let folder = dirs::cache_dir()?.join(TOP).join(name);
    fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)).ok()?;
    trim(&folder);
    Some(folder)
}

/// Whether `path` ends as those of [`folder`] do for `name`.
pub fn is_named(path: &Path, name: &str) -> bool {
    path.ends_with(Path::new(TOP).join(name))
}

/// Removes each file that is named after a SHA-256 which its bytes do not have. Go names the files
/// of its cache so, and would use a damaged one.
pub fn remove_damaged(folder: &Path) {
    for entry in WalkDir::new(folder).into_iter().flatten() {
        let Some(hash) = entry.file_name().to_str().and_then(|name| name.strip_suffix("-d")) else {
            continue;
        };
        if fs::read(entry.path()).is_ok_and(|bytes| format!("{:x}", Sha256::digest(bytes)) != hash)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Copies as much as it can, since what is missing is made again.
pub fn copy(from: &Path, to: &Path) {
    for entry in WalkDir::new(from).into_iter().flatten() {
        let Ok(name) = entry.path().strip_prefix(from) else { continue };
        let _ = match entry.file_type().is_dir() {
            true => fs::create_dir_all(to.join(name)),
            false => fs::copy(entry.path(), to.join(name)).map(drop),
        };
    }
}

/// Removes the entries that are too old, and then the oldest until the rest fit.
pub fn trim(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let with_time = |entry: fs::DirEntry| {
        let file = entry.metadata().ok()?;
        Some((file.modified().ok()?, file, entry.path()))
    };
    let mut entries: Vec<_> = entries.filter_map(with_time).collect();
    entries.sort_by_key(|(written, ..)| Reverse(*written));
    let mut bytes = 0_u64;
    for (written, file, path) in entries {
        bytes = bytes.saturating_add(if file.is_dir() { folders::size(&path) } else { file.len() });
        if bytes > MOST_BYTES || written.elapsed().is_ok_and(|age| age > LIFETIME) {
            let _ = if file.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        }
    }
}

#[test]
fn old_entries_go_and_then_the_oldest_of_too_many() {
    let folder = tempfile::tempdir().unwrap();
    let add = |name: &str, days: u32, bytes: u64| {
        let file = fs::File::create(folder.path().join(name)).unwrap();
        file.set_len(bytes).unwrap();
        file.set_modified(std::time::SystemTime::now() - LIFETIME / 30 * days).unwrap();
    };
    let left = || {
        trim(folder.path());
        ["new", "older", "expired"].map(|name| folder.path().join(name).exists())
    };
    add("older", 29, 2);
    add("expired", 31, 0);
    assert_eq!(left(), [false, true, false]);
    add("new", 1, MOST_BYTES - 1);
    assert_eq!(left(), [true, false, false]);
}
