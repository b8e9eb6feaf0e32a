//! Precompiled headers, with which GCC builds a short program in a quarter of the time.
//!
//! Making one takes longer than a whole report, so a helper process does that and nobody waits for
//! it. It compiles only the system's own header, and students' builds can only read the result. GCC
//! itself passes over a precompiled header that does not fit, as when a macro above changes it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::process::{self, Bounds};
use super::{Toolchain, cache};
use crate::judge::End;
use crate::languages::Step;

pub const NAME: &str = "__precompile";

const CACHE: &str = "headers";

/// Where GCC looks for it, in a folder of its search path.
const HEADER: &str = "bits/stdc++.h.gch";

/// Holds the header's size and the time of its last change, since GCC would use a damaged one.
const STAMP: &str = "stamp";

#[derive(Default)]
pub struct Headers {
    cache: OnceLock<Option<PathBuf>>,
    /// The command for each folder that builds have missed, until a helper has been given it.
    ordered: Mutex<HashMap<PathBuf, Option<Vec<OsString>>>>,
}

/// The header that one compiler makes with one set of flags.
pub struct Header<'a> {
    headers: &'a Headers,
    command: Vec<OsString>,
    pub folder: PathBuf,
}

impl Headers {
    /// `step` makes the header, and lacks only the name of its output.
    pub fn get(&self, toolchain: &Toolchain, step: &Step) -> Option<Header<'_>> {
        // On Windows the helper would hold the user's pipes open.
        let cache = self.cache.get_or_init(|| cfg!(unix).then(|| cache::folder(CACHE))?);
        let compiler = toolchain.resolve(&step.words[0]);
        let installed = compiler.metadata().and_then(|file| file.modified()).ok();
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let key = hasher.hash_one((toolchain.identity(), installed, &step.words));
        Some(Header {
            headers: self,
            command: [&[compiler.into()], &step.words[1..]].concat(),
            folder: cache.as_ref()?.join(format!("{key:016x}")),
        })
    }

    /// Starts a helper for each header that has been ordered.
    pub fn start_helpers(&self) {
        let mut ordered = self.ordered.lock().unwrap_or_else(PoisonError::into_inner);
        for (folder, command) in ordered.iter_mut() {
            if let Some(command) = command.take()
                && let Ok(mut helper) = super::helper_command(NAME)
            {
                // Variables such as CPATH would give it other headers than a build has.
                helper.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
                let _ = process::detach(helper.arg(folder).args(command).current_dir("/"));
            }
        }
    }
}

impl Header<'_> {
    pub fn is_ready(&self) -> bool {
        is_whole(&self.folder)
    }

    /// Whether a compiler's messages would be other ones without it. GCC fails on a second include of
    /// the header, and says that the first came from the command line.
    pub fn shows_in(&self, messages: &str) -> bool {
        messages.contains(&*self.folder.to_string_lossy()) || messages.contains("<command-line>")
    }

    /// Has it made for later builds, unless it is ready.
    pub fn order(&self) {
        if self.is_ready() {
            return;
        }
        let mut ordered = self.headers.ordered.lock().unwrap_or_else(PoisonError::into_inner);
        ordered.entry(self.folder.clone()).or_insert_with(|| Some(self.command.clone()));
    }
}

/// The helper's job.
pub fn make(folder: &Path, compiler: &OsString, arguments: &[OsString]) -> ExitCode {
    // Trimming deletes files, so no other folder will do.
    let is_own = |cache: &&Path| cache::is_named(cache, CACHE);
    let Some(cache) = folder.parent().filter(is_own) else { return ExitCode::FAILURE };
    let made = try_to_make(folder, Command::new(compiler).args(arguments));
    cache::trim(cache);
    if made.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn try_to_make(folder: &Path, compiler: &mut Command) -> io::Result<()> {
    let header = folder.join(HEADER);
    fs::create_dir_all(header.with_file_name(""))?;
    // Another minehint may be at it, or have done it since this one looked.
    let lock = File::open(folder)?;
    if lock.try_lock().is_err() || is_whole(folder) {
        return Ok(());
    }
    let drafts = tempfile::tempdir_in(folder)?;
    let draft = drafts.path().join("header");
    compiler.arg(&draft).env("TMPDIR", drafts.path()).stdin(Stdio::null());
    if !process::run(compiler, Bounds::BUILD, &|| {}).is_ok_and(|run| run.end == End::Exit(0)) {
        return Err(io::ErrorKind::Other.into());
    }
    File::open(&draft)?.sync_all()?;
    fs::rename(draft, &header)?;
    fs::write(folder.join(STAMP), stamp(&header)?)
}

fn is_whole(folder: &Path) -> bool {
    fs::read_to_string(folder.join(STAMP))
        .is_ok_and(|noted| stamp(&folder.join(HEADER)).is_ok_and(|found| found == noted))
}

/// Changes whenever the file is written, and is far quicker than a checksum.
fn stamp(path: &Path) -> io::Result<String> {
    let file = File::open(path)?.metadata()?;
    // No program can set this time back, as it can the usual one.
    #[cfg(unix)]
    let changed = (file.ctime(), file.ctime_nsec());
    #[cfg(not(unix))]
    let changed = file.modified()?;
    Ok(format!("{} {changed:?}", file.len()))
}
