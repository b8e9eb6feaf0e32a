//! Runs a program once, in a folder that is laid out anew, and sees what it leaves there.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{self, Component, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use walkdir::WalkDir;

use super::builder::{Builder, Compiled};
use super::context::{Context, Options};
use super::project::Project;
use crate::judge::{Limits, Run};
use crate::languages;
use crate::run::native::process::{self, Bounds, Outcome};
use crate::run::native::{Task, scratch};
use crate::run::{
    Build, Host, HostRun, IoRouting, Problem, Program, Route, Session, Setup, USUAL_NAMES,
};
use crate::words::name_of;

/// A program is stopped when it has written this much to files.
const MOST_FILE_BYTES: u64 = 256 << 20;

/// Enough for the start and the end of a stack trace.
const ERRORS_KEPT: usize = 4096;

const SANITIZER_OPTIONS: (&str, &str) = ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
const NO_BYTECODE: (&str, &str) = ("PYTHONDONTWRITEBYTECODE", "1");

pub struct RunFolder<'a> {
    pub context: Context<'a>,
    pub subject: Subject<'a>,
    /// Called now and then, with the number of runs that have just ended.
    pub progress: &'a dyn Fn(u64),
}

pub enum Subject<'a> {
    Built(Arc<Builder<'a>>),
    Command(&'a [OsString]),
}

impl Host for RunFolder<'_> {
    type Error = Problem;

    fn has_build(&mut self, build: Build) -> Result<bool, Problem> {
        let Subject::Built(builder) = &self.subject else { return Ok(false) };
        let tick = || (self.progress)(0);
        Ok(builder.can_make(build)
            && matches!(builder.build(build, &tick)?, Compiled::Built { .. }))
    }

    fn run(
        &mut self,
        build: Build,
        setup: &Setup,
        input: &[u8],
        limits: Limits,
    ) -> Result<HostRun, Problem> {
        let input = self.lay_out(setup, input)?;
        let mut file = File::open(&input).map_err(scratch::unusable)?;
        let stdin = file.try_clone().map_err(scratch::unusable)?;
        let root = self.context.run_root();
        // The sanitizers hold memory of their own.
        let least_memory = if build.is_sanitized { Bounds::BUILD.memory } else { 0 };
        let bounds = Bounds {
            time: limits.time,
            memory: self.options().memory_limit.max(least_memory),
            output: limits.output,
            errors: ERRORS_KEPT,
            folder: Some(&root),
            file_bytes: MOST_FILE_BYTES,
            ..Bounds::BUILD
        };
        let tick = || (self.progress)(0);
        let outcome = match &self.subject {
            Subject::Command(words) => {
                let mut command = self.user_command(words, &input);
                let outcome = process::run(command.stdin(stdin), bounds, &tick);
                outcome.map_err(|problem| problem.help(how_to_start(Path::new(&words[0]))))?
            }
            Subject::Built(builder) => {
                let mut step = builder.run_step(build).map_err(Problem::cannot_run)?;
                if let Route::Arguments(count) = setup.route {
                    step = step.args(&self.given_names()[..count]);
                }
                step.variables.extend(
                    [SANITIZER_OPTIONS, NO_BYTECODE].map(|(name, value)| (name, value.into())),
                );
                let task = Task {
                    step: &step,
                    toolchain: builder.toolchain,
                    scratch: self.context.scratch,
                    folder: &root,
                    working_folder: &self.working_folder(),
                    home: &self.context.run_home(),
                    inputs: &[&input, &builder.project.folder],
                    stdin: stdin.into(),
                    is_build: false,
                };
                self.context.runner.sandbox.run(task, bounds, &tick)?
            }
        };
        (self.progress)(1);
        // Both handles share one position in the file.
        let has_read_standard_input = file.stream_position().is_ok_and(|at| at > 0);
        Ok(HostRun { run: self.with_given_names(outcome), has_read_standard_input })
    }

    fn written(&self, route: &Route) -> Vec<PathBuf> {
        let mut ours = self.input_places(route);
        ours.extend(self.project().into_iter().flat_map(Project::run_files).map(|(path, _)| path));
        let entries =
            WalkDir::new(self.context.run_root()).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| file.into_path()).filter(|path| !ours.contains(path)).collect()
    }

    fn read(&self, path: &Path, limits: Limits) -> Vec<u8> {
        // Through a link, minehint would read a file that the sandbox keeps from the program.
        let is_own = cfg!(windows)
            || fs::canonicalize(path).is_ok_and(|real| real.starts_with(self.context.run_root()));
        let mut bytes = Vec::new();
        if let Some(Ok(file)) = (is_own && path.is_file()).then(|| File::open(path)) {
            let _ = file.take(limits.output as u64 + 1).read_to_end(&mut bytes);
        }
        bytes
    }

    fn name_of(&self, path: &Path) -> String {
        name_of(match path.strip_prefix(self.working_folder()) {
            Ok(name) => name,
            Err(_) if path.is_absolute() => path.file_name().unwrap_or_default().as_ref(),
            Err(_) => path,
        })
    }
}

impl<'a> RunFolder<'a> {
    pub fn start(self, program: Program) -> Result<Session<'a, Self>, Problem> {
        let judge = &self.context.runner.judge;
        let options = self.options();
        let answer = options.output_file.as_ref().map(|name| self.working_folder().join(name));
        let routing = IoRouting::new(judge.dialect(), options.input_file.is_some(), answer);
        Session::start(judge, self, program, routing)
    }

    fn options(&self) -> &'a Options {
        &self.context.runner.options
    }

    fn project(&self) -> Option<&Project> {
        match &self.subject {
            Subject::Built(builder) => Some(&builder.project),
            Subject::Command(_) => None,
        }
    }

    /// Writes the files for a run, and gives the one that is standard input.
    fn lay_out(&self, setup: &Setup, input: &[u8]) -> Result<PathBuf, Problem> {
        let Setup { route, names, withholds_file } = setup;
        self.context.scratch.remove(&self.context.run_root());
        fs::create_dir_all(self.working_folder()).map_err(scratch::unusable)?;
        for (path, bytes) in self.project().into_iter().flat_map(Project::run_files) {
            scratch::write(&path, bytes)?;
        }
        for place in names.iter().flat_map(|name| self.places(name)) {
            // A name that is no path at all may be too long, or collide with a file.
            let _ = fs::create_dir_all(place.with_file_name(""));
        }
        if !withholds_file {
            self.input_places(route).iter().try_for_each(|place| scratch::write(place, input))?;
        }
        let path = self.context.scratch.path.join("input");
        let names = self.given_names().map(|name| format!("{}\n", name.display())).concat();
        let text = if *route == Route::Prompt { names.as_bytes() } else { input };
        scratch::write(&path, text)?;
        Ok(path)
    }

    /// The run, with the student's own names for the files that it mentions.
    fn with_given_names(&self, Outcome { mut output, mut errors, end, time }: Outcome) -> Run {
        if let Some(project) = self.project() {
            errors = project.as_given(&errors).into();
            // A usage line has the program's path in it, which differs from build to build. Any
            // other output keeps its bytes.
            let scratch = self.context.scratch.path.as_os_str().as_encoded_bytes();
            if memchr::memmem::find(&output, scratch).is_some() {
                output = project.as_given(&output).into();
            }
        }
        Run::new(output, end).errors(errors).time(time)
    }

    /// The input's and the output's name, for a program that takes them as arguments or asks.
    fn given_names(&self) -> [&Path; 2] {
        let options = self.options();
        let [input, output] = USUAL_NAMES;
        let names = [(&options.input_file, input), (&options.output_file, output)];
        names.map(|(asked, usual)| asked.as_ref().map_or(Path::new(usual), Path::new))
    }

    fn input_places(&self, route: &Route) -> Vec<PathBuf> {
        let own = match route {
            Route::Standard => None,
            Route::File(name) => Some(name.as_path()),
            Route::Arguments(_) | Route::Prompt => Some(self.given_names()[0]),
        };
        let asked = self.options().input_file.as_deref().map(Path::new);
        own.into_iter().chain(asked).flat_map(|name| self.places(name)).collect()
    }

    /// Where a program may look for `name`: from its working folder, its project's, or its
    /// package's.
    fn places(&self, name: &Path) -> Vec<PathBuf> {
        let of_project = |project: &Project| {
            let main = project.run_folder.join(&project.sources[0].name);
            [project.run_folder.clone(), main.with_file_name("")]
        };
        let folders = [self.working_folder()]
            .into_iter()
            .chain(self.project().into_iter().flat_map(of_project));
        let resolve = |folder: PathBuf| {
            folder.join(name).components().fold(PathBuf::new(), |path, part| match part {
                Component::ParentDir => path.parent().map_or(path.clone(), Into::into),
                _ => path.join(part),
            })
        };
        let root = self.context.run_root();
        folders.map(resolve).filter(|path| path.starts_with(&root) && !path.is_dir()).collect()
    }

    /// The program's own folder, as when it is started from an editor.
    fn working_folder(&self) -> PathBuf {
        match self.project() {
            Some(project) => project.run_folder.join(&project.sources[0].given).with_file_name(""),
            None => self.context.run_root(),
        }
    }

    /// A user's own command, with `{input}` filled in and its files named from wherever it runs.
    fn user_command(&self, words: &[OsString], input: &Path) -> Command {
        let Options { input_file, output_file, .. } = self.options();
        let is_given_files = input_file.is_some() || output_file.is_some();
        let input =
            input_file.as_ref().map_or(input.into(), |name| self.working_folder().join(name));
        let word = |word: &OsString| -> OsString {
            let is_ours = [input_file, output_file]
                .iter()
                .any(|name| name.as_deref().is_some_and(|name| word == name));
            match word.to_str() {
                Some(text) if text.contains("{input}") => {
                    let parts: Vec<_> = text.split("{input}").map(OsStr::new).collect();
                    parts.join(input.as_os_str())
                }
                _ if is_given_files && !is_ours && Path::new(word).exists() => {
                    path::absolute(word).map_or(word.clone(), Into::into)
                }
                _ => word.clone(),
            }
        };
        // Windows finds a `.bat` or `.cmd` file only by its path.
        let found = cfg!(windows).then(|| which::which(word(&words[0])).ok()).flatten();
        let mut command = Command::new(found.map_or(word(&words[0]), Into::into));
        command.args(words[1..].iter().map(word)).envs([SANITIZER_OPTIONS]);
        // Colour would get into the messages that are read, and into a JavaScript program's numbers.
        for variable in ["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS"] {
            command.env_remove(variable);
        }
        if is_given_files {
            command.current_dir(self.working_folder()).envs([NO_BYTECODE]);
        }
        command
    }
}

fn how_to_start(program: &Path) -> String {
    let name = name_of(program);
    if name.contains(' ') && !program.exists() {
        return format!("leave the quotes out: minehint judge -- {name}");
    }
    let example = if cfg!(windows) { r".\solution.exe" } else { "./a.out" };
    format!(
        "give a source file in {}, or a command such as: minehint judge -- {example}",
        languages::names()
    )
}
