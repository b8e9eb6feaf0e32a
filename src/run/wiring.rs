//! How the input gets to a program and its answer gets back, if not by the standard streams.

use std::path::{Path, PathBuf};

use super::OwnFiles;
use super::likeness::{ANSWERS, has_title, likeness};
use super::source::warns_of_unset;
use crate::Dialect;
use crate::judge::{End, Limits, Run};

/// The input's and the output's name, for a program that takes them as arguments or asks for them.
pub const USUAL_NAMES: [&str; 2] = ["input.txt", "output.txt"];

/// The answer to an input of up to this many bytes is a digit or two, as any log may have.
const TINY_INPUT: usize = 16;

/// A place where a program runs among files of its own: a temporary folder, or a browser.
pub trait Host {
    type Error;

    /// Runs the program once, in a folder that is laid out anew.
    fn run(&mut self, setup: &Setup, input: &[u8], limits: Limits) -> Result<HostRun, Self::Error>;

    /// The files that the last run has made.
    fn written(&self, route: &Route) -> Vec<PathBuf>;

    /// A file that the last run has made, up to just past the limit on output.
    fn read(&self, path: &Path, limits: Limits) -> Vec<u8>;
}

#[derive(Debug)]
pub struct HostRun {
    pub run: Run,
    pub has_read_standard_input: bool,
}

/// How the input gets to a program, apart from standard input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Route {
    #[default]
    Standard,
    File(PathBuf),
    /// So many of the two names are the program's arguments.
    Arguments(usize),
    /// The two names are typed in.
    Prompt,
}

/// What a run is given.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub route: Route,
    /// Files that the program may want to write, whose folders have to be there.
    pub names: Vec<PathBuf>,
    /// Whether the file of the route is left out, to see if the program misses it.
    pub withholds_file: bool,
}

#[derive(Clone, Debug)]
pub struct Wiring {
    pub(super) dialect: Dialect,
    pub(super) setup: Setup,
    /// It is standard output if there is none.
    answer_file: Option<PathBuf>,
    /// Until the first input is answered there, each run is searched for its answer.
    pub(super) is_answer_found: bool,
    is_input_file_allowed: bool,
    is_answer_file_allowed: bool,
    /// A run that was made before the judge asked for it, and its input.
    pub(super) early_run: Option<(Vec<u8>, Run)>,
    has_just_hung: bool,
}

impl Wiring {
    /// The standard streams.
    pub fn new(dialect: &Dialect) -> Self {
        Self::for_files(dialect, false, None)
    }

    /// For an exercise that asks for files.
    pub fn for_files(dialect: &Dialect, has_input: bool, answer_file: Option<PathBuf>) -> Self {
        Self {
            dialect: dialect.clone(),
            setup: Setup::default(),
            is_answer_found: answer_file.is_some(),
            is_input_file_allowed: has_input,
            is_answer_file_allowed: answer_file.is_some(),
            answer_file,
            early_run: None,
            has_just_hung: false,
        }
    }

    /// The run that [`probe`](super::probe::probe) has made, the first time that `input` is wanted.
    pub fn take_early_run(&mut self, input: &[u8]) -> Option<Run> {
        self.early_run.take_if(|(early, _)| early == input).map(|(_, run)| run)
    }

    /// Whether to make the build with zeros in its variables. That would hold up the report on an
    /// endless loop, so after a hang it is made only if the compiler has warned of an unset one.
    pub fn is_worth_zeroing(&self, warnings: &str) -> bool {
        !self.has_just_hung || warns_of_unset(warnings)
    }

    /// Runs the program, and gives the answer as the run's output, wherever that was written.
    pub fn run_on<H: Host>(
        &mut self,
        host: &mut H,
        input: &[u8],
        limits: Limits,
    ) -> Result<HostRun, H::Error> {
        let mut done = host.run(&self.setup, input, limits)?;
        let run = &done.run;
        let file = match self.is_answer_found {
            true => self.answer_file.clone(),
            false => self.find_answer(host, input, run, limits),
        };
        if let Some(path) = file {
            let answer = host.read(&path, limits);
            let end = if answer.len() > limits.output { End::OutputLimit } else { run.end() };
            done.run = Run::new(answer, end).errors(run.error_output()).time(run.elapsed());
            self.answer_file = Some(path);
        }
        self.has_just_hung = done.run.end() == End::TimeLimit;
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
        let of_file = |path: PathBuf| {
            let text = host.read(&path, limits);
            let likeness = likeness(dialect, input, &text);
            let is_answer = (likeness >= ANSWERS && input.len() > TINY_INPUT)
                || has_title(dialect, &text)
                || (uses_only_files && !text.trim_ascii().is_empty());
            is_answer.then_some((likeness, path))
        };
        let files = host.written(&self.setup.route).into_iter().filter_map(of_file);
        let (of_file, path) = files.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (uses_only_files || of_file > likeness(dialect, input, run.output())).then_some(path)
    }

    /// The files that the program uses though the exercise has none, each called as `name_of` says.
    pub fn own_files(&self, name_of: impl Fn(&Path) -> String) -> OwnFiles {
        let describe = |path: &Path| format!("the file {}", name_of(path));
        let none = OwnFiles::default();
        let route = &self.setup.route;
        let files = match route {
            Route::Standard => none,
            Route::Arguments(_) | Route::Prompt if self.is_input_file_allowed => none,
            Route::File(name) => none.reads(describe(name)),
            Route::Arguments(_) => none.reads("the file that its first argument names"),
            Route::Prompt => none.reads("a file whose name it asks for"),
        };
        let Some(path) = self.answer_file.as_ref().filter(|_| !self.is_answer_file_allowed) else {
            return files;
        };
        let has_given_name = path.ends_with(USUAL_NAMES[1]);
        match route {
            Route::Prompt if has_given_name => files.writes("a file whose name it asks for"),
            Route::Arguments(2) if has_given_name => {
                files.writes("the file that its second argument names")
            }
            _ => files.writes(describe(path)),
        }
    }
}
