//! Starts the compilers and programs of one submission, and keeps count of the builds.

use std::cell::Cell;
use std::fs;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::judge::{End, Judge};

use super::project::{Build, Project};
use crate::languages::{self, Language, Source, Step, pattern};
use crate::run::Problem;
use crate::run::native::process::{self, Bounds, Outcome};
use crate::run::native::scratch::{self, Scratch};
use crate::run::native::signals;
use crate::run::submission::Options;
use crate::words::name_of;

/// No submission is built more often than this.
const MOST_BUILDS: u32 = 8;

/// The build with zeros in its variables, and the one with memory checks.
pub const FAULT_FINDING_BUILDS: u32 = 2;

const BUILD_TIME: Duration = Duration::from_secs(30);
pub const BUILD_MEMORY: u64 = 2 << 30;

/// How much is read of a compiler's messages, and how much is shown from the first error on.
const MESSAGES_KEPT: usize = 1 << 18;
const LINES_SHOWN: usize = 100;

pub struct Workshop<'a> {
    pub judge: &'a Judge,
    pub options: &'a Options,
    pub scratch: Scratch,
    /// Called now and then, with the number of runs that have just ended.
    pub progress: &'a dyn Fn(u64),
    builds_left: Cell<u32>,
    projects: Cell<u32>,
    /// A language's flag for filling variables, once its compiler has refused that.
    refused_fill: Cell<Option<&'static str>>,
}

/// The command that runs a program, or the compiler's messages.
pub type Built = Result<Step, String>;

impl<'a> Workshop<'a> {
    pub fn new(
        judge: &'a Judge,
        options: &'a Options,
        progress: &'a dyn Fn(u64),
    ) -> Result<Self, Problem> {
        Ok(Self {
            judge,
            options,
            scratch: Scratch::new()?,
            progress,
            builds_left: Cell::new(MOST_BUILDS),
            projects: Cell::new(0),
            refused_fill: Cell::new(None),
        })
    }

    pub fn builds_left(&self) -> u32 {
        self.builds_left.get()
    }

    pub fn project(
        &self,
        language: &'static Language,
        sources: Vec<Source>,
        root: &Path,
    ) -> Result<Project, Problem> {
        let folder =
            self.scratch.path.join(self.projects.replace(self.projects.get() + 1).to_string());
        let mut project = Project::new(language, sources, root, folder, self.options.memory_limit)?;
        project.can_fill =
            language.fill.is_some_and(|[flag, _]| self.refused_fill.get() != Some(flag));
        Ok(project)
    }

    /// Makes the plain build, without the filling of variables if the compiler is too old for that.
    pub fn build_plain(&self, project: &mut Project) -> Result<Option<Built>, Problem> {
        if !self.take_builds(project, Build::Plain) {
            return Ok(None);
        }
        let compiled = compile(project, Build::Plain, &|| (self.progress)(0))?;
        if let (Err(messages), Some([flag, _])) = (&compiled, project.language.fill)
            && project.can_fill
            && messages.contains(flag)
        {
            self.refused_fill.set(Some(flag));
            project.can_fill = false;
            return self.build_plain(project);
        }
        Ok(Some(compiled.and_then(|warnings| {
            project.warnings = warnings;
            Ok(project.run_step(Build::Plain)?)
        })))
    }

    /// Makes a program ready to run. A script needs no build, since its syntax is checked only if
    /// it fails.
    pub fn prepare(&self, project: &mut Project) -> Result<Option<Built>, Problem> {
        match project.language.is_interpreted {
            true => Ok(Some(project.run_step(Build::Plain).map_err(Into::into))),
            false => self.build_plain(project),
        }
    }

    /// Gives `None` if the language has no such build, or there is none left.
    pub fn build(&self, project: &Project, build: Build) -> Result<Option<Built>, Problem> {
        if !self.take_builds(project, build) {
            return Ok(None);
        }
        let compiled = compile(project, build, &|| (self.progress)(0))?;
        Ok(Some(compiled.and_then(|_| Ok(project.run_step(build)?))))
    }

    /// Counts `build` as made, unless the language has no such build or there is none left.
    pub fn take_builds(&self, project: &Project, build: Build) -> bool {
        let count = project.build_steps(build).len() as u32;
        if count == 0 || count > self.builds_left() {
            return false;
        }
        self.builds_left.set(self.builds_left() - count);
        true
    }
}

/// Runs the compiler, and gives its warnings, or else its errors.
pub fn compile(
    project: &Project,
    build: Build,
    tick: &dyn Fn(),
) -> Result<Result<String, String>, Problem> {
    let folder = project.built(build);
    fs::create_dir_all(&folder).map_err(scratch::unusable)?;
    let mut warnings = String::new();
    for step in project.build_steps(build) {
        let mut command = step.command();
        // The messages are read, so they have to be in English.
        command.env("LANGUAGE", "en").env("TMPDIR", &folder).stdin(Stdio::null());
        command
            .current_dir(project.source_folder.join(&project.sources[0].name).with_file_name(""));
        let bounds = Bounds {
            time: BUILD_TIME,
            memory: BUILD_MEMORY,
            output: 16 << 20,
            errors: MESSAGES_KEPT,
            floods_files: &|| false,
        };
        let mut outcome = execute(&mut command, bounds, tick)?;
        outcome.output.truncate(MESSAGES_KEPT);
        let messages = project.as_given(&[outcome.output, outcome.errors].concat());
        let errors = match outcome.end {
            End::Exit(0) => {
                warnings += &messages;
                continue;
            }
            End::TimeLimit => format!("Building took more than {BUILD_TIME:?}, and was stopped."),
            End::MemoryLimit => "Building took too much memory, and was stopped.".into(),
            End::Signal(signal) => {
                let message = format!("{} was ended by signal {signal}", project.compiler);
                let help = "see that the machine has memory to spare, and try again";
                return Err(Problem::cannot_run(message).help(help));
            }
            _ => without_warnings(&messages),
        };
        return Ok(Err(errors));
    }
    Ok(Ok(warnings))
}

/// The errors, each with the lines that belong to it.
fn without_warnings(messages: &str) -> String {
    let warning = pattern(r"^\S.*:\d+: warning: ");
    let error = pattern(r"^[^ ].*(?i:error|undefined|multiple def)");
    let mut is_in_warning = false;
    let is_kept = |line: &&str| {
        is_in_warning = warning.is_match(line) || (is_in_warning && !error.is_match(line));
        !is_in_warning
    };
    messages.split_inclusive('\n').filter(is_kept).take(LINES_SHOWN).collect()
}

pub fn execute(
    command: &mut Command,
    bounds: Bounds<'_>,
    tick: &dyn Fn(),
) -> Result<Outcome, Problem> {
    // Colour would get into the messages that are read, and into a JavaScript program's numbers.
    for variable in ["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS"] {
        command.env_remove(variable);
    }
    signals::check()?;
    let outcome = process::run(command, bounds, tick);
    signals::check()?;
    outcome.map_err(|error| cannot_start(Path::new(command.get_program()), &error))
}

fn cannot_start(program: &Path, error: &io::Error) -> Problem {
    let name = name_of(program);
    let example = if cfg!(windows) { r".\solution.exe" } else { "./a.out" };
    Problem::io("start", &name, error).help(if name.contains(' ') && !program.exists() {
        format!("leave the quotes out: minehint judge -- {name}")
    } else if program.starts_with(std::env::temp_dir()) && program.ancestors().any(is_scratch) {
        "programs may be forbidden in the temporary folder; name another in TMPDIR".into()
    } else {
        format!(
            "give a source file in {}, or a command such as: minehint judge -- {example}",
            languages::names()
        )
    })
}

fn is_scratch(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"minehint-"))
}
