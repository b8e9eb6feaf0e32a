//! Tries the plans of a submission, and keeps the program that answers best, or else the likeliest.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::sync::Arc;

use super::blame;
use super::builder::{BuildAhead, Builder, Compiled};
use super::candidates::{Likelihood, likeliest_first};
use super::context::Context;
use super::plan::Plan;
use super::private_paths;
use super::project::Project;
use super::run_folder::{RunFolder, Subject};
use super::tree::{File, Tree};
use crate::judge::{self, End, Judge, Run, Solution, Verdict, right_share};
use crate::languages::{self, Foreign, Language};
use crate::run::native::signals;
use crate::run::{Build, OwnFiles, Problem, Session};
use crate::words::{for_shell, name_of};
use crate::{Reader, patterns};

/// The most plans that are tried for one submission.
const MOST_TRIES: usize = 12;

patterns! {
    static ERROR = "(?i)error|fatal";
}

/// How far a file has got as the program.
pub enum State<'a> {
    /// The run stands for the build, and has the compiler's messages.
    Unbuilt(Arc<Builder<'a>>, Run),
    Ran(Arc<Builder<'a>>, Box<Session<'a, RunFolder<'a>>>),
}

pub struct Choice<'a> {
    pub main: &'a File,
    pub state: State<'a>,
    /// The names of the other programs that answer.
    pub rivals: Vec<String>,
    /// Why a program that may be the right one was not judged. A verdict against this one would be
    /// unfair.
    pub doubt: Option<Problem>,
}

/// A file that may be the program.
struct Candidate<'a> {
    main: &'a File,
    likelihood: Likelihood,
    /// It is an error if the language or its compiler is not to be had.
    state: Option<Result<State<'a>, Problem>>,
}

/// A plan that waits for its turn.
struct Attempt<'a> {
    /// An index into the candidates.
    candidate: usize,
    plan: Plan<'a>,
    /// It names the folder of the copies.
    number: usize,
    builder: OnceCell<Result<Arc<Builder<'a>>, Problem>>,
}

/// What has come of one plan.
#[derive(Default)]
struct Outcome<'a> {
    /// `None` if the build only lacked files, which the next plan adds.
    state: Option<State<'a>>,
    next: Vec<Plan<'a>>,
    /// Whether it is of no use to build this file in other ways.
    is_settled: bool,
}

/// How near a file has come to an answer, the least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Unbuilt { errors: Reverse<usize> },
    Runs,
    AnswersOrOpensFiles,
    AnswersAndEndsWell,
}

pub fn choose<'a>(
    context: Context<'a>,
    tree: &'a Tree,
    progress: &'a dyn Fn(u64),
    build_ahead: BuildAhead<'_, 'a>,
) -> Result<Choice<'a>, Problem> {
    // With no sandbox, a path such as /home/me/in.txt would reach the student's real files.
    let cuts_paths = context.runner.sandbox.is_missing();
    let mut candidates = Vec::new();
    let mut queue = Vec::new();
    let mut number = 0;
    let mut attempt = |candidate, plan| {
        number += 1;
        Attempt { candidate, plan, number, builder: OnceCell::new() }
    };
    for (file, likelihood) in likeliest_first(tree, context.runner.judge.dialect()) {
        let main = &tree.files[file];
        if let Some(language) = Language::of(&main.name) {
            queue.push(attempt(candidates.len(), Plan::new(tree, language, file, cuts_paths)));
        }
        let state = Foreign::of(&main.name)
            .map(|language| Err(blame::foreign(context.runner, &language, main)));
        candidates.push(Candidate { main, likelihood, state });
    }
    if candidates.is_empty() {
        return Err(Problem::fault("there is no source file in a known language")
            .help(format!("the languages are {}", languages::names())));
    }

    // Among several programs, the first is too often not the one that is judged.
    let builds_ahead = context.runner.has_spare_cores && queue.len() == 1;
    if builds_ahead && let Ok(builder) = queue[0].builder(context) {
        builder.likely_builds().iter().for_each(|&build| build_ahead(&builder, build));
    }
    for _ in 0..MOST_TRIES {
        if candidates.iter().any(Candidate::answers) {
            queue.retain(|next| candidates[next.candidate].likelihood != Likelihood::Unlikely);
        }
        // Files that are equally likely all get the first settings before any gets the second, so
        // that a broken draft cannot use up the tries.
        queue.sort_by_key(|&Attempt { candidate, ref plan, .. }| {
            (candidates[candidate].likelihood, plan.has_dropped_files(), plan.settings, candidate)
        });
        if queue.is_empty() {
            break;
        }
        let this = queue.remove(0);
        // A compile error is told only when all the other settings have failed too.
        for next in queue.iter().filter(|next| builds_ahead && next.plan.settings > 0) {
            next.builder(context).iter().for_each(|builder| build_ahead(builder, Build::PLAIN));
        }
        let outcome = try_plan(context, &this, progress);
        signals::check()?;
        if outcome.as_ref().map_or(true, |outcome| outcome.is_settled) {
            queue.retain(|next| next.candidate != this.candidate);
        }
        let plans = candidates[this.candidate].take_in(outcome, &this.plan);
        queue.extend(plans.into_iter().map(|plan| attempt(this.candidate, plan)));
    }
    conclude(context, tree, candidates)
}

fn try_plan<'a>(
    context: Context<'a>,
    attempt: &Attempt<'a>,
    progress: &'a dyn Fn(u64),
) -> Result<Outcome<'a>, Problem> {
    let plan = &attempt.plan;
    let mut builder = attempt.builder(context)?;
    let compiled = builder.prepare(&|| progress(0))?;
    let sources = &builder.project.sources;
    let warnings = match compiled {
        Compiled::Built { warnings } => warnings,
        Compiled::Stopped { reason } => {
            let state = Some(State::unbuilt(builder, reason));
            return Ok(Outcome { state, next: Vec::new(), is_settled: true });
        }
        Compiled::Refused { errors } => {
            if let Some(completed) = plan.in_project().or_else(|| plan.completed(sources, &errors))
            {
                return Ok(Outcome { next: vec![completed], ..Outcome::default() });
            }
            let next = plan.alternatives(sources, &errors);
            return Ok(Outcome {
                state: Some(State::unbuilt(builder, errors)),
                next,
                is_settled: false,
            });
        }
    };

    let host = RunFolder { context, subject: Subject::Built(Arc::clone(&builder)), progress };
    let session = host.start(builder.project.program(warnings))?;
    if plan.cuts_paths && session.probe.reads_both && !context.runner.sandbox.is_missing() {
        // The path was not for its input, so the plan with the uncut path is the one to report.
        return Ok(Outcome { is_settled: true, ..Outcome::default() });
    }
    let state = State::Ran(Arc::clone(&builder), session.into());
    let has_private_path =
        || builder.project.parts().any(|part| !private_paths::find(part).is_empty());
    let may_need_cut = state.failure().is_some() && !plan.cuts_paths && has_private_path();
    let next = may_need_cut.then(|| plan.with_cut_paths()).into_iter().collect();
    Ok(Outcome { state: Some(state), next, is_settled: true })
}

fn conclude<'a>(
    context: Context<'a>,
    tree: &Tree,
    mut candidates: Vec<Candidate<'a>>,
) -> Result<Choice<'a>, Problem> {
    let at = best(&context.runner.judge, &mut candidates)?;
    let chosen = candidates.remove(at);
    let answering = candidates.iter().filter(|candidate| candidate.answers());
    let rivals = answering.map(|candidate| name_of(&candidate.main.name)).collect();
    let is_left_over = |candidate: &&Candidate<'_>| {
        let is_as_likely = candidate.likelihood <= chosen.likelihood.min(Likelihood::Auxiliary);
        candidate.state.is_none() && (is_as_likely || !chosen.answers())
    };
    let too_many = candidates.iter().find(is_left_over).map(|candidate| {
        let path = for_shell(&name_of(&candidate.main.path));
        Problem::cannot_run(
            "there are too many programs to try them all, and none of the first is right",
        )
        .help(format!("name the one that is meant, such as: {} {path}", context.runner.command()))
    });

    let main = chosen.main;
    let state = chosen.into_state(context, tree)?;
    let likelier = candidates
        .into_iter()
        .next()
        .filter(|first| at > 0 && first.likelihood != Likelihood::Unlikely);
    let doubt = likelier.and_then(|first| first.into_state(context, tree).err()).or(too_many);
    signals::check()?;
    Ok(Choice { main, state, rivals, doubt })
}

/// Of those that answer the sample, the one that passes most cases; or else the likeliest of all.
fn best(judge: &Judge, candidates: &mut [Candidate<'_>]) -> Result<usize, Problem> {
    let answering: Vec<_> = (0..candidates.len()).filter(|&at| candidates[at].answers()).collect();
    if answering.len() < 2 {
        return Ok(answering.first().copied().unwrap_or(0));
    }
    let mut ranks = Vec::new();
    for at in answering {
        let Some(Ok(State::Ran(_, session))) = &mut candidates[at].state else { continue };
        // A copy for testing at home often differs only in the files that it opens.
        let opens_no_files = session.own_files() == OwnFiles::default();
        ranks.push((cases_passed(judge, session)?, opens_no_files, Reverse(at)));
    }
    Ok(ranks.into_iter().max().map_or(0, |(.., at)| at.0))
}

/// How many cases have the right squares, how many the right text too, and how many are accepted.
fn cases_passed(
    judge: &Judge,
    session: &mut Session<'_, RunFolder<'_>>,
) -> Result<[usize; 3], Problem> {
    let mut passed = [0; 3];
    for input in judge.cases().map(|case| case.input()) {
        let run = session.run(&input, judge.limits(&input))?;
        if run.end() == End::TimeLimit {
            break;
        }
        let mut reader = Reader::with_dialect(&input[..], judge.dialect());
        let verdict = judge::check(&mut reader, run.output()).map(|report| report.verdict());
        let verdict = verdict.ok().filter(|_| run.end() == End::Exit(0));
        passed[0] += usize::from(right_share(judge.dialect(), &input, run.output()) == 1.0);
        passed[1] +=
            usize::from(verdict.is_some_and(|verdict| verdict <= Verdict::PresentationError));
        passed[2] += usize::from(verdict == Some(Verdict::Accepted));
    }
    Ok(passed)
}

impl<'a> Attempt<'a> {
    /// The first call writes the copies.
    fn builder(&self, context: Context<'a>) -> Result<Arc<Builder<'a>>, Problem> {
        let make = || {
            let Plan { language, tree, settings, cuts_paths, .. } = self.plan;
            let (name, sources) = (format!("{:02}", self.number), self.plan.sources()?);
            let project = Project::new(context, &name, language, sources, &tree.root, cuts_paths)?;
            Builder::new(context, project, settings).map(Arc::new)
        };
        self.builder.get_or_init(make).clone()
    }
}

impl<'a> Candidate<'a> {
    fn answers(&self) -> bool {
        matches!(&self.state, Some(Ok(State::Ran(_, session))) if session.probe.answers())
    }

    /// Keeps the outcome of `plan` if that is the best so far, and gives the plans to try next.
    fn take_in(&mut self, outcome: Result<Outcome<'a>, Problem>, plan: &Plan<'_>) -> Vec<Plan<'a>> {
        let Outcome { state, next, is_settled } = match outcome {
            Ok(outcome) => outcome,
            Err(problem) => {
                self.state = Some(Err(problem));
                return Vec::new();
            }
        };
        let is_better = |new: &State<'_>| match (&self.state, new) {
            // Without the dropped file, the errors would be of our own making.
            (Some(Ok(_)), State::Unbuilt(..)) if plan.has_dropped_files() => false,
            (Some(Ok(State::Unbuilt(..))), _) if is_settled => true,
            (Some(Ok(old)), _) => new.reach() > old.reach(),
            _ => true,
        };
        if let Some(state) = state.filter(is_better) {
            self.state = Some(Ok(state));
        }
        next
    }

    /// How far it has got. A failure that is not the student's fault is an error.
    fn into_state(self, context: Context<'_>, tree: &Tree) -> Result<State<'a>, Problem> {
        let mut state = self.state.ok_or_else(|| {
            Problem::cannot_run(
                "the program could not be put together in the few builds that are allowed",
            )
            .help(blame::build_it_yourself(context.runner))
        })??;
        let builder = Arc::clone(state.builder());
        if builder.project.language.is_interpreted
            && state.failure().is_some_and(|run| matches!(run.end(), End::Exit(1..)))
            && let Compiled::Refused { errors } = builder.build(Build::PLAIN, &|| {})?
        {
            state = State::unbuilt(Arc::clone(&builder), errors);
        }
        if let Some(run) = state.failure() {
            blame::check(&builder, tree, self.main, run)?;
        }
        Ok(state)
    }
}

impl<'a> State<'a> {
    fn unbuilt(builder: Arc<Builder<'a>>, messages: String) -> Self {
        Self::Unbuilt(builder, Run::new("", End::CompileError).errors(messages))
    }

    pub fn builder(&self) -> &Arc<Builder<'a>> {
        let (Self::Unbuilt(builder, _) | Self::Ran(builder, _)) = self;
        builder
    }

    /// The build or the run on the sample, unless that has given an answer and ended well.
    pub fn failure(&self) -> Option<&Run> {
        match self {
            Self::Unbuilt(_, run) => Some(run),
            Self::Ran(_, session) => {
                let probe = &session.probe;
                (!probe.answers() || probe.run.end() != End::Exit(0)).then_some(&probe.run)
            }
        }
    }

    fn reach(&self) -> Reach {
        match self {
            Self::Unbuilt(builder, run) => {
                let messages = String::from_utf8_lossy(run.error_output());
                Reach::Unbuilt { errors: Reverse(count_errors(&builder.project, &messages)) }
            }
            _ if self.failure().is_none() => Reach::AnswersAndEndsWell,
            Self::Ran(_, session)
                if session.probe.answers() || session.own_files() != OwnFiles::default() =>
            {
                Reach::AnswersOrOpensFiles
            }
            Self::Ran(..) => Reach::Runs,
        }
    }
}

fn count_errors(project: &Project, messages: &str) -> usize {
    let count =
        messages.lines().filter(|line| ERROR.is_match(line) && project.is_named_in(line)).count();
    let has_reached_linker = project.language.undefined.is_match(messages);
    // If no error names the source, the compiler has refused our own flags.
    if count > 0 || has_reached_linker { count } else { usize::MAX }
}
