//! The judge, one run at a time.
//!
//! A page cannot wait for a worker. So the judge starts again for each step, is given the runs so
//! far, and is stopped at the first input that has none.

use std::path::Path;
use std::time::Duration;

use minehint::format_file::Assignment;
use minehint::judge::{End, Judge, Report, Run, SourceFile, Verdict};
use minehint::languages::Language;
use minehint::run::{IoRouting, Obstacle, Program, Session, Warning};
use minehint_wasm::{Refusal, assignment, json};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::doubts;
use crate::replay::{Record, Replay, WantedRun};

const SEGMENTATION_FAULT: i32 = 11;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Step {
    Wanted(Box<WantedRun>),
    NoVerdict(String),
    Judged(Judged),
}

#[derive(Serialize, Tsify)]
struct Judged {
    #[tsify(type = "ReportJson")]
    report: Box<Report>,
    warnings: Vec<Remark>,
    /// Why the report's verdict may not be the command's, so that none is given.
    doubt: Option<String>,
}

#[derive(Serialize, Tsify)]
struct Remark {
    line: usize,
    text: String,
}

#[wasm_bindgen]
pub struct Judging {
    assignment: Assignment,
    judge: Judge,
    program: Program,
    records: Vec<Record>,
}

#[wasm_bindgen]
impl Judging {
    /// The extension of `file` gives the language.
    #[wasm_bindgen(constructor)]
    pub fn new(format: &str, file: &str, source: &str, warnings: String) -> Result<Self, Refusal> {
        let language = Language::of(Path::new(file));
        let code = language.map(|language| language.code(source)).unwrap_or_default();
        let program =
            Program { language, files: vec![SourceFile::new(file, source)], code, warnings };
        let assignment = assignment(format)?;
        Ok(Self {
            judge: Judge::for_assignment(&assignment),
            assignment,
            program,
            records: Vec::new(),
        })
    }

    /// A `Step`: the next run that is wanted, or else the report, or why there is none.
    pub fn step(&self) -> String {
        json(&self.judge().unwrap_or_else(Step::Wanted))
    }

    /// Adds the run that was wanted. `end` is an exit status, `signal N`, `stray-access`, or a
    /// verdict.
    pub fn record(
        &mut self,
        output: Vec<u8>,
        errors: &str,
        end: &str,
        milliseconds: u32,
        has_read_standard_input: bool,
    ) {
        let has_strayed = end == "stray-access";
        let end = match (end, end.strip_prefix("signal ")) {
            _ if has_strayed => End::Signal(SEGMENTATION_FAULT),
            ("time-limit", _) => End::TimeLimit,
            ("output-limit", _) => End::OutputLimit,
            ("compile-error", _) => End::CompileError,
            (_, Some(signal)) => End::Signal(signal.parse().unwrap_or_default()),
            (status, None) => End::Exit(status.parse().unwrap_or(1)),
        };
        let time = Duration::from_millis(milliseconds.into());
        let run = Run::new(output, end).errors(errors).time(time);
        self.records.push(Record {
            run,
            has_read_standard_input,
            has_strayed,
            written: Vec::new(),
        });
    }

    /// Adds a file that the last run has written.
    pub fn record_file(&mut self, name: &str, bytes: Vec<u8>) {
        if let Some(record) = self.records.last_mut() {
            record.written.push((name.into(), bytes));
        }
    }
}

impl Judging {
    fn judge(&self) -> Result<Step, Box<WantedRun>> {
        let Assignment { dialect, input_file, output_file, .. } = &self.assignment;
        let routing =
            IoRouting::new(dialect, input_file.is_some(), output_file.as_ref().map(Into::into));
        let replay = Replay::new(&self.records, &self.assignment);
        let mut session = Session::start(&self.judge, replay, self.program.clone(), routing)?;
        if let Some(obstacle) = self.program.obstacle(&session.probe.run) {
            return Ok(Step::NoVerdict(explain(obstacle)));
        }
        let report = session.report()?;
        let remark = |Warning { line, words, .. }| Remark { line, text: words };
        Ok(Step::Judged(Judged {
            warnings: self.program.telling_warnings(&report).into_iter().map(remark).collect(),
            doubt: self.doubt(report.verdict()),
            report: report.into(),
        }))
    }

    fn doubt(&self, verdict: Verdict) -> Option<String> {
        doubts::missing_header(&self.program, verdict)
            .or_else(|| doubts::stray_access(&self.records, verdict))
            .or_else(|| doubts::short_pointers(&self.program, verdict))
            .or_else(|| doubts::slowness(&self.records, verdict, self.judge.limits(b"").time))
    }
}

fn explain(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::OlderLanguage(older) => {
            format!("It is {}, which the page does not have.", older.name)
        }
        Obstacle::OnlyFunctions => "It has functions, but no program that reads and prints. Add \
                 a few lines that read the input, call your function and print its result."
            .into(),
    }
}
