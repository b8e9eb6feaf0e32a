//! Why there is no report.

use std::io;

/// What has stopped the work, in words for the user.
#[derive(Clone, Debug)]
pub struct Problem {
    pub blame: Blame,
    pub message: String,
    pub help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blame {
    /// What was handed in is no solution at all, as a lone PDF is.
    Submission,
    /// Nothing is known against the submission.
    Circumstances,
}

impl Problem {
    pub fn fault(message: impl Into<String>) -> Self {
        Self { blame: Blame::Submission, message: message.into(), help: None }
    }

    pub fn cannot_run(message: impl Into<String>) -> Self {
        Self { blame: Blame::Circumstances, ..Self::fault(message) }
    }

    /// `verb`, such as "read", failed on the file called `name`.
    pub fn io(verb: &str, name: &str, error: &io::Error) -> Self {
        Self::cannot_run(format!("cannot {verb} {name}: {error}"))
    }

    pub fn help(self, advice: impl Into<String>) -> Self {
        Self { help: Some(advice.into()), ..self }
    }

    /// One line, with what to do.
    pub fn in_full(&self) -> String {
        match &self.help {
            Some(help) => format!("{}; {help}", self.message),
            None => self.message.clone(),
        }
    }
}
