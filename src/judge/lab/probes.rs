//! Fields made to answer one question each.

use crate::board::Field;
use crate::format::{Dialect, Format};
use crate::generate::Generator;

/// The side of the fields on which counting is measured: a multiple of 3, and one digit long.
const SURVEY_SIDE: usize = 9;

pub fn filled(rows: usize, columns: usize, mine: bool) -> Field {
    Field::from_fn(rows, columns, |_, _| mine)
}

pub fn random(rows: usize, columns: usize, density: f64, seed: u64) -> Field {
    generated(rows, columns, seed, |generator| generator.density(density))
}

/// A field that is dense enough to show a wrong count, and sparse enough to have zeros.
pub fn mixed(rows: usize, columns: usize, variant: u64) -> Field {
    let mines = (rows * columns).div_ceil(4) as u64;
    generated(rows, columns, 1000 * variant + mines, |generator| generator.mines(mines))
}

fn generated(
    rows: usize,
    columns: usize,
    seed: u64,
    fill: impl Fn(Generator) -> Generator,
) -> Field {
    let generator = Generator::with_dialect(&Format::Grid.dialect(), seed);
    let fields = fill(generator.rows(rows..=rows).columns(columns..=columns)).fields().ok();
    fields.and_then(|mut fields| fields.next()).unwrap_or_else(|| filled(rows, columns, false))
}

/// A random field with a lone mine in each corner, so that a line that is lost always shows.
pub fn reaching_corners(rows: usize, columns: usize, seed: u64) -> Field {
    let field = random(rows, columns, 0.3, seed);
    let to_corner =
        |row: usize, column: usize| row.min(rows - 1 - row).max(column.min(columns - 1 - column));
    Field::from_fn(rows, columns, |row, column| match to_corner(row, column) {
        0 => true,
        1 => false,
        _ => field.is_mine(row, column),
    })
}

/// Fields that nearly any program can answer, so that only its layout is in question.
pub fn plain(dialect: &Dialect) -> Vec<Field> {
    let mut fields = [(2, 2), (1, 1)].map(|mine| lone_mine(side(dialect, 5), mine)).to_vec();
    fields.push(centred(dialect));
    fields.split_off(if dialect.has_many_fields() { 0 } else { 2 })
}

/// One mine, with two rings of squares around it that do not lie on the edge.
pub fn centred(dialect: &Dialect) -> Field {
    let side = side(dialect, 7);
    lone_mine(side, (side / 2, side / 2))
}

/// Inputs that a program may survive though it crashes at a mine, at the edge or at a safe square.
pub fn gentle(dialect: &Dialect) -> [Vec<Field>; 3] {
    let side = side(dialect, 5);
    let count = if dialect.has_many_fields() { 2 } else { 1 };
    [filled(side, side, false), in_mines(&centred(dialect)), filled(side, side, true)]
        .map(|field| vec![field; count])
}

/// `field` with a frame of mines around it.
pub fn in_mines(field: &Field) -> Field {
    let (rows, columns) = (field.rows(), field.columns());
    Field::from_fn(rows + 2, columns + 2, |row, column| {
        let is_within = (1..=rows).contains(&row) && (1..=columns).contains(&column);
        !is_within || field[(row - 1, column - 1)]
    })
}

pub fn lone_mine(side: usize, mine: (usize, usize)) -> Field {
    Field::from_fn(side, side, |row, column| (row, column) == mine)
}

/// `rows` by `columns` of `field`, from `corner` on.
pub fn crop(field: &Field, corner: (usize, usize), rows: usize, columns: usize) -> Field {
    Field::from_fn(rows, columns, |row, column| field.is_mine(corner.0 + row, corner.1 + column))
}

/// `side`, or the nearest that the format allows.
pub fn side(dialect: &Dialect, side: usize) -> usize {
    side.clamp(dialect.min_side.max(1), *dialect.sides().end())
}

/// A square field with zeros, higher counts, mines that touch, and a mine on each side.
pub fn first(dialect: &Dialect) -> Field {
    let mines = [(0, 0), (1, 1), (1, 2), (2, 4), (3, 0), (4, 1)];
    let side = side(dialect, 5);
    Field::from_fn(side, side, |row, column| mines.contains(&(row, column)))
}

/// Inputs that each add one difficulty, so that a fault shows first on a simple one.
pub fn ladder(dialect: &Dialect) -> Vec<Vec<Field>> {
    let (short, long) = (side(dialect, 4), side(dialect, 7));
    vec![
        vec![first(dialect)],
        vec![mixed(short, long, 0)],
        vec![mixed(long, short, 0)],
        plain(dialect),
        vec![random(long, long, 0.7, 1), first(dialect), mixed(short, short, 0)],
    ]
}

/// Two fields that are like neither the sample nor the first probe.
pub fn other_sizes(dialect: &Dialect) -> [Field; 2] {
    [3, 7].map(|length| mixed(side(dialect, length), side(dialect, length), 5))
}

/// An input whose answer is longer than any output buffer.
pub fn long_input(dialect: &Dialect) -> Vec<Field> {
    vec![first(dialect); 900]
}

/// Nine fields in which each square has one mine near, so that together they measure how often
/// every square counts every neighbour. Then mixed ones, to see whether those measures add up.
pub fn survey(dialect: &Dialect) -> Vec<Field> {
    let side = side(dialect, SURVEY_SIDE);
    let mixed = [
        mixed(side, side, 1),
        random(side, side, 0.5, 2),
        reaching_corners(side, side, 3),
        reaching_corners(side, side, 4),
    ];
    lattices(side).chain(mixed).collect()
}

pub fn lattices(side: usize) -> impl Iterator<Item = Field> {
    (0..9).map(move |phase| lattice(side, side, (phase / 3, phase % 3)))
}

/// Mines three apart from `first` on, so that no square has two of them near.
pub fn lattice(rows: usize, columns: usize, first: (usize, usize)) -> Field {
    Field::from_fn(rows, columns, |row, column| (row % 3, column % 3) == first)
}

/// Fields on which even a count that keeps growing stays one digit long.
pub fn lone_mines(dialect: &Dialect) -> Vec<Field> {
    [(1, 1), (4, 2), (0, 3)].map(|mine| lone_mine(side(dialect, 6), mine)).into()
}
