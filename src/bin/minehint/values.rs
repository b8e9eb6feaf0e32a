//! Parsers for the values of options.

use std::ops::RangeInclusive;

pub fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (min, max) = text.split_once('-').unwrap_or((text, text));
    match (min.parse(), max.parse()) {
        (Ok(min), Ok(max)) => Ok(min..=max),
        _ => Err("expected a number such as 10, or a range such as 1-100"),
    }
}

/// A number of bytes. As at online judges, MB means MiB.
pub fn size(text: &str) -> Result<u64, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match &*unit.to_ascii_lowercase() {
        "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        _ => None,
    };
    let bytes = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(shift)
        .map(|(number, shift)| number * f64::from(1 << shift));
    let bytes = bytes.filter(|bytes| (1e6..=2e12).contains(bytes));
    bytes.map(|bytes| bytes as u64).ok_or("expected a size from 1MiB to 1024GiB, such as 256MiB")
}

/// A row and a column from 1, as those from 0.
pub fn square(text: &str) -> Result<(usize, usize), &'static str> {
    let index = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    let square = text.split_once(',').and_then(|(row, column)| index(row).zip(index(column)));
    square.ok_or("expected a row and a column, counted from 1, such as 4,4")
}

pub fn symbol(text: &str) -> Result<char, &'static str> {
    text.parse().map_err(|_| {
        "expected one character, and the option again for each further symbol; some emoji are \
         several characters, and have to be replaced by ? or * in the board"
    })
}

/// `--mine` is easily typed for `--mines`. Of all numbers, only 9 can stand for a mine.
pub fn mine_symbol(text: &str) -> Result<char, &'static str> {
    match text.parse::<usize>() {
        Ok(9) | Err(_) => symbol(text),
        Ok(_) => Err("that cannot stand for a mine; the number of mines is given with --mines"),
    }
}
