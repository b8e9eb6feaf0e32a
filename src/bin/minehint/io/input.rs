//! A named file, or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use minehint::{Error, Format, Reader};

use super::Progress;
use crate::failure::{self, Failure};
use crate::style::counted;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

pub struct Input {
    pub name: String,
    pub file: File,
}

impl Input {
    /// Opens `path`, which should hold `what`, such as "fields".
    pub fn open(path: Option<&Path>, what: &str) -> Result<Self, Failure> {
        let (name, file) = match path.filter(|path| *path != Path::new("-")) {
            Some(path) => (failure::name_of(path), File::open(path)),
            None => ("<stdin>".into(), super::as_file(io::stdin())),
        };
        let file = file.map_err(|error| Failure::io("read", &name, &error))?;
        if file.is_terminal() {
            failure::note(&format!(
                "waiting for {what} on standard input; {END_OF_INPUT} ends it, and --help explains"
            ));
        }
        Ok(Self { name, file })
    }

    pub fn is_typed(&self) -> bool {
        self.file.is_terminal()
    }

    /// A reader that shows its progress if that is `allowed`, and the input is not being typed.
    pub fn reader(&self, format: Option<Format>, allowed: bool) -> Reader<impl Read> {
        let len = self.file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
        let source = Progress::bytes(len, allowed && !self.is_typed()).track(&self.file);
        match format {
            Some(format) => Reader::with_format(source, format),
            None => Reader::new(source),
        }
    }

    /// Reads up to the first field, and mentions any titles on the way.
    pub fn start(&self, reader: &mut Reader<impl Read>) -> Result<Format, Failure> {
        let format = reader.format().map_err(|error| self.failure(error))?;
        if reader.skipped_titles() > 0 {
            let titles = counted(reader.skipped_titles() as u64, "title line");
            failure::note(&format!("skipped {titles} at the top of {}", self.name));
        }
        Ok(format)
    }

    pub fn failure(&self, error: Error) -> Failure {
        Failure::library(&self.name, error)
    }
}
