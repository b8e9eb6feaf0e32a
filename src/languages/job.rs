//! What a language is given to make its commands from, and those commands.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
#[cfg(feature = "cli")]
use std::process::Command;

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
    /// Whether the original starts with a byte-order mark that the compiler would refuse.
    pub had_byte_order_mark: bool,
    /// Whether a program can start at it.
    pub is_entry: bool,
    /// Whether it is given to the compiler, which has to find the other files by itself.
    pub is_on_command_line: bool,
    /// Whether no import was seen to name it, so that it is there only in case one does.
    pub is_spare: bool,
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
    pub memory_limit: u64,
}

/// A command, with what it needs in its environment.
#[derive(Clone, Default)]
pub struct Step {
    pub words: Vec<OsString>,
    variables: Vec<(&'static str, OsString)>,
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

    pub fn named(&self) -> impl Iterator<Item = PathBuf> {
        self.sources
            .iter()
            .filter(|source| source.is_on_command_line)
            .map(|source| self.path(source))
    }

    /// The folders from which the compiler can reach the files that it is not given.
    pub fn search_path(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        let is_included = |source: &&Source| !source.is_on_command_line && !source.is_spare;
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
        self.arg([flag.as_ref(), path.as_os_str()].into_iter().collect::<OsString>())
    }

    pub fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    #[cfg(feature = "cli")]
    pub fn command(&self) -> Command {
        // Windows finds a `.bat` or `.cmd` file only by its path.
        let found = cfg!(windows).then(|| which::which(&self.words[0]).ok()).flatten();
        let mut command = Command::new(found.map_or(self.words[0].clone(), Into::into));
        command.args(&self.words[1..]).envs(self.variables.iter().cloned());
        command
    }
}
