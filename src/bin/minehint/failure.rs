//! How a command ends: its status, and the message if it could not finish.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use minehint::run::native::signals;
use minehint::run::{Blame, Problem};
use minehint::words::name_of;
use minehint::{Error, ErrorKind};
use unicode_width::UnicodeWidthStr;

use crate::style::{self, paint};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// The input, answer or program examined is at fault.
    Fault = 1,
    CannotRun = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Debug)]
pub enum Failure {
    /// The arguments are wrong, or they ask for help.
    Usage(clap::Error),
    BadInput {
        name: String,
        error: Error,
        /// What the command has to add to the library's help.
        help: Option<String>,
    },
    Message(Problem),
    /// Whoever reads the output has had enough, which is no error.
    ClosedPipe,
    /// A signal asked for the end, and the program under test has been stopped.
    Signal(i32),
}

impl From<Blame> for Status {
    fn from(blame: Blame) -> Self {
        match blame {
            Blame::Submission => Self::Fault,
            Blame::Circumstances => Self::CannotRun,
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        signals::caught().map_or(Self::Message(problem), Self::Signal)
    }
}

impl Failure {
    pub fn cannot_run(message: impl Into<String>) -> Self {
        Self::Message(Problem::cannot_run(message))
    }

    pub fn fault(message: impl Into<String>) -> Self {
        Self::Message(Problem::fault(message))
    }

    pub fn help(mut self, advice: impl Into<String>) -> Self {
        if let Self::Message(Problem { help, .. }) | Self::BadInput { help, .. } = &mut self {
            *help = Some(advice.into());
        }
        self
    }

    /// `verb`, such as "read", failed on the file called `name`.
    pub fn io(verb: &str, name: &str, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Message(Problem::io(verb, name, error)),
        }
    }

    /// The library failed on the file called `name`.
    pub fn library(name: &str, error: Error) -> Self {
        match (error.kind(), error.io_error()) {
            (ErrorKind::Read, Some(cause)) => Self::io("read", name, cause),
            (_, Some(cause)) => Self::io("write", name, cause),
            (ErrorKind::InvalidArgument | ErrorKind::GaveUp, _) => {
                Self::cannot_run(error.message())
            }
            _ => Self::BadInput { name: name.into(), error, help: None },
        }
    }

    /// Tells the user, and returns the status to exit with.
    pub fn report(self) -> Status {
        match self {
            Self::Usage(help) if !help.use_stderr() => {
                let text = help.render().ansi().to_string();
                print(&text, Status::Success).unwrap_or_else(Self::report)
            }
            Self::Usage(error) => {
                tell(error.render().ansi().to_string().trim_end());
                Status::CannotRun
            }
            Self::BadInput { name, error, help } => {
                tell(&diagnostic(&name, &error, help.as_deref()));
                Status::Fault
            }
            Self::Message(Problem { blame, message, help }) => {
                tell(&format!("{}: {message}", paint(style::BAD, "error")));
                if let Some(help) = help {
                    tell(&format!("{}: {help}", paint(style::NOTE, "help")));
                }
                blame.into()
            }
            Self::ClosedPipe => Status::Success,
            Self::Signal(signal) => {
                // Dying of the signal lets a calling shell know to stop too.
                let _ = signal_hook::low_level::emulate_default_handler(signal);
                Status::CannotRun
            }
        }
    }
}

/// Prints a report on standard output. A closed pipe does not change its `status`.
pub fn print(text: &str, status: Status) -> Result<Status, Failure> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::io("write", "<stdout>", &error))
        }
        _ => Ok(status),
    }
}

pub fn create_folder(path: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(path).map_err(|error| Failure::io("create", &name_of(path), &error))
}

pub fn note(message: &str) {
    tell(&format!("{}: {message}", paint(style::NOTE, "note")));
}

pub fn warn(message: &str) {
    tell(&format!("{}: {message}", paint(style::WARNING, "warning")));
}

fn tell(line: &str) {
    // If standard error fails, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// An error in the file called `name`, in the manner of rustc.
pub fn diagnostic(name: &str, error: &Error, help: Option<&str>) -> String {
    let (line, place) = match error.position() {
        Some(at) => (at.line().to_string(), format!("{name}:{}:{}", at.line(), at.column())),
        None => (" ".into(), name.into()),
    };
    let margin = " ".repeat(line.len());
    let gutter = |label: &str, sign| paint(style::NOTE, format!("{label} {sign}"));
    let mut lines = vec![
        format!("{}: {}", paint(style::BAD, "error"), paint(style::STRONG, error.message())),
        format!("{margin}{} {place}", paint(style::NOTE, "-->")),
    ];
    if let Some((excerpt, mark)) = error.excerpt() {
        let lead = " ".repeat(excerpt[..mark.start].width());
        let carets = paint(style::BAD, "^".repeat(excerpt[mark].width().max(1)));
        lines.push(gutter(&margin, '|'));
        lines.push(format!("{} {excerpt}", gutter(&line, '|')));
        lines.push(format!("{} {lead}{carets}", gutter(&margin, '|')));
    }
    let format =
        error.likely_format().map(|name| format!("this looks like {name}; pass --format {name}"));
    let helps = error.help().into_iter().chain(format.as_deref()).chain(help);
    lines.extend(helps.map(|help| format!("{} help: {help}", gutter(&margin, '='))));
    lines.join("\n")
}
