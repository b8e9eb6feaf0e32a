//! A CSV file that is written back in the form in which it was read.
//!
//! Cells stay bytes, so that they keep their values in whatever code page a spreadsheet has used.

use std::ops::Range;
use std::path::Path;

use crate::run::Problem;
use crate::run::submission::read_plain_file;
use crate::words::{escaped, name_of};

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Far larger than any real gradebook.
const LARGEST_FILE_MIB: u64 = 64;

pub struct Sheet {
    rows: Vec<Vec<Vec<u8>>>,
    has_byte_order_mark: bool,
    pub delimiter: u8,
    terminator: csv::Terminator,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let name = name_of(path);
        let bytes = read_plain_file(path, LARGEST_FILE_MIB);
        let bytes = bytes.map_err(|error| Problem::io("read", &name, &error))?;
        if bytes.contains(&0) {
            return Err(Problem::cannot_run(format!(
                "{name} is a workbook or UTF-16 text, and not plain CSV"
            ))
            .help("use the file as it was downloaded, or save it as 'CSV UTF-8'"));
        }
        let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
        let first_line = text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        // The first of these is the delimiter, since neither Canvas nor Moodle has one in a heading.
        let delimiter =
            first_line.iter().copied().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let mut builder = csv::ReaderBuilder::new();
        let reader =
            builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text);
        let rows =
            reader.into_byte_records().flatten().map(|row| row.iter().map(Vec::from).collect());
        Ok(Self {
            rows: rows.collect(),
            has_byte_order_mark: text.len() < bytes.len(),
            delimiter,
            terminator: if first_line.ends_with(b"\r\n") {
                csv::Terminator::CRLF
            } else {
                csv::Terminator::Any(b'\n')
            },
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        let start = if self.has_byte_order_mark { BYTE_ORDER_MARK.into() } else { Vec::new() };
        let mut builder = csv::WriterBuilder::new();
        let mut writer = builder
            .delimiter(self.delimiter)
            .terminator(self.terminator)
            .flexible(true)
            .from_writer(start);
        self.rows.iter().for_each(|row| writer.write_record(row).expect("memory can be written"));
        writer.into_inner().expect("memory can be written")
    }

    /// It is safe to print, and empty where the row has no such cell.
    pub fn cell(&self, row: usize, column: usize) -> String {
        self.rows[row].get(column).map_or(String::new(), |cell| escaped(cell.trim_ascii()))
    }

    /// The cell as it is, unless it is not UTF-8.
    pub fn text(&self, row: usize, column: usize) -> Option<&str> {
        self.rows[row].get(column).map_or(Some(""), |cell| str::from_utf8(cell).ok())
    }

    pub fn set(&mut self, row: usize, column: usize, text: String) {
        let row = &mut self.rows[row];
        row.resize(row.len().max(column + 1), Vec::new());
        row[column] = text.into();
    }

    pub fn rows(&self) -> Range<usize> {
        0..self.rows.len()
    }

    pub fn columns(&self, row: usize) -> Range<usize> {
        0..self.rows[row].len()
    }

    /// Whether all of it is UTF-8, so that any text can be added.
    pub fn is_utf_8(&self) -> bool {
        self.rows.iter().flatten().all(|cell| str::from_utf8(cell).is_ok())
    }
}
