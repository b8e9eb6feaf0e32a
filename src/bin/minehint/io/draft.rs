//! A file that gets its name only when it is whole. Dropping it leaves no trace.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

pub struct Draft {
    pub file: File,
    /// On Linux there is none until the end, so that not even a kill leaves a file behind.
    temporary: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    pub fn new(target: PathBuf) -> io::Result<Self> {
        let (file, temporary) = match nameless::create(folder_of(&target)) {
            Some(file) => (file, None),
            None => {
                let create = |path: &Path| File::create_new(path);
                let (file, path) = builder().make_in(folder_of(&target), create)?.into_parts();
                (file, Some(path))
            }
        };
        if let Ok(old) = fs::metadata(&target) {
            // Only root may give a file away, so the owner is kept where it can be.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(&file, None, Some(old.gid())));
            }
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, temporary, target })
    }

    /// Takes the place of any file of that name.
    pub fn replace(self) -> io::Result<()> {
        // A full disk may show only now, while the old file is still there.
        self.file.sync_all()?;
        let (temporary, target) = self.named()?;
        Ok(temporary.persist(target)?)
    }

    /// Fails if there is a file of that name.
    pub fn create(self) -> io::Result<()> {
        let (temporary, target) = self.named()?;
        Ok(temporary.persist_noclobber(target)?)
    }

    fn named(self) -> io::Result<(TempPath, PathBuf)> {
        let link = |path: &Path| nameless::link(&self.file, path);
        let temporary = match self.temporary {
            Some(temporary) => temporary,
            None => builder().make_in(folder_of(&self.target), link)?.into_temp_path(),
        };
        Ok((temporary, self.target))
    }
}

/// The name is short and not the target's own, which may already be as long as a name can be.
fn builder() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".minehint-");
    builder
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        Path::new(&handle(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
