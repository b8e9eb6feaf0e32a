//! The inputs that decide the verdict. Each is valid by the judge's statement.

use super::probes::{self, filled, mixed, random};
use crate::board::Field;
use crate::format::Dialect;
use crate::generate::Generator;
use crate::judge::compare;

/// One input, with its right answer.
#[derive(Clone, Debug)]
pub struct Case {
    name: &'static str,
    dialect: Dialect,
    pub(in crate::judge) fields: Vec<Field>,
}

impl Case {
    /// What the case is about, in a form that suits a file's name. Several may share one.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The input.
    pub fn input(&self) -> Vec<u8> {
        compare::input(&self.dialect, &self.fields)
    }

    /// The right answer.
    pub fn answer(&self) -> Vec<u8> {
        compare::answer(&self.dialect, &self.fields, 1)
    }
}

/// The sample, the designed cases, and then `random_cases` random ones.
pub fn all(
    dialect: &Dialect,
    seed: u64,
    random_cases: u32,
) -> impl ExactSizeIterator<Item = Case> + Clone {
    let per_input = if dialect.has_many_fields() { usize::MAX } else { 1 };
    let mut designed = Vec::new();
    for (name, mut fields) in designs(dialect, seed) {
        fields.retain(|field| fits(dialect, field));
        designed.extend(fields.chunks(per_input).map(|fields| (name, fields.to_vec())));
    }
    let count = designed.len();
    (0..count.saturating_add(random_cases as usize)).map(move |index| {
        let (name, fields) = match designed.get_mut(index) {
            Some(case) => std::mem::take(case),
            None => ("random", random_fields(dialect, seed, (index - count) as u64)),
        };
        Case { name, dialect: dialect.clone(), fields }
    })
}

/// Everything that the judge would measure, as far as one input can hold it.
pub fn telling(dialect: &Dialect) -> Case {
    let side = |side| probes::side(dialect, side);
    let fields = if dialect.has_many_fields() {
        // Sparse fields come first, since a count that is carried on soon has two digits.
        let pair = Field::from_fn(side(6), side(6), |row, column| row < 2 && column == 0);
        let sparse = [(3, 2), (1, 4)].map(|mine| probes::lone_mine(side(6), mine));
        let squares = [5, 7, 4].map(|length| mixed(side(length), side(length), 1));
        // With mines in the last row, a program that swaps the sizes stays in this field.
        let wide = mixed(side(4), side(9), 2);
        let wide = Field::from_fn(wide.rows(), wide.columns(), |row, column| {
            row + 1 == wide.rows() || wide[(row, column)]
        });
        let eight = Field::from_fn(side(3), side(3), |row, column| (row, column) != (1, 1));
        let others = [(4, 7), (7, 4), (8, 4), (5, 5), (1, 6), (6, 1), (5, 12), (11, 5)];
        let others = others.map(|(rows, columns)| mixed(side(rows), side(columns), 3));
        let fields =
            [pair].into_iter().chain(sparse).chain(probes::lattices(side(6))).chain(squares);
        let has_shape = |field: &Field| !dialect.is_square() || field.rows() == field.columns();
        fields.chain([eight, wide]).chain(others).filter(has_shape).collect()
    } else {
        vec![random(
            side(if dialect.is_square() { 20 } else { 19 }),
            side(if dialect.is_square() { 20 } else { 27 }),
            0.2,
            1,
        )]
    };
    Case { name: "telling", dialect: dialect.clone(), fields }
}

pub fn is_valid(dialect: &Dialect, fields: &[Field]) -> bool {
    let is_countable = fields.len() == 1 || (dialect.has_many_fields() && !fields.is_empty());
    is_countable && fields.iter().all(|field| fits(dialect, field))
}

fn fits(dialect: &Dialect, field: &Field) -> bool {
    let (rows, columns) = (field.rows(), field.columns());
    let must_be_square = dialect.is_square() || rows == 0;
    (rows == columns || !must_be_square)
        && dialect.sides().contains(&rows)
        && dialect.sides().contains(&columns)
}

/// Each input costs a start of the program, so they are few. Where an input holds one field, that
/// field shows as much as it can.
fn designs(dialect: &Dialect, seed: u64) -> Vec<(&'static str, Vec<Field>)> {
    let (min, max) = (probes::side(dialect, 1), *dialect.sides().end());
    let (rows, columns) =
        (probes::side(dialect, 7), probes::side(dialect, if dialect.is_square() { 7 } else { 9 }));
    let mines_at =
        |mines: &[(usize, usize)]| Field::from_fn(rows, columns, |r, c| mines.contains(&(r, c)));
    let (bottom, right) = (rows - 1, columns - 1);
    let corners_and_edges =
        [(0, 0), (0, right), (bottom, 0), (bottom, right), (0, 2), (2, right), (bottom, 4), (4, 0)];

    let small = [
        ("smallest", vec![filled(min, min, false), filled(min, min, true)]),
        ("empty", vec![filled(0, 0, false), filled(1, 0, false)]),
        ("all-mines", vec![filled(columns, rows, true)]),
        ("corners-and-edges", vec![mines_at(&corners_and_edges)]),
        ("directions-and-counts", vec![directions_and_counts()]),
    ];
    let no_mines = filled(max, max, false);
    let mut lines = vec![random(1, max, 0.3, seed), random(max, 1, 0.3, seed)];
    let mut oblong = vec![random(max, max / 2, 0.3, seed), random(max / 2, max, 0.3, seed)];
    let largest = ("largest", vec![random(max, max, 0.4, seed)]);
    let mut designs = vec![("sample", samples(dialect))];
    if !dialect.has_many_fields() {
        let tiny =
            [(2, 2), (2, 1), (1, 2), (3, 3)].map(|(rows, columns)| from_bits(rows, columns, 1));
        let tiny = tiny.into_iter().filter(|field| fits(dialect, field)).take(3).collect();
        designs.extend(small);
        designs.extend([
            ("no-mines", vec![no_mines]),
            ("line", lines),
            largest,
            ("tiny", tiny),
            ("oblong", oblong),
        ]);
        return designs;
    }

    let lone_mines = corners_and_edges.map(|mine| mines_at(&[mine]));
    let small =
        small.into_iter().flat_map(|(_, fields)| fields).chain([filled(rows, columns, false)]);
    let sizes =
        Generator::with_dialect(dialect, seed).rows(1..=max.min(100)).columns(1..=max.min(100));
    lines.extend(generated(&sizes.count(12)));
    // An empty field just smaller than a full one shows mines that were left in the array.
    let after_large = [
        (9, 9, 3, 3),
        (max, max, max - 1, max - 1),
        (max, 3, max - 1, 2),
        (3, max, 2, max - 1),
        (2, 5, 1, 1),
    ];
    let after_large = after_large
        .into_iter()
        .flat_map(|(r, c, r2, c2)| [filled(r, c, true), filled(r2, c2, false)]);
    let tiny_sizes =
        [(3, 3), (1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (2, 4), (4, 2)];
    let every_tiny_field = tiny_sizes
        .into_iter()
        .flat_map(|(r, c)| (0..1 << (r * c)).map(move |bits| from_bits(r, c, bits)));
    oblong.extend([
        random(max, 2, 0.3, seed),
        random(2, max, 0.3, seed),
        random(max, max - 1, 0.3, seed),
        no_mines,
    ]);
    // Past the 64 KiB that many buffers hold.
    while oblong.iter().map(|field| field.rows() * (field.columns() + 1) + 4).sum::<usize>()
        < 72_000
        && oblong.len() < 900
    {
        oblong.push(random(max.min(100), max.min(100), 0.5, seed ^ oblong.len() as u64));
    }
    designs.extend([
        ("small-designs", small.chain(lone_mines).collect()),
        ("lines-and-sizes", lines),
        largest,
        ("small-after-large", after_large.chain([mixed(4, 4, 0), filled(1, 1, true)]).collect()),
        ("many-fields", every_tiny_field.collect()),
        ("long-input", oblong),
    ]);
    designs
}

fn samples(dialect: &Dialect) -> Vec<Field> {
    let texts: &[&str] = match (dialect.is_square(), dialect.has_many_fields()) {
        (true, true) => &["*..*\n....\n.*..\n*.*.", "**.\n...\n.*."],
        (true, false) => &["*..*\n....\n.*..\n*.*."],
        (false, true) => &["*...\n....\n.*..\n....", "**...\n.....\n.*..."],
        (false, false) => &["**...\n.....\n.*..."],
    };
    texts.iter().map(|text| text.parse().expect("the samples are fields")).collect()
}

fn from_bits(rows: usize, columns: usize, bits: u32) -> Field {
    Field::from_fn(rows, columns, |row, column| bits >> (row * columns + column) & 1 == 1)
}

/// Tiles of 3 by 3 with a safe centre: one for a mine in each direction, and one for each count.
fn directions_and_counts() -> Field {
    let tiles: Vec<u32> =
        (0..8).map(|bit| 1 << bit).chain((0..=8).map(|count| (1 << count) - 1)).collect();
    Field::from_fn(15, 15, |row, column| {
        let neighbours = tiles.get(row / 3 * 5 + column / 3).copied().unwrap_or(0);
        match row % 3 * 3 + column % 3 {
            4 => false,
            place => neighbours >> (place - usize::from(place > 4)) & 1 == 1,
        }
    })
}

/// Every other case is small, where edges weigh more, and the rest reach the full size.
fn random_fields(dialect: &Dialect, seed: u64, index: u64) -> Vec<Field> {
    let density = [0.2, 0.5, 0.1, 0.8, 0.35][index as usize % 5];
    let sides = probes::side(dialect, 1)
        ..=probes::side(dialect, if index.is_multiple_of(2) { usize::MAX } else { 16 });
    let count = if dialect.has_many_fields() && *sides.end() <= 100 { 3 + index % 6 } else { 1 };
    let generator = Generator::with_dialect(dialect, seed.wrapping_add((index + 1) << 32));
    generated(&generator.rows(sides.clone()).columns(sides).count(count).density(density))
}

fn generated(generator: &Generator) -> Vec<Field> {
    generator.fields().expect("the sizes and densities are possible").collect()
}
