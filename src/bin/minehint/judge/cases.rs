//! The inputs that a program is tried on. Each is valid by the judge's statement.

use minehint::{Field, Format, Generator};

pub struct Case {
    pub name: &'static str,
    pub fields: Vec<Field>,
}

/// How many cases there are, and the cases: the sample, the designed ones, then `runs` random ones.
pub fn all(format: Format, seed: u64, runs: u32) -> (u64, impl Iterator<Item = Case>) {
    let mut cases = Vec::new();
    for (name, mut fields) in designs(format, seed) {
        fields.retain(|field| fits(format, field));
        let per_input = if format.has_many_fields() { usize::MAX } else { 1 };
        cases.extend(fields.chunks(per_input).map(|fields| Case { name, fields: fields.to_vec() }));
    }
    let count = cases.len() as u64 + u64::from(runs);
    (count, cases.into_iter().chain((0..runs).map(move |run| random_case(format, seed, run))))
}

pub fn fits(format: Format, field: &Field) -> bool {
    let (rows, columns) = (field.rows(), field.columns());
    let shaped = if format.is_square() || rows == 0 { rows == columns } else { true };
    shaped && format.sides().contains(&rows) && format.sides().contains(&columns)
}

/// Each input costs a start of the program, so they are few. Where an input holds one field, that
/// field shows as much as it can.
fn designs(format: Format, seed: u64) -> Vec<(&'static str, Vec<Field>)> {
    let (min, max) = ((*format.sides().start()).max(1), *format.sides().end());
    let (rows, columns) = (7, if format.is_square() { 7 } else { 9 });
    let full = |rows, columns, mine| Field::from_fn(rows, columns, |_, _| mine);
    let mines_at =
        |mines: &[(usize, usize)]| Field::from_fn(rows, columns, |r, c| mines.contains(&(r, c)));
    let (bottom, right) = (rows - 1, columns - 1);
    let corners_and_edges =
        [(0, 0), (0, right), (bottom, 0), (bottom, right), (0, 2), (2, right), (bottom, 4), (4, 0)];

    let small = [
        ("smallest", vec![full(min, min, false), full(min, min, true)]),
        ("empty", vec![full(0, 0, false), full(1, 0, false)]),
        ("no-mines", vec![full(rows, columns, false)]),
        ("all-mines", vec![full(columns, rows, true)]),
        ("corners-and-edges", vec![mines_at(&corners_and_edges)]),
        ("directions-and-counts", vec![directions_and_counts()]),
    ];
    let mut lines = vec![random(1, max, 0.3, seed), random(max, 1, 0.3, seed)];
    let largest = ("largest", vec![random(max, max, 0.4, seed)]);
    let mut designs = vec![("sample", samples(format))];
    if !format.has_many_fields() {
        designs.extend(small.into_iter().chain([("line", lines), largest]));
        return designs;
    }
    let lone_mines = corners_and_edges.map(|mine| mines_at(&[mine]));
    let neighbourhoods =
        (0..512).map(|bits| Field::from_fn(3, 3, |r, c| bits >> (3 * r + c) & 1 == 1));
    lines.extend(generated(Generator::new(format, seed).count(12)));
    designs.extend([
        (
            "small-designs",
            small.into_iter().flat_map(|(_, fields)| fields).chain(lone_mines).collect(),
        ),
        ("lines-and-sizes", lines),
        largest,
        (
            "small-after-large",
            vec![full(9, 9, true), full(3, 3, false), full(max, max, true), full(2, 5, false)],
        ),
        ("many-fields", neighbourhoods.collect()),
    ]);
    designs
}

fn samples(format: Format) -> Vec<Field> {
    let texts: &[&str] = match (format.is_square(), format.has_many_fields()) {
        (true, _) => &["*..*\n....\n.*..\n*.*."],
        (_, true) => &["*...\n....\n.*..\n....", "**...\n.....\n.*..."],
        (_, false) => &["**...\n.....\n.*..."],
    };
    texts.iter().map(|text| text.parse().expect("the samples are fields")).collect()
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

/// Small where fields are many, so that thousands of runs cost little more than starting them.
fn random_case(format: Format, seed: u64, run: u32) -> Case {
    let density = [0.2, 0.5, 0.1, 0.8, 0.35][run as usize % 5];
    let seed = seed.wrapping_add((u64::from(run) + 1) << 32);
    let mut generator = Generator::new(format, seed).density(density);
    if format.has_many_fields() {
        generator = generator.rows(1..=16).columns(1..=16).count(u64::from(3 + run % 6));
    }
    Case { name: "random", fields: generated(generator) }
}

fn random(rows: usize, columns: usize, density: f64, seed: u64) -> Field {
    let generator = Generator::new(Format::Grid, seed).rows(rows..=rows).columns(columns..=columns);
    generated(generator.density(density)).remove(0)
}

fn generated(generator: Generator) -> Vec<Field> {
    generator.fields().expect("the sizes and densities are possible").collect()
}

/// A field for experiments: dense enough to show a wrong count, and sparse enough to have zeros.
pub fn probe(rows: usize, columns: usize, variant: u64) -> Field {
    random(rows, columns, 0.28, 100 * variant + (rows * columns) as u64)
}
