//! Standard output, or a file that is replaced only when all has gone well.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use minehint::words::name_of;

use super::Draft;
use crate::failure::Failure;

pub struct Output {
    pub name: String,
    pub file: File,
    is_named: bool,
    /// What `file` really is until [`Self::commit`].
    draft: Option<Draft>,
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let path = path.filter(|path| *path != Path::new("-"));
        let (name, opened) = match path {
            Some(path) => (name_of(path), open_file(path)),
            None => ("<stdout>".into(), super::as_file(io::stdout()).map(|file| (file, None))),
        };
        let (file, draft) = opened.map_err(|error| Failure::io("write", &name, &error))?;
        Ok(Self { name, file, is_named: path.is_some(), draft })
    }

    /// Writes `bytes` as the whole output.
    pub fn write(mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.file.write_all(bytes).map_err(|error| self.failure(&error))?;
        self.commit()
    }

    pub fn commit(mut self) -> Result<(), Failure> {
        let Some(draft) = self.draft.take() else { return Ok(()) };
        draft.replace().map_err(|error| match error.kind() {
            io::ErrorKind::ResourceBusy => self
                .failure(&error)
                .help("a file that is mounted on its own cannot be replaced; write into it with >"),
            _ => self.failure(&error),
        })
    }

    /// Variables such as `CLICOLOR_FORCE` apply to standard output. A named file needs `--color`.
    pub fn wants_colour(&self) -> bool {
        let is_plain = self.is_named && !self.file.is_terminal();
        let choice = if is_plain { ColorChoice::global() } else { AutoStream::choice(&self.file) };
        matches!(choice, ColorChoice::Always | ColorChoice::AlwaysAnsi)
    }

    /// Whether the output stays off the screen. What goes into a pipe may well end up there.
    pub fn is_unseen(&self) -> bool {
        #[cfg(unix)]
        use std::os::unix::fs::FileTypeExt;
        self.file.metadata().is_ok_and(|file| {
            #[cfg(unix)]
            if file.file_type().is_char_device() {
                return !self.file.is_terminal();
            }
            file.is_file() && !self.file.is_terminal()
        })
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        Failure::io("write", &self.name, error)
    }
}

fn open_file(path: &Path) -> io::Result<(File, Option<Draft>)> {
    // This changes nothing, and refuses what a shell's `>` would: a folder, a read-only file.
    let existing = match File::options().append(true).open(path) {
        Ok(file) => Some(file),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = follow_links(path);
    match existing {
        Some(file) if !file.metadata()?.is_file() || is_descriptor(&target) => Ok((file, None)),
        _ if path.to_string_lossy().ends_with('/') => Err(io::ErrorKind::IsADirectory.into()),
        _ => {
            let draft = Draft::new(target)?;
            Ok((draft.file.try_clone()?, Some(draft)))
        }
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_path_buf();
    // A loop of links has failed to open by now, unless it was made since.
    for _ in 0..64 {
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path.set_file_name(target),
            _ => break,
        }
    }
    path
}

/// Whether `path` names a stream that someone has open, as `/dev/stdout` does in the end.
pub(super) fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}
