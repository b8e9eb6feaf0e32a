//! Tells the failures that are not the student's from those that are.

use std::path::Path;
use std::time::Duration;

use crate::judge::{End, Limits, Run};
use crate::run::source::is_only_functions;
use crate::run::wiring::{Host as _, Setup};
use crate::words::escaped;

use super::project::Project;
use super::stage::{Stage, StagedCommand};
use super::tree::{File, Tree, file_name};
use super::workshop::{BUILD_MEMORY, Workshop};
use crate::languages::{
    Feature, Foreign, Language, Sign, Source, captured, pattern, without_literals,
};
use crate::run::Problem;
use crate::words::name_of;

/// Enough for a trivial program in any language, from a cold start.
const TRIVIAL_TIME: Duration = Duration::from_secs(20);

pub const BUILD_IT_YOURSELF: &str =
    "build it yourself, and judge the command that runs it: minehint judge -- COMMAND";

/// How a program failed to give any answer.
#[derive(Clone, Copy)]
pub enum NoAnswer<'a> {
    Unbuilt(&'a str),
    Ran(&'a Run),
}

/// Fails, with the true reason, if the machine or minehint is to blame for `no_answer`.
pub fn check(
    workshop: &Workshop<'_>,
    tree: &Tree,
    main: &File,
    project: &Project,
    no_answer: NoAnswer<'_>,
) -> Result<(), Problem> {
    let language = project.language;
    let (messages, is_built) = match no_answer {
        NoAnswer::Unbuilt(messages) => (messages.into(), false),
        NoAnswer::Ran(run) => (String::from_utf8_lossy(run.error_output()), true),
    };
    if pattern("No space left on device|Disk quota exceeded").is_match(&messages) && !is_built {
        return Err(crate::run::native::scratch::unusable(std::io::ErrorKind::StorageFull.into()));
    }
    if let Some(older_language) = (language.older_language)(&project.code(), &messages) {
        return Err(foreign(&older_language, main));
    }
    let known = pattern(&format!("^(?:{})$", language.packages));
    let is_package = |name: &&str| {
        !name.starts_with(['.', '/'])
            && !tree.owns(name)
            && (known.is_match(name) || tree.declares(name))
    };
    if let Some(package) = captured(language.missing_import, &messages).into_iter().find(is_package)
    {
        let name = name_of(&main.name);
        let package = escaped(package.as_bytes());
        let tool = project.compiler;
        let help = match language.installer {
            Some(installer) => format!("install it: {tool} {installer} {package}"),
            None => format!("do without it, or {BUILD_IT_YOURSELF}"),
        };
        return Err(Problem::cannot_run(format!(
            "{name} needs {package}, which {tool} cannot find here"
        ))
        .help(help));
    }

    let complaint = complaint(project, &messages);
    let feature = language.features.iter().find(|feature| match feature.sign {
        Sign::Complaint(regex) => pattern(regex).is_match(&complaint),
        Sign::Source(regex) => {
            !is_built
                && project
                    .sources
                    .iter()
                    .any(|source| !source.is_spare && pattern(regex).is_match(&source.code))
        }
    });
    let is_in_doubt = match no_answer {
        NoAnswer::Unbuilt(_) => true,
        NoAnswer::Ran(_) if language.is_interpreted && feature.is_some() => true,
        NoAnswer::Ran(run) => {
            let has_failed = matches!(run.end(), End::Exit(_) | End::Signal(_))
                && (run.end() != End::Exit(0) || run.output().is_empty());
            has_failed
                && (language.is_interpreted || language.runtime.is_some())
                && !project.is_named_in(&messages)
        }
    };
    if is_in_doubt { check_tools(workshop, project, main, feature, &messages) } else { Ok(()) }
}

/// Fails if the source is a function that nothing calls, as Exercism and unit tests want it.
pub fn check_is_program(
    main: &File,
    project: &Project,
    no_answer: NoAnswer<'_>,
) -> Result<(), Problem> {
    let is_silent = match no_answer {
        NoAnswer::Unbuilt(_) => {
            !project.language.is_interpreted && !main.is_entry(project.language)
        }
        NoAnswer::Ran(run) => run.end() == End::Exit(0) && run.output().is_empty(),
    };
    if is_silent && is_only_functions(main.code(project.language)) {
        let name = name_of(&main.name);
        let message = format!("{name} has functions, but no program that reads and prints");
        return Err(Problem::cannot_run(message).help(
            "add a few lines that call it: see 'If your solution is only a function' in \
             docs/students.md",
        ));
    }
    Ok(())
}

pub fn foreign(language: &Foreign, file: &File) -> Problem {
    let help = match (language.command, name_of(&file.path)) {
        ("", _) => BUILD_IT_YOURSELF.into(),
        (command, path) if pattern(r"^[\w./-]+$").is_match(&path) => {
            format!("judge it as a command: minehint judge -- {command} {path}")
        }
        (command, path) => format!(
            "judge it as a command: minehint judge -- {command} '{}'",
            path.replace('\'', r"'\''")
        ),
    };
    Problem::cannot_run(format!(
        "{} is {}, which minehint does not build",
        name_of(&file.name),
        language.name
    ))
    .help(help)
}

/// The messages with the line that they point to, in which no string can pass for syntax.
fn complaint(project: &Project, messages: &str) -> String {
    let mut lines = project.sources.iter().filter_map(|source| {
        let place =
            format!(r#"\b{}(?:", line |[:(])(\d+)"#, regex_lite::escape(&file_name(&source.given)));
        let number: usize = captured(&place, messages).first()?.parse().ok()?;
        String::from_utf8_lossy(&source.bytes)
            .lines()
            .nth(number.checked_sub(1)?)
            .map(|line| line.trim().to_owned())
    });
    let Some(line) = lines.find(|line| !line.is_empty()) else { return messages.into() };
    let (first, rest) = messages.split_once('\n').unwrap_or((messages, ""));
    let code = if line.ends_with(r#"""""#) {
        line.clone()
    } else {
        without_literals(&project.language.code(&line))
    };
    format!("{first}\n{code}\n{}", rest.replace(&line, ""))
}

/// Builds and runs a trivial program, or one that uses `feature`, in the same way as `project`.
fn check_tools(
    workshop: &Workshop<'_>,
    project: &Project,
    main: &File,
    feature: Option<&Feature>,
    messages: &str,
) -> Result<(), Problem> {
    let language = project.language;
    let Some(trivial_messages) =
        try_trivial(workshop, language, feature.map(|feature| (feature.sample, project.settings)))?
    else {
        return Ok(());
    };
    workshop.scratch.check_room()?;

    let Some(feature) = feature else {
        let tools = [project.compiler]
            .into_iter()
            .chain(language.runtime)
            .collect::<Vec<_>>()
            .join(" and ");
        let message = format!(
            "not even a trivial {} program works with this machine's {tools}: {}",
            language.name,
            gist(&trivial_messages)
        );
        return Err(Problem::cannot_run(message)
            .help(format!("a tool may be a stub, or too old; {}", language.how_to_install())));
    };
    let name = name_of(&main.name);
    let tool = project.compiler;
    Err(Problem::cannot_run(format!(
        "{name} seems to use {}, which this machine's {tool} lacks. It says: {}",
        feature.name,
        gist(messages)
    ))
    .help(format!("do without it, install a compiler that has it, or {BUILD_IT_YOURSELF}")))
}

/// The first error in `messages`, or else their first line.
fn gist(messages: &str) -> String {
    let error = pattern("(?i)error[: ]|undefined reference");
    let mut lines = messages.lines().map(str::trim).filter(|line| !line.is_empty());
    let line = lines.clone().find(|line| error.is_match(line)).or(lines.next());
    escaped(line.unwrap_or("it prints nothing").as_bytes())
}

/// What goes wrong with the trivial program, or with a sample in its settings, if anything does.
fn try_trivial(
    workshop: &Workshop<'_>,
    language: &'static Language,
    sample: Option<(&str, &'static str)>,
) -> Result<Option<String>, Problem> {
    let (text, settings) = sample.unwrap_or((language.trivial, language.settings[0]));
    let source = Source::made(&format!("Trivial.{}", language.extensions[0]), text);
    let mut sources =
        vec![Source { code: text.into(), is_on_command_line: true, is_entry: true, ..source }];
    (language.prepare)(&mut sources);
    let mut project = workshop.project(language, sources, Path::new(""))?;
    project.settings = settings;
    let step = match workshop.prepare(&mut project)? {
        Some(Ok(step)) => step,
        Some(Err(messages)) => return Ok(Some(messages)),
        None => return Ok(None),
    };
    let limits = Limits::new(TRIVIAL_TIME, 4096);
    let stage = &Stage::new(workshop, Some(project));
    let mut staged = StagedCommand { stage, step: &step, memory: BUILD_MEMORY };
    let run = staged.run(&Setup::default(), b"", limits)?.run;
    let works = run.end() == End::Exit(0) && (sample.is_some() || run.output().starts_with(b"ok"));
    Ok((!works)
        .then(|| String::from_utf8_lossy(&[run.error_output(), run.output()].concat()).into()))
}
