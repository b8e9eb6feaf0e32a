//! The temporary folder of one submission.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::run::Problem;
use crate::words::name_of;

/// With less room than this, a compiler or a program may have failed for the lack of it.
const ROOM: usize = 8 << 20;

pub struct Scratch {
    /// It has no link in it, so that tools which resolve links call it the same.
    pub path: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self, Problem> {
        let folder = TempDir::with_prefix("minehint-").map_err(unusable)?;
        // On Windows this would give a form of path that compilers do not take.
        let real = fs::canonicalize(&folder).ok().filter(|_| cfg!(unix));
        Ok(Self { path: real.unwrap_or(folder.path().into()), _folder: folder })
    }

    /// Removes `folder`, whatever a program has done to the permissions in and above it.
    pub fn remove(&self, folder: &Path) {
        if fs::remove_dir_all(folder).is_err_and(|error| error.kind() != io::ErrorKind::NotFound) {
            unlock(&self.path);
            let _ = fs::remove_dir_all(folder);
        }
    }

    /// Fails if the folder is nearly full.
    pub fn check_room(&self) -> Result<(), Problem> {
        let path = self.path.join("room");
        let written = fs::write(&path, vec![1; ROOM]);
        let _ = fs::remove_file(path);
        written.map_err(unusable)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.remove(&self.path);
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, bytes))
        .map_err(unusable)
}

pub fn unusable(error: io::Error) -> Problem {
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    let folder = format!("the temporary folder {}", name_of(&std::env::temp_dir()));
    Problem::io("write to", &folder, &error)
        .help(format!("make room there, or name another folder in {variable}"))
}

/// A walk cannot be used, since a folder has to be unlocked before it is opened.
fn unlock(top: &Path) {
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        #[cfg(unix)]
        let _ = fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(inner.map(|entry| entry.path()));
    }
}
