//! A wrong program for each cause, and for each kind of finding that has no cause.

use std::cell::Cell;
use std::time::Duration;

use super::*;

pub type Answerer = fn(&[u8]) -> String;
pub type Runner = fn(&[u8]) -> Run;

pub const INDEX_ERROR: &str = "Traceback (most recent call last):\n  File \"sol.py\", line 7, \
     in <module>\n    g[i][j]\nIndexError: list index out of range\n";

/// Faults of layout, which one output shows.
pub const LAYOUT: &[(&str, Answerer)] = &[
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
        each_row(input, |row| row.chars().map(String::from).collect::<Vec<_>>().join(" "))
    }),
    ("prints-list", |input| {
        each_row(input, |row| format!("{:?}", row.chars().collect::<Vec<_>>()))
    }),
    ("cells-dropped", |input| each_row(input, |row| row[..row.len() - 1].into())),
    ("extra-cells", |input| each_row(input, |row| format!("{row}0"))),
];

/// Faults in the squares, which one output shows.
pub const SQUARES: &[(&str, Answerer)] = &[
    ("dots-left", |input| each_row(input, |row| row.replace('0', "."))),
    ("echoes-input", |input| uva(input, |grid| grid.field.to_string())),
    ("character-code", |input| counting(input, |grid, r, c| grid.count(r, c) + 48)),
    ("nothing-counted", |input| counting(input, |_, _, _| 0)),
    ("wrong-mine-symbol", |input| each_row(input, |row| row.replace('*', "#"))),
    ("all-mines", |input| each_row(input, |row| "*".repeat(row.len()))),
    ("mine-overwritten", |input| each_row(input, |row| row.replace('*', "9"))),
    ("missing-neighbours", |input| {
        counting(input, |grid, r, c| Grid::sum(r, c, |y, x| y <= r && grid.mine(y, x)))
    }),
    ("counted-twice", |input| {
        counting(input, |grid, r, c| grid.count(r, c) + usize::from(grid.mine(r, c - 1)))
    }),
    ("edge-ignored", |input| seeing(input, |_, y, _| y > 0)),
    ("edges-wrap", |input| {
        counting(input, |grid, r, c| {
            Grid::sum(r, c, |y, x| grid.mine(y, if x < 0 { grid.columns - 1 } else { x }))
        })
    }),
    ("count-capped", |input| counting(input, |grid, r, c| grid.count(r, c).min(1))),
    ("shared-rows", |input| {
        counting(input, |grid, _, c| (0..grid.rows).any(|r| grid.count(r, c) > 0).into())
    }),
    ("rows-columns-swapped", |input| seeing(input, |grid, _, x| x < grid.rows)),
    ("stale-field", |input| with_array(input, 0)),
    ("count-not-reset", |input| {
        counting(input, |grid, r, c| {
            (0..=c).filter(|&x| !grid.mine(r, x)).map(|x| grid.count(r, x)).sum()
        })
    }),
    ("newline-as-cell", |input| {
        uva(input, |grid| {
            let text = format!("\n{}", grid.field).into_bytes();
            let (rows, columns) = (grid.field.rows(), grid.field.columns());
            Field::from_fn(rows, columns, |r, c| text[r * columns + c] == b'*').hints().to_string()
        })
    }),
];

/// Faults that only more runs show.
pub const RUNS: &[(&str, Runner)] = &[
    ("no-output", |_| Run::new("", SUCCESS)),
    ("ignores-input", |_| Run::new("Field #1:\n*1\n11\n", SUCCESS)),
    ("exit-status", |input| Run::new(right(input), End::Exit(1))),
    ("reads-past-end", |input| {
        let without_ends = String::from_utf8_lossy(input).replace("\n0 0\n", "\n");
        Run::new(right(without_ends.as_bytes()), End::Exit(1))
            .errors("EOFError: EOF when reading a line")
    }),
    ("out-of-bounds", |input| {
        match grids(Format::Uva, input).iter().all(|grid| !grid.field.as_slice().contains(&false)) {
            true => Run::new(right(input), SUCCESS),
            false => Run::new("Field #1:\n", End::Exit(1)).errors(INDEX_ERROR),
        }
    }),
    ("too-slow", |input| {
        let steps = grids(Format::Uva, input)
            .into_iter()
            .map(|grid| (grid.rows * grid.columns).pow(2) as u64);
        match Duration::from_nanos(100 * steps.sum::<u64>()) {
            time if time.as_secs() >= 3 => {
                Run::new("", End::TimeLimit).time(Duration::from_secs(3))
            }
            time => Run::new(right(input), SUCCESS).time(time),
        }
    }),
    ("size-limit", |input| Run::new(seeing(input, |_, y, _| y < 89), SUCCESS)),
    ("wrong-format", |input| {
        let mut output = Vec::new();
        let _ = Reader::with_dialect(input, &Format::Atcoder.dialect()).annotate(&mut output);
        Run::new(output, SUCCESS)
    }),
    ("flaky", |input| {
        thread_local!(static RUNS: Cell<usize> = const { Cell::new(0) });
        let run = RUNS.replace(RUNS.get() + 1);
        Run::new(counting(input, |grid, r, c| grid.count(r, c) + run % 2), SUCCESS)
    }),
];

pub const UNNAMED: &[(&str, Runner)] = &[
    ("not-built", |_| Run::new("", End::CompileError).errors("a.c:2:5: error: 'x' undeclared\n")),
    ("crash", |_| raising("", "KeyError: 3")),
    ("reads-too-much", |input| {
        // It would crash in another way for each size.
        let size = grids(Format::Uva, input).first().map_or(0, |grid| grid.rows * grid.columns);
        let errors = INDEX_ERROR.replace("IndexError: list index out of range", "EOFError");
        Run::new("", End::Exit(1)).errors(errors.replace("line 7", &format!("line {size}")))
    }),
    ("reads-one-line-more", |input| match grids(Format::Uva, input).len() {
        1 => raising(&right(input), "EOFError"),
        _ => raising("", "ValueError: '.'"),
    }),
    ("nothing-left", |_| raising("", "StopIteration")),
    ("recursion", |_| raising("", "RecursionError")),
    ("signal", |_| Run::new("", End::Signal(11))),
    ("endless-loop", |_| Run::new("", End::TimeLimit)),
    ("flood", |_| Run::new("Hello\n".repeat(9999), End::OutputLimit)),
    ("memory", |_| Run::new("", End::MemoryLimit)),
    ("wrong-counts", |input| Run::new(counting(input, |grid, r, c| grid.count(r, c) % 2), SUCCESS)),
    ("moved-mines", |input| Run::new(each_row(input, |row| row.chars().rev().collect()), SUCCESS)),
    ("other-zero", |input| Run::new(each_row(input, |row| row.replace('0', "_")), SUCCESS)),
    ("wrong-rows", |input| Run::new(each_row(input, |row| row.repeat(3)), SUCCESS)),
    ("loose-space", |input| Run::new(right(input).replace(":\n", ":\n\n"), SUCCESS)),
    ("rare-difference", |input| Run::new(right(input).replace("#40:", "#40;"), SUCCESS)),
    ("fields-interfere", |input| {
        let last = grids(Format::Uva, input).pop().map_or(0, |grid| grid.rows as usize);
        Run::new(
            uva(input, |grid| grid.right().split_inclusive('\n').take(last).collect()),
            SUCCESS,
        )
    }),
];

/// A run of Python that prints `output`, and then crashes with `reason`.
fn raising(output: &str, reason: &str) -> Run {
    let errors = INDEX_ERROR.replace("IndexError: list index out of range", reason);
    Run::new(output, End::Exit(1)).errors(errors)
}

pub fn each_row(input: &[u8], edit: impl Fn(&str) -> String) -> String {
    uva(input, |grid| grid.right().lines().map(|row| edit(row) + "\n").collect())
}

pub fn counting(input: &[u8], count: impl Fn(&Grid, isize, isize) -> usize) -> String {
    uva(input, |grid| grid.show(|r, c| count(grid, r, c)))
}

/// A solution that counts only the mines at places which pass `is_seen`.
pub fn seeing(input: &[u8], is_seen: impl Fn(&Grid, isize, isize) -> bool) -> String {
    counting(input, |grid, r, c| Grid::sum(r, c, |y, x| is_seen(grid, y, x) && grid.mine(y, x)))
}

/// A solution with an array from index 1 on, of which `cleared` rows and columns are cleared.
pub fn with_array(input: &[u8], cleared: usize) -> String {
    let mut array = vec![[false; 102]; 102];
    uva(input, |grid| {
        array[..cleared].iter_mut().for_each(|row| row[..cleared].fill(false));
        for (r, row) in array[1..=grid.field.rows()].iter_mut().enumerate() {
            (0..grid.field.columns()).for_each(|c| row[c + 1] = grid.field[(r, c)]);
        }
        grid.show(|r, c| Grid::sum(r + 1, c + 1, |y, x| array[y as usize][x as usize]))
    })
}
