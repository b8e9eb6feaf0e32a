//! Each cause is named alone, and nothing wrong is accepted.

use super::programs::*;
use super::*;

type Closure<'a, T> = &'a dyn Fn(&[u8]) -> T;

#[test]
fn judge_and_check_name_each_visible_cause_alone() {
    let input = Judge::new(&Format::Uva.dialect()).telling_case().input();
    for (cause, program) in [LAYOUT, SQUARES].concat() {
        for report in [judge(program), check_text(&input, program(&input))] {
            assert_eq!(causes(&report), [cause], "{report}");
        }
    }
}

#[test]
fn a_fault_of_layout_does_not_hide_one_of_counting() {
    let recount =
        |program: Answerer, input: &[u8]| program(input).replace("Field #", "field ") + "\n";
    for &(cause, program) in SQUARES.iter().filter(|(cause, _)| *cause != "newline-as-cell") {
        let report = judge(|input| recount(program, input));
        let mut expected = ["blank-after-last", "wrong-title", cause];
        expected.sort_unstable();
        assert_eq!(causes(&report), expected, "{report}");
    }
}

#[test]
fn each_cause_that_needs_runs_is_named_alone() {
    for &(cause, program) in RUNS {
        let report = judge_runs(&Format::Uva.dialect(), program);
        assert_eq!(causes(&report), [cause], "{report}");
    }
    for &(kind, program) in UNNAMED {
        let report = judge_runs(&Format::Uva.dialect(), program);
        assert_eq!(causes(&report), ["none"], "{kind}: {report}");
    }
}

#[test]
fn a_title_that_is_missing_in_every_run_is_told_beside_flaky() {
    let mut run = 0;
    let report = judge(|input| {
        run += 1;
        let rows = |grid: &Grid| grid.show(|r, c| (grid.count(r, c) + run) % 9);
        grids(Format::Uva, input).iter().map(rows).collect::<Vec<_>>().join("\n")
    });
    assert_eq!(causes(&report), ["flaky", "no-title"], "{report}");
}

#[test]
fn rows_that_are_misread_in_every_run_are_told_beside_flaky() {
    let misreads = SQUARES.iter().find(|(cause, _)| *cause == "newline-as-cell").unwrap().1;
    let mut run = 0;
    let report = judge(|input| {
        run += 1;
        misreads(input).replace('2', &(run % 9).to_string())
    });
    assert_eq!(causes(&report), ["flaky", "newline-as-cell"], "{report}");
}

#[test]
fn a_fault_in_a_late_field_is_shown_on_the_smallest_fields() {
    let report = judge(|input| {
        counting(input, |grid, r, c| {
            grid.count(r, c) + usize::from(grid.number >= 256 && grid.count(r, c) == 0)
        })
    });
    let fields = grids(Format::Uva, &report.findings()[0].example().input);
    assert!(
        fields.len() <= 257 && fields.iter().all(|grid| grid.rows * grid.columns == 1),
        "{report}"
    );
}

#[test]
fn a_counter_that_wraps_is_named() {
    let report = judge(|input| right(input).replace("#256:", "#0:"));
    assert_eq!(causes(&report), ["wrong-number"], "{report}");
    assert_eq!(
        report.findings()[0].example().input,
        [&b"1 1\n.\n".repeat(256)[..], b"0 0\n"].concat()
    );
}

#[test]
fn advice_is_in_the_program_s_own_language() {
    let (_, shared_rows) = SQUARES.iter().find(|(cause, _)| *cause == "shared-rows").unwrap();
    assert!(!judge(shared_rows).to_string().contains("[[0]"));
    for (name, words, foreign) in [("a.py", "[[0] * m]", "fill("), ("a.js", "fill(", "[[0] * m]")] {
        let plain: Runner = |input| {
            Run::new(
                SQUARES.iter().find(|(cause, _)| *cause == "shared-rows").unwrap().1(input),
                SUCCESS,
            )
        };
        let report = Built {
            plain: Some(plain),
            sources: vec![SourceFile::new(name, "")],
            ..Built::default()
        }
        .judge();
        let advice = report.findings()[0].advice().unwrap();
        assert!(advice.contains(words) && !advice.contains(foreign), "{advice}");
    }
}

#[test]
fn a_size_limit_states_what_was_tested() {
    let report = judge(|input| {
        uva(input, |grid| grid.show(|r, c| Grid::sum(r, c, |y, x| y < 50 && grid.mine(y, x))))
    });
    assert_eq!(causes(&report), ["size-limit"]);
    assert!(
        report.findings()[0]
            .message()
            .contains("of 51 rows and 1 column, and not in fields of 50 rows"),
        "{report}"
    );
}

#[test]
fn rare_faults_are_not_accepted() {
    let spoil = |is_hit: &dyn Fn(&Grid) -> bool, input: &[u8]| {
        uva(input, |grid| grid.show(|r, c| grid.count(r, c) ^ usize::from(is_hit(grid))))
    };
    let after_larger = |input: &[u8]| {
        let fields = grids(Format::Uva, input);
        spoil(
            &|grid| {
                grid.rows * grid.columns == 1 && grid.number > 1 && fields[grid.number - 2].rows > 1
            },
            input,
        )
    };
    let programs: [(&[&str], Closure<String>); 8] = [
        (&["stale-field"], &|input| with_array(input, 100)),
        (&["none"], &|input| spoil(&|grid| (grid.rows, grid.columns) == (2, 2), input)),
        (&["none"], &|input| spoil(&|grid| (grid.rows, grid.columns) == (2, 1), input)),
        (&["stale-field"], &after_larger),
        (&["none"], &|input| {
            spoil(&|grid| grid.rows == 100 && (2..100).contains(&grid.columns), input)
        }),
        (&["none"], &|input| {
            spoil(
                &|grid| grid.rows > 30 && grid.columns > 30 && grid.field.mines().count() == 0,
                input,
            )
        }),
        (&["size-limit"], &|input| spoil(&|grid| grid.number >= 1000, input)),
        (&["size-limit"], &|input| right(&input[..input.len().min(1 << 16)])),
    ];
    for (index, (expected, program)) in programs.into_iter().enumerate() {
        let report = judge(program);
        assert_eq!(causes(&report), expected, "{index}: {report}");
    }
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    for (seed, chance) in (0..20).zip([0.1, 0.3, 0.5, 0.7].into_iter().cycle()) {
        let coins = minehint::Generator::with_dialect(&Format::Grid.dialect(), seed)
            .rows(1..=1)
            .columns(200..=200)
            .density(chance);
        let (coins, mut run) = (coins.fields().unwrap().next().unwrap(), 0);
        let report = judge(|input| {
            run += 1;
            uva(input, |grid| {
                grid.show(|r, c| grid.count(r, c) + usize::from(coins[(0, run)] && r == 0))
            })
        });
        assert!(matches!(causes(&report)[..], [] | ["flaky"]), "{report}");
        assert_eq!(causes(&report).is_empty(), !coins.as_slice()[1..=run].contains(&true));
    }
}

#[test]
fn rows_are_not_blamed_on_a_field_that_was_skipped() {
    let report = judge(|input| {
        let fields =
            grids(Format::Uva, input).into_iter().filter(|grid| grid.field.mines().count() > 0);
        fields
            .map(|grid| format!("Field #{}:\n{}", grid.number, grid.right()))
            .collect::<Vec<_>>()
            .join("\n")
    });
    assert_eq!(causes(&report), ["none"], "{report}");
    assert!(!report.findings()[0].message().contains("A square"), "{report}");
}

#[test]
fn what_holds_only_for_a_first_field_says_so() {
    let report = judge(|input| {
        counting(input, |grid, r, c| grid.count(r, c) * usize::from(grid.number > 1))
    });
    let zeros =
        report.findings().iter().find(|finding| finding.message().contains("Every count is 0"));
    assert!(
        zeros.is_none_or(|finding| finding.message().contains("alone in its input")),
        "{report}"
    );
    assert_ne!(report.verdict(), Verdict::Accepted);
}

#[test]
fn a_program_that_lays_its_own_mines_is_told_so() {
    let mut seed = 0;
    let report = judge(|input| {
        seed += 1;
        uva(input, |grid| {
            let (rows, columns) = (grid.field.rows(), grid.field.columns());
            Field::from_fn(rows, columns, |r, c| (3 * r + c + seed) % 5 == 0).hints().to_string()
        })
    });
    assert_eq!(causes(&report), ["ignores-input"], "{report}");
    assert!(report.findings()[0].message().contains("mines of its own"), "{report}");
}

#[test]
fn one_array_for_all_rows_is_named() {
    let programs: [fn(&Grid) -> String; 3] = [
        |grid| format!("{}\n", grid.right().lines().last().unwrap()).repeat(grid.field.rows()),
        |grid| (grid.right().replace('\n', "") + "\n").repeat(grid.field.rows().min(20)),
        |Grid { field, .. }| {
            Field::from_fn(field.rows(), field.columns(), |_, c| field[(0, c)]).hints().to_string()
        },
    ];
    for program in programs {
        let report = judge(|input| uva(input, program));
        assert_eq!(causes(&report), ["shared-rows"], "{report}");
    }
}

#[test]
fn a_program_that_never_reads_the_rows_is_told_so() {
    let report = judge(|input| {
        let text = String::from_utf8_lossy(input);
        let sizes = text.lines().map_while(|line| line.split_once(' ')?.0.parse().ok());
        let answer = |(number, side): (u32, usize)| {
            format!("Field #{number}:\n{}", ("0".repeat(side) + "\n").repeat(side))
        };
        (1..).zip(sizes.take_while(|&side| side > 0)).map(answer).collect::<Vec<_>>().join("\n")
    });
    assert_eq!(causes(&report), ["ignores-input"], "{report}");
    assert!(report.findings()[0].message().contains("never reads the rows"), "{report}");
}

#[test]
fn debug_lines_between_the_rows_hide_no_miscount() {
    let report = judge(|input| {
        let answer = seeing(input, |_, y, _| y > 0);
        answer
            .lines()
            .map(|line| {
                format!(
                    "{}{line}\n",
                    if line.len() < 2 || line.contains('#') { "" } else { "at row\n" }
                )
            })
            .collect()
    });
    assert_eq!(causes(&report), ["edge-ignored", "stray-text"], "{report}");
}

#[test]
fn a_program_is_not_blamed_for_what_only_its_zeroed_build_does() {
    let plain: Runner = |input| Run::new(right(input) + "\n", SUCCESS);
    let zeroed: Runner = |_| Run::new("", SUCCESS);
    let report = Built { plain: Some(plain), zeroed: Some(zeroed), ..Built::default() }.judge();
    assert_eq!(causes(&report), ["blank-after-last", "unset-variable"], "{report}");
}
