//! A board that is being read.
//!
//! A first line such as `2 3` may be a size or a row of hints. It is read as a row until the next
//! line shows that it is none. A board that can be read both ways to its end is refused.

use super::row::{Row, empty_cell};
use super::size::Size;
use crate::error::{Error, ErrorKind, Result};
use crate::read::Line;
use crate::solve::notation::Notation;
use crate::solve::puzzle::Puzzle;
use crate::solve::source::Source;
use crate::solve::tile::Tile;
use crate::words::counted;

const MOST_SQUARES: usize = 25_000_000;

const ROW_OR_MINES: &str =
    "a number below the size line is taken for the mines; if it is a row, take the size line away";

#[derive(Default)]
pub(super) struct BoardSoFar {
    notation: Notation,
    size: Option<Size>,
    /// Whether the number of mines stands on a line of its own.
    has_mines_line: bool,
    /// What the first row says, if it is read as a size.
    possible_size: Option<Size>,
    first_row: Option<Row>,
    rows: usize,
    tiles: Vec<Tile>,
    /// The lines of the rows, end to end, and the number of the first.
    text: String,
    first_line: u64,
    /// The refusal of the first empty cell beside the rows, in case it may be a square.
    margin: Option<Error>,
    /// The refusal of the first row, for as long as all rows may be counts or sides instead.
    lone_number: Option<Error>,
}

impl BoardSoFar {
    pub fn new(notation: &Notation) -> Self {
        Self { notation: notation.clone(), ..Self::default() }
    }

    pub fn has_started(&self) -> bool {
        self.rows > 0 || self.size.is_some()
    }

    /// Takes a blank line, and returns whether that ends the board.
    pub fn ends_at_blank(&mut self) -> Result<bool> {
        self.take_lone_line_as_size();
        let is_no_board = self.rows == 1 && self.tiles != [Tile::Open(0)];
        self.lone_number.take_if(|_| is_no_board).map_or(Ok(self.rows > 0), Err)
    }

    /// Whether `line` is the size of the next board, with no blank line above it.
    pub fn ends_before(&self, line: &Line<'_>) -> bool {
        let Some(next) = Size::read(line).filter(|_| self.has_started()) else { return false };
        let is_full = |size: Size| size.rows == self.rows;
        self.size
            .is_some_and(|size| is_full(size) && size.is_columns_first == next.is_columns_first)
            || next.is_columns_first && Row::of(line, &self.notation).is_none()
    }

    /// Takes a line that is not blank. After [`Self::ends_before`], it `is_size` for certain.
    pub fn add(&mut self, line: &Line<'_>, is_size: bool) -> Result<()> {
        if !self.has_started()
            && let Some(size) = Size::read(line)
        {
            match Row::read(line, &self.notation, |_| {}) {
                Err(error) if error.kind() == ErrorKind::EmptyCell => return Err(error),
                Ok(_) if !is_size => self.possible_size = size.has_squares().then_some(size),
                _ => return self.set_size(line, size),
            }
        } else if let Some(size) = self.size_shown_by(line) {
            self.start_again(size);
        }
        if let Some(size) = self.size.as_mut().filter(|_| self.rows == 0)
            && let Some(mines) = size.mines_in(line)
        {
            size.mines = Some(mines);
            self.has_mines_line = true;
            return Ok(());
        }
        self.add_row(line)
    }

    /// Ends the board at the line `last`.
    pub fn finish(mut self, last: &Line<'_>) -> Result<Puzzle> {
        self.take_lone_line_as_size();
        if let Some(size) = self.size.filter(|size| size.rows != self.rows) {
            let read = self.rows;
            let wanted = counted(size.rows, "row");
            let end = last.bytes.len();
            let message = format!("the board ends with {read} of its {wanted}");
            let error = last.error(ErrorKind::MissingRow, end..end, message);
            let may_have_lost_a_row = self.has_mines_line && read + 1 == size.rows;
            return Err(if may_have_lost_a_row { error.with_help(ROW_OR_MINES) } else { error });
        }
        let Some(Row { squares: columns, has_wide_margin, .. }) = self.first_row else {
            return Err(Error::new(ErrorKind::Empty, "the input is empty")
                .with_help("a board looks like '121', '???', each on a line of its own"));
        };
        let Self { notation, size, possible_size, rows, tiles, text, first_line, margin, .. } =
            self;
        // An empty cell could be a zero or a hidden square, unless the board writes those out. A
        // closing comma is common, and to overlook a column of zeros proves nothing false.
        let has_zeros = || !has_wide_margin || tiles.contains(&Tile::Open(0));
        let is_padding = || size.is_some() || tiles.contains(&Tile::Hidden) && has_zeros();
        if let Some(error) = margin.filter(|_| !is_padding()) {
            return Err(error);
        }
        let source = Source::new(first_line, text, notation.clone());
        if let Some(size) = possible_size
            && (size.rows, size.columns) == (rows - 1, columns)
        {
            return Err(size_or_row(&source.line(0), size, &notation));
        }
        let mines = size.and_then(|size| size.mines);
        Ok(Puzzle { rows, columns, tiles, mines, source: Some(source) })
    }

    fn set_size(&mut self, line: &Line<'_>, size: Size) -> Result<()> {
        if !size.has_squares() {
            let message = "a board has at least one row and one column";
            return Err(line.error(ErrorKind::BadSize, line.content(), message));
        }
        self.size = Some(size);
        Ok(())
    }

    /// The first line as a size, if the `second` fits that size and differs from it as a row.
    fn size_shown_by(&self, second: &Line<'_>) -> Option<Size> {
        let size = self.possible_size.filter(|_| self.rows == 1)?;
        let first = self.first_row?;
        let row = Row::of(second, &self.notation);
        if row.is_some_and(|row| (row.squares, row.is_spaced) == (first.squares, first.is_spaced)) {
            return None;
        }
        let fits = row.is_some_and(|row| (row.squares, row.indent) == (size.columns, first.indent));
        (fits || size.mines_in(second).is_some()).then_some(size)
    }

    /// A single row of hints above zero has no place for their mines, so it is the size.
    fn take_lone_line_as_size(&mut self) {
        let is_all_hints = || self.tiles.iter().all(|tile| matches!(tile, Tile::Open(_)));
        if let Some(size) = self.possible_size.filter(|_| self.rows == 1 && is_all_hints()) {
            self.start_again(size);
        }
    }

    /// Takes back the first row, which was the size.
    fn start_again(&mut self, size: Size) {
        *self = Self { size: Some(size), ..Self::new(&self.notation) };
    }

    fn add_row(&mut self, line: &Line<'_>) -> Result<()> {
        let start = line.content().start;
        if self.size.is_some_and(|size| size.rows == self.rows) {
            let message = format!("a row too many: the size line says {}", self.rows);
            return Err(line.error(ErrorKind::ExtraRow, start..start, message));
        }
        let is_number = is_small_number(line);
        if is_number && !self.has_started() {
            self.lone_number = Some(lone_number(line));
        }
        let row =
            Row::read(line, &self.notation, |tile| self.tiles.push(tile)).map_err(|error| {
                let is_heading = is_number || Size::read(line).is_some();
                self.lone_number.take_if(|_| is_heading).unwrap_or(error)
            })?;
        let first = *self.first_row.get_or_insert(row);
        let columns = self.size.map_or(first.squares, |size| size.columns);
        if row.indent != first.indent {
            let message = "a cell is empty: this row starts in another column than the first row";
            return Err(empty_cell(line, 0..start, message));
        } else if row.squares != columns {
            let error = self.wrong_length(line, row.squares, columns);
            return Err(self.lone_number.take().unwrap_or(error));
        } else if self.tiles.len() > MOST_SQUARES || self.text.len() > 4 * MOST_SQUARES {
            let message = "a board may have at most 25,000,000 squares";
            return Err(line.error(ErrorKind::TooLarge, start..start, message));
        }
        if let (None, Some(at)) = (&self.margin, row.margin) {
            self.margin = Some(empty_cell(line, at..at, "a cell is empty, and may be a square"));
        }
        self.lone_number.take_if(|_| !is_number);
        self.first_line = line.number - self.rows as u64;
        self.rows += 1;
        self.text.push_str(&String::from_utf8_lossy(line.bytes));
        self.text.push('\n');
        Ok(())
    }

    fn wrong_length(&self, line: &Line<'_>, squares: usize, columns: usize) -> Error {
        let squares = counted(squares, "square");
        let end = line.content().end;
        let source = if self.size.is_some() { "the size line says" } else { "the first row has" };
        let message = format!("this row has {squares} where {source} {columns}");
        let error = line.error(ErrorKind::RowLength, end..end, message);
        let may_be_size = |symbol: char| symbol.is_ascii_digit() || symbol.is_whitespace();
        if self.rows > 2 || !self.text.chars().all(may_be_size) {
            return error;
        }
        error.with_help("a size line is ROWS COLUMNS, ROWS COLUMNS MINES or COLUMNSxROWSxMINES")
    }
}

/// Whether `line` is one number of up to two digits. A longer one is more likely a row of hints.
fn is_small_number(line: &Line<'_>) -> bool {
    matches!(line.bytes[line.content()], [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9'])
}

fn lone_number(line: &Line<'_>) -> Error {
    line.error(ErrorKind::BadSize, line.content(), "a lone number stands above the rows").with_help(
        "a count or a side is not read from a line of its own; take it away, or write ROWS COLUMNS \
         or ROWS COLUMNS MINES",
    )
}

/// The refusal of a first `line` that fits the board both as its `size` and as a row.
fn size_or_row(line: &Line<'_>, size: Size, notation: &Notation) -> Error {
    let Size { rows, columns, .. } = size;
    let as_size = match size.mines {
        Some(mines) => format!("write '{rows} {columns}', and '{mines}' on the next line"),
        None => "take it away".into(),
    };
    let by = if notation.tile('x').is_some() { ' ' } else { 'x' };
    let as_row = format!("write '{}{by}{columns}' above it", rows + 1);
    let message = "this line may be the board's size or its first row";
    line.error(ErrorKind::BadSize, line.content(), message)
        .with_help(format!("if it is the size, {as_size}; if it is a row, {as_row}"))
}
