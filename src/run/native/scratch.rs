//! The temporary folder of one submission.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::folders::{PREFIX, remove, set_mode};
use super::watchdog::Watchdog;
use crate::run::Problem;
use crate::words::name_of;

/// With less room than this, a compiler or a program may have failed for the lack of it.
const ROOM: usize = 8 << 20;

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
