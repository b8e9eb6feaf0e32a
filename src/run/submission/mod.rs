//! From a student's files to a report. Nothing is guessed that a run can find out.
//!
//! | File | Job |
//! | --- | --- |
//! | `tree`, `manifest`, `plan` | The files, and the ways in which they might be built |
//! | `project`, `workshop` | One plan's copies, and its builds |
//! | `stage`, `runner` | One run, and the program as a solution for the judge |
//! | `search` | Which program to judge |
//! | `blame`, `remarks` | Whose fault a failure is, and notes on what was done |

mod blame;
mod manifest;
mod plan;
mod project;
mod remarks;
mod runner;
mod search;
mod stage;
mod tree;
mod workshop;

use std::ffi::{OsStr, OsString};
use std::thread;

use crate::judge::{Judge, Report, Verdict};
use crate::run::unfilled;
use crate::words::escaped;

use self::project::{Build, Project};
use self::runner::{Runner, Unbuilt};
use self::search::State;
use self::stage::Stage;
pub use self::tree::{Tree, entries, is_hidden, is_visible, is_wanted, walk};
use self::workshop::{FAULT_FINDING_BUILDS, Workshop};
use crate::languages::Step;
use crate::run::Problem;
pub use crate::run::native::scratch::{Scratch, write as write_copy};

/// How a program is run, beyond what the judge asks for.
pub struct Options {
    pub dialect: crate::Dialect,
    pub memory_limit: u64,
    /// The files that the exercise asks for.
    pub input_file: Option<OsString>,
    pub output_file: Option<OsString>,
}

#[derive(Clone, Copy)]
pub enum Program<'a> {
    Sources(&'a Tree),
    Command(&'a [OsString]),
}

/// Gives the report, and the names of any other programs that answer.
///
/// `progress` is called now and then, with the number of runs that have just ended.
pub fn judge(
    judge: &Judge,
    program: Program<'_>,
    options: &Options,
    progress: &dyn Fn(u64),
) -> Result<(Report, Vec<String>), Problem> {
    let workshop = Workshop::new(judge, options, progress)?;
    let (report, rivals) = match program {
        Program::Sources(tree) => judge_sources(&workshop, tree)?,
        Program::Command(words) => {
            let step = Step::default().args(words);
            let (mut runner, _) = Runner::probed(Stage::new(&workshop, None), step.clone())?;
            let mut report = judge.run(&mut runner)?;
            report.set_program(command_line(&[step], None));
            (report, Vec::new())
        }
    };
    // A program cannot say that its file was cut short, so a full disk may look like any fault.
    if report.verdict() != Verdict::Accepted {
        workshop.scratch.remove(&workshop.scratch.path.join("run"));
        workshop.scratch.check_room()?;
    }
    Ok((report, rivals))
}

fn judge_sources(workshop: &Workshop<'_>, tree: &Tree) -> Result<(Report, Vec<String>), Problem> {
    let mut choice = search::choose(workshop, tree)?;
    let mut report = match &mut choice.state {
        State::Ran(runner, _) => judge_built(workshop, runner)?,
        State::Unbuilt(project, messages) => {
            let mut report = workshop.judge.run(&mut Unbuilt { project, messages })?;
            report.set_program(command_line(&project.build_steps(Build::Plain), Some(project)));
            report
        }
    };
    if let Some(doubt) = choice.doubt.take().filter(|_| report.verdict() != Verdict::Accepted) {
        return Err(doubt);
    }
    remarks::on_choice(tree, &choice).for_each(|note| report.add_note(note));
    Ok((report, choice.rivals))
}

fn judge_built(workshop: &Workshop<'_>, runner: &mut Runner<'_>) -> Result<Report, Problem> {
    let Some(mut project) = runner.stage.project.clone() else { return workshop.judge.run(runner) };
    let wants_unfilled = project.can_fill
        && unfilled::is_worth_a_build(&project.code())
        && workshop.builds_left() > FAULT_FINDING_BUILDS
        && workshop.take_builds(&project, Build::Unfilled);
    let real_judge = remarks::real_judge(workshop, &project);
    let side_builds = || {
        let is_built = wants_unfilled
            && matches!(workshop::compile(&project, Build::Unfilled, &|| {}), Ok(Ok(_)));
        (is_built, real_judge.and_then(|judge| remarks::refusal(judge, &project)))
    };
    // These builds would cost as much again, so they are made beside the runs.
    let (report, (has_unfilled, refusal)) = thread::scope(|scope| {
        let builder = thread::Builder::new().spawn_scoped(scope, side_builds);
        let report = workshop.judge.run(runner);
        (report, builder.ok().and_then(|thread| thread.join().ok()).unwrap_or_default())
    });
    let mut report = report?;
    if has_unfilled
        && unfilled::may_be_hidden(&report)
        && let Ok(step) = project.run_step(Build::Unfilled)
        && runner.hides_a_fault_of(&step)?
    {
        project.can_fill = false;
        runner.switch_to(step, project.clone());
        report = workshop.judge.run(runner)?;
    }
    let mut steps = if project.language.is_interpreted {
        Vec::new()
    } else {
        project.build_steps(Build::Plain)
    };
    steps.push(runner.step.clone());
    report.set_program(command_line(&steps, Some(&project)));
    refusal.into_iter().chain(remarks::on_copies(&project)).for_each(|note| report.add_note(note));
    if report.verdict() > Verdict::PresentationError {
        remarks::warnings(&project).into_iter().for_each(|note| report.add_note(note));
    }
    Ok(report)
}

fn command_line(steps: &[Step], project: Option<&Project>) -> String {
    let steps: Vec<_> = steps.iter().map(|step| step.words.join(OsStr::new(" "))).collect();
    let line = steps.join(OsStr::new(" && ")).into_encoded_bytes();
    escaped(&project.map(|project| project.as_given(&line).into_bytes()).unwrap_or(line))
}
