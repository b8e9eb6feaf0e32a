//! The judge, one run at a time.
//!
//! A page cannot wait for a worker. So the judge starts again for each step, is given the runs so
//! far, and is stopped at the first input that has none.

use std::path::Path;
use std::time::Duration;

use minehint::Dialect;
use minehint::run::probe::{Probe, probe};
use minehint::run::source::{self, Warning};
use minehint::languages::text::{C_COMMENT, PYTHON_COMMENT, without_comments};
use minehint::run::unfilled::{self, Fill};
use minehint::run::wiring::Wiring;
use minehint::run::{OwnFiles};
use minehint::judge::{End, Judge, Limits, Report, Run, Solution, SourceFile, Verdict};
use minehint_wasm::{Refusal, dialect};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::doubts;
use crate::replay::{Record, Replay};

#[wasm_bindgen]
pub fn bits_header() -> String {
    source::BITS_HEADER.into()
}

#[wasm_bindgen]
pub struct Judging {
    dialect: Dialect,
    file: String,
    source: String,
    /// The source without its comments.
    code: String,
    compiler_messages: String,
    records: Vec<Record>,
}

#[wasm_bindgen]
impl Judging {
    /// The extension of `file` gives the language.
    #[wasm_bindgen(constructor)]
    pub fn new(
        format: &str,
        file: String,
        source: String,
        compiler_messages: String,
    ) -> Result<Self, Refusal> {
        let comment = if file.ends_with(".py") { PYTHON_COMMENT } else { C_COMMENT };
        let dialect = dialect(format)?;
        let code = without_comments(&source, comment);
        Ok(Self { dialect, file, source, code, compiler_messages, records: Vec::new() })
    }

    /// The next run that is wanted, or else the report, or why there is none.
    pub fn step(&self) -> String {
        self.judge().unwrap_or_else(|wanted| wanted).to_string()
    }

    /// Adds the run that was wanted. `end` is an exit status, `signal N`, or a verdict.
    pub fn record(
        &mut self,
        output: Vec<u8>,
        errors: &str,
        end: &str,
        milliseconds: u32,
        has_read_standard_input: bool,
    ) {
        let end = match (end, end.strip_prefix("signal ")) {
            ("time-limit", _) => End::TimeLimit,
            ("output-limit", _) => End::OutputLimit,
            ("compile-error", _) => End::CompileError,
            (_, Some(signal)) => End::Signal(signal.parse().unwrap_or_default()),
            (status, None) => End::Exit(status.parse().unwrap_or(1)),
        };
        let time = Duration::from_millis(milliseconds.into());
        let run = Run::new(output, end).errors(errors).time(time);
        self.records.push(Record { run, has_read_standard_input, written: Vec::new() });
    }

    /// Adds a file that the last run has written.
    pub fn record_file(&mut self, name: &str, bytes: Vec<u8>) {
        if let Some(record) = self.records.last_mut() {
            record.written.push((name.into(), bytes));
        }
    }
}

impl Judging {
    fn judge(&self) -> Result<Value, Value> {
        let judge = Judge::new(&self.dialect);
        let mut replay = Replay::new(&self.records);
        let mut wiring = Wiring::new(&self.dialect);
        let probe = probe(&mut wiring, &mut replay, &judge, &self.code, is_source)?;
        if let Some(reason) = self.why_it_is_no_program(&probe) {
            return Ok(json!({ "noVerdict": reason }));
        }
        let mut program = Program { judging: self, replay, wiring, fill: Fill::Pattern };

        let mut report = judge.run(&mut program)?;
        if self.is_compiled()
            && unfilled::is_worth_a_build(&self.code)
            && unfilled::may_be_hidden(&report)
            && unfilled::does_worse(&judge, &self.dialect, |fill, input, limits| {
                program.run_build(fill, false, input, limits)
            })?
        {
            program.fill = Fill::None;
            report = judge.run(&mut program)?;
        }
        let is_accepted = report.verdict() == Verdict::Accepted;
        Ok(match is_accepted.then(|| self.doubt(&judge)).flatten() {
            Some(doubt) => json!({ "doubt": doubt, "report": report, "warnings": [] }),
            None => json!({ "warnings": self.warnings(&report), "report": report }),
        })
    }

    fn is_compiled(&self) -> bool {
        self.file.ends_with(".c") || self.file.ends_with(".cpp")
    }

    fn why_it_is_no_program(&self, probe: &Probe) -> Option<&'static str> {
        let run = &probe.run;
        let errors = String::from_utf8_lossy(run.error_output());
        if self.file.ends_with(".py") && source::is_python_2(&self.code, &errors) {
            return Some("It is Python 2, and the page has Python 3.");
        }
        let is_silent = match run.end() {
            End::CompileError => self.is_compiled(),
            end => end == End::Exit(0) && run.output().is_empty(),
        };
        (is_silent && source::is_only_functions(&self.code)).then_some(
            "It has functions, but no program that reads and prints. Add a few lines that read the \
             input, call your function and print its result.",
        )
    }

    /// Why a program that has passed here may still fail elsewhere.
    fn doubt(&self, judge: &Judge) -> Option<String> {
        let runs = || self.records.iter().map(|record| &record.run);
        let reason = doubts::stray_memory(runs())
            .or_else(|| doubts::missing_header(&self.code).filter(|_| self.file.ends_with(".cpp")))
            .or_else(|| doubts::slowness(runs(), judge.limits(b"").time))?;
        Some(format!("Every answer was right, but {reason}"))
    }

    fn warnings(&self, report: &Report) -> Vec<Value> {
        let is_wrong = report.verdict() > Verdict::PresentationError;
        let is_told = |file: &str| is_wrong && file == self.file;
        let warnings = source::telling_warnings(&self.compiler_messages, is_told).into_iter();
        warnings.map(|Warning { line, words, .. }| json!({ "line": line, "text": words })).collect()
    }
}

fn is_source(name: &Path) -> bool {
    let extensions = ["c", "cpp", "h", "hpp", "js", "json", "py"];
    name.extension().is_some_and(|own| extensions.iter().any(|extension| own == *extension))
}

struct Program<'a> {
    judging: &'a Judging,
    replay: Replay<'a>,
    wiring: Wiring,
    /// That of the build which is judged.
    fill: Fill,
}

impl Program<'_> {
    fn run_build(
        &mut self,
        fill: Fill,
        is_checked: bool,
        input: &[u8],
        limits: Limits,
    ) -> Result<Run, Value> {
        self.replay.fill = fill;
        self.replay.is_checked = is_checked;
        Ok(self.wiring.run_on(&mut self.replay, input, limits)?.run)
    }
}

impl Solution for Program<'_> {
    type Error = Value;

    fn run(&mut self, input: &[u8], limits: Limits) -> Result<Run, Value> {
        match self.wiring.take_early_run(input) {
            Some(run) => Ok(run),
            None => self.run_build(self.fill, false, input, limits),
        }
    }

    fn run_sanitized(&mut self, input: &[u8], limits: Limits) -> Result<Option<Run>, Value> {
        let has_checks = self.judging.is_compiled();
        has_checks.then(|| self.run_build(self.fill, true, input, limits)).transpose()
    }

    fn run_zeroed(&mut self, input: &[u8], limits: Limits) -> Result<Option<Run>, Value> {
        let is_filled = self.judging.is_compiled() && self.fill == Fill::Pattern;
        let is_worth_it =
            is_filled && self.wiring.is_worth_zeroing(&self.judging.compiler_messages);
        is_worth_it.then(|| self.run_build(Fill::Zero, false, input, limits)).transpose()
    }

    fn own_files(&self) -> OwnFiles {
        self.wiring.own_files(|path| path.display().to_string())
    }

    fn sources(&self) -> Vec<SourceFile> {
        vec![SourceFile::new(&self.judging.file, &self.judging.source)]
    }
}
