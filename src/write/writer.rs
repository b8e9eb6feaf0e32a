//! Writes fields that are in memory.

use std::io::Write;

use super::heading::Heading;
use crate::board::Field;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Format, MAX_COLUMNS, SizeLine};
use crate::read::Text;

/// How much of a large field is gathered for one write.
const CHUNK: usize = 64 * 1024;

/// Writes fields to any [`Write`], either as a judge's input or as their answers.
///
/// Each field is written as it is given, so wrap a file in a `BufWriter` for many small ones.
///
/// ```
/// use minehint::{Field, Format, Writer};
///
/// let field = Field::from_mines(2, 2, [(0, 0)])?;
///
/// let mut input = Writer::fields(Vec::new(), Format::Uva);
/// input.write(&field)?;
/// assert_eq!(input.finish()?, b"2 2\n*.\n..\n0 0\n");
///
/// let mut answer = Writer::answers(Vec::new(), Format::Codingame);
/// answer.write(&field)?;
/// assert_eq!(answer.finish()?, b"b 1\n1 1\n");
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    format: Format,
    /// Only a writer of answers has headings.
    heading: Option<Heading>,
    started: bool,
    text: Text,
}

impl<W: Write> Writer<W> {
    /// Makes a writer of input: size lines, mines and safe squares.
    pub fn fields(output: W, format: Format) -> Self {
        Self { output, format, heading: None, started: false, text: Text::default() }
    }

    /// Makes a writer of answers: titles, mines and hints.
    pub fn answers(output: W, format: Format) -> Self {
        Self { heading: Some(Heading::new(format.spec())), ..Self::fields(output, format) }
    }

    /// Writes one more field, or its answer.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidArgument`] if the format cannot hold a field of this shape, or a second
    /// field, and [`ErrorKind::Write`] if writing fails.
    pub fn write(&mut self, field: &Field) -> Result<()> {
        let (rows, columns) = (field.rows(), field.columns());
        if self.heading.is_none() {
            return self.write_input(rows, columns, |row, column| field.is_mine(row, column));
        }
        self.start(rows, columns)?;
        let (format, hints) = (self.format, field.hints());
        let mut symbols = hints.iter().map(|hint| format.symbol(hint) as u8);
        self.write_rows(rows, columns, |_, _| symbols.next().unwrap_or_default())
    }

    /// Ends an input with `0 0` if the format has that, flushes, and gives the output back.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`] if writing fails.
    pub fn finish(mut self) -> Result<W> {
        if self.heading.is_none() && self.format.spec().is_terminated() {
            self.text.push(b"0 0\n");
        }
        self.write_text()?;
        self.output.flush().map_err(Error::writing)?;
        Ok(self.output)
    }

    /// Writes a field that need not exist in memory, asking about its squares in order.
    pub(crate) fn write_input(
        &mut self,
        rows: usize,
        columns: usize,
        mut is_mine: impl FnMut(usize, usize) -> bool,
    ) -> Result<()> {
        self.start(rows, columns)?;
        let (mine, safe) = (self.format.spec().mine, self.format.spec().safe);
        self.write_rows(rows, columns, |row, column| if is_mine(row, column) { mine } else { safe })
    }

    fn start(&mut self, rows: usize, columns: usize) -> Result<()> {
        check_shape(self.format, 1 + u64::from(self.started), rows, columns)?;
        match (&mut self.heading, self.format.spec().size_line) {
            (Some(heading), _) => heading.append_to(&mut self.text),
            (None, SizeLine::RowsColumns) => {
                self.text.push(format!("{rows} {columns}\n").as_bytes())
            }
            (None, SizeLine::Side) => self.text.push(format!("{rows}\n").as_bytes()),
            (None, SizeLine::None) if self.started => self.text.push(b"\n"),
            (None, SizeLine::None) => {}
        }
        self.started = true;
        Ok(())
    }

    fn write_rows(
        &mut self,
        rows: usize,
        columns: usize,
        mut symbol: impl FnMut(usize, usize) -> u8,
    ) -> Result<()> {
        let layout = self.format.spec().layout(columns);
        for row in 0..rows {
            let line = &mut self.text.spare(layout.stride)[..layout.stride];
            line.fill(b' ');
            for column in 0..columns {
                line[column * layout.step()] = symbol(row, column);
            }
            line[layout.stride - 1] = b'\n';
            self.text.accept(layout.stride);
            if self.text.len() >= CHUNK {
                self.write_text()?;
            }
        }
        self.write_text()
    }

    fn write_text(&mut self) -> Result<()> {
        let written = self.output.write_all(&self.text);
        self.text.clear();
        written.map_err(Error::writing)
    }
}

/// Refuses what `format` could not read back: `fields` fields of `rows` by `columns`.
pub(crate) fn check_shape(format: Format, fields: u64, rows: usize, columns: usize) -> Result<()> {
    let fault = if fields != 1 && !format.has_many_fields() {
        format!("a {format} input holds exactly one field")
    } else if rows != columns && format.is_square() {
        format!("a {format} field is square, not {rows} by {columns}")
    } else if rows.min(columns) == 0 && format.spec().min_side > 0 {
        format!("a {format} field needs at least one row and one column")
    } else if columns > MAX_COLUMNS {
        format!("a field has at most 16,777,216 columns, not {columns}")
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::InvalidArgument, fault))
}
