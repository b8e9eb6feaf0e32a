//! The in-memory API beside a plain nested loop: `cargo bench --features bench`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use minehint::{Counter, Format, Generator};

/// The same job as `Counter::count`, as one would first write it.
fn nested_loop(mines: &[bool], columns: usize, hints: &mut [u8]) {
    let rows = mines.len() / columns;
    for row in 0..rows {
        for column in 0..columns {
            let mut count = 0;
            for down in -1..=1 {
                for right in -1..=1 {
                    // A step off the top or the left wraps round to a huge index.
                    let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                    if r < rows && c < columns {
                        count += u8::from(mines[r * columns + c]);
                    }
                }
            }
            let square = row * columns + column;
            hints[square] = if mines[square] { Counter::MINE } else { count };
        }
    }
}

fn main() -> minehint::Result<()> {
    let mut criterion = Criterion::default().configure_from_args();
    for (rows, columns) in [(16, 30), (1000, 1000)] {
        let generator = Generator::with_dialect(&Format::Grid.dialect(), 1)
            .rows(rows..=rows)
            .columns(columns..=columns);
        let field = generator.fields()?.next().expect("one field is the default");
        let mines: Vec<_> =
            (0..rows * columns).map(|i| field.is_mine(i / columns, i % columns)).collect();
        let mut hints = vec![0; mines.len()];
        let mut plain = vec![0; mines.len()];
        let mut counter = Counter::new();
        counter.count(&mines, columns, &mut hints)?;
        nested_loop(&mines, columns, &mut plain);
        assert!(hints == plain, "the contenders disagree");

        let mut group = criterion.benchmark_group(format!("{rows}x{columns}"));
        group.throughput(Throughput::Elements(mines.len() as u64));
        group.bench_function("Counter::count", |bench| {
            bench.iter(|| {
                counter.count(black_box(&mines), black_box(columns), black_box(&mut hints))
            });
        });
        group.bench_function("Field::hints", |bench| bench.iter(|| black_box(&field).hints()));
        group.bench_function("nested loop", |bench| {
            bench
                .iter(|| nested_loop(black_box(&mines), black_box(columns), black_box(&mut hints)));
        });
    }
    criterion.final_summary();
    Ok(())
}
