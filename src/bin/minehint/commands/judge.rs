//! `minehint judge`

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Arg, CommandFactory};
use minehint::Format;
use minehint::judge::{Report, Verdict};
use minehint::languages::{self, Foreign, Language, has_extension};
use minehint::run::native::{Sandbox, User, signals};
use minehint::run::submission::{self, Tree};
use minehint::words::name_of;

use crate::args::{Cli, JudgeArgs};
use crate::failure::{self, Failure, Status};
use crate::io::{Output, Progress};

const NO_SANDBOX: &str =
    "This system has no sandbox that minehint can use, so the program ran with all your rights.";

pub fn run(args: &JudgeArgs) -> Result<Status, Failure> {
    if let Some(folder) = &args.save {
        failure::create_folder(folder)?;
    }
    let tree = sources(args)?;
    signals::catch()?;
    let judging = &args.judging;
    let sandbox = match tree {
        Some(_) => judging.sandbox(User::Same)?,
        None => Sandbox::none(User::Same),
    };
    let lacks_sandbox = sandbox.is_missing();
    let runner = judging.runner(judging.judge(), sandbox).for_one_submission();
    let progress = Progress::runs();
    let advance = |runs| progress.advance(runs);
    let mut report = match &tree {
        Some(tree) => runner.judge_files(tree, &advance)?.report,
        None => runner.judge_command(&command(args), &advance)?,
    };
    drop(progress);
    let options: BTreeSet<_> = report.causes().filter_map(option_for).map(String::from).collect();
    let remarks = [several_sources(&args.command), misplaced_option(&args.command)];
    remarks
        .into_iter()
        .flatten()
        .chain(options)
        .chain(lacks_sandbox.then(|| NO_SANDBOX.into()))
        .for_each(|note| report.add_note(note));

    let status = print(&report, args.json)?;
    if let Some(folder) = args.save.as_ref().filter(|_| status == Status::Fault) {
        save(folder, &report)?;
        failure::note(&format!("saved each fault's input and outputs in {}", name_of(folder)));
    }
    Ok(status)
}

pub fn print(report: &Report, as_json: bool) -> Result<Status, Failure> {
    let status =
        if report.verdict() == Verdict::Accepted { Status::Success } else { Status::Fault };
    failure::print(&if as_json { report.to_json() + "\n" } else { format!("{report:#}") }, status)
}

/// The files that are to be built, unless a command was given.
fn sources(args: &JudgeArgs) -> Result<Option<Tree>, Failure> {
    let first = Path::new(&args.command[0]);
    let is_alone = args.command.len() == 1;
    let is_command_line = first.to_string_lossy().contains(' ') && !first.exists();
    let starts_itself = is_script(first) && (args.is_command || !is_alone);
    let is_file = is_source(first) && !is_command_line && !starts_itself;
    if is_file && !is_alone {
        return Err(Failure::cannot_run("judge takes one source file, with no arguments")
            .help("to mark several: minehint grade FILE..."));
    }
    if is_alone && let Some(zip) = zip_in_place_of_sources(first) {
        return Err(Failure::cannot_run(format!("{} is a zip", name_of(&zip)))
            .help("unpack it, and judge the folder that comes out"));
    }
    if is_file || (first.is_dir() && is_alone) { Ok(Some(Tree::open(first)?)) } else { Ok(None) }
}

/// The zip that `path` is, or that it holds with no source file beside it.
fn zip_in_place_of_sources(path: &Path) -> Option<PathBuf> {
    let inside = submission::walk(path).flatten().map(|name| path.join(name));
    let mut zip = None;
    for file in [path.to_owned()].into_iter().chain(inside).filter(|file| file.is_file()) {
        if languages::is_source(&file) {
            return None;
        }
        zip = zip.or(has_extension(&file, &["zip"]).then_some(file));
    }
    zip
}

/// A program in the current folder needs no `./`.
fn command(args: &JudgeArgs) -> Vec<OsString> {
    let mut words = args.command.clone();
    let first = Path::new(&args.command[0]);
    if first.is_file() && which::which(first).is_err() {
        words[0] = Path::new(".").join(first).into();
    }
    words
}

/// These notes are added here, since a report from `grade` or the page must name no option.
fn option_for(cause: &str) -> Option<&'static str> {
    match cause {
        "wrong-format" => Some("If the exercise is in that format, give its name with --format."),
        "ignores-input" | "no-output" => {
            Some("If the exercise asks for files, name them with --input-file and --output-file.")
        }
        _ => None,
    }
}

/// Whether `path` names source code that is to be built, or that cannot be started as it is.
fn is_source(path: &Path) -> bool {
    let is_executable = which::which(Path::new(".").join(path)).is_ok();
    Language::of(path).is_some()
        || (Foreign::of(path).is_some() && path.is_file() && !is_executable)
}

/// Whether `path` names a file that the system can start by its `#!` line.
pub fn is_script(path: &Path) -> bool {
    let has_folder = path.parent().is_some_and(|folder| !folder.as_os_str().is_empty());
    (has_folder || !path.exists())
        && which::which(path)
            .is_ok_and(|path| fs::read(path).is_ok_and(|text| text.starts_with(b"#!")))
}

/// A note, if a command has more than one source file in it.
fn several_sources(words: &[OsString]) -> Option<String> {
    let arguments = words[1..].iter().map(Path::new);
    let sources: Vec<_> =
        arguments.filter(|path| Language::of(path).is_some() && path.is_file()).collect();
    let [first, _, ..] = sources[..] else { return None };
    Some(format!(
        "The command names {} source files, and was judged as one program: an interpreter runs \
         only the first, {}. To judge each, use minehint grade.",
        sources.len(),
        name_of(first)
    ))
}

/// A note, if a command has one of minehint's own options in it.
fn misplaced_option(words: &[OsString]) -> Option<String> {
    let mut cli = Cli::command();
    cli.build();
    let options = cli.find_subcommand("judge")?.get_arguments();
    let options: Vec<_> = options.filter_map(Arg::get_long).collect();
    let is_format = |word: &OsString| word.to_string_lossy().parse::<Format>().is_ok();
    let name = (1..words.len()).find_map(|at| {
        let name = words[at].to_str()?.split('=').next()?;
        let is_ours = match name.strip_prefix("--") {
            Some(long) => options.contains(&long),
            None => name == "-f" && words.get(at + 1).is_some_and(is_format),
        };
        is_ours.then_some(name)
    })?;
    Some(format!(
        "{name} stands after the command, so it went to the program. If it is meant for minehint, \
         put it before the command."
    ))
}

fn save(folder: &Path, report: &Report) -> Result<(), Failure> {
    for (number, (name, example)) in (1..).zip(report.examples()) {
        let files =
            [("in", &example.input), ("expected", &example.expected), ("actual", &example.actual)];
        for (extension, bytes) in files {
            Output::open(Some(&folder.join(format!("{number:02}-{name}.{extension}"))))?
                .write(bytes)?;
        }
    }
    Ok(())
}
