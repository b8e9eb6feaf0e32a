//! A host that plays back the runs so far, and asks for the first one that it lacks.

use std::path::{Path, PathBuf};
use std::slice;

use minehint::run::unfilled::Fill;
use minehint::run::wiring::{Host, HostRun, Route, Setup, USUAL_NAMES};
use minehint::judge::{Limits, Run};
use serde_json::{Value, json};

/// What the page has told of one run.
pub struct Record {
    pub run: Run,
    pub has_read_standard_input: bool,
    pub written: Vec<(PathBuf, Vec<u8>)>,
}

pub struct Replay<'a> {
    records: slice::Iter<'a, Record>,
    last: Option<&'a Record>,
    pub fill: Fill,
    /// Whether a run is to stop at the first error that the memory checks find.
    pub is_checked: bool,
}

impl<'a> Replay<'a> {
    pub fn new(records: &'a [Record]) -> Self {
        Self { records: records.iter(), last: None, fill: Fill::Pattern, is_checked: false }
    }

    fn written_files(&self) -> impl Iterator<Item = &(PathBuf, Vec<u8>)> {
        self.last.iter().flat_map(|record| &record.written)
    }

    fn wanted(&self, setup: &Setup, input: &[u8], limits: Limits) -> Value {
        let input = String::from_utf8_lossy(input);
        let (file, arguments) = match &setup.route {
            Route::Standard => (None, &[][..]),
            Route::File(name) => (name.to_str(), &[][..]),
            Route::Arguments(count) => (Some(USUAL_NAMES[0]), &USUAL_NAMES[..*count]),
            Route::Prompt => (Some(USUAL_NAMES[0]), &[][..]),
        };
        let typed = (setup.route == Route::Prompt).then(|| USUAL_NAMES.join("\n") + "\n");
        let wanted = json!({
            "input": input,
            "standardInput": typed.as_deref().unwrap_or(&input),
            "inputFile": file.filter(|_| !setup.withholds_file),
            "otherFiles": setup.names,
            "args": arguments,
            "fill": match self.fill {
                Fill::Pattern => "pattern",
                Fill::Zero => "zero",
                Fill::None => "uninitialized",
            },
            "isChecked": self.is_checked,
            "milliseconds": limits.time.as_secs_f64() * 1000.0,
            "bytes": limits.output,
        });
        json!({ "wanted": wanted })
    }
}

impl Host for Replay<'_> {
    /// The run that is wanted next.
    type Error = Value;

    fn run(&mut self, setup: &Setup, input: &[u8], limits: Limits) -> Result<HostRun, Value> {
        let record = self.records.next().ok_or_else(|| self.wanted(setup, input, limits))?;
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
}
