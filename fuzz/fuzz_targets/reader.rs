//! No input makes the reader panic, depend on how it arrives, or disagree with the oracle.

#![no_main]

#[path = "../../src/tests/oracle.rs"]
mod oracle;

use std::io::{self, Read};

use minehint::{Error, ErrorKind, Field, Format, Reader};

struct Trickle<'a>(&'a [u8], u64);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1).read(buffer)
    }
}

fn mines(field: Field) -> oracle::Mines {
    let row = |row| (0..field.columns()).map(|column| field.is_mine(row, column)).collect();
    (0..field.rows()).map(row).collect()
}

fn cells(text: &str, format: &str) -> String {
    let (mine, safe, _) = oracle::symbols(format);
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim_ascii().starts_with("```"));
    let text = lines.collect::<String>().to_ascii_lowercase().replace('…', "...").replace('·', " ");
    text.chars().filter(|&cell| mine.contains(cell) || safe.contains(cell)).collect()
}

/// What the whole input looks like depends on how much of it has arrived, so that may differ.
fn agree(a: &Error, b: &Error) -> bool {
    let is_guess = |error: &Error| error.message().starts_with("this looks like");
    (a.kind(), a.position(), a.excerpt()) == (b.kind(), b.position(), b.excerpt())
        && (is_guess(a) || is_guess(b) || (a.message(), a.help()) == (b.message(), b.help()))
}

fn check(input: &[u8], wanted: Option<Format>) {
    let reader = |chunk| match wanted {
        Some(format) => Reader::with_dialect(Trickle(input, chunk), &format.dialect()),
        None => Reader::new(Trickle(input, chunk)),
    };
    let mut by_field = reader(u64::MAX);
    let Ok(format) = by_field.format() else {
        return assert!(reader(1).annotate(io::sink()).is_err());
    };
    let mut fields = Vec::new();
    let error: Option<Error> =
        by_field.try_for_each(|field| field.map(|field| fields.push(mines(field)))).err();

    let answer = oracle::answer(format.name(), &fields);
    for chunk in [u64::MAX, 1, 67] {
        let mut output = Vec::new();
        let streamed = reader(chunk).annotate(&mut output).err();
        assert_eq!(streamed.is_some(), error.is_some());
        assert!(streamed.iter().zip(&error).all(|(a, b)| agree(a, b)), "{streamed:?} {error:?}");
        let held_back = streamed.is_some_and(|error| error.kind() == ErrorKind::ExtraRow);
        assert!(output == answer.as_bytes() || held_back && answer.as_bytes().starts_with(&output));
    }

    let tidy = oracle::input(format.name(), &fields);
    let faults = reader(u64::MAX).validate();
    if error.is_some() || tidy.as_bytes() != input {
        assert!(!faults.is_empty());
    } else {
        assert!(faults.iter().all(|fault| fault.message().contains("statement allows")));
    }
    // No cell is lost or made up. Titles and what follows `0 0` may hold any character.
    if let (None, Ok(text), 0) = (error, str::from_utf8(input), by_field.skipped_titles()) {
        let given = cells(text, format.name());
        let read = cells(&tidy, format.name());
        assert!(given == read || tidy.ends_with("0 0\n") && given.starts_with(&read));
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check(input, None);
    Format::ALL.iter().for_each(|&format| check(input, Some(format)));
});
