//! The temporary folder of one submission.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::watchdog::Watchdog;
use crate::run::Problem;
use crate::words::name_of;

const PREFIX: &str = "minehint-";

/// With less room than this, a compiler or a program may have failed for the lack of it.
const ROOM: usize = 8 << 20;

/// Each file counts as at least this many bytes, so that a flood of empty ones is stopped soon.
const LEAST_FILE_BYTES: u64 = 64 << 10;

pub struct Scratch {
    /// It has no link in it, so that tools which resolve links call it the same.
    pub path: PathBuf,
    _folder: TempDir,
    pub(super) watchdog: Option<Watchdog>,
}

impl Scratch {
    pub fn new() -> Result<Self, Problem> {
        let folder = TempDir::with_prefix(PREFIX).map_err(unusable)?;
        set_mode(folder.path(), 0o700);
        // On Windows this would give a form of path that compilers do not take.
        let real = fs::canonicalize(&folder).ok().filter(|_| cfg!(unix));
        Ok(Self { path: real.unwrap_or(folder.path().into()), _folder: folder, watchdog: None })
    }

    /// One that is removed, after all that runs in it is ended, even if minehint is killed.
    pub fn watched() -> Result<Self, Problem> {
        let mut scratch = Self::new()?;
        // On Windows, a job object ends the programs.
        let watchdog = cfg!(unix).then(|| Watchdog::start(&scratch.path)).transpose();
        scratch.watchdog = watchdog.map_err(|error| Problem::io("start", "minehint", &error))?;
        Ok(scratch)
    }

    pub fn remove(&self, folder: &Path) {
        remove(folder, &self.path);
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

pub(super) fn is_scratch(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()))
}

/// Removes `folder`, whatever a program has done to the permissions below `top`.
pub(super) fn remove(folder: &Path, top: &Path) {
    if fs::remove_dir_all(folder).is_err_and(|error| error.kind() != io::ErrorKind::NotFound) {
        visit(top, |folder| set_mode(folder, 0o700), |_| {});
        let _ = fs::remove_dir_all(folder);
    }
}

/// The bytes in and below `folder`.
pub(super) fn size(folder: &Path) -> u64 {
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
pub(super) fn set_mode(folder: &Path, mode: u32) {
    #[cfg(unix)]
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(mode));
}
