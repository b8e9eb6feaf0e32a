//! Each cause is named alone, and nothing wrong is accepted.

use std::time::Duration;

use super::*;
use crate::{BlankLines, Writer};

type Answerer = fn(&[u8]) -> String;
type Closure<'a, T> = &'a dyn Fn(&[u8]) -> T;

/// Mistakes that one output can show, so that `check` names them too.
const VISIBLE: [(&str, Answerer); 26] = [
    ("blank-after-last", |input| right(input) + "\n"),
    ("blank-before-first", |input| format!("\n{}", right(input))),
    ("no-blank-between", |input| right(input).replace("\n\n", "\n")),
    ("extra-blank-between", |input| right(input).replace("\n\n", "\n\n\n")),
    ("no-final-newline", |input| right(input).trim_end().into()),
    ("trailing-space", |input| right(input).replace(":\n", ": \n")),
    ("no-title", |input| {
        grids(Format::Uva, input).iter().map(Grid::right).collect::<Vec<_>>().join("\n")
    }),
    ("wrong-title", |input| right(input).replace("Field #", "Case ")),
    ("wrong-number", |input| right(input).replace('#', "#0")),
    ("stray-text", |input| right(input).replace("Field", "Size? Field")),
    ("terminator-as-field", |input| right(input) + "\nField #9:\n"),
    ("first-field-only", |input| {
        right(input).split("\n\n").next().unwrap().trim_end().to_owned() + "\n"
    }),
    ("wrong-encoding", |input| format!("\u{feff}{}", right(input))),
    ("rows-joined", |input| uva(input, |grid| grid.right().replace('\n', "") + "\n")),
    ("cell-spacing", |input| {
        uva(input, |grid| {
            grid.right().chars().flat_map(|c| [c, ' ']).collect::<String>().replace(" \n ", "\n")
        })
    }),
    ("prints-list", |input| {
        uva(input, |grid| {
            grid.right()
                .lines()
                .map(|row| format!("{:?}\n", row.chars().collect::<Vec<_>>()))
                .collect()
        })
    }),
    ("cells-dropped", |input| {
        uva(input, |grid| {
            grid.right().lines().map(|row| format!("{}\n", &row[..row.len() - 1])).collect()
        })
    }),
    ("dots-left", |input| uva(input, |grid| grid.right().replace('0', "."))),
    ("echoes-input", |input| uva(input, |grid| grid.field.to_string())),
    ("character-code", |input| uva(input, |grid| grid.show(|r, c| grid.count(r, c) + 48))),
    ("nothing-counted", |input| uva(input, |grid| grid.show(|_, _| 0))),
    ("mine-overwritten", |input| uva(input, |grid| grid.right().replace('*', "9"))),
    ("missing-neighbours", |input| {
        uva(input, |grid| grid.show(|r, c| Grid::sum(r, c, |y, x| y <= r && grid.mine(y, x))))
    }),
    ("counted-twice", |input| {
        uva(input, |grid| grid.show(|r, c| grid.count(r, c) + usize::from(grid.mine(r, c - 1))))
    }),
    ("edge-ignored", |input| {
        uva(input, |grid| grid.show(|r, c| Grid::sum(r, c, |y, x| y > 0 && grid.mine(y, x))))
    }),
    ("edges-wrap", |input| {
        uva(input, |grid| {
            grid.show(|r, c| {
                Grid::sum(r, c, |y, x| grid.mine(y, if x < 0 { grid.columns - 1 } else { x }))
            })
        })
    }),
];

const ALSO_VISIBLE: [(&str, Answerer); 6] = [
    ("count-capped", |input| uva(input, |grid| grid.show(|r, c| grid.count(r, c).min(1)))),
    ("shared-rows", |input| {
        uva(input, |grid| grid.show(|_, c| (0..grid.rows).any(|r| grid.count(r, c) > 0).into()))
    }),
    ("rows-columns-swapped", |input| {
        uva(input, |grid| {
            grid.show(|r, c| Grid::sum(r, c, |y, x| x < grid.rows && grid.mine(y, x)))
        })
    }),
    ("stale-field", |input| with_array(input, 0)),
    ("count-not-reset", |input| {
        uva(input, |grid| {
            grid.show(|r, c| (0..=c).filter(|&x| !grid.mine(r, x)).map(|x| grid.count(r, x)).sum())
        })
    }),
    ("newline-as-cell", |input| {
        uva(input, |grid| {
            let text = format!("\n{}", grid.field).into_bytes();
            let field = Field::from_fn(grid.field.rows(), grid.field.columns(), |r, c| {
                text[r * grid.field.columns() + c] == b'*'
            });
            field.hints().to_string()
        })
    }),
];

/// A solution with an array from index 1 on, of which `cleared` rows and columns are cleared.
fn with_array(input: &[u8], cleared: usize) -> String {
    let mut array = vec![[false; 102]; 102];
    uva(input, |grid| {
        array[..cleared].iter_mut().for_each(|row| row[..cleared].fill(false));
        for (r, row) in array[1..=grid.field.rows()].iter_mut().enumerate() {
            (0..grid.field.columns()).for_each(|c| row[c + 1] = grid.field[(r, c)]);
        }
        grid.show(|r, c| Grid::sum(r + 1, c + 1, |y, x| array[y as usize][x as usize]))
    })
}

#[test]
fn judge_and_check_name_each_visible_cause_alone() {
    let input = Judge::new(&Format::Uva.dialect()).telling_case().input();
    for (cause, program) in VISIBLE.into_iter().chain(ALSO_VISIBLE) {
        for report in [judge(program), check_text(&input, program(&input))] {
            assert_eq!(causes(&report), [cause], "{report}");
        }
    }
}

#[test]
fn a_fault_of_layout_does_not_hide_one_of_counting() {
    let recount =
        |program: Answerer, input: &[u8]| program(input).replace("Field #", "field ") + "\n";
    for (cause, program) in VISIBLE.into_iter().skip(17).chain(ALSO_VISIBLE.into_iter().take(5)) {
        let report = judge(|input| recount(program, input));
        let mut expected = ["blank-after-last", "wrong-title", cause];
        expected.sort_unstable();
        assert_eq!(causes(&report), expected, "{report}");
    }
}

#[test]
fn a_prompt_hides_no_other_fault() {
    let prompted =
        |answer: String| answer.replace("Field", "Enter the size:\nField") + "Enter the size:\n";
    let of = |cause: &str| VISIBLE.iter().find(|(id, _)| *id == cause).unwrap().1;
    for cause in ["blank-after-last", "blank-before-first", "no-blank-between", "first-field-only"]
    {
        let report = judge(|input| prompted(of(cause)(input)));
        assert_eq!(causes(&report), [cause, "stray-text"], "{report}");
    }
}

#[test]
fn the_way_a_run_ends_is_named() {
    const INDEX: &str = "Traceback (most recent call last):\n  File \"/home/a/sol.py\", line 7, \
                         in <module>\n    g[i][j]\nIndexError: list index out of range\n";
    let is_large = |input: &[u8]| input.len() > 3000;
    let programs: [(&str, Verdict, Closure<Run>); 8] = [
        ("no-output", Verdict::WrongAnswer, &|_| Run::new("", End::SUCCESS)),
        ("ignores-input", Verdict::WrongAnswer, &|_| Run::new("Field #1:\n*1\n11\n", End::SUCCESS)),
        ("exit-status", Verdict::RuntimeError, &|input| Run::new(right(input), End::Exit(1))),
        ("reads-past-end", Verdict::RuntimeError, &|input| {
            Run::new(right(input), End::Exit(1)).errors("EOFError: EOF")
        }),
        ("out-of-bounds", Verdict::RuntimeError, &|_| {
            Run::new("Field #1:\n", End::Exit(1)).errors(INDEX)
        }),
        ("too-slow", Verdict::TimeLimit, &|input| {
            if is_large(input) {
                Run::new("", End::TimeLimit)
            } else {
                Run::new(right(input), End::SUCCESS)
            }
        }),
        ("none", Verdict::MemoryLimit, &|_| Run::new("", End::MemoryLimit)),
        ("wrong-format", Verdict::WrongAnswer, &|input| {
            let mut output = Vec::new();
            let _ = Reader::with_format(input, Format::Atcoder).annotate(&mut output);
            Run::new(output, End::SUCCESS)
        }),
    ];
    for (cause, verdict, program) in programs {
        let report = judge_runs(&Format::Uva.dialect(), program);
        assert_eq!((causes(&report), report.verdict()), (vec![cause], verdict), "{report}");
    }
    let report = judge_runs(&Format::Uva.dialect(), programs[4].2).findings.remove(0);
    assert!(report.message.starts_with("The program crashes at line 7 of sol.py with IndexError"));
}

#[test]
fn a_size_limit_states_what_was_tested() {
    let report = judge(|input| {
        uva(input, |grid| grid.show(|r, c| Grid::sum(r, c, |y, x| y < 50 && grid.mine(y, x))))
    });
    assert_eq!(causes(&report), ["size-limit"]);
    assert!(
        report.findings[0]
            .message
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
        (&["size-limit"], &|input| {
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
fn a_failure_that_does_not_repeat_is_flaky_and_nothing_else() {
    for (seed, chance) in (0..20).zip([0.1, 0.3, 0.5, 0.7].into_iter().cycle()) {
        let coins = crate::Generator::new(Format::Grid, seed)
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
fn one_slow_start_is_no_fault() {
    let mut is_first = true;
    let report = judge_runs(&Format::Uva.dialect(), |input| match std::mem::take(&mut is_first) {
        true => Run::new("", End::TimeLimit).time(Duration::from_secs(3)),
        false => Run::new(right(input), End::SUCCESS),
    });
    assert_eq!(report.verdict(), Verdict::Accepted);
}

#[test]
fn every_format_is_judged_by_its_own_rules() {
    let small = |side| {
        Dialect::builder(Format::Uva)
            .max_side(side)
            .title("{}")
            .blank_lines(BlankLines::After)
            .build()
            .unwrap()
    };
    let odd = Dialect::builder(Format::Grid)
        .mine('X')
        .zero(' ')
        .answer_spaced(true)
        .title("Tablero {} de 9")
        .build()
        .unwrap();
    for dialect in Format::ALL.iter().map(|format| format.dialect()).chain([
        small(1),
        small(3),
        small(12),
        odd,
    ]) {
        let with = |damage: &dyn Fn(String) -> String| {
            judge_runs(&dialect, |input| {
                let mut writer = Writer::answers_in(Vec::new(), &dialect);
                Reader::with_dialect(input, &dialect)
                    .map_while(Result::ok)
                    .for_each(|field| writer.write(&field).unwrap());
                Run::new(damage(String::from_utf8(writer.finish().unwrap()).unwrap()), End::SUCCESS)
            })
        };
        assert_eq!(
            with(&|answer| answer.replace('\n', "\r\n")).verdict(),
            Verdict::Accepted,
            "{dialect:?}"
        );
        let is_lenient = matches!(dialect.base, Format::Baekjoon | Format::Atcoder | Format::Noip);
        for (damage, cause) in [("\n", "blank-after-last"), (" ", "trailing-space")] {
            let report = with(&|answer| {
                if damage == " " { answer.replace('\n', " \n") } else { answer + damage }
            });
            assert_eq!(
                report.verdict(),
                if is_lenient { Verdict::Accepted } else { Verdict::PresentationError }
            );
            // Where a title is a number and a row is one digit, no line can be told from another.
            let is_named = !is_lenient && *dialect.sides().end() > 3;
            assert!(causes(&report) == [cause] || !is_named, "{dialect:?}\n{report}");
            assert_eq!(report.to_json().contains("ignores that"), is_lenient);
        }
        if *dialect.sides().end() > 3 {
            let report = with(&|answer| {
                format!(
                    "Size?{}{answer}",
                    if dialect.title(1) == Some("1".into()) { "\n" } else { " " }
                )
            });
            assert_eq!(causes(&report), ["stray-text"], "{dialect:?}\n{report}");
        }
    }
}

#[test]
fn noip_notes_a_program_that_fails_on_crlf() {
    let report = judge_runs(&Format::Noip.dialect(), |input| {
        let answer: String = grids(Format::Noip, input)
            .iter()
            .filter(|_| !input.contains(&b'\r'))
            .map(Grid::right)
            .collect();
        Run::new(answer, End::SUCCESS)
    });
    assert!(
        report.verdict() == Verdict::Accepted && report.to_string().contains("CRLF"),
        "{report}"
    );
}
