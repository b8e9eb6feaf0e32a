//! Tells the failures that are not the student's from those that are.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::builder::{Builder, Compiled};
use super::context::{Context, Runner};
use super::project::Project;
use super::run_folder::{RunFolder, Subject};
use super::tree::{File, Tree};
use super::walk::file_name;
use crate::judge::{End, Limits, Run};
use crate::languages::{Foreign, Language, Role, Source};
use crate::patterns;
use crate::run::native::scratch;
use crate::run::{Build, Host, Obstacle, Problem, Setup};
use crate::words::{escaped, for_shell, name_of};

/// Enough for a trivial program in any language, from a cold start.
const TRIVIAL_TIME: Duration = Duration::from_secs(20);

/// Two names that differ by this many typos may be meant to be the same.
const MOST_TYPOS: usize = 2;

patterns! {
    static FULL_DISK = "No space left on device|Disk quota exceeded";
    static ERROR = "(?i)error[: ]|undefined reference";
}

/// `failure` is a build, or a run on the sample, that gave no answer. This fails with the true
/// reason if that may not be the student's fault.
pub fn check(
    builder: &Builder<'_>,
    tree: &Tree,
    main: &File,
    failure: &Run,
) -> Result<(), Problem> {
    let project = &builder.project;
    let language = project.language;
    let messages = String::from_utf8_lossy(failure.error_output());
    let is_unbuilt = failure.end() == End::CompileError;
    if is_unbuilt && FULL_DISK.is_match(&messages) {
        return Err(scratch::unusable(std::io::ErrorKind::StorageFull.into()));
    }
    if language.missing_import.is_match(&messages) {
        check_imports(builder, tree.project().unwrap_or(tree), main, &messages)?;
    }
    match project.program(String::new()).obstacle(failure) {
        Some(Obstacle::OlderLanguage(older)) => {
            return Err(foreign(builder.context.runner, &older, main));
        }
        Some(Obstacle::OnlyFunctions) => return Err(only_functions(main)),
        None => {}
    }
    let has_failed = match failure.end() {
        End::Exit(0) => failure.output().is_empty(),
        end => matches!(end, End::Exit(_) | End::Signal(_)),
    };
    let has_runtime = language.is_interpreted || language.tools.runtime.is_some();
    let is_in_doubt = is_unbuilt || (has_failed && has_runtime && !project.is_named_in(&messages));
    if is_in_doubt { check_tools(builder) } else { Ok(()) }
}

pub fn build_it_yourself(runner: &Runner) -> String {
    format!(
        "build it yourself, and judge the command that runs it: {} -- COMMAND",
        runner.command()
    )
}

pub fn foreign(runner: &Runner, language: &Foreign, file: &File) -> Problem {
    let path = for_shell(&name_of(&file.path));
    let help = match language.command {
        "" => build_it_yourself(runner),
        command => format!("judge it as a command: {} -- {command} {path}", runner.command()),
    };
    let name = name_of(&file.name);
    Problem::cannot_run(format!("{name} is {}, which minehint does not build", language.name))
        .help(help)
}

fn only_functions(main: &File) -> Problem {
    let name = name_of(&main.name);
    Problem::cannot_run(format!("{name} has functions, but no program that reads the input for them")).help(
        "add a main part that reads, calls and prints: see 'If your solution is only a function' in docs/students.md",
    )
}

/// Nothing here can tell a library that is not installed from a typing mistake or a forgotten file.
fn check_imports(
    builder: &Builder<'_>,
    tree: &Tree,
    main: &File,
    messages: &str,
) -> Result<(), Problem> {
    let project = &builder.project;
    let language = project.language;
    let own_names = || tree.files.iter().map(|file| &*file.name).filter(|name| *name != main.name);
    let is_absent = |import: &&str| {
        let stem = last_part(language, import);
        // Java's compiler says the same of the `system` in `system.out`.
        let is_imported =
            project.sources.iter().any(|source| language.imports.mentions(&source.code, stem));
        let is_own = |path: &Path| path.file_stem().is_some_and(|own| own == stem);
        let is_submitted = match language.can_use(Path::new(import)) {
            true => own_names().any(|name| file_name(name) == file_name(Path::new(import))),
            false => own_names().flat_map(Path::ancestors).any(is_own),
        };
        is_imported && !is_submitted
    };
    let Some(import) = language.missing_import.captured(messages).into_iter().find(is_absent)
    else {
        return Ok(());
    };

    let stem = last_part(language, import).to_lowercase();
    let typos = |name: &Path| {
        let own = name.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        strsim::damerau_levenshtein(&own, &stem)
    };
    let is_alike =
        |name: &&Path| language.is_code(name) && typos(name) <= MOST_TYPOS.min(stem.len() / 3);
    let alike = own_names().filter(is_alike).min_by_key(|name| typos(name));
    let import = escaped(import.as_bytes());
    let tool = builder.toolchain.compiler;
    // No command to install it is given, since a misspelt name may be a stranger's package.
    let help = match alike {
        Some(name) => format!("check its spelling: the submission has {}", name_of(name)),
        None => "check its spelling, or add the file; if it is a library, install it or do without"
            .into(),
    };
    let place =
        if builder.context.runner.sandbox.is_confining() { "in the sandbox" } else { "here" };
    let name = name_of(&main.name);
    let message = format!(
        "{name} needs {import}, which is not in the submission, and which {tool} cannot find {place}"
    );
    Err(Problem::cannot_run(message).help(help))
}

/// `grid`, for `./lib/grid.js` as for `course.mines.grid`.
fn last_part<'a>(language: &Language, import: &'a str) -> &'a str {
    let name = import.rsplit('/').next().unwrap_or(import);
    match name.rsplit_once('.') {
        Some((stem, _)) if language.can_use(Path::new(name)) => stem,
        Some((_, last)) => last,
        None => name,
    }
}

/// Fails unless a trivial program works with the same tools.
fn check_tools(builder: &Builder<'_>) -> Result<(), Problem> {
    let language = builder.project.language;
    let Some(messages) = try_trivial(builder.context, language)? else { return Ok(()) };
    builder.context.scratch.check_room()?;
    let tools: Vec<_> =
        [builder.toolchain.compiler].into_iter().chain(language.tools.runtime).collect();
    let message = format!(
        "not even a trivial {} program works with this machine's {}: {}",
        language.name,
        tools.join(" and "),
        gist(&messages)
    );
    let mut help = format!("a tool may be a stub, or too old; {}", language.how_to_install());
    if builder.context.runner.sandbox.is_confining() {
        help += "; if it works with --no-sandbox, it needs files that the sandbox keeps from it";
    }
    Err(Problem::cannot_run(message).help(help))
}

/// The first error in `messages`, or else their first line.
fn gist(messages: &str) -> String {
    let mut lines = messages.lines().map(str::trim).filter(|line| !line.is_empty());
    let line = lines.clone().find(|line| ERROR.is_match(line)).or(lines.next());
    escaped(line.unwrap_or("it prints nothing").as_bytes())
}

/// What goes wrong with the trivial program, if anything does.
fn try_trivial(
    context: Context<'_>,
    language: &'static Language,
) -> Result<Option<String>, Problem> {
    let source = Source::made(&format!("Trivial.{}", language.extensions[0]), language.trivial);
    let code = language.trivial.into();
    let mut sources = vec![Source { code, role: Role::Compiled, is_entry: true, ..source }];
    (language.prepare)(&mut sources);
    let project = Project::new(context, "trivial", language, sources, Path::new(""), false)?;
    let mut builder = Arc::new(Builder::new(context, project, 0)?);
    if let Compiled::Refused { errors: messages } | Compiled::Stopped { reason: messages } =
        builder.prepare(&|| {})?
    {
        return Ok(Some(messages));
    }
    let mut host = RunFolder { context, subject: Subject::Built(builder), progress: &|_| {} };
    let run = host.run(Build::PLAIN, &Setup::default(), b"", Limits::new(TRIVIAL_TIME, 4096))?.run;
    // The memory limit is the user's choice, and says nothing against the tools.
    let works = run.end() == End::MemoryLimit
        || (run.end() == End::Exit(0) && run.output().starts_with(b"ok"));
    Ok((!works)
        .then(|| String::from_utf8_lossy(&[run.error_output(), run.output()].concat()).into()))
}
