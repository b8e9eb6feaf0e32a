//! The `minehint` command.

mod args;
mod class_table;
mod commands;
mod failure;
mod format_option;
mod io;
mod style;
mod usage;
mod values;

use std::process::ExitCode;

use crate::args::{Cli, Command};
use crate::failure::{Failure, Status};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    if let Some(status) = minehint::run::native::serve_as_helper(&arguments) {
        return status;
    }
    usage::parse(&arguments).and_then(run).unwrap_or_else(Failure::report).into()
}

fn run(cli: Cli) -> Result<Status, Failure> {
    match cli.command {
        None => commands::annotate::run(&cli.annotate),
        Some(Command::Judge(args)) => commands::judge::run(&args),
        Some(Command::Grade(args)) => commands::grade::run(&args),
        Some(Command::Check(args)) => commands::check::run(&args),
        Some(Command::Generate(args)) => commands::generate::run(&args),
        Some(Command::Solve(args)) => commands::solve::run(&args),
        Some(Command::Validate(args)) => commands::validate::run(&args),
        Some(Command::Suite(args)) => commands::suite::run(&args),
        Some(Command::Draw(args)) => commands::draw::run(&args),
        Some(Command::Completions { shell }) => commands::completions::run(shell),
        Some(Command::Man) => commands::man::run(),
    }
}
