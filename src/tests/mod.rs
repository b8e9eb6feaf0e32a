//! Tests that replay each case on every SIMD level and with every way that input can arrive.

mod counting;
mod dialects;
mod fields;
mod misreading;
mod oracle;
mod refusing;
mod seeded;
mod strict;
mod suggesting;
mod untidy;

use std::io::{self, Read};
use std::path::PathBuf;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::select;

use self::oracle::Mines;
pub(crate) use self::seeded::seeded;
use crate::{Dialect, Error, ErrorKind, Field, Fields, Format, Reader, Writer};

/// Every level that this machine can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let vectors = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let vectors = [Some(best)];
    vectors.into_iter().flatten().chain([Level::fallback()]).collect()
}

/// Gives its bytes at most `chunk` at a time, and is interrupted before each.
struct Trickle<'a> {
    bytes: &'a [u8],
    chunk: usize,
    interrupt: bool,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupt = !self.interrupt;
        if self.interrupt {
            return Err(io::ErrorKind::Interrupted.into());
        }
        (&mut self.bytes).take(self.chunk as u64).read(buffer)
    }
}

/// Readers of `input`: whole on every level, then trickling in, then with room for one character.
fn readers(input: &[u8], dialect: Option<Dialect>) -> impl Iterator<Item = Reader<Trickle<'_>>> {
    let best = Level::new();
    let all = 1 << 18;
    let whole = levels().into_iter().map(move |level| (level, all, all));
    let in_pieces = [(best, 1, all), (best, 7, all), (best, 150, all), (best, all, 4)];
    whole.chain(in_pieces).map(move |(level, chunk, buffer)| {
        let source = Trickle { bytes: input, chunk, interrupt: false };
        Reader::wanting(source, dialect.clone()).tuned(level, buffer)
    })
}

fn run(input: &[u8], format: Option<Format>) -> (String, Option<Error>) {
    run_in(input, format.map(Format::dialect).as_ref())
}

/// The answer and the error for `input`, which must not depend on how it is read.
fn run_in(input: &[u8], dialect: Option<&Dialect>) -> (String, Option<Error>) {
    let streamed = readers(input, dialect.cloned()).map(|reader| {
        let mut answer = Vec::new();
        let error = reader.annotate(&mut answer).err();
        (answer, error)
    });
    let field_by_field = readers(input, dialect.cloned()).map(|mut reader| {
        let mut answer = Vec::new();
        let error = reader.format().and_then(|format| {
            let mut writer = Writer::answers_in(&mut answer, dialect.unwrap_or(&format.dialect()));
            reader.try_for_each(|field| writer.write(&field?))
        });
        (answer, error.err())
    });
    let mut results = streamed
        .chain(field_by_field)
        .map(|(answer, error)| (String::from_utf8(answer).unwrap(), error));
    let first = results.next().unwrap();
    // A row too many holds its field back only if it comes in the same read.
    let may_be_late = first.1.as_ref().is_some_and(|error| error.kind() == ErrorKind::ExtraRow);
    for mut other in results {
        if may_be_late && other.0.starts_with(&first.0) {
            other.0.truncate(first.0.len());
        }
        let [found, wanted] =
            [&other, &first].map(|(answer, error)| (answer, error.as_ref().map(details)));
        assert_eq!(found, wanted, "for {}", input.escape_ascii());
    }
    first
}

/// All but the suggested format, which depends on how much of the input has arrived.
fn details(error: &Error) -> String {
    format!("{:?}", (error.kind(), error.to_string(), error.help(), error.excerpt()))
}

#[track_caller]
fn answer(input: impl AsRef<[u8]>, format: Option<Format>) -> String {
    let (answer, error) = run(input.as_ref(), format);
    assert!(error.is_none(), "{error:?} for {}", input.as_ref().escape_ascii());
    answer
}

fn case_folder(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "cases", name].iter().collect()
}

/// Checks each `.in` in the folder against its `.out`, and returns how many there are.
fn check_cases(folder: &str) -> usize {
    let paths = case_folder(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "in").collect();
    for input in &inputs {
        let expected = std::fs::read_to_string(input.with_extension("out")).unwrap();
        assert_eq!(answer(std::fs::read(input).unwrap(), None), expected, "{}", input.display());
    }
    inputs.len()
}

fn to_field(mines: &Mines) -> Field {
    Field::from_fn(mines.len(), mines.first().map_or(0, Vec::len), |row, column| mines[row][column])
}

fn to_mines(field: &Field) -> Mines {
    let row = |row| (0..field.columns()).map(|column| field.is_mine(row, column)).collect();
    (0..field.rows()).map(row).collect()
}

fn any_mines(rows: usize, columns: usize) -> impl Strategy<Value = Mines> {
    select(&[0.0, 0.2, 0.5, 0.9, 1.0]).prop_flat_map(move |density| {
        let row = prop::collection::vec(prop::bool::weighted(density), columns);
        prop::collection::vec(row, rows)
    })
}

/// A format, and as many fields as it holds.
fn any_fields(max_side: usize) -> impl Strategy<Value = (Format, Vec<Mines>)> {
    select(Format::ALL).prop_flat_map(move |format| {
        let count = if format.dialect().has_many_fields() { 1..=4 } else { 1..=1 };
        (Just(format), prop::collection::vec(any_field(format, max_side), count))
    })
}

fn any_field(format: Format, max_side: usize) -> impl Strategy<Value = Mines> {
    (1..=max_side, 1..=max_side).prop_flat_map(move |(rows, columns)| {
        any_mines(rows, if format.dialect().is_square() { rows } else { columns })
    })
}

/// A base, a value of `fields` that suits it, and as many fields as such an input holds.
fn any_course(max_side: usize) -> impl Strategy<Value = (Format, Fields, Vec<Mines>)> {
    let pairs = Format::ALL.iter().flat_map(|&base| AMOUNTS.map(|amount| (base, amount)));
    let pairs: Vec<_> = pairs.filter(|&(base, amount)| suits(base, amount)).collect();
    select(pairs).prop_flat_map(move |(base, amount)| {
        let count = match amount {
            Fields::Counted | Fields::UntilZeros => 0..=4,
            Fields::UntilEnd => 1..=4,
            Fields::One => 1..=1,
        };
        (Just(base), Just(amount), prop::collection::vec(any_field(base, max_side), count))
    })
}

const AMOUNTS: [Fields; 4] = [Fields::Counted, Fields::UntilZeros, Fields::UntilEnd, Fields::One];

fn suits(base: Format, amount: Fields) -> bool {
    match base {
        Format::Exercism => amount == Fields::One,
        Format::Codingame | Format::CodingameReverse | Format::Grid => amount != Fields::UntilZeros,
        _ => true,
    }
}

/// The `text` of `count` fields, with what `amount` puts around it.
fn framed(amount: Fields, count: usize, text: &str) -> String {
    match amount {
        Fields::Counted => format!("{count}\n{text}"),
        Fields::UntilZeros => format!("{text}0 0\n"),
        Fields::UntilEnd | Fields::One => text.into(),
    }
}
