//! Crashes, and runs that had to be stopped.

use std::time::Duration;

use super::programs::*;
use super::*;

#[test]
fn a_crash_is_never_folded_into_another_finding() {
    let report = judge_runs(&Format::Uva.dialect(), |input| {
        match grids(Format::Uva, input).iter().any(|grid| grid.rows == 100) {
            true => Run::new("", End::Signal(11)),
            false => Run::new(seeing(input, |_, y, _| y < 50), SUCCESS),
        }
    });
    assert_eq!(report.verdict(), Verdict::RuntimeError, "{report}");
    assert!(report.causes().eq(["size-limit"]), "{report}");
}

#[test]
fn a_crash_beside_a_size_limit_gets_the_advice_for_its_index() {
    let plain: Option<Runner> =
        Some(|input| match grids(Format::Uva, input).iter().any(|grid| grid.rows == 100) {
            true => Run::new("", End::Signal(11)),
            false => Run::new(seeing(input, |_, y, _| y < 50), SUCCESS),
        });
    let sanitized: Option<Runner> = Some(|_| {
        Run::new("", End::Exit(1)).errors("ERROR: AddressSanitizer: stack-buffer-overflow on 0x1")
    });
    let sources = vec![SourceFile::new("a.c", "")];
    let report = Built { plain, sanitized, sources, ..Built::default() }.judge().to_string();
    assert!(report.contains("It crashes on large fields"), "{report}");
    assert!(!report.contains("scanf"), "{report}");
}

#[test]
fn the_example_of_a_wrong_title_needs_no_crash() {
    let report = judge_runs(&Format::Uva.dialect(), |input| {
        let grids = grids(Format::Uva, input);
        let is_tiny = grids.iter().all(|grid| grid.rows * grid.columns == 1);
        Run::new(right(input).replace(':', ""), if is_tiny { SUCCESS } else { End::Signal(8) })
    });
    let (_, example) = report.examples().find(|(cause, _)| cause == "wrong-title").unwrap();
    assert_eq!(example.input, b"1 1\n.\n0 0\n", "{report}");
}

#[test]
fn an_endless_loop_uses_up_the_time_limit_only_twice() {
    struct Hanging(fn(&[u8]) -> bool, Duration);
    impl Solution for Hanging {
        type Error = ();

        fn run(&mut self, input: &[u8], limits: Limits) -> Result<Run, ()> {
            if !self.0(input) {
                return Ok(Run::new(right(input), SUCCESS));
            }
            self.1 += limits.time;
            Ok(Run::new("", End::TimeLimit).time(limits.time))
        }
    }
    let on_one_row = |input: &[u8]| grids(Format::Uva, input).iter().any(|grid| grid.rows == 1);
    for hangs in [|_: &[u8]| true, on_one_row, |input: &[u8]| input.len() > 5000] {
        let mut program = Hanging(hangs, Duration::ZERO);
        let report = Judge::new(&Format::Uva.dialect()).run(&mut program).unwrap();
        assert_eq!((report.verdict(), causes(&report)), (Verdict::TimeLimit, vec!["none"]));
        assert!(program.1 <= Duration::from_millis(6600), "{:?}", program.1);
    }
}

#[test]
fn one_slow_start_is_no_fault() {
    let mut is_first = true;
    let report = judge_runs(&Format::Uva.dialect(), |input| match std::mem::take(&mut is_first) {
        true => Run::new("", End::TimeLimit).time(Duration::from_secs(3)),
        false => Run::new(right(input), SUCCESS),
    });
    assert_eq!(report.verdict(), Verdict::Accepted);
}

#[test]
fn each_of_two_crashes_is_told() {
    let report = judge_runs(&Format::Uva.dialect(), |input| {
        let has = |test: fn(&Grid) -> bool| grids(Format::Uva, input).iter().any(test);
        let crash = |error| Run::new("", End::Exit(1)).errors(error);
        if has(|grid| grid.rows == 100 && grid.columns == 100) {
            crash("TypeError: one")
        } else if has(|grid| grid.rows == 2 && grid.columns == 4) {
            crash("NameError: two")
        } else if has(|grid| grid.right().contains('8')) {
            crash("KeyError: three")
        } else {
            Run::new(right(input), SUCCESS)
        }
    });
    assert!(
        ["one", "two", "three"].iter().all(|word| report.to_string().contains(word)),
        "{report}"
    );
}

/// A run of Python that crashes at `line` with an index error.
fn crash_at(output: &str, line: usize) -> Run {
    Run::new(output, End::Exit(1)).errors(INDEX_ERROR.replace("line 7", &format!("line {line}")))
}

#[test]
fn crashes_that_need_the_same_inputs_are_one_finding() {
    let has_touching =
        |grid: &Grid| grid.field.mines().any(|(r, c)| grid.count(r as isize, c as isize) > 0);
    let triggers: [(&str, FieldTest); 3] = [
        ("a single row bring", |grid| grid.rows == 1),
        ("a single column bring", |grid| grid.columns == 1 && grid.field.mines().count() > 0),
        ("two mines side by side bring", has_touching),
    ];
    for (words, is_hit) in triggers {
        let report = judge_runs(&Format::Uva.dialect(), |input| {
            match grids(Format::Uva, input).iter().find(|grid| is_hit(grid)) {
                Some(grid) => crash_at("", 1 + (grid.rows + grid.columns) as usize % 4),
                None => Run::new(right(input), SUCCESS),
            }
        });
        assert_eq!(causes(&report), ["out-of-bounds"], "{report}");
        assert!(report.findings()[0].message().contains(words), "{report}");
    }
}

#[test]
fn a_crash_hides_no_missing_title_list_or_prompt() {
    let report = judge_runs(&Format::Uva.dialect(), |input| {
        let grids = grids(Format::Uva, input);
        let list = |grid: &Grid| format!("{:?}\n", grid.right().lines().collect::<Vec<_>>());
        match grids.iter().any(|grid| grid.field.mines().count() > 0) {
            true => crash_at("Size?\n", 7),
            false => {
                Run::new(format!("Size?\n{}", grids.iter().map(list).collect::<String>()), SUCCESS)
            }
        }
    });
    assert_eq!(
        causes(&report),
        ["no-title", "out-of-bounds", "prints-list", "stray-text"],
        "{report}"
    );
}

#[test]
fn a_printout_of_the_input_is_no_answer_and_no_size_limit() {
    let echo = |input: &[u8]| String::from_utf8_lossy(input).into_owned();
    assert_eq!(causes(&judge(|input| echo(input) + &right(input))), ["stray-text"]);
    let report = judge_runs(&Format::Baekjoon.dialect(), |input| crash_at(&echo(&input[4..]), 7));
    assert_eq!(causes(&report), ["out-of-bounds"], "{report}");
    assert!(!report.to_string().contains("answered every field"), "{report}");
}

#[test]
fn a_crash_does_not_get_the_line_of_a_harmless_index() {
    let plain: Runner = |input| match grids(Format::Uva, input).len() > 50 {
        true => Run::new("", End::Signal(11)),
        false => Run::new(right(input), SUCCESS),
    };
    let sanitized: Runner =
        |_| Run::new("", End::Exit(1)).errors("a.c:1:1: runtime error: index -1 out of bounds");
    let report =
        Built { plain: Some(plain), sanitized: Some(sanitized), ..Built::default() }.judge();
    assert_eq!(causes(&report), ["size-limit"], "{report}");
    assert_eq!(report.findings()[0].source_line(), None, "{report}");
}

#[test]
fn text_that_adds_up_to_a_flood_is_one_finding() {
    let up_to_limit = |output: String| match output.len() > 50_000 {
        true => Run::new(output, End::OutputLimit),
        false => Run::new(output, SUCCESS),
    };
    let debug = |grid: &Grid| "at a square\n".repeat(grid.field.as_slice().len()) + &grid.right();
    let report = judge_runs(&Format::Uva.dialect(), |input| up_to_limit(uva(input, debug)));
    assert_eq!(causes(&report), ["stray-text"], "{report}");

    // An endless loop floods on a small input too.
    let report = judge_runs(&Format::Uva.dialect(), |input| {
        let is_endless =
            grids(Format::Uva, input).iter().any(|grid| grid.rows == 4 && grid.columns == 7);
        up_to_limit(uva(input, debug) + &"again\n".repeat(if is_endless { 9999 } else { 0 }))
    });
    assert_eq!(report.verdict(), Verdict::OutputLimit, "{report}");
}

#[test]
fn a_crash_on_a_single_row_does_not_hide_that_a_single_column_brings_it_on_too() {
    let report = judge_runs(&Format::Uva.dialect(), |input| {
        match grids(Format::Uva, input).iter().find(|grid| grid.rows.min(grid.columns) == 1) {
            Some(grid) => crash_at("", if grid.rows == 1 { 3 } else { 5 }),
            None => Run::new(right(input), SUCCESS),
        }
    });
    assert_eq!(causes(&report), ["out-of-bounds"], "{report}");
    assert!(report.findings()[0].message().contains("a single row or column"), "{report}");
}

#[test]
fn a_stray_index_that_spoils_squares_and_also_crashes_is_one_finding() {
    let plain: Runner = |input| match grids(Format::Uva, input).iter().any(|grid| grid.rows == 100)
    {
        true => Run::new("", End::Signal(11)),
        false => Run::new(seeing(input, |grid, y, x| (y * x + grid.rows) % 7 != 0), SUCCESS),
    };
    let sanitized: Runner = |input| match grids(Format::Uva, input).len() {
        2 => Run::new(right(input), SUCCESS),
        _ => Run::new("", End::Exit(1)).errors("a.c:1:1: runtime error: index 9 out of bounds"),
    };
    let report =
        Built { plain: Some(plain), sanitized: Some(sanitized), ..Built::default() }.judge();
    assert_eq!(causes(&report), ["out-of-bounds"], "{report}");
    assert_eq!(report.verdict(), Verdict::RuntimeError, "{report}");
}

#[test]
fn other_garbage_before_one_crash_is_no_unset_variable() {
    let plain: Runner = |_| Run::new("Field #1:\n????", End::Signal(11));
    let zeroed: Runner = |_| Run::new("Field #1:\n!!!!", End::Signal(11));
    let report = Built { plain: Some(plain), zeroed: Some(zeroed), ..Built::default() }.judge();
    assert_eq!(report.verdict(), Verdict::RuntimeError, "{report}");
    assert!(report.causes().all(|cause| cause != "unset-variable"), "{report}");
}
