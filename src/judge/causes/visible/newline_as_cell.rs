use std::rc::Rc;

use crate::judge::claims::{Cause, Claim, Diagnosis, Family, Study};
use crate::judge::compare::{self, Kind, Spot, Trial};
use crate::judge::lab::probes;
use crate::judge::profile::Piece;

pub static CAUSE: Cause = Cause {
    id: Some("newline-as-cell"),
    advice: "Read each row as one word, or skip the line end before it.",
    tips: &[
        (
            Family::C,
            "scanf(\"%s\") and cin >> row do that, and so does a space before %c. After >>, \
             getline first gets the rest of the old line.",
        ),
        (
            Family::Java,
            "After nextInt(), nextLine() first gets the rest of the old line; next() reads a \
             word.",
        ),
    ],
    detect,
    ..Cause::WRONG
};

/// How a program's reading goes astray.
#[derive(Clone, Copy)]
enum Misreading {
    /// It takes one character after another, from the size line's end or from the first row.
    Characters { from_size_line: bool },
    /// The empty rest of the size line is its first row.
    EmptyFirstRow,
}

const MISREADINGS: [Misreading; 3] = [
    Misreading::EmptyFirstRow,
    Misreading::Characters { from_size_line: true },
    Misreading::Characters { from_size_line: false },
];

const EMPTY_FIRST_ROW: &str =
    "The program takes the empty rest of the size line for the first row.";

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let unexplained = study.known.first_unexplained(trial);
    if !trial.profile.has_margins() && unexplained?.1.field > 0 {
        return None;
    }
    let Some(slip) = MISREADINGS.into_iter().find(|&slip| has_slipped(trial, slip)) else {
        return lost_row(study, trial);
    };
    let claim = Claim::seen(move |trial| has_slipped(trial, slip).then(Spot::default));
    let side = probes::side(study.dialect, 7);
    if study.recurs(&claim, &[probes::mixed(side, side, 6)]) == Some(false) {
        return None;
    }
    // A loop that stores the rows from index 1 on leaves the first row empty too.
    if matches!(slip, Misreading::EmptyFirstRow)
        && run_joined(study, trial).is_some_and(|joined| joined.text == trial.text)
    {
        return None;
    }
    let text = match slip {
        Misreading::EmptyFirstRow => EMPTY_FIRST_ROW,
        Misreading::Characters { .. } => {
            "The mines are shifted just as if line ends were read as cells."
        }
    };
    Some(Diagnosis::new(claim, text).example(trial).unless(has_mines_in_place).spoils_all_inputs())
}

/// With an empty first row, a program may also crash, or print a row too few.
fn lost_row(study: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    let rows = |trial: &Trial| trial.possible_rows().count();
    let first = probes::first(study.dialect);
    if trial.fields != [first.clone()] || rows(trial) >= first.rows() || trial.run.end.is_stopped()
    {
        return None;
    }
    let joined = run_joined(study, trial)?;
    if !joined.ends_well() || rows(&joined) != first.rows() {
        return None;
    }
    let diagnosis = Diagnosis::of_run(trial, Spot::default(), EMPTY_FIRST_ROW);
    Some(diagnosis.unless(Trial::passes).spoils_all_inputs())
}

/// Every slip moves the mines below the first row.
fn has_mines_in_place(trial: &Trial) -> bool {
    trial.grid(0).filter(|_| !trial.profile.has_margins()).is_some_and(|grid| {
        grid.field.mines().any(|(row, _)| row > 0)
            && !grid.squares().any(|square| square.is_wrong_mine())
    })
}

/// Runs the input of `trial` with its first row on the size line.
fn run_joined(study: &mut Study<'_, '_>, trial: &Trial) -> Option<Rc<Trial>> {
    let mut input = compare::input(study.dialect, &trial.fields);
    let size_line = study.dialect.is_sized().then(|| study.dialect.opening_lines() - 1)?;
    let end = memchr::memchr_iter(b'\n', &input).nth(size_line)?;
    input[end] = b' ';
    let run = study.lab.run_text(&input)?;
    Some(study.lab.read(&trial.fields, run))
}

/// Whether the first answer has its mines just where `slip` would put them.
fn has_slipped(trial: &Trial, slip: Misreading) -> bool {
    let dialect = &trial.dialect;
    let field = &trial.fields[0];
    let input = compare::input(dialect, std::slice::from_ref(field));
    let rows = input
        .split_inclusive(|&byte| byte == b'\n')
        .skip(dialect.opening_lines())
        .take(field.rows())
        .flatten()
        .copied();
    let mut read: Vec<u8> = match slip {
        Misreading::EmptyFirstRow => std::iter::repeat_n(b'\n', field.columns())
            .chain(rows.filter(|&byte| dialect.cell(byte).is_some()))
            .collect(),
        Misreading::Characters { from_size_line } => {
            from_size_line.then_some(b'\n').into_iter().chain(rows).collect()
        }
    };
    read.truncate(field.rows() * field.columns());
    let mine_count = read.iter().filter(|&&byte| byte == dialect.mine).count();
    if mine_count < 2 || read.len() < 12 {
        return false;
    }
    let answer = trial.reading.pieces.iter().skip_while(|piece| piece.kind != Kind::Symbols);
    let lines = answer
        .take_while(|piece| piece.kind != Kind::Title)
        .filter(|piece| piece.kind == Kind::Symbols);
    let mines_in = |piece: &Piece| -> Vec<_> {
        let cells = trial.profile.cells(&trial.text, piece.span.clone());
        let cells = cells.into_iter().map(|cell| &trial.text[cell]);
        cells.filter(|&cell| cell != b" ").map(|cell| cell == trial.profile.symbols.mine).collect()
    };
    let printed: Vec<_> = lines.map(mines_in).collect();

    // What is no cell may get a count, which may have two digits.
    let as_counted: Vec<_> = read.iter().map(|&byte| byte == dialect.mine).collect();
    let printed_rows = &printed[..printed.len().min(field.rows())];
    let is_like = |mines: &[bool]| {
        printed_rows.iter().map(|row| runs(row)).eq(mines.chunks(field.columns()).map(runs))
    };
    // Two mines say enough only where the gaps between them are exact.
    let is_telling = mine_count > 2 || printed_rows.concat() == as_counted;
    let gets_count = is_telling && is_like(&as_counted) && !is_like(field.as_slice());
    // Or it may be printed as the white space that it is.
    read.retain(|byte| !byte.is_ascii_whitespace());
    let as_read: Vec<_> = read.iter().map(|&byte| byte == dialect.mine).collect();
    gets_count || (printed.concat() == as_read && !field.as_slice().starts_with(&as_read))
}

/// A row's mines, with one gap for any number of other characters.
fn runs(mines: &[bool]) -> Vec<bool> {
    let mut runs = mines.to_vec();
    runs.dedup_by(|a, b| !*a && !*b);
    runs
}
