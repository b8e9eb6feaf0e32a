//! `minehint judge`

use std::fs;
use std::path::Path;

use crate::args::Judge;
use crate::failure::{self, Failure, Status, name_of};
use crate::io::{Output, Progress};
use crate::judge::{Finding, Investigation, Program, Report, cases};
use crate::style::counted;

pub fn run(args: &Judge) -> Result<Status, Failure> {
    if let Some(folder) = &args.save {
        fs::create_dir_all(folder)
            .map_err(|error| Failure::io("create", &name_of(folder), &error))?;
    }
    let report = investigate(args)?;
    let status = report.print(args.json)?;
    if let Some(folder) = args.save.as_ref().filter(|_| !report.findings.is_empty()) {
        save(folder, &report.findings)?;
        failure::note(&format!("saved each fault's input and outputs in {}", name_of(folder)));
    }
    Ok(status)
}

fn investigate(args: &Judge) -> Result<Report, Failure> {
    let (format, seed) = (args.cases.format.base(), args.cases.seed);
    let (count, cases) = cases::all(format, seed, args.cases.runs);
    let progress = Progress::cases(count);
    let program = Program::new(&args.command, progress.clone())?;
    let mut investigation = Investigation::new(program, format, args.time_limit);
    let (mut tried, mut fields) = (0, 0);
    for case in cases {
        if investigation.is_over() {
            break;
        }
        investigation.try_case(&case.fields)?;
        (tried, fields) = (tried + 1, fields + case.fields.len() as u64);
        progress.advance(1);
    }
    let extent = if tried < count {
        format!("{tried} of {count} {format} cases, seed {seed}; a hang stopped the rest")
    } else {
        format!("{count} {format} cases with {}, seed {seed}", counted(fields, "field"))
    };
    Ok(Report { format, seed: Some(seed), extent, findings: investigation.finish()? })
}

fn save(folder: &Path, findings: &[Finding]) -> Result<(), Failure> {
    for (number, finding) in (1..).zip(findings) {
        let name = finding.cause.map_or(finding.verdict.id(), |cause| cause.id());
        let example = &finding.example;
        let files =
            [("in", &example.input), ("expected", &example.expected), ("actual", &example.actual)];
        for (extension, bytes) in files {
            Output::open(Some(&folder.join(format!("{number:02}-{name}.{extension}"))))?
                .write(bytes)?;
        }
    }
    Ok(())
}
