//! Programs that read another field than the one in the input.

use std::rc::Rc;

use super::{Cause, Detector};
use crate::format::Dialect;
use crate::judge::compare::{self, Kind, Trial, Trouble};
use crate::judge::diagnose::{Claim, Inquiry};
use crate::judge::known::Spot;
use crate::judge::lab::probes;

pub const DETECTORS: &[Detector] = &[newline_as_cell];

static NEWLINE_AS_CELL: Cause = Cause::wrong(
    "newline-as-cell",
    "Read each row as a word (scanf(\"%s\"), cin >> row, next()), or skip the line end first: a \
     space before %c, or one more getline or nextLine after the size.",
);

/// How a program's reading goes astray.
#[derive(Clone, Copy)]
enum Slip {
    /// It takes one character after another, from the size line's end or from the first row.
    Characters { from_size_line: bool },
    /// The empty rest of the size line is its first row.
    EmptyFirstRow,
}

fn newline_as_cell(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let dialect = inquiry.dialect;
    let (_, spot) = inquiry.known.news(trial).filter(|(_, spot)| spot.field == 0)?;
    let slips = [
        Slip::EmptyFirstRow,
        Slip::Characters { from_size_line: true },
        Slip::Characters { from_size_line: false },
    ];
    let slip = slips.into_iter().find(|&slip| has_slipped(dialect, trial, slip))?;
    let side = probes::side(dialect, 7);
    let fresh = inquiry.lab.run_alone(&probes::mixed(side, side, 6));
    fresh.is_none_or(|fresh| has_slipped(dialect, &fresh, slip)).then_some(())?;

    let text = match slip {
        Slip::EmptyFirstRow => {
            "The program takes the empty rest of the size line for the first row."
        }
        Slip::Characters { .. } => {
            "The mines are shifted just as if line ends and spaces were read as cells."
        }
    };
    inquiry.known.give_up();
    inquiry.report_at(
        Claim::new(&NEWLINE_AS_CELL, text),
        trial,
        Spot { sight: String::new(), ..spot },
    )
}

/// Whether the first answer has its mines just where `slip` would put them.
fn has_slipped(dialect: &Dialect, trial: &Trial, slip: Slip) -> bool {
    let field = &trial.fields[0];
    let input = compare::input(dialect, std::slice::from_ref(field));
    let rows =
        input.split_inclusive(|&byte| byte == b'\n').skip(dialect.size_lines()).take(field.rows());
    let mut read: Vec<u8> = match slip {
        Slip::EmptyFirstRow
            if trial.crash().is_some_and(|crash| crash.trouble == Some(Trouble::EmptyLine)) =>
        {
            return true;
        }
        Slip::EmptyFirstRow => {
            let cells = rows.flatten().filter(|byte| dialect.cell(**byte).is_some()).copied();
            std::iter::repeat_n(b'\n', field.columns()).chain(cells).collect()
        }
        Slip::Characters { from_size_line } => {
            from_size_line.then_some(b'\n').into_iter().chain(rows.flatten().copied()).collect()
        }
    };
    read.truncate(field.rows() * field.columns());

    let pieces = trial.reading.pieces.iter().filter(|piece| piece.kind == Kind::Symbols);
    let printed =
        pieces.flat_map(|piece| trial.text_of(piece)).filter(|byte| !byte.is_ascii_whitespace());
    let printed: Vec<_> =
        printed.take(read.len()).map(|&byte| byte == dialect.answer_mine).collect();
    // What is no cell may get a count, or be printed as the white space that it is.
    [true, false].into_iter().any(|gets_count| {
        let squares = read.iter().filter(|byte| gets_count || !byte.is_ascii_whitespace());
        let mines: Vec<_> = squares.map(|&byte| byte == dialect.mine).collect();
        let is_telling = mines.iter().filter(|&&mine| mine).count() >= 3 && mines.len() >= 12;
        is_telling && printed.starts_with(&mines) && !field.as_slice().starts_with(&mines)
    })
}
