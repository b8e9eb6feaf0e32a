//! Mistakes of logic, as a solution that makes them. It explains an output by reproducing it.

use minehint::{Field, Format, Hint};

use super::cause::Cause;
use super::spelling::{self, Rows};

/// Each neighbour's offset and name. A set of neighbours has one bit for each, in this order.
const NEIGHBOURS: [(isize, isize, &str); 8] = [
    (-1, -1, "above left"),
    (-1, 0, "above"),
    (-1, 1, "above right"),
    (0, -1, "left"),
    (0, 1, "right"),
    (1, -1, "below left"),
    (1, 0, "below"),
    (1, 1, "below right"),
];
const BELOW: u8 = 0b1110_0000;
const BELOW_AND_RIGHT: u8 = 0b1111_0000;

/// A set of edges has one bit for each, in this order.
const EDGES: [&str; 4] = ["top", "bottom", "left", "right"];

/// What a step over the edge of the field finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    /// The far side for this set of edges, and nothing for the others.
    FarSide(u8),
    /// The previous or the next row, as in one flat array.
    NextRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub transposed: bool,
    pub drops_row: bool,
    pub drops_column: bool,
    /// What is printed in place of a zero.
    pub zero: Option<u8>,
    pub beyond: Beyond,
    /// The set of neighbours that are not counted.
    pub missing: u8,
}

/// One of a model's mistakes.
pub struct Mistake {
    pub cause: Cause,
    pub message: String,
    /// The model with this mistake mended.
    pub mended: Model,
}

impl Model {
    pub const CORRECT: Self = Self {
        transposed: false,
        drops_row: false,
        drops_column: false,
        zero: None,
        beyond: Beyond::FarSide(0),
        missing: 0,
    };

    /// This model with every way of counting, the simplest first.
    pub fn with_any_counting(self) -> Vec<Self> {
        let edges = (0..16).map(Beyond::FarSide).chain([Beyond::NextRow]);
        let mut models: Vec<_> = edges
            .flat_map(|beyond| (0..=u8::MAX).map(move |missing| Self { beyond, missing, ..self }))
            .collect();
        models.sort_by_key(|model| {
            let edges =
                if let Beyond::FarSide(edges) = model.beyond { edges.count_ones() } else { 2 };
            (u8::from(edges > 0) + u8::from(model.missing > 0), edges + model.missing.count_ones())
        });
        models
    }

    /// The rows and columns that it prints for `field`.
    pub fn size(&self, field: &Field) -> (usize, usize) {
        let (rows, columns) = (field.rows(), field.columns());
        let (rows, columns) = if self.transposed { (columns, rows) } else { (rows, columns) };
        (
            rows.saturating_sub(self.drops_row.into()),
            columns.saturating_sub(self.drops_column.into()),
        )
    }

    pub fn rows(&self, format: Format, field: &Field) -> Rows {
        if *self == Self::CORRECT {
            return spelling::hints(format, field);
        }
        let (rows, columns) = self.size(field);
        let row =
            |row| (0..columns).map(|column| self.square(format, field, row, column)).collect();
        (0..rows).map(row).collect()
    }

    pub fn square(&self, format: Format, field: &Field, row: usize, column: usize) -> u8 {
        let (row, column) = if self.transposed { (column, row) } else { (row, column) };
        if field.is_mine(row, column) {
            return format.symbol(Hint::Mine) as u8;
        }
        let counted = members(!self.missing, &NEIGHBOURS);
        let mines = counted.filter(|(down, right, _)| {
            self.finds_mine(field, row as isize + down, column as isize + right)
        });
        match (mines.count(), self.zero) {
            (0, Some(zero)) => zero,
            (count, _) => format.symbol(Hint::Safe(count as u8)) as u8,
        }
    }

    fn finds_mine(&self, field: &Field, row: isize, column: isize) -> bool {
        let (rows, columns) = (field.rows() as isize, field.columns() as isize);
        let crossed = [row < 0, row >= rows, column < 0, column >= columns];
        let crossed = crossed.iter().rev().fold(0, |set, &edge| set << 1 | u8::from(edge));
        let row = match self.beyond {
            Beyond::FarSide(edges) if crossed & !edges != 0 => return false,
            Beyond::FarSide(_) => row.rem_euclid(rows),
            Beyond::NextRow => row + column.div_euclid(columns),
        };
        usize::try_from(row)
            .is_ok_and(|row| field.is_mine(row, column.rem_euclid(columns) as usize))
    }

    pub fn mistakes(self) -> Vec<Mistake> {
        let correct = Self::CORRECT;
        let dropped = match (self.drops_row, self.drops_column) {
            (true, true) => "The last row and the last column are",
            (true, false) => "The last row is",
            _ => "The last column is",
        };
        let zero = char::from(self.zero.unwrap_or(b' '));
        let all = [
            (
                Cause::RowsColumnsSwapped,
                "The answer is transposed: its rows are printed as columns.".into(),
                Self { transposed: false, ..self },
            ),
            (
                Cause::CellsDropped,
                format!("{dropped} not printed."),
                Self { drops_row: false, drops_column: false, ..self },
            ),
            (
                Cause::DotsLeft,
                format!("A zero is printed as {zero:?}."),
                Self { zero: None, ..self },
            ),
            (Cause::EdgesWrap, self.describe_edges(), Self { beyond: correct.beyond, ..self }),
            (Cause::MissingNeighbours, self.describe_missing(), Self { missing: 0, ..self }),
        ];
        let made = all.into_iter().filter(|(_, _, mended)| *mended != self);
        made.map(|(cause, message, mended)| Mistake { cause, message, mended }).collect()
    }

    fn describe_edges(&self) -> String {
        match self.beyond {
            Beyond::NextRow => "The rows run into each other: a mine at the end of one row counts at the start of the next.".into(),
            Beyond::FarSide(edges) => {
                let edges = listed(members(edges, &EDGES).copied(), "or");
                format!("The edges wrap: a step over the {edges} edge counts mines on the far side.")
            }
        }
    }

    fn describe_missing(&self) -> String {
        let names = listed(members(self.missing, &NEIGHBOURS).map(|&(_, _, name)| name), "and");
        let reading = matches!(self.missing, BELOW | BELOW_AND_RIGHT);
        let why = if reading {
            " That happens when counting starts while the field is still being read."
        } else {
            ""
        };
        format!("Mines in these directions from a square are not counted: {names}.{why}")
    }
}

fn members<T>(set: u8, all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().enumerate().filter(move |(bit, _)| set >> bit & 1 == 1).map(|(_, member)| member)
}

fn listed<'a>(names: impl Iterator<Item = &'a str>, conjunction: &str) -> String {
    match &names.collect::<Vec<_>>()[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        names => names.concat(),
    }
}
