//! From a student's files to a report. Where a run can settle a question, it is not guessed.
//!
//! | File | Job |
//! | --- | --- |
//! | `walk`, `tree` | The files of a submission |
//! | `plan`, `private_paths` | A way in which they might be built |
//! | `project`, `builder` | One plan's copies, and its builds |
//! | `run_folder` | The host on which they run, or a user's own command does |
//! | `candidates`, `search` | Which program to judge |
//! | `blame`, `remarks` | Whose fault a failure is, and notes on what was done |

mod blame;
mod builder;
mod candidates;
mod context;
mod plan;
mod private_paths;
mod project;
mod remarks;
mod run_folder;
mod search;
mod tree;
mod walk;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;
use std::thread;

use self::builder::{BuildAhead, Builder};
use self::context::Context;
pub use self::context::{Options, Runner};
use self::run_folder::{RunFolder, Subject};
use self::search::State;
pub use self::tree::Tree;
pub use self::walk::{
    Quota, entries, is_hidden, is_litter, is_visible, is_wanted, read_plain_file, walk,
};
use super::native::scratch::Scratch;
use super::{Build, Problem, Program, Session};
use crate::judge::{Limits, Report, Run, Solution, SourceFile, Verdict};
use crate::languages::{Language, Step};
use crate::words::escaped;

pub struct Judged {
    pub report: Report,
    /// The names of any other programs that answer.
    pub rivals: Vec<String>,
}

impl Runner {
    /// `progress` is called now and then, with the number of runs that have just ended.
    pub fn judge_files(&self, tree: &Tree, progress: &dyn Fn(u64)) -> Result<Judged, Problem> {
        let scratch = Scratch::watched()?;
        let context = Context { runner: self, scratch: &scratch };
        let judged = thread::scope(|scope| {
            self.judge_in(context, tree, progress, &|builder, build| {
                let builder = Arc::clone(builder);
                // With no thread, the build is made when it is needed.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, move || drop(builder.build(build, &|| {})));
            })
        });
        // Started earlier, they would slow this submission down.
        self.headers.start_helpers();
        judged
    }

    fn judge_in<'a>(
        &self,
        context: Context<'a>,
        tree: &'a Tree,
        progress: &'a dyn Fn(u64),
        build_ahead: BuildAhead<'_, 'a>,
    ) -> Result<Judged, Problem> {
        let mut choice = search::choose(context, tree, progress, build_ahead)?;
        choice.state.builder().order_headers();
        let mut report = match &mut choice.state {
            State::Ran(builder, session) => judge_built(builder, session, build_ahead)?,
            State::Unbuilt(builder, run) => {
                let files = builder.project.program(String::new()).files;
                let mut report = self.judge.run(&mut Unbuilt { run, files })?;
                let steps = builder.steps(Build::PLAIN);
                report.set_program(escaped(builder.project.as_given(&joined(&steps)).as_bytes()));
                remarks::on_copies(builder).for_each(|note| report.add_note(note));
                report
            }
        };
        if let Some(doubt) = choice.doubt.take().filter(|_| report.verdict() != Verdict::Accepted) {
            return Err(doubt);
        }
        let notes = remarks::on_failure(&choice.state, &report, self.sandbox.is_confining());
        notes
            .into_iter()
            .chain(remarks::on_choice(tree, &choice))
            .for_each(|note| report.add_note(note));
        check_room(context, &report)?;
        Ok(Judged { report, rivals: choice.rivals })
    }

    /// A command is the user's own, and runs with no sandbox.
    pub fn judge_command(
        &self,
        words: &[OsString],
        progress: &dyn Fn(u64),
    ) -> Result<Report, Problem> {
        let scratch = Scratch::new()?;
        let context = Context { runner: self, scratch: &scratch };
        let named = words.iter().map(Path::new).filter(|path| Language::of(path).is_some());
        let read = |path: &Path| {
            let bytes = read_plain_file(path, tree::LARGEST_FILE_MIB).ok()?;
            Some(SourceFile::new(walk::file_name(path), String::from_utf8_lossy(&bytes)))
        };
        let program = Program { files: named.filter_map(read).collect(), ..Program::default() };
        let host = RunFolder { context, subject: Subject::Command(words), progress };
        let mut report = host.start(program)?.report()?;
        report.set_program(escaped(&joined(&[Step::default().args(words)])));
        check_room(context, &report)?;
        Ok(report)
    }
}

fn judge_built<'a>(
    builder: &Arc<Builder<'a>>,
    session: &mut Session<'_, RunFolder<'_>>,
    build_ahead: BuildAhead<'_, 'a>,
) -> Result<Report, Problem> {
    // Each of these two builds would cost as much again, so they are made beside the runs.
    if session.may_need_unfilled() {
        build_ahead(builder, Build::UNFILLED);
    }
    let (report, refusal) = thread::scope(|scope| {
        let side = thread::Builder::new().spawn_scoped(scope, || remarks::on_real_judge(builder));
        (session.report(), side.ok().and_then(|thread| thread.join().ok()).flatten())
    });
    let mut report = report?;
    let project = &builder.project;
    let build = session.judged_build();
    let mut steps = if project.language.is_interpreted { Vec::new() } else { builder.steps(build) };
    steps.extend(builder.run_step(build));
    report.set_program(escaped(project.as_given(&joined(&steps)).as_bytes()));
    let warnings = remarks::warnings(&session.program, &report, builder.toolchain.compiler);
    let notes = refusal.into_iter().chain(remarks::on_copies(builder)).chain(warnings);
    notes.for_each(|note| report.add_note(note));
    Ok(report)
}

/// A program cannot say that its file was cut short, so a full disk may look like any fault.
fn check_room(context: Context<'_>, report: &Report) -> Result<(), Problem> {
    if report.verdict() == Verdict::Accepted {
        return Ok(());
    }
    context.scratch.remove(&context.run_root());
    context.scratch.check_room()
}

/// The steps as one line for a shell.
fn joined(steps: &[Step]) -> Vec<u8> {
    let steps: Vec<_> = steps.iter().map(|step| step.words.join(OsStr::new(" "))).collect();
    steps.join(OsStr::new(" && ")).into_encoded_bytes()
}

/// A program that could not be built.
struct Unbuilt<'a> {
    run: &'a Run,
    files: Vec<SourceFile>,
}

impl Solution for Unbuilt<'_> {
    type Error = Problem;

    fn run(&mut self, _: &[u8], _: Limits) -> Result<Run, Problem> {
        Ok(self.run.clone())
    }

    fn sources(&self) -> Vec<SourceFile> {
        self.files.clone()
    }
}
