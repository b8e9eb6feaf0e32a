//! Runs a program once, in a folder that is laid out anew, and sees what it leaves there.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{self, Component, Path, PathBuf};

use crate::judge::{Limits, Run};
use crate::run::wiring::{self, HostRun, Route, Setup, USUAL_NAMES};
use walkdir::WalkDir;

use super::project::Project;
use super::workshop::{Workshop, execute};
use crate::languages::Step;
use crate::run::Problem;
use crate::run::native::process::{Bounds, Outcome};
use crate::run::native::scratch;

/// A program is stopped when its files hold more than this.
const MOST_FILE_BYTES: u64 = 256 << 20;

/// Enough for the start and the end of a stack trace.
const ERRORS_KEPT: usize = 4096;

pub struct Stage<'a> {
    pub workshop: &'a Workshop<'a>,
    /// There is none for a user's own command.
    pub project: Option<Project>,
}

/// One command, as it is run on a stage.
pub struct StagedCommand<'a> {
    pub stage: &'a Stage<'a>,
    pub step: &'a Step,
    pub memory: u64,
}

impl wiring::Host for StagedCommand<'_> {
    type Error = Problem;

    fn run(&mut self, setup: &Setup, input: &[u8], limits: Limits) -> Result<HostRun, Problem> {
        let Self { stage, step, memory } = *self;
        let standard_input = stage.lay_out(setup, input)?;
        let mut file = File::open(&standard_input).map_err(scratch::unusable)?;
        let mut command = match (&stage.project, &setup.route) {
            (None, _) => stage.with_paths(step, &standard_input).command(),
            (_, &Route::Arguments(count)) => {
                step.clone().args(&stage.given_names()[..count]).command()
            }
            _ => step.command(),
        };
        command.stdin(file.try_clone().map_err(scratch::unusable)?);
        command.env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
        if stage.project.is_some() || stage.is_given_files() {
            command.current_dir(stage.working_folder()).env("PYTHONDONTWRITEBYTECODE", "1");
        }
        let floods_files = || stage.files().map(|(_, len)| len).sum::<u64>() > MOST_FILE_BYTES;
        let bounds = Bounds {
            time: limits.time,
            memory,
            output: limits.output,
            errors: ERRORS_KEPT,
            floods_files: &floods_files,
        };
        let Outcome { output, errors, end, time } =
            execute(&mut command, bounds, &|| (stage.workshop.progress)(0))?;
        (stage.workshop.progress)(1);
        // Both handles share one position in the file.
        Ok(HostRun {
            run: Run::new(output, end).errors(errors).time(time),
            has_read_standard_input: file.stream_position().is_ok_and(|at| at > 0),
        })
    }

    fn written(&self, route: &Route) -> Vec<PathBuf> {
        let mut ours = self.stage.input_places(route);
        if let Some(project) = &self.stage.project {
            ours.extend(project.sources.iter().map(|source| project.run_folder.join(&source.name)));
        }
        self.stage.files().map(|(path, _)| path).filter(|path| !ours.contains(path)).collect()
    }

    fn read(&self, path: &Path, limits: Limits) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let Some(Ok(file)) = path.is_file().then(|| File::open(path)) {
            let _ = file.take(limits.output as u64 + 1).read_to_end(&mut bytes);
        }
        bytes
    }
}

impl<'a> Stage<'a> {
    pub fn new(workshop: &'a Workshop<'a>, project: Option<Project>) -> Self {
        Self { workshop, project }
    }

    /// Writes the files for a run, and gives the one that is standard input.
    fn lay_out(&self, setup: &Setup, input: &[u8]) -> Result<PathBuf, Problem> {
        let Setup { route, names, withholds_file } = setup;
        self.workshop.scratch.remove(&self.root());
        fs::create_dir_all(self.working_folder()).map_err(scratch::unusable)?;
        if let Some(project) = &self.project {
            project.copy_to(&project.run_folder)?;
        }
        for place in names.iter().flat_map(|name| self.places(name)) {
            // A name that is no path at all may be too long, or collide with a file.
            let _ = fs::create_dir_all(place.with_file_name(""));
        }
        if !withholds_file {
            self.input_places(route).iter().try_for_each(|place| scratch::write(place, input))?;
        }
        let path = self.workshop.scratch.path.join("input");
        let names = self.given_names().map(|name| format!("{}\n", name.display())).concat();
        let text = if *route == Route::Prompt { names.as_bytes() } else { input };
        scratch::write(&path, text)?;
        Ok(path)
    }

    /// The input's and the output's name, for a program that takes them as arguments or asks.
    fn given_names(&self) -> [&Path; 2] {
        let options = self.workshop.options;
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
        let asked = self.workshop.options.input_file.as_deref().map(Path::new);
        own.into_iter().chain(asked).flat_map(|name| self.places(name)).collect()
    }

    /// Where a program may look for `name`: from its working folder, its project's, or its
    /// package's.
    fn places(&self, name: &Path) -> Vec<PathBuf> {
        let folders = [self.working_folder()].into_iter();
        let of_project = |project: &Project| {
            [
                project.run_folder.clone(),
                project.run_folder.join(&project.sources[0].name).with_file_name(""),
            ]
        };
        let folders = folders.chain(self.project.iter().flat_map(of_project));
        let resolve = |folder: PathBuf| {
            folder.join(name).components().fold(PathBuf::new(), |path, part| match part {
                Component::ParentDir => path.parent().map_or(path.clone(), Into::into),
                _ => path.join(part),
            })
        };
        folders
            .map(resolve)
            .filter(|path| path.starts_with(self.root()) && !path.is_dir())
            .collect()
    }

    /// A file in the run's folder, as the program would name it.
    pub fn short_name(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(self.working_folder()) {
            Ok(name) => name.into(),
            Err(_) if path.is_absolute() => path.file_name().unwrap_or_default().into(),
            Err(_) => path.into(),
        }
    }

    /// The program's own folder, as when it is started from an editor.
    pub fn working_folder(&self) -> PathBuf {
        match &self.project {
            Some(project) => project.run_folder.join(&project.sources[0].given).with_file_name(""),
            None => self.root(),
        }
    }

    pub fn root(&self) -> PathBuf {
        self.workshop.scratch.path.join("run")
    }

    fn files(&self) -> impl Iterator<Item = (PathBuf, u64)> {
        let entries = WalkDir::new(self.root()).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| (file.path().into(), file.metadata().map_or(0, |file| file.len())))
    }

    fn is_given_files(&self) -> bool {
        self.workshop.options.input_file.is_some() || self.workshop.options.output_file.is_some()
    }

    /// A user's own command, with `{input}` filled in and its files named from wherever it runs.
    fn with_paths(&self, step: &Step, input: &Path) -> Step {
        let options = self.workshop.options;
        let input = options.input_file.as_ref().map_or(input.into(), |name| self.root().join(name));
        let word = |word: &OsString| -> OsString {
            let is_ours = [&options.input_file, &options.output_file]
                .iter()
                .any(|name| name.as_ref() == Some(word));
            match word.to_str() {
                Some(text) if text.contains("{input}") => text
                    .split("{input}")
                    .map(OsStr::new)
                    .collect::<Vec<_>>()
                    .join(input.as_os_str()),
                _ if self.is_given_files() && !is_ours && Path::new(word).exists() => {
                    path::absolute(word).map_or(word.clone(), Into::into)
                }
                _ => word.clone(),
            }
        };
        Step::default().args(step.words.iter().map(word))
    }
}
