//! How the input gets to a program and its answer gets back, if not by the standard streams.

use std::path::{Path, PathBuf};

use super::host::{Build, Host, HostRun, Route, Setup, USUAL_NAMES};
use crate::Dialect;
use crate::judge::solution::OwnFiles;
use crate::judge::{End, Limits, Run, right_share};

/// With this share of right squares, an output is an attempt at the answer, and no greeting.
pub(super) const MIN_SHARE: f64 = 0.3;

/// The answer to an input of up to this many bytes is a digit or two, as any log may have.
const TINY_INPUT: usize = 16;

/// How many of the files that a run writes are searched for its answer.
const MOST_FILES: usize = 10;

#[derive(Clone, Debug)]
pub struct IoRouting {
    pub(super) dialect: Dialect,
    pub(super) setup: Setup,
    /// It is standard output if there is none.
    answer_file: Option<PathBuf>,
    /// Until the first input is answered there, each run is searched for its answer.
    pub(super) is_answer_found: bool,
    is_input_file_allowed: bool,
    is_answer_file_allowed: bool,
}

impl IoRouting {
    /// The standard streams, and any files that the exercise asks for.
    pub fn new(dialect: &Dialect, has_input: bool, answer_file: Option<PathBuf>) -> Self {
        Self {
            dialect: dialect.clone(),
            setup: Setup::default(),
            is_answer_found: answer_file.is_some(),
            is_input_file_allowed: has_input,
            is_answer_file_allowed: answer_file.is_some(),
            answer_file,
        }
    }

    /// Runs the program, and gives the answer as the run's output, wherever that was written.
    pub(super) fn run_on<H: Host>(
        &mut self,
        host: &mut H,
        build: Build,
        input: &[u8],
        limits: Limits,
    ) -> Result<HostRun, H::Error> {
        let mut done = host.run(build, &self.setup, input, limits)?;
        let run = &done.run;
        let file = match self.is_answer_found {
            true => self.answer_file.clone(),
            false => self.find_answer(host, input, run, limits),
        };
        if let Some(path) = file {
            let answer = host.read(&path, limits);
            let end = if answer.len() > limits.output { End::FileLimit } else { run.end() };
            done.run = Run::new(answer, end).errors(run.error_output()).time(run.elapsed());
            self.answer_file = Some(path);
        }
        Ok(done)
    }

    /// The file that `run` has written its answer to, if it has not printed that.
    fn find_answer(
        &self,
        host: &impl Host,
        input: &[u8],
        run: &Run,
        limits: Limits,
    ) -> Option<PathBuf> {
        let dialect = &self.dialect;
        // A program that reads a file and prints nothing means its own file as the answer, however
        // wrong. Beside standard input, such a file may as well be a log.
        let uses_only_files = self.setup.route != Route::Standard
            && run.end() == End::Exit(0)
            && run.output().trim_ascii().is_empty();
        let of_file = |(text, path): (Vec<u8>, PathBuf)| {
            let share = right_share(dialect, input, &text);
            let is_answer = (share >= MIN_SHARE && input.len() > TINY_INPUT)
                || dialect.has_title_word(&text)
                || (uses_only_files && !text.trim_ascii().is_empty());
            is_answer.then_some((share, path))
        };
        let written = host.written(&self.setup.route).into_iter();
        let texts = written.map(|path| (host.read(&path, limits), path));
        let files = texts.filter(|(text, _)| !text.is_empty()).take(MOST_FILES).filter_map(of_file);
        let (of_file, path) = files.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (uses_only_files || of_file > right_share(dialect, input, run.output())).then_some(path)
    }

    /// The files that the program uses though the exercise has none, each called as `name_of` says.
    pub(super) fn own_files(&self, name_of: impl Fn(&Path) -> String) -> OwnFiles {
        let describe = |path: &Path| format!("the file {}", name_of(path));
        let route = &self.setup.route;
        let input = match route {
            Route::Standard => None,
            Route::Arguments(_) | Route::Prompt if self.is_input_file_allowed => None,
            Route::File(name) => Some(describe(name)),
            Route::Arguments(_) => Some("the file that its first argument names".into()),
            Route::Prompt => Some("a file whose name it asks for".into()),
        };
        let path = self.answer_file.as_ref().filter(|_| !self.is_answer_file_allowed);
        let output = path.map(|path| match (route, path.ends_with(USUAL_NAMES[1])) {
            (Route::Prompt, true) => "a file whose name it asks for".into(),
            (Route::Arguments(2), true) => "the file that its second argument names".into(),
            _ => describe(path),
        });
        OwnFiles { input, output }
    }
}
