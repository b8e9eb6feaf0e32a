//! What a program may do, as minehint tells it to the launcher.

use std::ffi::OsString;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::User;

/// Paths are `OsString`s, since serde takes a `PathBuf` only if it is UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Policy {
    pub confinement: Confinement,
    pub user: User,
    /// The system and the toolchain.
    pub readable: Vec<OsString>,
    /// The files that were made for the program to read.
    pub inputs: Vec<OsString>,
    pub writable: Vec<OsString>,
    pub is_build: bool,
    /// How much it may write to files.
    pub file_bytes: u64,
    /// The id of minehint's process.
    pub parent: u32,
    /// What starts the launcher's own error message. The program cannot guess it.
    pub failure_mark: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confinement {
    None,
    /// Linux's, in this version, together with seccomp.
    Landlock(u8),
    /// macOS's.
    Seatbelt,
}

pub fn names(paths: &[impl AsRef<Path>]) -> Vec<OsString> {
    paths.iter().map(|path| path.as_ref().into()).collect()
}
