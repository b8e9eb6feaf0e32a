//! One deduction.

/// A square's `(row, column)`.
pub(crate) type Place = (usize, usize);

/// One step of [`Puzzle::solve_explained`](crate::Puzzle::solve_explained).
///
/// It displays as a line of English, in which a square is `(row, column)`, counted from 1.
#[derive(Clone, Debug)]
pub struct Step {
    pub(super) rule: Rule,
    pub(super) hints: Vec<Place>,
    /// What each of the hints shows.
    pub(super) numbers: Vec<u8>,
    pub(super) mines: Vec<Place>,
    pub(super) safe: Vec<Place>,
}

/// What a [`Step`] rests on, from the simplest to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepKind {
    /// One hint has all its mines, or needs all its hidden squares.
    OneHint,
    /// Two hints share squares.
    TwoHints,
    /// It takes several hints together.
    ManyHints,
    /// It takes the number of mines on the board, with or without hints.
    MineCount,
}

/// Each number is how many mines a hint, or the board, still needs.
#[derive(Clone, Debug)]
pub(super) enum Rule {
    OneHint(i8),
    TwoHints(i8, i8),
    Supposition(Supposition),
    AllLayouts,
    /// The mines that are left are none, or as many as the hidden squares.
    MinesLeft(usize),
    /// The hints take all the mines that are left, and the far squares get none.
    NoneFar(usize),
    /// The hints take so few of the mines that are left, that each far square gets one.
    AllFar(usize),
    AllLayoutsOf(usize, Option<Bound>),
}

/// The opposite of a step's first square leads by these steps to a fault.
#[derive(Clone, Debug)]
pub(super) struct Supposition {
    pub steps: Vec<Step>,
    pub fault: Fault,
}

/// The mines that are left are the fewest that fit the hints, or the most.
#[derive(Clone, Copy, Debug)]
pub(super) enum Bound {
    Fewest,
    Most,
}

/// What goes wrong with a hint, given as its number and its place.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    TooMany((u8, Place)),
    TooFew((u8, Place)),
    /// The first needs more mines on the squares that they share than the second allows.
    Clash((u8, Place), (u8, Place)),
}

impl Step {
    /// What it rests on.
    pub fn kind(&self) -> StepKind {
        match self.rule {
            Rule::OneHint(_) => StepKind::OneHint,
            Rule::TwoHints(..) => StepKind::TwoHints,
            Rule::Supposition(..) | Rule::AllLayouts => StepKind::ManyHints,
            Rule::MinesLeft(_) | Rule::NoneFar(_) | Rule::AllFar(_) | Rule::AllLayoutsOf(..) => {
                StepKind::MineCount
            }
        }
    }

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
