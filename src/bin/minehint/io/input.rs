//! A named file, or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use minehint::words::counted;
use minehint::words::name_of;
use minehint::{Dialect, Error, Reader};

use super::Progress;
use crate::failure::{self, Failure};

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

pub struct Input {
    pub name: String,
    pub file: File,
    /// Where a plain file can be found, even one that the shell has opened.
    pub path: PathBuf,
}

impl Input {
    /// Opens `path`, which should hold `what`, such as "fields".
    pub fn open(path: Option<&Path>, what: &str) -> Result<Self, Failure> {
        let path = path.filter(|path| *path != Path::new("-"));
        let (name, file) = match path {
            Some(path) => (name_of(path), File::open(path)),
            None => ("<stdin>".into(), super::as_file(io::stdin())),
        };
        let file = file.map_err(|error| Failure::io("read", &name, &error))?;
        if file.is_terminal() {
            failure::note(&format!(
                "waiting for {what} on standard input; {END_OF_INPUT} ends it, and --help explains"
            ));
        }
        Ok(Self { name, file, path: path.unwrap_or(Path::new("/dev/stdin")).into() })
    }

    pub fn is_typed(&self) -> bool {
        self.file.is_terminal()
    }

    /// A reader that shows its progress if that is `allowed`, and the input is not being typed.
    pub fn reader(&self, dialect: Option<&Dialect>, allowed: bool) -> Reader<impl Read + use<'_>> {
        let source = Progress::bytes(self.len(), allowed && !self.is_typed()).track(&self.file);
        match dialect {
            Some(dialect) => Reader::with_dialect(source, dialect),
            None => Reader::new(source),
        }
    }

    /// Reads up to the first field, and mentions any titles on the way.
    pub fn start(
        &self,
        reader: &mut Reader<impl Read>,
        wanted: Option<&Dialect>,
    ) -> Result<Dialect, Failure> {
        let format = reader.format().map_err(|error| self.failure(error))?;
        if reader.skipped_titles() > 0 {
            let titles = counted(reader.skipped_titles() as u64, "title line");
            failure::note(&format!("skipped {titles} at the top of {}", self.name));
        }
        Ok(wanted.cloned().unwrap_or(format.dialect()))
    }

    /// Mentions what may be fields after the end, and returns whether there is any.
    pub fn finish(&self, reader: &mut Reader<impl Read>) -> bool {
        let (name, may_wait) = (&self.name, self.len().is_some());
        failure::note(&if let Some(at) = reader.text_without_field(may_wait) {
            format!(
                "no field stands before '0 0', which ends the input; {name} was not read from \
                 line {} on",
                at.line()
            )
        } else if let Some(at) = reader.ignored_field(may_wait) {
            format!(
                "more fields follow '0 0' in {name}, from line {} on; they were not read",
                at.line()
            )
        } else {
            return false;
        });
        true
    }

    /// The length, if this is a plain file.
    fn len(&self) -> Option<u64> {
        self.file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
    }

    pub fn failure(&self, error: Error) -> Failure {
        Failure::library(&self.name, error)
    }
}
