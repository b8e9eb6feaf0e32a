//! What all the builds and runs of a submission have in common.

use std::path::PathBuf;
use std::thread;

use super::tree::Tree;
use crate::judge::Judge;
use crate::languages::{LANGUAGES, Language, has_extension};
use crate::run::native::scratch::Scratch;
use crate::run::native::{Headers, Sandbox, Toolchain, Toolchains};
use crate::words::for_shell;

/// Judges submissions on this machine. Threads can share one.
pub struct Runner {
    pub(super) judge: Judge,
    pub(super) options: Options,
    pub(super) sandbox: Sandbox,
    pub(super) toolchains: Toolchains,
    pub(super) headers: Headers,
    pub(super) has_spare_cores: bool,
}

/// How a program is run, beyond what the judge asks for.
#[derive(Debug)]
pub struct Options {
    pub memory_limit: u64,
    /// The files that the exercise asks for.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// The format as the user has named it, for commands that they are told to run.
    pub format_name: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub runner: &'a Runner,
    pub scratch: &'a Scratch,
}

impl Runner {
    pub fn new(judge: Judge, options: Options, sandbox: Sandbox) -> Self {
        let (toolchains, headers) = Default::default();
        Self { judge, options, sandbox, toolchains, headers, has_spare_cores: false }
    }

    /// Lets it make builds that may not be needed, on the cores that one submission leaves idle.
    #[must_use]
    pub fn for_one_submission(self) -> Self {
        let has_spare_cores = thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
        Self { has_spare_cores, ..self }
    }

    /// The start of a command that judges as this runner does.
    pub(super) fn command(&self) -> String {
        let format =
            self.options.format_name.as_deref().map(|name| format!(" -f {}", for_shell(name)));
        format!("minehint judge{}", format.unwrap_or_default())
    }

    /// A text that changes with all that the result on `tree` depends on, apart from its contents.
    pub fn conditions(&self, tree: &Tree) -> String {
        let is_used = |language: &&Language| {
            tree.contents().any(|(name, _)| has_extension(name, language.extensions))
        };
        let toolchains =
            LANGUAGES.into_iter().filter(is_used).map(|language| self.toolchains.get(language));
        let toolchains: Vec<_> =
            toolchains.map(|found| found.ok().map(Toolchain::identity)).collect();
        let Self { judge, options, sandbox, .. } = self;
        format!(
            "{judge:?} {options:?} {sandbox:?} {toolchains:?} {:?} {}",
            tree.root.file_name(),
            tree.has_chosen_main
        )
    }
}

impl Context<'_> {
    /// The folder that a run may write. It is made anew for each.
    pub fn run_root(&self) -> PathBuf {
        self.scratch.path.join("run")
    }

    pub fn run_home(&self) -> PathBuf {
        self.run_root().join("home")
    }
}
