//! Fields in memory, and reading, writing and generating them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Read, Write};

use minehint::{Boards, Counter, ErrorKind, Field, Format, Generator, Hint, Reader, Writer};

fn written(generator: Generator) -> String {
    let mut input = Vec::new();
    generator.write(&mut input).unwrap();
    String::from_utf8(input).unwrap()
}

#[test]
fn a_field_is_built_read_and_shown() {
    let field = Field::from_mines(2, 3, [(0, 0), (1, 2)]).unwrap();
    assert_eq!(field.to_string(), "*..\n..*\n");
    assert!(field.is_mine(1, 2) && !field.is_mine(0, 3) && !field.is_mine(2, 0));
    let rows: Vec<Vec<Hint>> = field.hints().iter_rows().map(Iterator::collect).collect();
    assert_eq!(rows[1], [Hint::Safe(1), Hint::Safe(2), Hint::Mine]);
    assert_eq!(Field::from_fn(2, 0, |_, _| true).hints().to_string(), "\n\n");
}

#[test]
fn impossible_arguments_are_errors() {
    let kind = |result: minehint::Result<()>| result.unwrap_err().kind();
    let invalid = ErrorKind::InvalidArgument;
    assert_eq!(kind(Field::from_mines(2, 2, [(0, 2)]).map(drop)), invalid);
    assert_eq!(kind(Field::from_mines(usize::MAX, 2, []).map(drop)), ErrorKind::TooLarge);
    assert_eq!(kind("*\n\n*".parse::<Field>().map(drop)), ErrorKind::ExtraRow);
    assert_eq!(kind("chess".parse::<Format>().map(drop)), invalid);
    assert_eq!(kind(Counter::new().count(&[true; 4], 3, &mut [0; 4])), invalid);
    assert_eq!(kind(Counter::new().count(&[true; 4], 0, &mut [0; 4])), invalid);
    assert_eq!(kind(Counter::new().count(&[true; 4], 2, &mut [0; 2])), invalid);

    let mut writer = Writer::fields_in(io::sink(), &Format::Codingame.dialect());
    assert_eq!(kind(writer.write(&"*.".parse().unwrap())), invalid);
    writer.write(&"*".parse().unwrap()).unwrap();
    assert_eq!(kind(writer.write(&"*".parse().unwrap())), invalid);
}

#[test]
fn a_reader_stops_after_an_error() {
    let mut reader = Reader::new(&b"1 1\n*\n1 1\nx\n1 1\n*\n"[..]);
    assert!(reader.next().unwrap().is_ok());
    assert!(reader.next().unwrap().is_err());
    assert!(reader.next().is_none());
    assert!(reader.annotate(io::sink()).is_err());
}

/// A terminal: it gives one typed line to each read, and logs them among what is written.
struct Terminal<'a>(&'a [&'a str], &'a RefCell<String>);

impl Read for Terminal<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let line = self.0.split_off_first().expect("no read after the terminator");
        self.1.borrow_mut().push_str(&format!("<{}>", line.trim()));
        line.as_bytes().read(buffer)
    }
}

impl Write for Terminal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.borrow_mut().push_str(str::from_utf8(bytes).unwrap());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn each_answer_is_written_before_more_is_read() {
    let log = RefCell::default();
    let typed = ["2 1\n", "*\n", ".\r", "1 1\r", ".\n", "0 0\r"];
    minehint::annotate(Terminal(&typed, &log), Terminal(&[], &log)).unwrap();
    assert_eq!(*log.borrow(), "<2 1><*><.>Field #1:\n*\n1\n<1 1><.>\nField #2:\n0\n<0 0>");
}

#[test]
fn a_failed_write_is_reported() {
    let error = minehint::annotate(&b"1 1\n*\n"[..], &mut [0; 3][..]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Write);
    assert_eq!(error.io_error().unwrap().kind(), io::ErrorKind::WriteZero);
}

/// These bytes are promised. If this test fails, change the code, not the test.
#[test]
fn seeds_are_pinned() {
    let small = |format: Format, seed| {
        Generator::with_dialect(&format.dialect(), seed).rows(2..=4).columns(2..=9)
    };
    assert_eq!(
        written(small(Format::Uva, 1).count(2)),
        "3 2\n..\n..\n..\n4 6\n*..*..\n.*...*\n.*....\n..*.*.\n0 0\n"
    );
    assert_eq!(
        written(small(Format::Grid, u64::MAX).mines(7).count(2)),
        ".........\n.***.....\n...*...*.\n*...*....\n\n........*\n....**...\n**.....**\n"
    );
    assert_eq!(written(small(Format::Codingame, 2).density(0.5)), "2\no b\nb b\n");
    assert_eq!(
        written(small(Format::Codingame, 3).mines(5)),
        "4\no o o o\no b o b\nb b b o\no o o o\n"
    );
    assert!(
        written(Generator::with_dialect(&Format::Uva.dialect(), 0))
            .starts_with("84 91\n..**..**.*............")
    );
}

#[test]
fn generated_defaults_are_valid_and_the_same_in_memory() {
    for (&format, seed) in Format::ALL.iter().flat_map(|format| (0..20).map(move |s| (format, s))) {
        let generator = Generator::with_dialect(&format.dialect(), seed);
        let fields: Vec<_> = generator.fields().unwrap().collect();
        let input = written(generator);
        let reader = || Reader::with_dialect(input.as_bytes(), &format.dialect());
        assert!(reader().validate().is_empty(), "{input}");
        assert_eq!(reader().map(Result::unwrap).collect::<Vec<_>>(), fields);
    }
}

#[test]
fn every_layout_of_exact_mines_is_equally_likely() {
    let generator =
        Generator::with_dialect(&Format::Uva.dialect(), 5).rows(2..=2).columns(3..=3).mines(2);
    assert_uniform(generator.count(30_000).fields().unwrap());
}

/// 30,000 fields should spread evenly over 15 layouts.
fn assert_uniform(fields: impl Iterator<Item = Field>) {
    let mut layouts = HashMap::new();
    for field in fields {
        *layouts.entry(field).or_insert(0.0) += 1.0;
    }
    assert_eq!(layouts.len(), 15);
    // With 14 degrees of freedom, chance exceeds 36 once in a thousand.
    let chi_squared: f64 =
        layouts.values().map(|seen: &f64| (seen - 2000.0).powi(2) / 2000.0).sum();
    assert!(chi_squared < 36.0, "{chi_squared}");
}

#[test]
fn sizes_are_drawn_to_fit_the_mines() {
    for (format, mines) in [(Format::Uva, 9000), (Format::Codingame, 362), (Format::Atcoder, 2500)]
    {
        for seed in 0..10 {
            let field = Generator::with_dialect(&format.dialect(), seed)
                .mines(mines)
                .fields()
                .unwrap()
                .next()
                .unwrap();
            assert_eq!(field.to_string().matches('*').count() as u64, mines);
        }
    }
}

#[test]
fn impossible_requests_write_nothing() {
    let uva = || Generator::with_dialect(&Format::Uva.dialect(), 0);
    let backwards = std::ops::RangeInclusive::new(5, 4);
    for generator in [
        uva().mines(10_001),
        uva().density(1.5),
        uva().density(f64::NAN),
        uva().rows(0..=3),
        uva().rows(backwards),
        uva().rows(1..=usize::MAX),
        uva().columns(1..=16_777_217),
        Generator::with_dialect(&Format::Grid.dialect(), 0).count(0),
        Generator::with_dialect(&Format::Noip.dialect(), 0).count(2),
        Generator::with_dialect(&Format::Codingame.dialect(), 0).rows(2..=3).columns(4..=5),
    ] {
        let mut output = Vec::new();
        let error = generator.write(&mut output).unwrap_err();
        assert_eq!((error.kind(), output.len()), (ErrorKind::InvalidArgument, 0), "{generator:?}");
    }
}

#[test]
fn a_field_fits_a_game() {
    let mut field = Field::from_rows([[true, false, false], [false; 3]]).unwrap();
    field.set(1, 2, true);
    assert!(field.mines().eq([(0, 0), (1, 2)]) && field[(1, 2)]);
    assert!(field.neighbours(0, 0).eq([(0, 1), (1, 0), (1, 1)]));
    let (hints, mut flat) = (field.hints(), [0; 6]);
    Counter::new().count(field.as_slice(), field.columns(), &mut flat).unwrap();
    assert_eq!(hints.as_slice(), flat);
    assert_eq!(format!("{}{:>2}", hints[(0, 0)], hints[(0, 1)]), "* 2");
    assert_eq!((hints[(0, 0)].is_mine(), hints[(0, 1)].count()), (true, Some(2)));
    assert_eq!(Field::from_rows([&[true][..], &[]]).unwrap_err().kind(), ErrorKind::RowLength);
}

/// These boards are promised, as the bytes above are.
#[test]
fn boards_are_those_of_the_generator() {
    let generator = Generator::with_dialect(&Format::Grid.dialect(), 9)
        .rows(4..=4)
        .columns(6..=6)
        .mines(5)
        .count(3);
    let boards = || Boards::new(4, 6, 5, 9).unwrap();
    assert!(boards().take(3).eq(generator.fields().unwrap()));
    assert!(
        boards().start(0, 5).unwrap().take(3).eq(generator.clone().start(0, 5).fields().unwrap())
    );
    let no_guess = generator.start(0, 5).no_guess();
    assert!(
        boards().no_guess(0, 5).unwrap().take(3).map(Result::unwrap).eq(no_guess.fields().unwrap())
    );
    assert_eq!(written(no_guess.count(1)), "**....\n.*....\n...*..\n.....*\n");
}

#[test]
fn every_layout_around_a_start_is_equally_likely() {
    // Six squares are left for two mines, as above.
    assert_uniform(Boards::new(2, 5, 2, 5).unwrap().start(0, 0).unwrap().take(30_000));
}
