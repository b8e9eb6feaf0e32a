//! The judge on solutions that are closures, each written with the slip that people make.

mod causes;
mod checking;
mod endings;
mod fields;
mod formats;
mod look_alikes;
mod programs;
mod prompts_and_symbols;
mod scoring;
#[path = "../../../src/tests/seeded.rs"]
mod seeded;
mod snapshots;
mod truth;

use minehint::judge::{End, Judge, Limits, Report, Run, Solution, SourceFile, Verdict, check};
use minehint::run::OwnFiles;
use minehint::{Dialect, Field, Format, Reader};

use self::seeded::seeded;

type FieldTest = fn(&Grid) -> bool;

const SUCCESS: End = End::Exit(0);

/// A field as a plain solution sees it.
#[derive(Debug)]
pub struct Grid {
    /// Counted from 1.
    number: usize,
    rows: isize,
    columns: isize,
    field: Field,
}

impl Grid {
    fn mine(&self, row: isize, column: isize) -> bool {
        row >= 0 && column >= 0 && self.field.is_mine(row as usize, column as usize)
    }

    /// The sum of `weight` over the eight neighbours of a square.
    fn sum(row: isize, column: isize, weight: impl Fn(isize, isize) -> bool) -> usize {
        let block =
            (row - 1..=row + 1).flat_map(|r| (column - 1..=column + 1).map(move |c| (r, c)));
        block.filter(|&(r, c)| (r, c) != (row, column) && weight(r, c)).count()
    }

    fn count(&self, row: isize, column: isize) -> usize {
        Self::sum(row, column, |r, c| self.mine(r, c))
    }

    /// The rows of an answer in which a safe square shows `count`.
    fn show(&self, mut count: impl FnMut(isize, isize) -> usize) -> String {
        let mut square = |r, c| if self.mine(r, c) { "*".into() } else { count(r, c).to_string() };
        (0..self.rows)
            .map(|r| (0..self.columns).map(|c| square(r, c)).collect::<String>() + "\n")
            .collect()
    }

    fn right(&self) -> String {
        self.show(|row, column| self.count(row, column))
    }
}

/// The fields of `input`. An input of another format has none.
fn grids(format: Format, input: &[u8]) -> Vec<Grid> {
    let grid = |(number, field): (usize, Field)| Grid {
        number,
        rows: field.rows() as isize,
        columns: field.columns() as isize,
        field,
    };
    (1..)
        .zip(Reader::with_dialect(input, &format.dialect()).map_while(Result::ok))
        .map(grid)
        .collect()
}

/// An answer to UVa's problem, with `rows` under each title.
fn uva(input: &[u8], mut rows: impl FnMut(&Grid) -> String) -> String {
    let answer = |grid: &Grid| format!("Field #{}:\n{}", grid.number, rows(grid));
    grids(Format::Uva, input).iter().map(answer).collect::<Vec<_>>().join("\n")
}

fn right(input: &[u8]) -> String {
    uva(input, Grid::right)
}

fn judge_runs(dialect: &Dialect, mut program: impl FnMut(&[u8]) -> Run) -> Report {
    let Ok(report) = Judge::new(dialect).run(&mut program);
    report
}

fn judge(mut program: impl FnMut(&[u8]) -> String) -> Report {
    judge_runs(&Format::Uva.dialect(), |input| Run::new(program(input), SUCCESS))
}

fn check_text(input: &[u8], output: impl AsRef<[u8]>) -> Report {
    check(&mut Reader::new(input), output.as_ref()).unwrap()
}

/// Each finding's cause, or "none", in alphabetical order.
fn causes(report: &Report) -> Vec<&str> {
    let mut causes: Vec<_> =
        report.findings().iter().map(|finding| finding.cause().unwrap_or("none")).collect();
    causes.sort_unstable();
    causes
}

/// A solution with all that the command knows of a program.
#[derive(Default)]
struct Built {
    plain: Option<programs::Runner>,
    zeroed: Option<programs::Runner>,
    sanitized: Option<programs::Runner>,
    files: OwnFiles,
    sources: Vec<SourceFile>,
}

impl Built {
    fn judge(mut self) -> Report {
        Judge::new(&Format::Uva.dialect()).run(&mut self).unwrap()
    }
}

impl Solution for Built {
    type Error = ();

    fn run(&mut self, input: &[u8], _: Limits) -> Result<Run, ()> {
        Ok(self.plain.map_or_else(|| Run::new(right(input), SUCCESS), |run| run(input)))
    }

    fn run_zeroed(&mut self, input: &[u8], _: Limits) -> Result<Option<Run>, ()> {
        Ok(self.zeroed.map(|run| run(input)))
    }

    fn run_sanitized(&mut self, input: &[u8], _: Limits) -> Result<Option<Run>, ()> {
        Ok(self.sanitized.map(|run| run(input)))
    }

    fn own_files(&self) -> OwnFiles {
        self.files.clone()
    }

    fn sources(&self) -> Vec<SourceFile> {
        self.sources.clone()
    }
}
