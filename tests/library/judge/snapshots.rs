//! Every word of every kind of report. `SNAPSHOTS=overwrite cargo test` writes the files anew.

use std::path::Path;

use snapbox::{Data, assert_data_eq};

use super::programs::{LAYOUT, RUNS, Runner, SQUARES, UNNAMED, counting, seeing};
use super::*;

fn pin(name: &str, report: &Report) {
    let path = Path::new("tests/library/judge/snapshots").join(format!("{name}.txt"));
    assert_data_eq!(report.to_string(), Data::read_from(&path, None).raw());
}

#[test]
fn each_cause_reads_as_it_did() {
    let uva = Format::Uva.dialect();
    for (cause, program) in [LAYOUT, SQUARES].concat() {
        pin(cause, &judge_runs(&uva, |input| Run::new(program(input), SUCCESS)));
    }
    for &(cause, program) in RUNS {
        pin(cause, &judge_runs(&uva, program));
    }
}

#[test]
fn each_finding_with_no_cause_reads_as_it_did() {
    for &(kind, program) in UNNAMED {
        pin(&format!("unnamed-{kind}"), &judge_runs(&Format::Uva.dialect(), program));
    }
}

#[test]
fn what_only_a_built_program_shows_reads_as_it_did() {
    let unset = Built {
        plain: Some(|input| Run::new(counting(input, |grid, r, c| grid.count(r, c) + 1), SUCCESS)),
        zeroed: Some(|input| Run::new(right(input), SUCCESS)),
        ..Built::default()
    };
    pin("unset-variable", &unset.judge());

    let files =
        OwnFiles { input: Some("the file in.txt".into()), output: Some("the file out.txt".into()) };
    pin("own-files", &Built { files, ..Built::default() }.judge());

    let sanitized: Option<Runner> = Some(|_| {
        Run::new("", End::Exit(1))
            .errors("a b.c:2:9: runtime error: index -1 out of bounds for type 'char [9]'")
    });
    let sources = vec![SourceFile::new("a b.c", "int main() {\n    n += grid[y - 1][x];\n}")];
    pin(
        "accepted-by-luck",
        &Built { sanitized, sources: sources.clone(), ..Built::default() }.judge(),
    );
    let plain: Option<Runner> =
        Some(|input| Run::new(counting(input, |grid, r, c| grid.count(r, c) % 2), SUCCESS));
    let in_c = |plain| Built { plain, sanitized, sources: sources.clone(), ..Built::default() };
    pin("out-of-bounds-in-c", &in_c(plain).judge());
    pin("crash-in-c", &in_c(Some(|_| Run::new("", End::Signal(11)))).judge());
    let short_array: Runner =
        |input| match grids(Format::Uva, input).iter().any(|grid| grid.rows == 100) {
            true => Run::new("", End::Signal(11)),
            false => Run::new(right(input), SUCCESS),
        };
    pin("crash-on-large-fields", &in_c(Some(short_array)).judge());
}

#[test]
fn a_checked_output_reads_as_it_did() {
    let input = Judge::new(&Format::Uva.dialect()).telling_case().input();
    pin("check", &check_text(&input, seeing(&input, |_, y, _| y > 0)));
    pin("check-accepted", &check_text(&input, right(&input)));
}
