//! The judge in formats that count or end their fields in their own way.

use minehint::Fields;

use super::*;

fn course(base: Format, fields: Fields) -> Option<Dialect> {
    Dialect::builder(base).fields(fields).max_side(12).build().ok()
}

fn courses() -> impl Iterator<Item = (Fields, Dialect)> {
    let all = [Fields::Counted, Fields::UntilZeros, Fields::UntilEnd, Fields::One];
    let pairs = Format::ALL.iter().flat_map(move |&base| all.map(|fields| (base, fields)));
    pairs.filter_map(|(base, fields)| Some((fields, course(base, fields)?)))
}

fn answer(dialect: &Dialect, input: &[u8]) -> String {
    let mut answer = Vec::new();
    let _ = Reader::with_dialect(input, dialect).annotate(&mut answer);
    String::from_utf8(answer).unwrap()
}

#[test]
fn the_cases_are_valid_and_a_right_solution_is_accepted() {
    for (_, dialect) in courses() {
        let judge = Judge::new(&dialect);
        for case in judge.cases().chain([judge.telling_case()]) {
            let faults = Reader::with_dialect(&case.input()[..], &dialect).validate();
            assert!(faults.is_empty(), "{dialect:?}: {faults:?}");
        }
        let report = judge_runs(&dialect, |input| Run::new(answer(&dialect, input), SUCCESS));
        assert_eq!(report.verdict(), Verdict::Accepted, "{dialect:?}\n{report}");
    }
}

#[test]
fn no_report_speaks_of_zeros_that_the_format_lacks() {
    let programs: [fn(String) -> Run; 6] = [
        |right| Run::new(right, End::Exit(1)).errors("EOFError: EOF when reading a line"),
        |right| Run::new(right + "\nField #9:\n", SUCCESS),
        |right| Run::new(right.split_inclusive('\n').take(6).collect::<String>(), SUCCESS),
        |right| Run::new(right.replace('2', "1"), SUCCESS),
        |right| Run::new(right, End::TimeLimit),
        |_| Run::new("", End::TimeLimit),
    ];
    for (fields, dialect) in courses() {
        for program in programs {
            let mut run = |input: &[u8]| program(answer(&dialect, input));
            let Ok(report) = Judge::new(&dialect).with_marks().run(&mut run);
            assert_ne!(report.verdict(), Verdict::Accepted);
            let has_zeros = report.to_string().contains("'0 0'")
                || report
                    .findings()
                    .iter()
                    .any(|found| found.example().input.ends_with(b"\n0 0\n"));
            assert!(fields == Fields::UntilZeros || !has_zeros, "{report}");
        }
    }
}

#[test]
fn faults_of_reading_are_named_below_a_count() {
    let counted = course(Format::Uva, Fields::Counted).unwrap();
    let as_uva = |input: &[u8]| input.splitn(2, |&byte| byte == b'\n').last().unwrap().to_vec();
    let programs = programs::LAYOUT.iter().chain(programs::SQUARES);
    for (cause, program) in programs.filter(|(cause, _)| *cause != "terminator-as-field") {
        let report = judge_runs(&counted, |input| Run::new(program(&as_uva(input)), SUCCESS));
        assert_eq!(causes(&report), [*cause], "{report}");
    }
}

#[test]
fn a_program_that_reads_no_count_is_told_of_it() {
    let counted = course(Format::Uva, Fields::Counted).unwrap();
    let report = judge_runs(&counted, |input| Run::new(right(input), SUCCESS));
    assert_eq!(causes(&report), ["wrong-format"]);
    assert!(report.to_string().contains("the first line holds the number of fields"), "{report}");
}
