//! A program on this machine, as a solution for the judge.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::RwLock;
use std::time::Duration;

use minehint::judge::{End, Judge, Limits, Report, Run, Solution};
use tempfile::TempDir;

use super::{Bounds, Outcome};
use crate::args::JudgeOptions;
use crate::failure::{Failure, name_of};
use crate::languages::{Build, Recipe, Sources};
use crate::signals;
use crate::style::escape;

const BUILD_TIME: Duration = Duration::from_secs(30);
const BUILD_MEMORY: u64 = 2 << 30;

/// Runs share the machine, except that one which was too slow is repeated with the machine to
/// itself.
static MACHINE: RwLock<()> = RwLock::new(());

pub enum Program {
    Sources(Sources),
    Command(Vec<OsString>),
}

pub struct Runner<'a> {
    options: &'a JudgeOptions,
    /// Called now and then, with the number of runs that have just ended.
    progress: &'a dyn Fn(u64),
    /// Holds `build`, `run` and the input.
    folder: TempDir,
    recipe: Option<Recipe>,
    /// The command, or the compiler's messages. The sanitized build is made when it is first
    /// needed.
    plain: Result<Vec<OsString>, Vec<u8>>,
    sanitized: Option<Option<Vec<OsString>>>,
    too_slow_for: Option<Vec<u8>>,
    /// A file that the program wrote in a run in which it printed nothing.
    unexpected_file: Option<OsString>,
}

impl<'a> Runner<'a> {
    /// Builds `program` if it is source code, and judges it.
    pub fn judge(
        judge: &Judge,
        program: &Program,
        options: &'a JudgeOptions,
        progress: &'a dyn Fn(u64),
    ) -> Result<Report, Failure> {
        let folder = TempDir::with_prefix("minehint-").map_err(no_folder)?;
        let (recipe, sanitized, too_slow_for, unexpected_file) = Default::default();
        let mut runner = Self {
            options,
            progress,
            folder,
            recipe,
            plain: Ok(Vec::new()),
            sanitized,
            too_slow_for,
            unexpected_file,
        };
        let mut steps = Vec::new();
        match program {
            Program::Command(words) => runner.plain = Ok(words.clone()),
            Program::Sources(sources) => {
                let recipe = sources.copy_into(&runner.path("build"), options.memory_limit)?;
                steps.push(recipe.build_command(Build::Plain));
                runner.plain = runner.build(&recipe, Build::Plain)?;
                runner.recipe = Some(recipe);
            }
        }
        steps.push(runner.plain.clone().ok());

        let mut report = judge.run(&mut runner)?;
        let steps: Vec<_> =
            steps.iter().flatten().map(|words| words.join(OsStr::new(" "))).collect();
        report.set_program(escape(
            &runner.without_folder(steps.join(OsStr::new(" && ")).as_encoded_bytes()),
        ));
        if let Some(name) = runner.unexpected_file.as_ref().map(|name| name_of(Path::new(name))) {
            report.add_note(format!(
                "The program wrote the file {name}. If that is its answer, pass --output-file \
                 {name}."
            ));
        }
        Ok(report)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn build(
        &self,
        recipe: &Recipe,
        build: Build,
    ) -> Result<Result<Vec<OsString>, Vec<u8>>, Failure> {
        let Some(words) = recipe.build_command(build) else { return Ok(Err(Vec::new())) };
        let mut command = Command::new(recipe.locate(&words[0]));
        command.args(&words[1..]).current_dir(self.path("build")).stdin(Stdio::null());
        let bounds =
            Bounds { time: BUILD_TIME, memory: BUILD_MEMORY, output: 16 << 20, output_file: None };
        let outcome = self.execute(&mut command, bounds, false)?;
        Ok(match outcome.end {
            End::Exit(0) => recipe.run_command(build),
            End::TimeLimit => {
                Err(format!("Building took more than {BUILD_TIME:?}, and was stopped.").into())
            }
            End::MemoryLimit => Err("Building took too much memory, and was stopped.".into()),
            _ => Err([&outcome.output[..outcome.output.len().min(8192)], &outcome.errors].concat()),
        })
    }

    fn execute(
        &self,
        command: &mut Command,
        bounds: Bounds<'_>,
        alone: bool,
    ) -> Result<Outcome, Failure> {
        let _share = (alone.then(|| MACHINE.write()), (!alone).then(|| MACHINE.read()));
        signals::heed()?;
        let outcome = super::run(command, bounds, &|| (self.progress)(0));
        signals::heed()?;
        outcome.map_err(|error| cannot_start(Path::new(command.get_program()), &error))
    }

    fn run_words(
        &mut self,
        words: &[OsString],
        input: &[u8],
        limits: Limits,
        memory: u64,
    ) -> Result<Run, Failure> {
        let (options, folder) = (self.options, self.path("run"));
        let input_path =
            options.input_file.as_ref().map_or(self.path("input"), |name| folder.join(name));
        let output_path = options.output_file.as_ref().map(|name| folder.join(name));
        let mut command = self.command(words, &input_path);
        let _ = fs::remove_dir_all(&folder);
        let prepared = fs::create_dir_all(&folder).and_then(|()| fs::write(&input_path, input));
        command.stdin(prepared.and_then(|()| File::open(&input_path)).map_err(no_folder)?);

        let bounds = Bounds {
            time: limits.time,
            memory,
            output: limits.output,
            output_file: output_path.as_deref(),
        };
        let mut outcome =
            self.execute(&mut command, bounds, self.too_slow_for.as_deref() == Some(input))?;
        (self.progress)(1);
        self.too_slow_for = (outcome.end == End::TimeLimit).then(|| input.to_vec());
        if let Some(path) = output_path {
            let is_usable = path.is_file() && outcome.end != End::OutputLimit;
            outcome.output = is_usable.then(|| fs::read(path).ok()).flatten().unwrap_or_default();
        } else if outcome.output.is_empty() && outcome.end == End::Exit(0) {
            let mut files = fs::read_dir(folder).into_iter().flatten().flatten();
            let written = files.find(|file| file.path() != input_path).map(|file| file.file_name());
            self.unexpected_file = self.unexpected_file.take().or(written);
        }
        Ok(Run::new(outcome.output, outcome.end)
            .errors(self.without_folder(&outcome.errors))
            .time(outcome.time))
    }

    /// A user's own command runs where the user is, unless files are to be put beside it.
    fn command(&self, words: &[OsString], input: &Path) -> Command {
        let uses_files = self.options.input_file.is_some() || self.options.output_file.is_some();
        let is_moved = self.recipe.is_none() && uses_files;
        let word = |word: &OsString| -> OsString {
            let is_own_file = [&self.options.input_file, &self.options.output_file]
                .iter()
                .any(|name| name.as_ref() == Some(word));
            match word.to_str() {
                Some(text) if text.contains("{input}") && self.recipe.is_none() => text
                    .split("{input}")
                    .map(OsStr::new)
                    .collect::<Vec<_>>()
                    .join(input.as_os_str()),
                _ if is_moved && !is_own_file && Path::new(word).exists() => {
                    path::absolute(word).map_or(word.clone(), Into::into)
                }
                _ => word.clone(),
            }
        };
        let mut command = Command::new(
            self.recipe.as_ref().map_or_else(|| word(&words[0]), |recipe| recipe.locate(&words[0])),
        );
        command.args(words[1..].iter().map(word)).env("ASAN_OPTIONS", "detect_leaks=0");
        if self.recipe.is_some() || uses_files {
            command.current_dir(self.path("run"));
        }
        command
    }

    /// `text` with the files named as the user knows them.
    fn without_folder(&self, text: &[u8]) -> Vec<u8> {
        let Some(recipe) = &self.recipe else { return text.into() };
        recipe.as_given(&String::from_utf8_lossy(text)).into()
    }
}

impl Solution for Runner<'_> {
    type Error = Failure;

    fn run(&mut self, input: &[u8], limits: Limits) -> Result<Run, Failure> {
        match self.plain.clone() {
            Ok(words) => self.run_words(&words, input, limits, self.options.memory_limit),
            Err(messages) => {
                Ok(Run::new("", End::CompileError).errors(self.without_folder(&messages)))
            }
        }
    }

    fn run_sanitized(&mut self, input: &[u8], limits: Limits) -> Result<Option<Run>, Failure> {
        if let (Some(recipe), None) = (&self.recipe, &self.sanitized) {
            self.sanitized = Some(self.build(recipe, Build::Sanitized)?.ok());
        }
        // The sanitizers hold memory of their own.
        let memory = self.options.memory_limit.max(BUILD_MEMORY);
        let words = self.sanitized.clone().flatten();
        words.map(|words| self.run_words(&words, input, limits, memory)).transpose()
    }
}

fn no_folder(error: io::Error) -> Failure {
    Failure::io("write", "the temporary folder", &error)
}

fn cannot_start(program: &Path, error: &io::Error) -> Failure {
    let name = name_of(program);
    let example = if cfg!(windows) { r".\solution.exe" } else { "./a.out" };
    Failure::io("start", &name, error).help(match name.contains(' ') && !program.exists() {
        true => format!("leave the quotes out: minehint judge -- {name}"),
        false => format!(
            "give a source file in {}, or a command such as: minehint judge -- {example}",
            crate::languages::names()
        ),
    })
}
