//! Reads the command line, and explains one that is wrong.

use std::ffi::OsString;
use std::path::Path;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, ColorChoice, CommandFactory, FromArgMatches, ValueEnum, value_parser};
use minehint::Dialect;
use minehint::format_file::{self, Assignment};
use minehint::languages::Language;
use minehint::words::name_of;

use crate::args::{Cli, Command, DrawArgs, GenerateArgs};
use crate::commands::judge::is_script;
use crate::failure::{self, Failure};
use crate::io::overlap;
use crate::{format_option, style};

pub fn parse(arguments: &[OsString]) -> Result<Cli, Failure> {
    let (mut cli, mut matches) = read(arguments)?;
    if let Some(Command::Judge(args)) = &mut cli.command {
        let (before, command) = arguments.split_at(arguments.len() - args.command.len());
        args.is_command = before.last().is_some_and(|word| word == "--");
        // A source file takes no arguments, so options after it are minehint's own.
        let file = Path::new(&command[0]);
        let rest = &command[1..];
        let has_options =
            rest.first().is_some_and(|word| word.as_encoded_bytes().starts_with(b"-"));
        if !args.is_command && has_options && Language::of(file).is_some() && !is_script(file) {
            (cli, matches) = read(&[before, rest, &command[..1]].concat())?;
        }
    }
    style::choose(cli.color);
    check_main_job_arguments(&cli)?;

    // `--format` is looked up by name, since most commands have it.
    let options = matches.subcommand().map_or(&matches, |(_, options)| options);
    let assignment = options.try_get_one::<Assignment>("format").ok().flatten();
    let dialect = options.try_get_one::<Dialect>("format").ok().flatten();
    let dialect = dialect.or(assignment.map(|assignment| &assignment.dialect));
    if let Some(warning) = dialect.and_then(format_file::warning) {
        failure::warn(&warning);
    }
    let value = options.try_get_raw("format").ok().flatten().and_then(Iterator::last);
    let format_file = value.and_then(format_option::file_in);
    match &mut cli.command {
        None => overlap::check(format_file, cli.annotate.destination.output.as_deref())?,
        Some(
            Command::Generate(GenerateArgs { destination, .. })
            | Command::Draw(DrawArgs { destination, .. }),
        ) => {
            overlap::check(format_file, destination.output.as_deref())?;
        }
        Some(Command::Grade(args)) => args.format_path = format_file.map(Into::into),
        Some(Command::Judge(args)) => {
            let typed =
                value.filter(|_| options.value_source("format") == Some(ValueSource::CommandLine));
            args.judging.format_name = typed.map(|value| name_of(value.as_ref()));
        }
        Some(_) => {}
    }
    Ok(cli)
}

fn read(arguments: &[OsString]) -> Result<(Cli, ArgMatches), Failure> {
    let matches = Cli::command().try_get_matches_from(arguments);
    let parsed = matches.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    parsed.map_err(|error| explain(error, arguments))
}

/// The main job's file may be a mistyped command, and its options may be meant for a command.
fn check_main_job_arguments(cli: &Cli) -> Result<(), Failure> {
    let source = &cli.annotate.source;
    let destination = &cli.annotate.destination;
    if cli.command.is_none() {
        return source.file.as_deref().and_then(mistyped_command).map_or(Ok(()), Err);
    }
    if source.file.is_some() || source.format.is_some() || destination.output.is_some() {
        return Err(Failure::cannot_run("a command's files and options go after its name")
            .help("for example: minehint generate --format grid"));
    }
    Ok(())
}

/// Parsing failed, or help was asked for. What matters here has to be picked out by hand.
fn explain(error: clap::Error, arguments: &[OsString]) -> Failure {
    let mut words = arguments.iter().skip(1).map_while(|word| word.to_str());
    let mut first_word = None;
    while let Some(word) = words.next().filter(|&word| word != "--") {
        let Some(rest) = word.strip_prefix("--color") else {
            first_word = first_word.or(Some(word));
            continue;
        };
        let when = rest.strip_prefix('=').or_else(|| words.next()).unwrap_or_default();
        style::choose(ColorChoice::from_str(when, false).unwrap_or_default());
    }
    let first_word = first_word.filter(|word| !word.starts_with('-'));
    let mistyped = first_word.and_then(|word| mistyped_command(Path::new(word)));
    mistyped.or_else(|| several_files(arguments)).unwrap_or(Failure::Usage(error))
}

/// clap takes a second file for a misspelled command.
fn several_files(arguments: &[OsString]) -> Option<Failure> {
    let more = Arg::new("more").num_args(1..).value_parser(value_parser!(OsString));
    let matches = Cli::command().arg(more).try_get_matches_from(arguments).ok()?;
    matches.contains_id("more").then(|| {
        Failure::cannot_run("minehint reads one file at a time")
            .help("to write a file, use -o FILE; to examine an answer, minehint check INPUT OUTPUT")
    })
}

fn mistyped_command(path: &Path) -> Option<Failure> {
    let word = path.to_str().filter(|word| word.chars().all(char::is_alphabetic))?;
    if path.exists() {
        return None;
    }
    let mut command = Cli::command();
    command.build();
    let names = command.get_subcommands().map(|command| command.get_name());
    let distances = names.map(|name| match word.to_lowercase() {
        start if start.len() >= 3 && name.starts_with(&start) => (0, name),
        other => (strsim::damerau_levenshtein(&other, name), name),
    });
    let (distance, name) = distances.min()?;
    (name != word && distance <= name.len().div_ceil(4)).then(|| {
        Failure::cannot_run(format!("'{word}' is neither a command nor a file"))
            .help(format!("did you mean 'minehint {name}'?"))
    })
}
