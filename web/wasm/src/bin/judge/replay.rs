//! A host that plays back the runs so far, and asks for the first one that it lacks.

use std::path::{Path, PathBuf};
use std::slice;

use minehint::format_file::Assignment;
use minehint::judge::{Limits, Run};
use minehint::run::{Build, Fill, Host, HostRun, Route, Setup, USUAL_NAMES};
use serde::Serialize;
use tsify::Tsify;

/// A run that the judge asks for.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WantedRun {
    input: String,
    standard_input: String,
    /// A file that holds the input too.
    input_file: Option<String>,
    /// Files whose folders have to be there.
    other_files: Vec<String>,
    args: Vec<String>,
    fill: Fill,
    /// Whether a crash is to say what the memory checks have found, and where.
    is_checked: bool,
    milliseconds: f64,
    /// The most output that is allowed.
    bytes: usize,
}

/// What the page has told of one run.
pub struct Record {
    pub run: Run,
    pub has_read_standard_input: bool,
    /// Whether the page has stopped it for leaving an array. The judge sees that as a crash.
    pub has_strayed: bool,
    pub written: Vec<(PathBuf, Vec<u8>)>,
}

pub struct Replay<'a> {
    records: slice::Iter<'a, Record>,
    last: Option<&'a Record>,
    assignment: &'a Assignment,
}

impl<'a> Replay<'a> {
    pub fn new(records: &'a [Record], assignment: &'a Assignment) -> Self {
        Self { records: records.iter(), last: None, assignment }
    }

    fn written_files(&self) -> impl Iterator<Item = &(PathBuf, Vec<u8>)> {
        self.last.iter().flat_map(|record| &record.written)
    }
}

impl WantedRun {
    fn new(
        assignment: &Assignment,
        build: Build,
        setup: &Setup,
        input: &[u8],
        limits: Limits,
    ) -> Self {
        let input = String::from_utf8_lossy(input).into_owned();
        let [asked, answer] =
            [&assignment.input_file, &assignment.output_file].map(Option::as_deref);
        let names = [asked.unwrap_or(USUAL_NAMES[0]), answer.unwrap_or(USUAL_NAMES[1])];
        let (file, args) = match &setup.route {
            Route::Standard => (asked, &[][..]),
            Route::File(name) => (name.to_str(), &[][..]),
            Route::Arguments(count) => (Some(names[0]), &names[..*count]),
            Route::Prompt => (Some(names[0]), &[][..]),
        };
        let typed = (setup.route == Route::Prompt).then(|| names.join("\n") + "\n");
        Self {
            standard_input: typed.unwrap_or_else(|| input.clone()),
            input,
            input_file: file.filter(|_| !setup.withholds_file).map(String::from),
            other_files: setup.names.iter().map(|name| name.display().to_string()).collect(),
            args: args.iter().map(|&name| name.into()).collect(),
            fill: build.fill,
            is_checked: build.is_sanitized,
            milliseconds: limits.time.as_secs_f64() * 1000.0,
            bytes: limits.output,
        }
    }
}

impl Host for Replay<'_> {
    type Error = Box<WantedRun>;

    /// The page makes a build when a run first needs it.
    fn has_build(&mut self, _: Build) -> Result<bool, Self::Error> {
        Ok(true)
    }

    fn run(
        &mut self,
        build: Build,
        setup: &Setup,
        input: &[u8],
        limits: Limits,
    ) -> Result<HostRun, Self::Error> {
        let record = self
            .records
            .next()
            .ok_or_else(|| WantedRun::new(self.assignment, build, setup, input, limits))?;
        self.last = Some(record);
        let Record { run, has_read_standard_input, .. } = record;
        Ok(HostRun { run: run.clone(), has_read_standard_input: *has_read_standard_input })
    }

    fn written(&self, _: &Route) -> Vec<PathBuf> {
        self.written_files().map(|(path, _)| path.clone()).collect()
    }

    fn read(&self, path: &Path, _: Limits) -> Vec<u8> {
        let file = self.written_files().find(|(written, _)| written == path);
        file.map(|(_, bytes)| bytes.clone()).unwrap_or_default()
    }

    fn name_of(&self, path: &Path) -> String {
        path.display().to_string()
    }
}
