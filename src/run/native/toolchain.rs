//! Where a language's tools really are on this machine, and what they have to read.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use super::cache;
use super::process::{self, Bounds};
use super::scratch::Scratch;
use crate::judge::End;
use crate::languages::{BuildCache, Family, LANGUAGES, Language};
use crate::run::Problem;
use crate::words::escaped;

/// Enough for a tool to answer a question, from a cold start.
const ANSWER_TIME: Duration = Duration::from_secs(20);

/// Each is looked for once, when a submission first needs it.
#[derive(Default)]
pub struct Toolchains([OnceLock<Result<Toolchain, Problem>>; LANGUAGES.len()]);

pub struct Toolchain {
    pub language: &'static Language,
    /// The compiler's name, as a user would type it.
    pub compiler: &'static str,
    /// The compiler and any runtime, by their names.
    pub(super) programs: Vec<(&'static str, PathBuf)>,
    /// The folders that they are installed in, each above a `bin`.
    pub(super) prefixes: Vec<PathBuf>,
    pub(super) variables: Vec<(OsString, OsString)>,
    version: OnceLock<String>,
    cache: OnceLock<Option<PathBuf>>,
}

impl Toolchains {
    pub(in crate::run) fn get(&self, language: &'static Language) -> Result<&Toolchain, Problem> {
        let at = LANGUAGES.iter().position(|known| known.name == language.name).unwrap_or_default();
        self.0[at].get_or_init(|| Toolchain::find(language)).as_ref().map_err(Problem::clone)
    }
}

impl Toolchain {
    fn find(language: &'static Language) -> Result<Self, Problem> {
        let tools = &language.tools;
        let find = |names: &[&'static str]| {
            let found = |&name| Some((name, std::path::absolute(which::which(name).ok()?).ok()?));
            names.iter().find_map(found).ok_or_else(|| {
                let message =
                    format!("{} needs {}, which is not on the PATH", language.name, names[0]);
                Problem::cannot_run(message).help(language.how_to_install())
            })
        };
        let mut programs = vec![find(tools.compilers)?];
        programs.extend(tools.runtime.map(|name| find(&[name])).transpose()?);
        let mut toolchain = Self {
            language,
            compiler: programs[0].0,
            programs,
            prefixes: Vec::new(),
            variables: Vec::new(),
            version: OnceLock::new(),
            cache: OnceLock::new(),
        };
        if !tools.locate.is_empty() {
            toolchain.locate()?;
        }
        for (_, path) in &toolchain.programs {
            let paths = [path.clone()].into_iter().chain(fs::canonicalize(path));
            let folders =
                paths.map(|path| path.with_file_name("")).filter(|bin| bin.ends_with("bin"));
            toolchain.prefixes.extend(folders.filter_map(|bin| bin.parent().map(Path::to_owned)));
        }
        Ok(toolchain)
    }

    /// Looks behind a shim such as pyenv's or rustup's. That reads its settings from the home folder
    /// and the current one, so a sandbox would break it, and a student's files could steer it.
    fn locate(&mut self) -> Result<(), Problem> {
        let answer = self.ask(self.language.tools.locate)?;
        let mut lines = answer.lines();
        let Some(first) = lines.next().map(Path::new).filter(|path| path.is_absolute()) else {
            // A broken tool is reported later, when it fails on the trivial program.
            return Ok(());
        };
        let in_prefix = first.join("bin").join(format!("{}{EXE_SUFFIX}", self.compiler));
        if in_prefix.is_file() {
            self.programs[0].1 = in_prefix;
        } else if first.is_file() {
            self.programs[0].1 = first.into();
        }
        self.prefixes.extend(first.is_dir().then(|| first.into()));
        for line in lines {
            let variable = line.split_once('=').filter(|_| !Path::new(line).is_absolute());
            self.variables.extend(variable.map(|(name, path)| (name.into(), path.into())));
            self.prefixes.push(variable.map_or(line, |(_, path)| path).into());
        }
        Ok(())
    }

    /// The first line in which the compiler names its version, safe to print. It may be empty.
    pub fn version(&self) -> &str {
        self.version.get_or_init(|| {
            let answer = self.ask(&[self.language.tools.version]).unwrap_or_default();
            escaped(answer.lines().next().unwrap_or_default().trim().as_bytes())
        })
    }

    /// A text that changes if another compiler, or another version of it, is in use.
    pub fn identity(&self) -> String {
        format!("{:?} {}", self.programs, self.version())
    }

    /// On macOS, Clang also goes by the names `gcc` and `g++`.
    pub fn is_clang(&self) -> bool {
        self.language.family == Family::C && self.version().contains("clang")
    }

    /// The compiler's lasting cache, once the compiler has put its standard library there.
    pub(super) fn filled_cache(&self) -> Option<&Path> {
        let fill = || {
            let BuildCache { variable, fill } = self.language.tools.cache?;
            let folder = cache::folder(&variable.to_lowercase())?;
            cache::remove_damaged(&folder);
            let (step, home) = (fill(), Scratch::new().ok()?);
            let mut command = Command::new(self.resolve(&step.words[0]));
            command.args(&step.words[1..]).current_dir(&home.path).stdin(Stdio::null());
            command.env_clear().envs(step.variables).env(variable, &folder);
            command.envs(["HOME", "TMPDIR", "TMP"].map(|name| (name, &home.path)));
            process::run(&mut command, Bounds::BUILD, &|| {}).ok().map(|_| folder)
        };
        self.cache.get_or_init(fill).as_deref()
    }

    /// The path of a command's first word.
    pub(super) fn resolve<'a>(&'a self, word: &'a OsStr) -> &'a Path {
        let own = self.programs.iter().find(|(name, _)| word == *name);
        own.map_or(Path::new(word), |(_, path)| path)
    }

    /// What the compiler prints for `arguments`, in an empty folder and with no sandbox.
    fn ask(&self, arguments: &[&str]) -> Result<String, Problem> {
        let folder = Scratch::new()?;
        let mut command = Command::new(&self.programs[0].1);
        command.args(arguments).current_dir(&folder.path).stdin(Stdio::null());
        command.env("PYTHONIOENCODING", "utf-8");
        let bounds = Bounds { time: ANSWER_TIME, ..Bounds::BUILD };
        let outcome = process::run(&mut command, bounds, &|| {})?;
        let answer = match outcome.end {
            End::Exit(0) if outcome.output.is_empty() => outcome.errors,
            End::Exit(0) => outcome.output,
            _ => Vec::new(),
        };
        Ok(String::from_utf8_lossy(&answer).into())
    }
}
