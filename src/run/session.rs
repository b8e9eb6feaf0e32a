//! Probes a program, judges it, and where a fault may be hidden, builds and judges it again.

use super::host::{Build, Fill, Host};
use super::probe::{Probe, probe};
use super::program::Program;
use super::routing::IoRouting;
use super::unfilled;
use crate::judge::solution::OwnFiles;
use crate::judge::{End, Judge, Limits, Report, Run, Solution, SourceFile};

/// One program on one host, as a solution for the judge.
pub struct Session<'a, H> {
    pub host: H,
    pub program: Program,
    /// The run on the sample.
    pub probe: Probe,
    judge: &'a Judge,
    routing: IoRouting,
    /// The build that is judged.
    build: Build,
    has_just_hung: bool,
}

impl<'a, H: Host> Session<'a, H> {
    /// Runs the sample, to find out through what files the program answers, if any.
    pub fn start(
        judge: &'a Judge,
        mut host: H,
        program: Program,
        mut routing: IoRouting,
    ) -> Result<Self, H::Error> {
        let probe = probe(&mut routing, &mut host, judge, &program.code)?;
        let has_just_hung = probe.run.end() == End::TimeLimit;
        Ok(Self { host, program, probe, judge, routing, build: Build::PLAIN, has_just_hung })
    }

    /// Whether [`report`](Self::report) may ask for [`Build::UNFILLED`], so that a host can start on
    /// it early.
    pub fn may_need_unfilled(&self) -> bool {
        self.program.has_fills() && unfilled::is_worth_a_build(&self.program.code)
    }

    pub fn report(&mut self) -> Result<Report, H::Error> {
        let judge = self.judge;
        let report = judge.run(self)?;
        let hides_a_fault = self.may_need_unfilled()
            && unfilled::may_be_hidden(&report)
            && self.host.has_build(Build::UNFILLED)?
            && unfilled::does_worse(judge, |build, input, limits| {
                self.run_build(build, input, limits)
            })?;
        if !hides_a_fault {
            return Ok(report);
        }
        self.build = Build::UNFILLED;
        judge.run(self)
    }

    pub fn judged_build(&self) -> Build {
        self.build
    }

    fn run_build(&mut self, build: Build, input: &[u8], limits: Limits) -> Result<Run, H::Error> {
        let run = self.routing.run_on(&mut self.host, build, input, limits)?.run;
        self.has_just_hung = run.end() == End::TimeLimit;
        Ok(run)
    }

    fn run_if_built(
        &mut self,
        build: Build,
        input: &[u8],
        limits: Limits,
    ) -> Result<Option<Run>, H::Error> {
        self.host.has_build(build)?.then(|| self.run_build(build, input, limits)).transpose()
    }
}

impl<H: Host> Solution for Session<'_, H> {
    type Error = H::Error;

    fn run(&mut self, input: &[u8], limits: Limits) -> Result<Run, H::Error> {
        match self.probe.unused_input.take_if(|probed| probed == input) {
            Some(_) => Ok(self.probe.run.clone()),
            None => self.run_build(self.build, input, limits),
        }
    }

    fn run_sanitized(&mut self, input: &[u8], limits: Limits) -> Result<Option<Run>, H::Error> {
        if self.program.language.is_none_or(|language| language.sanitize.is_none()) {
            return Ok(None);
        }
        self.run_if_built(self.build.sanitized(), input, limits)
    }

    fn run_zeroed(&mut self, input: &[u8], limits: Limits) -> Result<Option<Run>, H::Error> {
        // After a hang the report is already slow, so only a compiler's warning earns this build.
        let is_warned = self.program.is_warned_of_unset();
        let is_worth_it = !self.has_just_hung || is_warned;
        if !(self.program.has_fills() && self.build.fill == Fill::Pattern && is_worth_it) {
            return Ok(None);
        }
        let build = if is_warned { Build::ZEROED_UNOPTIMISED } else { Build::ZEROED };
        self.run_if_built(build, input, limits)
    }

    fn own_files(&self) -> OwnFiles {
        self.routing.own_files(|path| self.host.name_of(path))
    }

    fn sources(&self) -> Vec<SourceFile> {
        self.program.files.clone()
    }
}
