//! For each cause, a wrong program that resembles it and must not get it.

use std::cell::Cell;
use std::time::Duration;

use super::programs::*;
use super::*;

/// Rows that are edited only in fields which pass `test`.
fn sometimes(input: &[u8], test: fn(&Grid) -> bool, edit: fn(&str) -> String) -> String {
    uva(input, |grid| {
        if test(grid) {
            grid.right().lines().map(|row| edit(row) + "\n").collect()
        } else {
            grid.right()
        }
    })
}

fn has_corner_mine(grid: &Grid) -> bool {
    grid.mine(0, 0)
}

const OUTPUTS: &[(&str, Answerer)] = &[
    ("blank-after-last", |input| right(input) + "Bye\n"),
    ("blank-before-first", |input| right(input).replace(":\n", ":\n\n")),
    ("no-blank-between", |input| right(input).replace("\n\n", "\n \n")),
    ("extra-blank-between", |input| right(input).replace('\n', "\n\n").replace(":\n\n", ":\n")),
    ("no-final-newline", |input| right(input) + "Bye"),
    ("trailing-space", |input| each_row(input, |row| row.replace('0', " "))),
    ("no-title", |input| right(input).replace("Field #", "The mines of game ")),
    ("wrong-title", |input| {
        let answer = |grid: &Grid| format!("rows left: 1\n{}", grid.right());
        grids(Format::Uva, input).iter().map(answer).collect::<Vec<_>>().join("\n")
    }),
    ("wrong-number", |input| right(input).replace(":\n", ": 5 rows\n")),
    ("wrong-number", |input| right(input).replace(":\n", "")),
    ("wrong-number", |input| uva(input, |_| String::new()).replace("#1:", "#2:")),
    ("extra-cells", |input| each_row(input, |row| format!("{row}%"))),
    ("terminator-as-field", |input| {
        let answer = |grid: &Grid| format!("{}\nField #{}:\n", grid.right(), grid.number);
        grids(Format::Uva, input).iter().map(answer).collect()
    }),
    ("stray-text", |input| each_row(input, |row| format!("{row}\n{row}"))),
    ("terminator-as-field", |input| right(input) + "\nField #9:\n*100\n"),
    ("first-field-only", |input| right(input).split("\nField #3").next().unwrap().into()),
    ("wrong-encoding", |input| right(input).replace('#', "№")),
    ("rows-joined", |input| {
        uva(input, |grid| {
            (1..=grid.rows as usize)
                .map(|rows| grid.right().lines().take(rows).collect::<String>() + "\n")
                .collect()
        })
    }),
    ("cell-spacing", |input| each_row(input, |row| format!("{row} "))),
    ("prints-list", |input| {
        uva(input, |grid| format!("[{}, {}]\n{}", grid.rows, grid.columns, grid.right()))
    }),
    ("cells-dropped", |input| {
        each_row(input, |row| {
            row.chars().enumerate().filter(|&(at, _)| at != 2).map(|(_, cell)| cell).collect()
        })
    }),
    ("extra-cells", |input| sometimes(input, has_corner_mine, |row| format!("{row}0"))),
    ("dots-left", |input| sometimes(input, has_corner_mine, |row| row.replace('0', "."))),
    ("echoes-input", |input| {
        uva(input, |grid| if grid.mine(0, 0) { grid.field.to_string() } else { grid.right() })
    }),
    ("character-code", |input| {
        each_row(input, |row| {
            row.bytes().map(|b| char::from(if b == b'*' { b } else { 96 - b })).collect()
        })
    }),
    ("nothing-counted", |input| seeing(input, |_, y, x| y == 0 && x == 0)),
    ("wrong-mine-symbol", |input| each_row(input, |row| row.replace("**", "*+"))),
    ("all-mines", |input| each_row(input, |row| row.replace(|c| c != '0', "*"))),
    ("mine-overwritten", |input| each_row(input, |row| row.chars().rev().collect())),
    ("missing-neighbours", |input| seeing(input, |_, _, x| x == 0)),
    ("counted-twice", |input| {
        counting(input, |grid, r, c| grid.count(r, c) + usize::from(grid.count(r, c) == 2))
    }),
    ("edge-ignored", |input| {
        counting(input, |grid, r, c| Grid::sum(r, c, |y, x| x <= c && grid.mine(y, x)))
    }),
    ("edges-wrap", |input| counting(input, |grid, r, c| grid.count(r, c) + usize::from(c == 0))),
    ("count-capped", |input| counting(input, |grid, r, c| grid.count(r, c) % 2)),
    ("shared-rows", |input| seeing(input, |_, _, x| x == 0)),
    ("rows-columns-swapped", |input| each_row(input, |row| row.replace('*', "#"))),
    ("stale-field", |input| {
        counting(input, |grid, r, c| grid.count(r, c) + usize::from(grid.rows == 3))
    }),
    ("count-not-reset", |input| {
        counting(input, |grid, r, c| grid.count(r, c) + grid.count(r, c - 1))
    }),
    ("newline-as-cell", |input| each_row(input, |row| format!("{row}0"))),
    ("no-output", |input| if input.starts_with(b"7") { right(input) } else { String::new() }),
    ("ignores-input", |input| if input.starts_with(b"4") { "Four\n" } else { "No\n" }.into()),
    ("size-limit", |input| counting(input, |grid, r, c| grid.count(r, c) % 8)),
    ("wrong-format", |input| {
        each_row(input, |row| row.replace('*', "#")).replace("Field #1:\n", "")
    }),
    ("flaky", |input| counting(input, |grid, r, c| grid.count(r, c) + input.len() % 2)),
];

const ENDINGS: &[(&str, Runner)] = &[
    ("exit-status", |input| Run::new(right(input), End::Exit(139))),
    ("reads-past-end", |input| {
        Run::new(right(input), End::Exit(1)).errors("AttributeError: no 'flsuh'")
    }),
    ("out-of-bounds", |_| Run::new("", End::Exit(1)).errors("ValueError: invalid literal")),
    ("stale-field", |input| {
        let first = right(input).split("\n\n").next().unwrap().trim_end().to_owned() + "\n";
        let is_damaged = grids(Format::Uva, input).len() > 1;
        Run::new(first, if is_damaged { End::Signal(11) } else { SUCCESS })
    }),
    ("too-slow", |input| match input.len() > 5000 {
        true => Run::new("", End::TimeLimit).time(Duration::from_secs(3)),
        false => Run::new(right(input), SUCCESS).time(Duration::from_millis(20)),
    }),
    ("echoes-input", |input| {
        Run::new(uva(input, |grid| grid.field.to_string()), End::Exit(1)).errors(INDEX_ERROR)
    }),
];

#[test]
fn no_look_alike_gets_its_cause() {
    let outputs = OUTPUTS.iter().map(|&(cause, program)| (cause, judge(program)));
    let endings = ENDINGS
        .iter()
        .map(|&(cause, program)| (cause, judge_runs(&Format::Uva.dialect(), program)));
    for (cause, report) in outputs.chain(endings) {
        assert!(
            report.verdict() != Verdict::Accepted && !causes(&report).contains(&cause),
            "{cause}: {report}"
        );
    }
}

#[test]
fn chance_is_not_taken_for_an_unset_variable() {
    let random: Runner = |input| {
        thread_local!(static RUNS: Cell<usize> = const { Cell::new(0) });
        // The first two runs agree.
        let run = RUNS.replace(RUNS.get() + 1).max(1);
        Run::new(counting(input, |grid, r, c| (grid.count(r, c) + run) % 9), SUCCESS)
    };
    let report = Built { plain: Some(random), zeroed: Some(random), ..Built::default() }.judge();
    assert_eq!(causes(&report), ["flaky"], "{report}");
}

#[test]
fn an_index_that_is_wrong_at_every_size_is_no_size_limit() {
    let plain: Runner = |input| Run::new(seeing(input, |_, y, _| y < 99), SUCCESS);
    let sanitized: Runner =
        |_| Run::new("", End::Exit(1)).errors("a.c:1:1: runtime error: index -1 out of bounds");
    let report =
        Built { plain: Some(plain), sanitized: Some(sanitized), ..Built::default() }.judge();
    assert!(report.causes().eq(["out-of-bounds"]), "{report}");
}

#[test]
fn every_cause_has_a_look_alike() {
    let ids = include_str!("../../../docs/causes.md")
        .lines()
        .filter_map(|line| line.strip_prefix("### `")?.strip_suffix('`'));
    let has_one = |id: &&str| {
        OUTPUTS.iter().any(|(cause, _)| cause == id) || ENDINGS.iter().any(|(cause, _)| cause == id)
    };
    assert!(ids.filter(|id| !has_one(id)).eq(["unset-variable"]));
}
