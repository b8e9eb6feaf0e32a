//! Partly open boards as text.

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use super::puzzle::{Puzzle, Tile};
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use crate::read::{Decoder, Ending, LARGEST_READ, Line, Lines, Next};
use crate::words::counted;

const MOST_SQUARES: usize = 25_000_000;

/// Reads partly open boards, with an empty line between two. It gives nothing after an error.
///
/// A square is `0` to `8` or `.` if it is open, `?` or `H` if it is hidden, `*` or `F` for a known
/// mine, and `-` if it is known to be safe. A first line such as `30x16x99` gives the columns, the
/// rows and the mines.
#[derive(Debug)]
pub struct Puzzles<R> {
    input: Decoder<R>,
    lines: Lines,
    has_any: bool,
    has_failed: bool,
}

/// The lines of a board's rows, end to end.
#[derive(Clone, Debug)]
pub(super) struct Source {
    first_line: u64,
    text: Arc<Vec<u8>>,
}

/// A board that is being read.
#[derive(Default)]
struct OpenBoard {
    /// The columns, rows and mines of the size line.
    size: Option<[usize; 3]>,
    rows: usize,
    columns: Option<usize>,
    tiles: Vec<Tile>,
    first_line: u64,
    text: Vec<u8>,
}

impl<R: Read> Puzzles<R> {
    /// Makes a reader. It does its own buffering.
    pub fn new(input: R) -> Self {
        Self {
            input: Decoder::new(input),
            lines: Lines::new(LARGEST_READ),
            has_any: false,
            has_failed: false,
        }
    }

    fn read(&mut self) -> Result<Option<Puzzle>> {
        let mut board = OpenBoard::default();
        loop {
            let has_started = board.rows > 0 || board.size.is_some();
            match self.lines.peek()? {
                Next::Hungry => self.lines.fill(&mut self.input)?,
                Next::End if !has_started && self.has_any => return Ok(None),
                Next::End => break,
                Next::Line(line)
                    if line.content().is_empty() || line.is_fence(&Format::Grid.dialect()) =>
                {
                    if board.rows > 0 {
                        break;
                    }
                    self.lines.pass_over()?;
                }
                Next::Line(line) => {
                    match size(&line) {
                        Some(_) if has_started => break,
                        Some(size) => (board.size, board.columns) = (Some(size), Some(size[0])),
                        None => board.add_row(&line)?,
                    }
                    self.lines.take();
                }
            }
        }
        self.has_any = true;
        board.finish(&self.lines.last()).map(Some)
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        (!self.has_failed)
            .then(|| self.read().inspect_err(|_| self.has_failed = true).transpose())?
    }
}

/// Reads text that holds exactly one board.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut puzzles = Puzzles::new(text.as_bytes());
        match (puzzles.read()?, puzzles.read()?) {
            (Some(puzzle), None) => Ok(puzzle),
            _ => Err(Error::new(ErrorKind::ExtraRow, "the text holds more than one board")),
        }
    }
}

impl OpenBoard {
    fn add_row(&mut self, line: &Line<'_>) -> Result<()> {
        let (content, before) = (line.content(), self.tiles.len());
        let refuse = |kind, at: usize, message: String| Err(line.error(kind, at..at, message));
        if self.size.is_some_and(|[_, rows, _]| self.rows == rows) {
            return refuse(
                ErrorKind::ExtraRow,
                content.start,
                format!("a row too many: the size line says {}", self.rows),
            );
        }
        let (mut at, mut gaps) = (content.start, 0);
        while at < content.end {
            let Some(tile) = tile(line.bytes[at]) else {
                let message = format!(
                    "found {}; a square is 0 to 8, '.', '?', 'H', '*', 'F' or '-'",
                    line.describe(at)
                );
                return refuse(ErrorKind::ForeignCharacter, at, message);
            };
            self.tiles.push(tile);
            let next = line.skip_separators(at + 1);
            gaps += usize::from(next > at + 1 && next < content.end);
            at = next;
        }
        let count = self.tiles.len() - before;
        let columns = *self.columns.get_or_insert(count);
        if gaps > 0 && gaps + 1 != count {
            return refuse(
                ErrorKind::RowLength,
                content.start,
                "spaces stand between all squares of a row, or between none".into(),
            );
        } else if count != columns {
            return refuse(
                ErrorKind::RowLength,
                content.end,
                format!("this row has {} where the board has {columns}", counted(count, "square")),
            );
        } else if self.tiles.len() > MOST_SQUARES || self.text.len() > 4 * MOST_SQUARES {
            return refuse(
                ErrorKind::TooLarge,
                content.start,
                "a board may have at most 25,000,000 squares".into(),
            );
        }
        self.first_line = line.number - self.rows as u64;
        self.rows += 1;
        self.text.extend(line.bytes.iter().chain(b"\n"));
        Ok(())
    }

    fn finish(self, last: &Line<'_>) -> Result<Puzzle> {
        let Self { size, rows, columns, tiles, first_line, text } = self;
        let columns = columns.ok_or_else(|| {
            Error::new(ErrorKind::Empty, "the input is empty")
                .with_help("a board looks like '121', '???', each on a line of its own")
        })?;
        if let Some([_, wanted, _]) = size.filter(|&[_, wanted, _]| wanted != rows) {
            let (message, end) = (
                format!("the board ends with {rows} of its {}", counted(wanted, "row")),
                last.bytes.len(),
            );
            return Err(last.error(ErrorKind::MissingRow, end..end, message));
        }
        let source = Some(Source { first_line, text: Arc::new(text) });
        Ok(Puzzle { rows, columns, tiles, mines: size.map(|[.., mines]| mines), source })
    }
}

fn size(line: &Line<'_>) -> Option<[usize; 3]> {
    let numbers = str::from_utf8(&line.bytes[line.content()]).ok()?.splitn(4, ['x', 'X', '×']);
    numbers.map(|number| number.trim().parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn tile(symbol: u8) -> Option<Tile> {
    Some(match symbol.to_ascii_uppercase() {
        b'0'..=b'8' => Tile::Open(symbol - b'0'),
        b'.' => Tile::Open(0),
        b'?' | b'H' => Tile::Hidden,
        b'*' | b'F' => Tile::Mine,
        b'-' => Tile::Safe,
        _ => return None,
    })
}

impl Source {
    /// The text, with each square that was hidden as it is in `tiles`.
    pub fn respell(&self, tiles: &[Tile]) -> String {
        let mut tiles = tiles.iter();
        let byte = |&byte: &u8| match tile(byte).and_then(|old| Some((old, tiles.next()?))) {
            Some((Tile::Hidden, new)) => new.symbol(),
            _ => byte,
        };
        String::from_utf8_lossy(&self.text.iter().map(byte).collect::<Vec<_>>()).into_owned()
    }
}

/// The error for a hint that cannot be met, or else for the number of mines.
pub(super) fn contradiction(puzzle: &Puzzle, hint: Option<(usize, usize)>) -> Error {
    let (row, column) = hint.unwrap_or_default();
    let shown = || Source { first_line: 1, text: Arc::new(puzzle.to_string().into_bytes()) };
    let source = puzzle.source.clone().unwrap_or_else(shown);
    let bytes = source.text.split(|&byte| byte == b'\n').nth(row).unwrap_or_default();
    let line = Line { number: source.first_line + row as u64, bytes, ending: Ending::Lf };
    let mut squares =
        (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit() || tile(bytes[at]).is_some());
    let at = squares.nth(column).unwrap_or(0);
    let (span, message) = match hint {
        Some(_) => (at..at, "no layout of mines fits this hint together with the rest".into()),
        None => (
            line.content(),
            format!(
                "no layout with {} in all fits the board that starts here",
                counted(puzzle.mines.unwrap_or(0), "mine")
            ),
        ),
    };
    line.error(ErrorKind::Contradiction, span, message)
        .with_help("check the hints, the known mines, and the number of mines")
}
