//! Tries the plans of a submission, and keeps the program that answers best, or else the likeliest.

use std::sync::Arc;

use super::blame::{self, BUILD_IT_YOURSELF};
use super::builder::{Builder, Compiled};
use super::context::Context;
use super::plan::{Plan, is_auxiliary};
use super::private_paths;
use super::project::Project;
use super::run_folder::{RunFolder, Subject};
use super::tree::{File, Tree};
use super::walk::file_name;
use crate::judge::{self, End, Judge, Run, Solution, Verdict};
use crate::languages::text::literals;
use crate::languages::{self, Foreign, Language, is_source};
use crate::run::native::signals;
use crate::run::program::is_only_functions;
use crate::run::similarity::{has_title, similarity};
use crate::run::{Build, OwnFiles, Problem, Session};
use crate::words::name_of;
use crate::{Dialect, Hint, Reader, patterns};

/// The most plans that are tried for one submission.
const MOST_TRIES: usize = 12;

patterns! {
    static MAIN_NAME = "(?i)main|solution|solver|official|final|program|index|mine|sweep";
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
    promise: Promise,
    /// It is an error if the language or its compiler is not to be had.
    state: Option<Result<State<'a>, Problem>>,
}

/// What a file's name and text suggest, the best first. It only sets the order, and runs decide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    HasTitle,
    /// It is named like a solution, or has a mine's symbol.
    Plausible,
    /// A test or a draft that has the title.
    Auxiliary,
    None,
}

pub fn choose<'a>(
    context: Context<'a>,
    tree: &'a Tree,
    progress: &'a dyn Fn(u64),
) -> Result<Choice<'a>, Problem> {
    let mut candidates = Vec::new();
    let mut queue = Vec::new();
    for (file, promise) in likeliest_first(tree, context.runner.judge.dialect()) {
        let main = &tree.files[file];
        queue.extend(
            Language::of(&main.name)
                .map(|language| (candidates.len(), Plan::new(tree, language, file))),
        );
        let state = Foreign::of(&main.name).map(|language| Err(blame::foreign(&language, main)));
        candidates.push(Candidate { main, promise, state });
    }
    if candidates.is_empty() {
        return Err(Problem::fault("there is no source file in a known language")
            .help(format!("the languages are {}", languages::names())));
    }

    for number in 0..MOST_TRIES {
        if candidates.iter().any(Candidate::answers) {
            queue.retain(|&(at, _)| candidates[at].promise != Promise::None);
        }
        // A broken draft must not use up the tries, so equals take turns with each of the settings.
        queue.sort_by_key(|(at, plan)| {
            (candidates[*at].promise, plan.has_dropped_files(), plan.settings, *at)
        });
        if queue.is_empty() {
            break;
        }
        let (at, plan) = queue.remove(0);
        let (state, next) = match try_plan(context, &plan, number, progress) {
            Ok((state, next)) => (state.map(Ok), next),
            Err(problem) => (Some(Err(problem)), Vec::new()),
        };
        signals::check()?;
        if state.as_ref().is_some_and(|state| !matches!(state, Ok(State::Unbuilt(..)))) {
            queue.retain(|&(other, _)| other != at);
        }
        queue.extend(next.into_iter().map(|plan| (at, plan)));
        candidates[at].keep_the_better(state, &plan);
    }
    conclude(context, tree, candidates)
}

/// The files at which a program can start, by their index.
fn likeliest_first(tree: &Tree, dialect: &Dialect) -> Vec<(usize, Promise)> {
    let files = tree.files.iter().enumerate().filter(|(_, file)| is_source(&file.name));
    if tree.has_chosen_main {
        return files.take(1).map(|(at, _)| (at, Promise::Plausible)).collect();
    }
    let mine = dialect.symbol(Hint::Mine).to_string();
    let rank = |(at, file): (usize, &File)| {
        let language = Language::of(&file.name);
        let text = || String::from_utf8_lossy(file.bytes().unwrap_or_default());
        let code = language.map_or_else(text, |language| file.code(language).into());
        let texts = literals(&code);
        let has_name = MAIN_NAME.is_match(&file_name(&file.name));
        let has_mine = texts.contains(&&*mine);
        let has_title = texts.iter().any(|text| has_title(dialect, text.as_bytes()));
        let promise = match (is_auxiliary(&file.name), has_title) {
            _ if language.is_some() && is_only_functions(&code) => Promise::None,
            (false, true) => Promise::HasTitle,
            (false, false) if has_name || has_mine => Promise::Plausible,
            (true, true) => Promise::Auxiliary,
            _ => Promise::None,
        };
        let is_entry =
            language.is_none_or(|language| file.is_entry(language)) || file.bytes().is_err();
        let details = (is_auxiliary(&file.name), !has_name, !has_mine, file.name.iter().count());
        (!is_entry, promise, details, at)
    };
    let mut ranks: Vec<_> = files.map(rank).collect();
    ranks.sort();
    // With no entry at all, one file is enough to hear from the compiler what is missing.
    let entries = ranks.iter().filter(|(is_no_entry, ..)| !is_no_entry).count();
    ranks.into_iter().take(entries.max(1)).map(|(_, promise, _, at)| (at, promise)).collect()
}

/// How far `plan` gets, and the plans to try next. There is no state if it has only lacked files.
fn try_plan<'a>(
    context: Context<'a>,
    plan: &Plan<'a>,
    number: usize,
    progress: &'a dyn Fn(u64),
) -> Result<(Option<State<'a>>, Vec<Plan<'a>>), Problem> {
    let Plan { language, tree, .. } = *plan;
    let name = format!("{number:02}");
    let project =
        Project::new(context, &name, language, plan.sources()?, &tree.root, plan.cuts_paths)?;
    let mut builder = Builder::new(context, project, plan.settings)?;
    let compiled = builder.prepare(&|| progress(0))?;
    let builder = Arc::new(builder);
    let sources = &builder.project.sources;
    let warnings = match compiled {
        Compiled::Built { warnings } => warnings,
        Compiled::Stopped { reason } => {
            return Ok((Some(State::unbuilt(builder, reason)), Vec::new()));
        }
        Compiled::Refused { errors } => {
            if let Some(completed) = plan.in_project().or_else(|| plan.completed(sources, &errors))
            {
                return Ok((None, vec![completed]));
            }
            let next = plan.alternatives(sources, &errors);
            return Ok((Some(State::unbuilt(builder, errors)), next));
        }
    };

    let host = RunFolder { context, subject: Subject::Built(Arc::clone(&builder)), progress };
    let session = host.start(builder.project.program(warnings))?;
    let state = State::Ran(Arc::clone(&builder), session.into());
    let Some(run) = state.failure() else { return Ok((Some(state), Vec::new())) };
    let errors = String::from_utf8_lossy(run.error_output());
    let lacks_code =
        language.missing_import.is_match(&errors) || language.undefined.is_match(&errors);
    if let Some(completed) = lacks_code.then(|| plan.in_project()).flatten() {
        return Ok((None, vec![completed]));
    }
    let has_private_path =
        builder.project.parts().any(|part| !private_paths::find(part).is_empty());
    let cut = (has_private_path && !plan.cuts_paths).then(|| plan.with_cut_paths());
    Ok((Some(state), cut.into_iter().collect()))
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
        candidate.state.is_none() && candidate.promise <= chosen.promise.min(Promise::Auxiliary)
    };
    let too_many = candidates.iter().find(is_left_over).map(|candidate| {
        let path = name_of(&candidate.main.path);
        Problem::cannot_run(
            "there are too many programs to try them all, and none of the first is right",
        )
        .help(format!("name the one that is meant, such as: minehint judge {path}"))
    });

    let main = chosen.main;
    let state = chosen.into_state(tree)?;
    let likelier =
        candidates.into_iter().next().filter(|first| at > 0 && first.promise != Promise::None);
    let doubt = likelier.and_then(|first| first.into_state(tree).err()).or(too_many);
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
        ranks.push((cases_passed(judge, session)?, opens_no_files, std::cmp::Reverse(at)));
    }
    Ok(ranks.into_iter().max().map_or(0, |(.., at)| at.0))
}

/// How many cases have the right squares, and how many of those the right layout too.
fn cases_passed(
    judge: &Judge,
    session: &mut Session<'_, RunFolder<'_>>,
) -> Result<(usize, usize), Problem> {
    let mut counted = 0;
    let mut accepted = 0;
    for input in judge.cases().map(|case| case.input()) {
        let run = session.run(&input, judge.limits(&input))?;
        if run.end() == End::TimeLimit {
            break;
        }
        let mut reader = Reader::with_dialect(&input[..], judge.dialect());
        let verdict = judge::check(&mut reader, run.output()).map(|report| report.verdict());
        counted += usize::from(similarity(judge.dialect(), &input, run.output()) == 1.0);
        accepted +=
            usize::from(run.end() == End::Exit(0) && matches!(verdict, Ok(Verdict::Accepted)));
    }
    Ok((counted, accepted))
}

impl<'a> Candidate<'a> {
    fn answers(&self) -> bool {
        matches!(&self.state, Some(Ok(State::Ran(_, session))) if session.probe.answers())
    }

    /// `new` is how far `plan` has got.
    fn keep_the_better(&mut self, new: Option<Result<State<'a>, Problem>>, plan: &Plan<'_>) {
        let is_better = match (&self.state, &new) {
            (_, None) => false,
            (Some(Ok(_)), Some(Ok(State::Unbuilt(..)))) if plan.has_dropped_files() => false,
            (Some(Ok(old)), Some(Ok(new))) => new.progress() > old.progress(),
            _ => true,
        };
        if is_better {
            self.state = new;
        }
    }

    /// How far it has got, unless it gives no answer and that is not the student's fault.
    fn into_state(self, tree: &Tree) -> Result<State<'a>, Problem> {
        let mut state = self.state.ok_or_else(|| {
            Problem::cannot_run(
                "the program could not be put together in the few builds that are allowed",
            )
            .help(BUILD_IT_YOURSELF)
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

    /// Greater is nearer to an answer.
    fn progress(&self) -> impl Ord {
        match self {
            Self::Unbuilt(builder, run) => {
                let messages = String::from_utf8_lossy(run.error_output());
                ([false; 3], std::cmp::Reverse(count_errors(&builder.project, &messages)))
            }
            Self::Ran(_, session) => {
                let has_files = session.own_files() != OwnFiles::default();
                (
                    [self.failure().is_none(), session.probe.answers() || has_files, true],
                    std::cmp::Reverse(0),
                )
            }
        }
    }
}

fn count_errors(project: &Project, messages: &str) -> usize {
    let count =
        messages.lines().filter(|line| ERROR.is_match(line) && project.is_named_in(line)).count();
    let has_reached_linker = project.language.undefined.is_match(messages);
    // With no word of the source, the compiler has refused the settings.
    if count > 0 || has_reached_linker { count } else { usize::MAX }
}
