//! Precompiled headers, with which GCC builds a short program in a quarter of the time.
//!
//! Making one takes longer than a whole report, so a helper process does that and nobody waits for
//! it. It compiles only the system's own header, and students' builds can only read the result. GCC
//! itself passes over a precompiled header that does not fit, as when a macro above changes it.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::process::{self, Bounds};
use super::{Toolchain, cache};
use crate::judge::End;
use crate::languages::Step;

pub const NAME: &str = "__precompile";

/// Where GCC looks for it, in a folder of its search path.
const HEADER: &str = "bits/stdc++.h.gch";

/// GCC would take a damaged header for a whole one.
const CHECKSUM: &str = "checksum";

#[derive(Default)]
pub struct Headers {
    cache: OnceLock<Option<PathBuf>>,
    /// The folders for which a helper has been started.
    ordered: Mutex<HashSet<PathBuf>>,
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
        let cache = self.cache.get_or_init(|| cfg!(unix).then(|| cache::folder("headers"))?);
        let compiler = toolchain.resolve(&step.words[0]);
        let installed = compiler.metadata().and_then(|file| file.modified()).ok();
        let key = format!("{} {installed:?} {:?}", toolchain.identity(), step.words);
        Some(Header {
            headers: self,
            command: [&[compiler.into()], &step.words[1..]].concat(),
            folder: cache.as_ref()?.join(format!("{:08x}", crc32fast::hash(key.as_bytes()))),
        })
    }
}

impl Header<'_> {
    pub fn is_ready(&self) -> bool {
        is_whole(&self.folder)
    }

    /// Has it made for later builds.
    pub fn order(&self) {
        let mut ordered = self.headers.ordered.lock().unwrap_or_else(PoisonError::into_inner);
        if ordered.insert(self.folder.clone())
            && let Ok(mut helper) = super::helper_command(NAME)
        {
            // Variables such as CPATH would give it other headers than a build has.
            helper.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
            helper.arg(&self.folder).args(&self.command).current_dir("/");
            let _ = process::detach(&mut helper);
        }
    }
}

/// The helper's job.
pub fn make(folder: &Path, compiler: &OsString, arguments: &[OsString]) -> ExitCode {
    let made = try_to_make(folder, Command::new(compiler).args(arguments));
    folder.parent().into_iter().for_each(cache::trim);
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
    let checksum = checksum(&draft)?;
    fs::rename(draft, header)?;
    fs::write(folder.join(CHECKSUM), checksum)
}

fn is_whole(folder: &Path) -> bool {
    fs::read_to_string(folder.join(CHECKSUM))
        .is_ok_and(|noted| checksum(&folder.join(HEADER)).is_ok_and(|found| found == noted))
}

fn checksum(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = crc32fast::Hasher::new();
    let mut buffer = vec![0; 128 << 10];
    while let count @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
    }
    Ok(hasher.finalize().to_string())
}
