//! `minehint solve`

use std::io::{self, BufWriter, Read, Write};

use minehint::{Analysis, Error, ErrorKind, Puzzle, Puzzles, Tile};
use serde::Serialize;
use serde::ser::{SerializeSeq, Serializer};

use crate::args::SolveArgs;
use crate::failure::{self, Failure, Status};
use crate::io::{Input, Output};

pub fn run(args: &SolveArgs) -> Result<Status, Failure> {
    let input = Input::open(args.file.as_deref(), "boards")?;
    let output = Output::open(None)?;
    let mut writer = BufWriter::new(&output.file);
    let puzzles = puzzles(&input.file, args).map_err(|error| input.failure(error))?;
    for (number, puzzle) in (1..).zip(puzzles) {
        let mut puzzle = puzzle.map_err(|error| unreadable(&input, error))?;
        if let Some(mines) = args.mines {
            puzzle = puzzle.with_mines(mines);
        }
        // Solving comes first, so that nothing is written of a board that contradicts itself.
        let analysis = puzzle.solve().map_err(|error| unsolvable(&input, &puzzle, args, error))?;
        let written = match args.json {
            true => write_json(&mut writer, &puzzle, &analysis, args.explain),
            false => write_text(&mut writer, &puzzle, &analysis, args.explain, number),
        };
        written.and_then(|()| writer.flush()).map_err(|error| output.failure(&error))?;
        if let Some(note) = remark(&puzzle, &analysis, args) {
            failure::note(&format!("board {number}: {note}"));
        }
    }
    Ok(Status::Success)
}

fn puzzles<R: Read>(input: R, args: &SolveArgs) -> Result<Puzzles<R>, Error> {
    let puzzles = args.hidden.iter().copied().try_fold(Puzzles::new(input), Puzzles::hidden)?;
    let puzzles = args.mine.iter().copied().try_fold(puzzles, Puzzles::mine)?;
    let puzzles = args.zero.iter().copied().try_fold(puzzles, Puzzles::zero)?;
    if args.ignore_flags { puzzles.ignore_flags() } else { Ok(puzzles) }
}

fn unreadable(input: &Input, error: Error) -> Failure {
    if error.kind() != ErrorKind::ForeignCharacter {
        return input.failure(error);
    }
    input.failure(error).help(
        "a hidden square is '?' and a mine '*'; name other symbols with --hidden, --mine and --zero",
    )
}

/// A board that seems to contradict itself is often written in another notation.
fn unsolvable(input: &Input, puzzle: &Puzzle, args: &SolveArgs, error: Error) -> Failure {
    let flags = "a flag is taken for a mine; if one may be wrong, pass --ignore-flags";
    let flags = puzzle.to_string().contains(['F', 'f']).then(|| flags.to_string());
    let advice = may_be_hidden(puzzle, args);
    let advice = if has_tile(puzzle, Tile::Hidden) { flags.or(advice) } else { advice.or(flags) };
    advice.into_iter().fold(input.failure(error), Failure::help)
}

/// Advice on the symbols of this board that other notations use for a hidden square.
fn may_be_hidden(puzzle: &Puzzle, args: &SolveArgs) -> Option<String> {
    let text = puzzle.to_string();
    let advice: Vec<_> = [('.', "0"), ('-', "safe")]
        .iter()
        .filter(|(symbol, _)| text.contains(*symbol) && !args.zero.contains(symbol))
        .map(|(symbol, meaning)| {
            format!("'{symbol}' is read as {meaning}; if it is hidden, pass --hidden={symbol}")
        })
        .collect();
    (!advice.is_empty()).then(|| advice.join("; "))
}

fn squares(puzzle: &Puzzle) -> impl Iterator<Item = (usize, usize)> {
    (0..puzzle.rows()).flat_map(|row| (0..puzzle.columns()).map(move |column| (row, column)))
}

fn has_tile(puzzle: &Puzzle, tile: Tile) -> bool {
    squares(puzzle).any(|(row, column)| puzzle.tile(row, column) == Some(tile))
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
    if explain { each_step(puzzle, |step| writeln!(out, "{step}")) } else { Ok(()) }
}

#[derive(Serialize)]
struct BoardJson<'a> {
    rows: Vec<String>,
    probabilities: Option<Probabilities<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Steps<'a>>,
    complete: bool,
}

/// These two are written as they are made, since a large board as one value would take gigabytes.
struct Probabilities<'a>(&'a Puzzle, &'a Analysis);
struct Steps<'a>(&'a Puzzle);

impl Serialize for Probabilities<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(puzzle, analysis) = self;
        let chance = |row, column| {
            analysis
                .probability(row, column)
                .filter(|_| puzzle.tile(row, column) == Some(Tile::Hidden))
        };
        let of_row =
            |row| (0..puzzle.columns()).map(|column| chance(row, column)).collect::<Vec<_>>();
        serializer.collect_seq((0..puzzle.rows()).map(of_row))
    }
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut steps = serializer.serialize_seq(None)?;
        each_step(self.0, |step| steps.serialize_element(&step))?;
        steps.end()
    }
}

fn write_json(
    out: &mut impl Write,
    puzzle: &Puzzle,
    analysis: &Analysis,
    explain: bool,
) -> io::Result<()> {
    let unspaced = |line: &str| {
        line.replace(|symbol: char| !symbol.is_ascii_alphanumeric() && !".?*-".contains(symbol), "")
    };
    let has_chances = puzzle.mines().is_some() && analysis.is_complete();
    let board = BoardJson {
        rows: analysis.to_string().lines().map(unspaced).collect(),
        probabilities: has_chances.then_some(Probabilities(puzzle, analysis)),
        steps: explain.then_some(Steps(puzzle)),
        complete: analysis.is_complete(),
    };
    serde_json::to_writer(&mut *out, &board)?;
    writeln!(out)
}

fn each_step<E>(puzzle: &Puzzle, mut write: impl FnMut(String) -> Result<(), E>) -> Result<(), E> {
    let mut written = Ok(());
    // The puzzle has been solved once, so this cannot fail.
    let _ = puzzle.solve_explained(|step| {
        if written.is_ok() {
            written = write(step.to_string());
        }
    });
    written
}

/// What the board alone does not show.
fn remark(puzzle: &Puzzle, analysis: &Analysis, args: &SolveArgs) -> Option<String> {
    if !has_tile(puzzle, Tile::Hidden) {
        let advice = may_be_hidden(puzzle, args).map(|advice| format!("; {advice}"));
        return Some(format!("no square is hidden{}", advice.unwrap_or_default()));
    } else if args.mine == ['9'] && puzzle.mines().is_none() && !has_tile(puzzle, Tile::Mine) {
        return Some("no square is a '9'; the number of mines is given with --mines".into());
    } else if !analysis.is_complete() {
        return Some(
            "it is beyond the limit on effort; what is marked is certain, but there may be more"
                .into(),
        );
    }
    let is_now = |tile| {
        squares(puzzle).any(|(row, column)| {
            puzzle.tile(row, column) == Some(Tile::Hidden)
                && analysis.tile(row, column) == Some(tile)
        })
    };
    if args.json || is_now(Tile::Safe) || !is_now(Tile::Hidden) {
        return None;
    }
    Some(match analysis.safest() {
        Some((row, column)) => {
            let percent = 100.0 * analysis.probability(row, column)?;
            let (row, column) = (row + 1, column + 1);
            format!(
                "no hidden square is certainly safe; the safest is row {row}, column {column}, where \
                 the chance of a mine is {percent:.1}%"
            )
        }
        None => {
            "no hidden square is certainly safe; with --mines N, the safest one is named".into()
        }
    })
}
