//! One deduction, in words.

use std::fmt;

use crate::words::{counted, listed};

/// The most squares that a sentence names in one list.
const MOST_NAMED: usize = 16;

/// One step of [`Puzzle::solve_explained`](crate::Puzzle::solve_explained).
///
/// It displays as a sentence, in which a square is `(row, column)`, counted from 1.
#[derive(Clone, Debug)]
pub struct Step {
    pub(super) rule: Rule,
    pub(super) hints: Vec<(usize, usize)>,
    pub(super) mines: Vec<(usize, usize)>,
    pub(super) safe: Vec<(usize, usize)>,
}

/// Each number is how many mines a hint, or the board, still needs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    OneHint(i8),
    TwoHints(i8, i8),
    AllLayouts,
    MinesLeft(usize),
}

impl Step {
    /// The `(row, column)` of the hints that it rests on, counted from 0.
    pub fn hints(&self) -> &[(usize, usize)] {
        &self.hints
    }

    /// The squares that it shows to be mines.
    pub fn mines(&self) -> &[(usize, usize)] {
        &self.mines
    }

    /// The squares that it shows to be safe.
    pub fn safe(&self) -> &[(usize, usize)] {
        &self.safe
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hints = format!(
            "hint{} at {}",
            if self.hints.len() == 1 { "" } else { "s" },
            names(&self.hints)
        );
        let (first, second) = self.hints.split_at(self.hints.len().min(1));
        let (first, second) = (names(first), names(second));
        match self.rule {
            Rule::OneHint(0) => write!(f, "The {hints} has all its mines, so"),
            Rule::OneHint(need) => write!(
                f,
                "The {hints} needs {} and has only {} left, so",
                counted(need, "more mine"),
                counted(need, "square")
            ),
            Rule::TwoHints(a, b) if self.mines.is_empty() => {
                write!(
                    f,
                    "The hint at {first} needs {} among squares that the hint at {second} also \
                     touches, and that one needs only {b}, so",
                    counted(a, "more mine")
                )
            }
            Rule::TwoHints(a, b) => {
                write!(
                    f,
                    "The hint at {first} needs {}, and the hint at {second} allows only {b} on \
                     the squares that they share, so",
                    counted(a, "more mine")
                )
            }
            Rule::AllLayouts => write!(f, "In every layout that fits the {hints},"),
            Rule::MinesLeft(left) if self.hints.is_empty() => {
                write!(f, "With {} left on the board,", counted(left, "mine"))
            }
            Rule::MinesLeft(left) => write!(
                f,
                "In every layout of the {} left that fits the {hints},",
                counted(left, "mine")
            ),
        }?;
        let claim = |squares: &[_], one, many| match squares.len() {
            0 => None,
            count => Some(format!("{} {}", names(squares), if count == 1 { one } else { many })),
        };
        let claims = [
            claim(&self.mines, "is a mine", "are mines"),
            claim(&self.safe, "is safe", "are safe"),
        ];
        write!(f, " {}.", claims.into_iter().flatten().collect::<Vec<_>>().join(", and "))
    }
}

fn names(squares: &[(usize, usize)]) -> String {
    let named = squares
        .iter()
        .take(MOST_NAMED)
        .map(|(row, column)| format!("({}, {})", row + 1, column + 1));
    listed(named.chain(
        (squares.len() > MOST_NAMED).then(|| format!("{} more", squares.len() - MOST_NAMED)),
    ))
}
