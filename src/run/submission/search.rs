//! Tries the plans of a submission, and keeps the program that answers best, or else the likeliest.

use crate::Reader;
use crate::judge::{self, End, Solution, Verdict};
use crate::run::OwnFiles;
use crate::run::likeness::{ANSWERS, likeness};
use crate::run::probe::Probe;

use super::blame::{self, NoAnswer};
use super::plan::{self, Candidate, Plan};
use super::project::{Build, Project};
use super::runner::Runner;
use super::stage::Stage;
use super::tree::{File, Tree};
use super::workshop::{FAULT_FINDING_BUILDS, Workshop};
use crate::languages::{self, Foreign, Language, captured, pattern};
use crate::run::Problem;
use crate::run::native::signals;
use crate::words::name_of;

/// The most files that are tried as the program.
const MOST_PROGRAMS: usize = 40;

/// The build that the search leaves for a trivial program.
const BLAME_BUILDS: u32 = 1;

/// How far a file has got as the program.
pub enum State<'a> {
    Unbuilt(Box<Project>, String),
    Ran(Box<Runner<'a>>, Probe),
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

struct Attempt<'a> {
    main: &'a File,
    clues: usize,
    plans: Vec<Plan>,
    failures: usize,
    /// It is an error if the language or its compiler is not to be had.
    state: Option<Result<State<'a>, Problem>>,
}

pub fn choose<'a>(workshop: &'a Workshop<'a>, tree: &'a Tree) -> Result<Choice<'a>, Problem> {
    let candidates = plan::candidates(tree, &workshop.options.dialect);
    let mut attempts: Vec<_> =
        candidates.iter().map(|candidate| Attempt::new(tree, candidate)).collect();
    if attempts.is_empty()
        || (tree.has_chosen_main && attempts[0].is_untried() && attempts[0].plans.is_empty())
    {
        return Err(Problem::fault("there is no source file in a known language")
            .help(format!("the languages are {}", languages::names())));
    }
    while let Some(at) = next_to_advance(workshop, &attempts) {
        attempts[at].advance(workshop, tree)?;
    }

    let answering = best(&mut attempts)?;
    let at = answering.or_else(|| attempts.iter().position(Attempt::misses_a_module)).unwrap_or(0);
    let chosen = attempts.remove(at);
    let rivals = attempts
        .iter()
        .filter(|attempt| attempt.answers())
        .map(|attempt| name_of(&attempt.main.name))
        .collect();
    let untried = attempts
        .iter()
        .find(|attempt| attempt.is_untried() && attempt.clues >= chosen.clues.max(1));
    let too_many = untried.map(|attempt| {
        Problem::cannot_run(
            "there are too many programs to try them all, and none of the first is right",
        )
        .help(format!(
            "name the one that is meant, such as: minehint judge {}",
            name_of(&attempt.main.path)
        ))
    });

    let main = chosen.main;
    let state = chosen.conclude(workshop, tree)?;
    if let Some((project, no_answer)) = state.no_answer() {
        blame::check_is_program(main, project, no_answer)?;
    }
    let likelier = attempts.into_iter().next().filter(|_| answering.is_some() && at > 0);
    let doubt = likelier.and_then(|attempt| attempt.conclude(workshop, tree).err()).or(too_many);
    signals::check()?;
    Ok(Choice { main, state, rivals, doubt })
}

/// A broken draft must not use up the builds, so each of the files that are equally likely gets one
/// plan before any gets a second.
fn next_to_advance(workshop: &Workshop<'_>, attempts: &[Attempt<'_>]) -> Option<usize> {
    let answered =
        attempts.iter().filter(|attempt| attempt.answers()).map(|attempt| attempt.clues).min();
    let is_worth_it = |(_, attempt): &(usize, &Attempt<'_>)| {
        let is_affordable = |plan: &Plan| {
            let is_studied = answered.is_some() && plan.language.fill.is_some();
            plan.language.is_interpreted
                || workshop.builds_left()
                    > if is_studied { FAULT_FINDING_BUILDS } else { BLAME_BUILDS }
        };
        let may_be_better = |answered| {
            attempt.clues > 0
                && (attempt.clues >= answered || !plan::is_auxiliary(&attempt.main.name))
        };
        attempt.plans.first().is_some_and(is_affordable) && answered.is_none_or(may_be_better)
    };
    let open = attempts.iter().enumerate().take(MOST_PROGRAMS).filter(is_worth_it);
    open.min_by_key(|(_, attempt)| (std::cmp::Reverse(attempt.clues), attempt.failures))
        .map(|(at, _)| at)
}

/// The attempt that answers best, if any does.
fn best(attempts: &mut [Attempt<'_>]) -> Result<Option<usize>, Problem> {
    let answering: Vec<_> = (0..attempts.len()).filter(|&at| attempts[at].answers()).collect();
    let mut best = answering.first().copied();
    if answering.len() < 2 {
        return Ok(best);
    }
    let mut highest = (0.0, false);
    for at in answering {
        let Some(Ok(State::Ran(runner, _))) = &mut attempts[at].state else { continue };
        // A copy for testing at home often differs only in the files that it opens.
        let rank = (merit(runner)?, runner.own_files() == OwnFiles::default());
        if rank > highest {
            best = Some(at);
            highest = rank;
        }
    }
    Ok(best)
}

impl<'a> Attempt<'a> {
    fn new(tree: &'a Tree, &Candidate { file, clues }: &Candidate) -> Self {
        let main = &tree.files[file];
        let plans = Language::of(&main.name).map(|language| Plan::new(language, file));
        let foreign = Foreign::of(&main.name).map(|language| blame::foreign(&language, main));
        let state = foreign.map(Err);
        Self { main, clues, plans: plans.into_iter().collect(), failures: 0, state }
    }

    fn is_untried(&self) -> bool {
        self.state.is_none()
    }

    fn answers(&self) -> bool {
        matches!(&self.state, Some(Ok(State::Ran(_, probe))) if probe.answers())
    }

    /// Whether it fails at an import, so that the file which it lacks may have been taken for the
    /// likelier program.
    fn misses_a_module(&self) -> bool {
        let Some(Ok(State::Ran(runner, probe))) = &self.state else { return false };
        let errors = String::from_utf8_lossy(probe.run.error_output());
        let misses =
            |project: &Project| !captured(project.language.missing_import, &errors).is_empty();
        !plan::is_auxiliary(&self.main.name) && runner.stage.project.as_ref().is_some_and(misses)
    }

    /// Tries the next plan.
    fn advance(&mut self, workshop: &'a Workshop<'a>, tree: &Tree) -> Result<(), Problem> {
        let plan = self.plans.remove(0);
        let (project, messages) = match try_plan(workshop, tree, &plan) {
            Ok(State::Unbuilt(project, messages)) => (project, messages),
            other => {
                signals::check()?;
                self.plans.clear();
                self.state = Some(other);
                return Ok(());
            }
        };
        if let Some(completed) = plan.completed(tree, &project.sources, &messages) {
            // What it has missed so far is no fault, so there is nothing to report yet.
            self.plans.insert(0, completed);
            return Ok(());
        }
        self.plans.extend(plan.alternatives(tree, &project.sources, &messages));
        self.failures += 1;
        let is_nearer = match &self.state {
            Some(Ok(State::Unbuilt(old, old_messages))) => {
                !plan.has_dropped_files() && errors(&project, &messages) < errors(old, old_messages)
            }
            _ => true,
        };
        if is_nearer {
            self.state = Some(Ok(State::Unbuilt(project, messages)));
        }
        Ok(())
    }

    /// How far it has got, unless it gives no answer and that is not the student's fault.
    fn conclude(self, workshop: &Workshop<'_>, tree: &Tree) -> Result<State<'a>, Problem> {
        let mut state = self.state.ok_or_else(out_of_builds)??;
        if let Some((project, NoAnswer::Ran(run))) = state.no_answer()
            && project.language.is_interpreted
            && matches!(run.end(), End::Exit(1..))
            && let Some(Err(messages)) = workshop.build(project, Build::Plain)?
        {
            state = State::Unbuilt(project.clone().into(), messages);
        }
        if let Some((project, no_answer)) = state.no_answer() {
            blame::check(workshop, tree, self.main, project, no_answer)?;
        }
        Ok(state)
    }
}

impl State<'_> {
    fn no_answer(&self) -> Option<(&Project, NoAnswer<'_>)> {
        match self {
            Self::Unbuilt(project, messages) => Some((project, NoAnswer::Unbuilt(messages))),
            Self::Ran(_, probe) if probe.answers() && probe.run.end() == End::Exit(0) => None,
            Self::Ran(runner, probe) => {
                Some((runner.stage.project.as_ref()?, NoAnswer::Ran(&probe.run)))
            }
        }
    }
}

fn try_plan<'a>(
    workshop: &'a Workshop<'a>,
    tree: &Tree,
    plan: &Plan,
) -> Result<State<'a>, Problem> {
    let mut project = workshop.project(plan.language, plan.sources(tree)?, &tree.root)?;
    project.settings = plan.language.settings[plan.settings];
    match workshop.prepare(&mut project)?.ok_or_else(out_of_builds)? {
        Ok(step) => {
            let (runner, probe) = Runner::probed(Stage::new(workshop, Some(project)), step)?;
            Ok(State::Ran(runner.into(), probe))
        }
        Err(messages) => Ok(State::Unbuilt(project.into(), messages)),
    }
}

fn out_of_builds() -> Problem {
    Problem::cannot_run("the program could not be put together in the few builds that are allowed")
        .help(blame::BUILD_IT_YOURSELF)
}

/// How far a build is from success.
fn errors(project: &Project, messages: &str) -> usize {
    let error = pattern("(?i)error|fatal");
    let count =
        messages.lines().filter(|line| error.is_match(line) && project.is_named_in(line)).count();
    let has_reached_linker =
        project.language.undefined.is_some_and(|regex| pattern(regex).is_match(messages));
    // With no word of the source, the compiler has refused the settings.
    if count > 0 || has_reached_linker { count } else { usize::MAX }
}

/// How well a program does on the judge's cases, up to the first that it does not answer.
fn merit(runner: &mut Runner<'_>) -> Result<f64, Problem> {
    let workshop = runner.stage.workshop;
    let mut merit = 0.0;
    for case in workshop.judge.cases() {
        let input = case.input();
        let run = runner.run(&input, workshop.judge.limits(&input))?;
        let likeness = likeness(&workshop.options.dialect, &input, run.output());
        if likeness < ANSWERS || run.end() == End::TimeLimit {
            break;
        }
        let mut reader = Reader::with_dialect(&input[..], &workshop.options.dialect);
        let is_right = likeness == 1.0
            && run.end() == End::Exit(0)
            && judge::check(&mut reader, run.output())
                .is_ok_and(|report| report.verdict() == Verdict::Accepted);
        // Right squares count for more than their layout does.
        merit += likeness + f64::from(likeness == 1.0) + f64::from(is_right) / 2.0;
    }
    Ok(merit)
}
