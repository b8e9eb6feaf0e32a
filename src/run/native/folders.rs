//! Measures and removes folders that a program may have locked.

use std::fs;
use std::io;
use std::path::Path;

/// How the name of each of minehint's temporary folders starts.
pub const PREFIX: &str = "minehint-";

/// Each file counts as at least this many bytes, so that a flood of empty ones is stopped soon.
const LEAST_FILE_BYTES: u64 = 64 << 10;

pub fn is_scratch(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()))
}

/// Removes `folder`, whatever a program has done to the permissions below `top`.
pub fn remove(folder: &Path, top: &Path) {
    if fs::remove_dir_all(folder).is_err_and(|error| error.kind() != io::ErrorKind::NotFound) {
        visit(top, |folder| set_mode(folder, 0o700), |_| {});
        let _ = fs::remove_dir_all(folder);
    }
}

/// The bytes in and below `folder`.
pub fn size(folder: &Path) -> u64 {
    let unlock = |folder: &Path| {
        if fs::read_dir(folder).is_err() {
            set_mode(folder, 0o700);
        }
    };
    let mut size = 0_u64;
    visit(folder, unlock, |entry| {
        size = size
            .saturating_add(entry.metadata().map_or(0, |file| file.len()).max(LEAST_FILE_BYTES));
    });
    size
}

/// `walkdir` will not do, since a folder may have to be unlocked before it is opened.
fn visit(top: &Path, unlock: impl Fn(&Path), mut each: impl FnMut(&fs::DirEntry)) {
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        unlock(&folder);
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            each(&entry);
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            }
        }
    }
}

#[cfg_attr(windows, expect(unused_variables))]
pub fn set_mode(folder: &Path, mode: u32) {
    #[cfg(unix)]
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(mode));
}
