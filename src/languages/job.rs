//! What a language is given to make its commands from, and those commands.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::encoding::Mark;

/// A copy of one of the student's files.
#[derive(Clone, Default)]
pub struct Source {
    /// The path within the submission, as the student knows it.
    pub given: PathBuf,
    /// The path of the copy.
    pub name: PathBuf,
    pub bytes: Vec<u8>,
    /// The text without its comments.
    pub code: String,
    /// The byte-order mark of the original. A copy of UTF-16 is in UTF-8.
    pub mark: Option<Mark>,
    /// Whether a program can start at it.
    pub is_entry: bool,
    pub role: Role,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    /// It is on the compiler's command line.
    Compiled,
    /// Its folder is on the compiler's search path.
    Included,
    /// It only lies there, for the compiler or the program to find.
    #[default]
    Spare,
}

pub struct Job<'a> {
    pub compiler: &'static str,
    pub settings: &'a str,
    /// The main file comes first.
    pub sources: &'a [Source],
    /// Where the copies are.
    pub folder: &'a Path,
    /// Where the compiler may write.
    pub built: &'a Path,
    /// The program's `HOME` and `TMPDIR`.
    pub home: &'a Path,
    pub memory_limit: u64,
    pub is_clang: bool,
    /// Whether the sandbox lets a file be moved to another folder.
    pub can_move_files: bool,
}

/// A command, with what it needs in its environment.
#[derive(Clone, Default)]
pub struct Step {
    pub words: Vec<OsString>,
    /// Arguments before the others, which say nothing to the reader of a report.
    pub unshown: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl Source {
    /// A file of minehint's own.
    pub fn made(name: &str, text: &str) -> Self {
        Self { given: name.into(), name: name.into(), bytes: text.into(), ..Self::default() }
    }

    pub fn replace(&mut self, old: &str, new: &str) {
        self.code = self.code.replace(old, new);
        let starts: Vec<_> = memchr::memmem::find_iter(&self.bytes, old).collect();
        for start in starts.into_iter().rev() {
            self.bytes.splice(start..start + old.len(), new.bytes());
        }
    }
}

impl Job<'_> {
    pub fn compile(&self) -> Step {
        Step::new(self.compiler)
    }

    pub fn path(&self, source: &Source) -> PathBuf {
        self.folder.join(&source.name)
    }

    pub fn main(&self) -> PathBuf {
        self.path(&self.sources[0])
    }

    pub fn compiled(&self) -> impl Iterator<Item = PathBuf> {
        self.sources
            .iter()
            .filter(|source| source.role == Role::Compiled)
            .map(|source| self.path(source))
    }

    /// The folders from which the compiler can reach the files that it is not given.
    pub fn search_path(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        let is_included = |source: &&Source| source.role == Role::Included;
        for path in self.sources.iter().filter(is_included).map(|source| self.path(source)) {
            let above = path.ancestors().skip(1).map(Path::to_owned);
            for folder in above.take_while(|folder| folder.starts_with(self.folder)) {
                if !folders.contains(&folder) {
                    folders.push(folder);
                }
            }
        }
        folders
    }

    pub fn program(&self) -> PathBuf {
        self.built.join(format!("program{EXE_SUFFIX}"))
    }
}

impl Step {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self::default().arg(program)
    }

    pub fn arg(self, word: impl Into<OsString>) -> Self {
        self.args([word])
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(words.into_iter().map(Into::into));
        self
    }

    pub fn flags(self, flags: &str) -> Self {
        self.args(flags.split_whitespace())
    }

    /// Adds a flag and a path as one word, such as `-Iinclude`.
    pub fn glued(self, flag: &str, path: &Path) -> Self {
        self.arg(glue(flag, path))
    }

    pub fn unshown(mut self, flag: &str, path: &Path) -> Self {
        self.unshown.push(glue(flag, path));
        self
    }

    pub fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.push((name, value.into()));
        self
    }
}

fn glue(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}
