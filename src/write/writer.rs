//! Writes fields that are in memory.

use std::io::Write;

use super::heading::Heading;
use crate::board::Field;
use crate::board::kernel::Layout;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{BlankLines, Dialect, MAX_COLUMNS, SizeLine};
use crate::read::Text;

/// How much of a large field is gathered for one write.
const CHUNK: usize = 64 * 1024;

/// Writes fields to any [`Write`], either as a judge's input or as their answers.
///
/// Each field is written as it is given, so wrap a file in a `BufWriter` for many small ones. An
/// input that starts with a [count](crate::Fields::Counted) is the exception: it is held in memory
/// until [`finish`](Self::finish), when the count is known.
///
/// ```
/// use minehint::{Field, Format, Writer};
///
/// let field = Field::from_mines(2, 2, [(0, 0)])?;
///
/// let mut input = Writer::fields_in(Vec::new(), &Format::Uva.dialect());
/// input.write(&field)?;
/// assert_eq!(input.finish()?, b"2 2\n*.\n..\n0 0\n");
///
/// let mut answer = Writer::answers_in(Vec::new(), &Format::Codingame.dialect());
/// answer.write(&field)?;
/// assert_eq!(answer.finish()?, b"b 1\n1 1\n");
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    dialect: Dialect,
    /// Only a writer of answers has headings.
    heading: Option<Heading>,
    /// How many fields have been given.
    fields: u64,
    /// Whether `text` is held back until the count can be put in front of it.
    awaits_count: bool,
    text: Text,
}

impl<W: Write> Writer<W> {
    /// Makes a writer of input: size lines, mines and safe squares.
    pub fn fields_in(output: W, dialect: &Dialect) -> Self {
        let (awaits_count, dialect) = (dialect.is_counted(), dialect.clone());
        Self { output, dialect, heading: None, fields: 0, awaits_count, text: Text::default() }
    }

    /// Makes a writer of input that will be given just `count` fields, and so holds none back.
    pub(crate) fn exactly(output: W, dialect: &Dialect, count: u64) -> Self {
        let mut writer = Self::fields_in(output, dialect);
        if std::mem::take(&mut writer.awaits_count) {
            writer.text.push(format!("{count}\n").as_bytes());
        }
        writer
    }

    /// Makes a writer of answers: titles, mines and hints.
    pub fn answers_in(output: W, dialect: &Dialect) -> Self {
        Self::answers_after(output, dialect, 0)
    }

    /// Makes a writer that goes on after `fields` answers.
    pub(crate) fn answers_after(output: W, dialect: &Dialect, fields: u64) -> Self {
        Self {
            heading: Some(Heading::new(dialect, fields + 1)),
            awaits_count: false,
            ..Self::fields_in(output, dialect)
        }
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
        let Dialect { answer_spaced, answer_mine, zero, .. } = self.dialect;
        // Indexed by a count, or by `Counter::MINE`.
        let symbols = [zero, b'1', b'2', b'3', b'4', b'5', b'6', b'7', b'8', answer_mine];
        let hints = field.hints();
        let symbol = |row, column| symbols[usize::from(hints.as_slice()[row * columns + column])];
        self.write_rows(
            rows,
            columns,
            Layout::new(columns, answer_spaced, answer_mine, zero),
            symbol,
        )?;
        if self.dialect.blank_lines == BlankLines::After {
            self.text.push(b"\n");
        }
        self.write_text()
    }

    /// Adds an input's count or `0 0` if the format has one, flushes, and gives the output back.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Write`] if writing fails.
    pub fn finish(mut self) -> Result<W> {
        if std::mem::take(&mut self.awaits_count) {
            writeln!(self.output, "{}", self.fields).map_err(Error::writing)?;
        }
        if self.heading.is_none() && self.dialect.is_terminated() {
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
        let layout = self.dialect.layout(columns);
        let symbol = |row, column| if is_mine(row, column) { layout.mine } else { layout.safe };
        self.write_rows(rows, columns, layout, symbol)?;
        self.write_text()
    }

    fn start(&mut self, rows: usize, columns: usize) -> Result<()> {
        check_shape(&self.dialect, self.fields + 1, rows, columns)?;
        match (&mut self.heading, self.dialect.size_line) {
            (Some(heading), _) => heading.append_to(&mut self.text),
            (None, SizeLine::RowsColumns) => {
                self.text.push(format!("{rows} {columns}\n").as_bytes())
            }
            (None, SizeLine::WidthThenHeight) => {
                self.text.push(format!("{columns}\n{rows}\n").as_bytes())
            }
            (None, SizeLine::Side) => self.text.push(format!("{rows}\n").as_bytes()),
            (None, SizeLine::None) if self.fields > 0 => self.text.push(b"\n"),
            (None, SizeLine::None) => {}
        }
        self.fields += 1;
        Ok(())
    }

    fn write_rows(
        &mut self,
        rows: usize,
        columns: usize,
        layout: Layout,
        mut symbol: impl FnMut(usize, usize) -> u8,
    ) -> Result<()> {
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
        Ok(())
    }

    fn write_text(&mut self) -> Result<()> {
        if self.awaits_count {
            return Ok(());
        }
        let written = self.output.write_all(&self.text);
        self.text.truncate(0);
        written.map_err(Error::writing)
    }
}

/// Refuses what `dialect` could not read back: `fields` fields of `rows` by `columns`.
pub(crate) fn check_shape(
    dialect: &Dialect,
    fields: u64,
    rows: usize,
    columns: usize,
) -> Result<()> {
    let format = dialect.base;
    let fault = if fields != 1 && !dialect.has_many_fields() {
        format!("in {}, an input holds exactly one field", dialect.name())
    } else if rows != columns && dialect.is_square() {
        format!("a {format} field is square, not {rows} by {columns}")
    } else if rows.min(columns) == 0 && dialect.min_side > 0 {
        format!("a {format} field needs at least one row and one column")
    } else if columns > MAX_COLUMNS {
        format!("a field has at most 16,777,216 columns, not {columns}")
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::InvalidArgument, fault))
}
