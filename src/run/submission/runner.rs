//! A program on this machine, as a solution for the judge.

use std::path::Path;

use crate::judge::{End, Limits, Run, Solution, SourceFile};
use crate::run::OwnFiles;
use crate::run::probe::{Probe, probe};
use crate::run::unfilled::{self, Fill};
use crate::run::wiring::Wiring;

use super::project::{Build, Project};
use super::stage::{Stage, StagedCommand};
use super::tree::file_name;
use super::workshop::BUILD_MEMORY;
use crate::languages::{self, Language, Step};
use crate::run::Problem;
use crate::words::name_of;

pub struct Runner<'a> {
    pub stage: Stage<'a>,
    pub step: Step,
    wiring: Wiring,
    /// The other builds, each made when it is first needed.
    builds: Vec<(Build, Option<Step>)>,
}

impl<'a> Runner<'a> {
    /// Makes a first run, to find out through what files the program answers, if any.
    pub fn probed(stage: Stage<'a>, step: Step) -> Result<(Self, Probe), Problem> {
        let judge = stage.workshop.judge;
        let options = stage.workshop.options;
        let answer = options.output_file.as_ref().map(|name| stage.working_folder().join(name));
        let mut wiring = Wiring::for_files(&options.dialect, options.input_file.is_some(), answer);
        let code = stage.project.as_ref().map(Project::code).unwrap_or_default();
        let mut staged = StagedCommand { stage: &stage, step: &step, memory: options.memory_limit };
        let mut probe = probe(&mut wiring, &mut staged, judge, &code, languages::is_usable)?;

        probe.run = with_given_names(&stage, probe.run);
        Ok((Self { stage, step, wiring, builds: Vec::new() }, probe))
    }

    /// Whether `unfilled`, a build with no filling, shows a fault that this one hides.
    pub fn hides_a_fault_of(&mut self, unfilled: &Step) -> Result<bool, Problem> {
        let judge = self.stage.workshop.judge;
        let options = self.stage.workshop.options;
        unfilled::does_worse(judge, &options.dialect, |fill, input, limits| match fill {
            Fill::None => self.run_step(unfilled, input, limits, options.memory_limit),
            _ => self.run(input, limits),
        })
    }

    /// Goes over to a build with no filling, for which there is then no build with zeros either.
    pub fn switch_to(&mut self, step: Step, project: Project) {
        self.step = step;
        self.stage.project = Some(project);
        self.builds.retain(|(build, _)| *build != Build::Zeroed);
    }

    fn run_step(
        &mut self,
        step: &Step,
        input: &[u8],
        limits: Limits,
        memory: u64,
    ) -> Result<Run, Problem> {
        let mut staged = StagedCommand { stage: &self.stage, step, memory };
        let run = self.wiring.run_on(&mut staged, input, limits)?.run;
        Ok(with_given_names(&self.stage, run))
    }

    fn run_build(
        &mut self,
        build: Build,
        input: &[u8],
        limits: Limits,
        memory: u64,
    ) -> Result<Option<Run>, Problem> {
        let Some(project) = &self.stage.project else { return Ok(None) };
        if self.builds.iter().all(|(made, _)| *made != build) {
            self.builds
                .push((build, self.stage.workshop.build(project, build)?.and_then(Result::ok)));
        }
        let step =
            self.builds.iter().find(|(made, _)| *made == build).and_then(|(_, step)| step.clone());
        step.map(|step| self.run_step(&step, input, limits, memory)).transpose()
    }
}

/// `run`, with the student's own names for the files that it mentions.
fn with_given_names(stage: &Stage<'_>, run: Run) -> Run {
    let Some(project) = &stage.project else { return run };
    let errors = project.as_given(run.error_output());
    // A usage line has the program's path in it, which differs from build to build. Any other
    // output keeps its bytes.
    let scratch = stage.workshop.scratch.path.as_os_str().as_encoded_bytes();
    if memchr::memmem::find(run.output(), scratch).is_none() {
        return run.errors(errors);
    }
    Run::new(project.as_given(run.output()), run.end()).errors(errors).time(run.elapsed())
}

impl Solution for Runner<'_> {
    type Error = Problem;

    fn run(&mut self, input: &[u8], limits: Limits) -> Result<Run, Problem> {
        if let Some(run) = self.wiring.take_early_run(input) {
            return Ok(with_given_names(&self.stage, run));
        }
        let memory = self.stage.workshop.options.memory_limit;
        self.run_step(&self.step.clone(), input, limits, memory)
    }

    fn run_sanitized(&mut self, input: &[u8], limits: Limits) -> Result<Option<Run>, Problem> {
        // The sanitizers hold memory of their own.
        let memory = self.stage.workshop.options.memory_limit.max(BUILD_MEMORY);
        self.run_build(Build::Sanitized, input, limits, memory)
    }

    fn run_zeroed(&mut self, input: &[u8], limits: Limits) -> Result<Option<Run>, Problem> {
        let warnings = self.stage.project.as_ref().map_or("", |project| &project.warnings);
        if !self.wiring.is_worth_zeroing(warnings) {
            return Ok(None);
        }
        self.run_build(Build::Zeroed, input, limits, self.stage.workshop.options.memory_limit)
    }

    fn sources(&self) -> Vec<SourceFile> {
        if let Some(project) = &self.stage.project {
            return project.source_files();
        }
        // A user's own command may name source files.
        let words = self.step.words.iter().map(Path::new);
        let read = |path: &Path| {
            let bytes = std::fs::read(path).ok()?;
            Some(SourceFile::new(file_name(path), String::from_utf8_lossy(&bytes)))
        };
        words
            .filter(|path| Language::of(path).is_some() && path.is_file())
            .filter_map(read)
            .collect()
    }

    fn own_files(&self) -> OwnFiles {
        self.wiring.own_files(|path| name_of(&self.stage.short_name(path)))
    }
}

/// A program that could not be built.
pub struct Unbuilt<'a> {
    pub project: &'a Project,
    pub messages: &'a str,
}

impl Solution for Unbuilt<'_> {
    type Error = Problem;

    fn run(&mut self, _: &[u8], _: Limits) -> Result<Run, Problem> {
        Ok(Run::new("", End::CompileError).errors(self.messages))
    }

    fn sources(&self) -> Vec<SourceFile> {
        self.project.source_files()
    }
}
