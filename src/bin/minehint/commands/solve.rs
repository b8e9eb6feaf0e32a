//! `minehint solve`

use std::io::{self, BufWriter, Write};

use minehint::{Analysis, Puzzle, Puzzles, Tile};
use serde_json::Value;

use crate::args::SolveArgs;
use crate::failure::{self, Failure, Status};
use crate::io::{Input, Output};

pub fn run(args: &SolveArgs) -> Result<Status, Failure> {
    let input = Input::open(args.file.as_deref(), "boards")?;
    let output = Output::open(None)?;
    let mut writer = BufWriter::new(&output.file);
    for (number, puzzle) in (1..).zip(Puzzles::new(&input.file)) {
        let puzzle = puzzle.map_err(|error| input.failure(error))?;
        let puzzle = args.mines.into_iter().fold(puzzle, Puzzle::with_mines);
        // Solving comes first, so that nothing is written of a board that contradicts itself.
        let analysis = puzzle.solve().map_err(|error| input.failure(error))?;
        let written = match args.json {
            true => write_json(&mut writer, &puzzle, &analysis, args.explain),
            false => write_text(&mut writer, &puzzle, &analysis, args.explain, number),
        };
        written.and_then(|()| writer.flush()).map_err(|error| output.failure(&error))?;
        if let Some(note) = remark(&puzzle, &analysis, args.json) {
            failure::note(&format!("board {number}: {note}"));
        }
    }
    Ok(Status::Success)
}

fn write_text(
    out: &mut impl Write,
    puzzle: &Puzzle,
    analysis: &Analysis,
    explain: bool,
    number: u64,
) -> io::Result<()> {
    if number > 1 {
        writeln!(out)?;
    }
    write!(out, "{analysis}")?;
    if explain { each_step(puzzle, |_, step| writeln!(out, "{step}")) } else { Ok(()) }
}

/// This writes as it goes, since a large board as one value would take gigabytes.
fn write_json(
    out: &mut impl Write,
    puzzle: &Puzzle,
    analysis: &Analysis,
    explain: bool,
) -> io::Result<()> {
    let text = analysis.to_string();
    let squares = |line: &str| {
        line.replace(|symbol: char| !symbol.is_ascii_alphanumeric() && !".?*-".contains(symbol), "")
    };
    write!(out, r#"{{"rows":{},"probabilities":"#, text.lines().map(squares).collect::<Value>())?;
    if puzzle.mines().is_some() && analysis.is_complete() {
        for row in 0..puzzle.rows() {
            let chance = |column| {
                analysis
                    .probability(row, column)
                    .filter(|_| puzzle.tile(row, column) == Some(Tile::Hidden))
            };
            out.write_all(if row == 0 { b"[" } else { b"," })?;
            serde_json::to_writer(
                &mut *out,
                &(0..puzzle.columns()).map(chance).collect::<Vec<_>>(),
            )?;
        }
        write!(out, "]")?;
    } else {
        write!(out, "null")?;
    }
    if explain {
        write!(out, r#","steps":["#)?;
        each_step(puzzle, |index, step| {
            write!(out, "{}{}", if index > 0 { "," } else { "" }, Value::from(step))
        })?;
        write!(out, "]")?;
    }
    writeln!(out, r#","complete":{}}}"#, analysis.is_complete())
}

fn each_step(
    puzzle: &Puzzle,
    mut write: impl FnMut(usize, String) -> io::Result<()>,
) -> io::Result<()> {
    let mut written = Ok(0);
    // The puzzle has been solved once, so this cannot fail.
    let _ = puzzle.solve_explained(|step| {
        if let Ok(index) = written {
            written = write(index, step.to_string()).map(|()| index + 1);
        }
    });
    written.map(drop)
}

/// What the board alone does not show.
fn remark(puzzle: &Puzzle, analysis: &Analysis, as_json: bool) -> Option<String> {
    if !analysis.is_complete() {
        return Some(
            "the limit on effort was reached; what is marked is certain, but there may be more"
                .into(),
        );
    }
    let squares = || {
        (0..puzzle.rows()).flat_map(|row| (0..puzzle.columns()).map(move |column| (row, column)))
    };
    let is_now = |tile| {
        squares().any(|(row, column)| {
            puzzle.tile(row, column) == Some(Tile::Hidden)
                && analysis.tile(row, column) == Some(tile)
        })
    };
    if as_json || is_now(Tile::Safe) || !is_now(Tile::Hidden) {
        return None;
    }
    Some(match analysis.safest() {
        Some((row, column)) => {
            let (row, column, percent) =
                (row + 1, column + 1, 100.0 * analysis.probability(row, column)?);
            format!(
                "no square is certainly safe; the safest is row {row}, column {column}, with a \
                 {percent:.1}% chance of a mine"
            )
        }
        None => "no square is certainly safe; with --mines N, the safest one is named".into(),
    })
}
