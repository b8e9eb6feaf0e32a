//! Partly open boards as text.

mod board_so_far;
mod row;
mod size;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::str::FromStr;

use self::board_so_far::BoardSoFar;
use super::notation::Notation;
use super::puzzle::Puzzle;
use super::tile::Tile;
use crate::encoding::{Decoded, decoded};
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use crate::read::{LARGEST_READ, Lines};

/// Reads partly open boards, with an empty line between two. It gives nothing after an error.
///
/// A square is `0` to `8` or `.` if it is open, `?` or `H` if it is hidden, `*` or `F` for a known
/// mine, and `-` if it is known to be safe. Above the rows may stand `ROWS COLUMNS`, with the
/// number of mines on the same line or the next, or `COLUMNSxROWSxMINES`.
///
/// Other symbols can be named. A puzzle still displays in the usual ones.
///
/// ```
/// use minehint::Puzzles;
///
/// let text = "2 3\n1!-\n11-\n";
/// for puzzle in Puzzles::new(text.as_bytes()).hidden('-')?.mine('!')? {
///     assert_eq!(puzzle?.solve()?.to_string(), "1*-\n11-\n");
/// }
/// # Ok::<(), minehint::Error>(())
/// ```
#[derive(Debug)]
pub struct Puzzles<R> {
    input: Decoded<R>,
    lines: Lines,
    notation: Notation,
    /// Whether the last board ended at the size line of the next.
    is_at_size: bool,
    has_any: bool,
    has_failed: bool,
}

impl<R: Read> Puzzles<R> {
    /// Makes a reader. It does its own buffering.
    pub fn new(input: R) -> Self {
        Self {
            input: decoded(input),
            lines: Lines::new(LARGEST_READ),
            notation: Notation::default(),
            is_at_size: false,
            has_any: false,
            has_failed: false,
        }
    }

    /// Reads `symbol` as a hidden square, whatever it usually means. Several may be named.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidArgument`] for `0` to `8`, white space, a control character, a comma, a
    /// semicolon, a double quote or a backtick, and for a symbol that has been named otherwise.
    pub fn hidden(mut self, symbol: char) -> Result<Self> {
        self.notation.name(symbol, Tile::Hidden)?;
        Ok(self)
    }

    /// Reads `symbol` as a known mine, whatever it usually means. Several may be named.
    ///
    /// # Errors
    ///
    /// As [`hidden`](Self::hidden).
    pub fn mine(mut self, symbol: char) -> Result<Self> {
        self.notation.name(symbol, Tile::Mine)?;
        Ok(self)
    }

    /// Reads `symbol` as an open square with no mine around it. Several may be named.
    ///
    /// # Errors
    ///
    /// As [`hidden`](Self::hidden).
    pub fn zero(mut self, symbol: char) -> Result<Self> {
        self.notation.name(symbol, Tile::Open(0))?;
        Ok(self)
    }

    /// Reads a flag, `F` or `f`, as a hidden square, since a player's flags may be wrong.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidArgument`] if one of these has been named otherwise.
    pub fn ignore_flags(self) -> Result<Self> {
        self.hidden('F')?.hidden('f')
    }

    fn read(&mut self) -> Result<Option<Puzzle>> {
        let mut board = BoardSoFar::new(&self.notation);
        while let Some(line) = self.lines.wait(&mut self.input)? {
            if line.content().is_empty() || line.is_fence(&Format::Grid.dialect()) {
                if board.ends_at_blank()? {
                    break;
                }
                self.lines.pass_over()?;
            } else if board.ends_before(&line) {
                self.is_at_size = true;
                break;
            } else {
                board.add(&line, std::mem::take(&mut self.is_at_size))?;
                self.lines.take();
            }
        }
        if self.has_any && !board.has_started() {
            return Ok(None);
        }
        self.has_any = true;
        board.finish(&self.lines.last()).map(Some)
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        if self.has_failed {
            return None;
        }
        self.read().inspect_err(|_| self.has_failed = true).transpose()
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
