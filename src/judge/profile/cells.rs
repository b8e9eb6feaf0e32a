//! Cuts one line into the cells that may be its squares.

use std::ops::Range;

use super::symbols::starts_with_digit;
use super::{Piece, Profile, Shown};
use crate::board::Hint;
use crate::format::Dialect;
use crate::words::characters;

/// What programs put between and around squares.
const DECORATION: &[u8] = b" \t,;|[](){}'\"";

/// It starts a colour.
pub const ESCAPE: u8 = 0x1B;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// A character for each square.
    Packed,
    /// Squares are separated, so a number may have several digits.
    Words,
    /// As `Packed`, but a space is a square too.
    Positions,
    /// The same, with a space between the squares.
    SpacedPositions,
    /// As `Packed`, but each digit is printed as its code: `48` for `0`.
    Codes,
}

impl Spelling {
    pub const ALL: [Self; 5] =
        [Self::Packed, Self::Words, Self::Positions, Self::SpacedPositions, Self::Codes];

    pub fn has_space_squares(self) -> bool {
        matches!(self, Self::Positions | Self::SpacedPositions)
    }
}

impl Profile {
    /// What each cell of `piece` means, where it is not known what belongs there.
    pub fn squares(&self, dialect: &Dialect, text: &[u8], piece: &Piece) -> Vec<Shown> {
        let shown = |cell| self.symbols.read(dialect, &text[cell], Hint::Safe(0));
        self.cells(text, piece.span.clone()).into_iter().map(shown).collect()
    }

    /// The cells of the part `line` of `text`. Colours and the punctuation of a list are in none.
    pub fn cells(&self, text: &[u8], line: Range<usize>) -> Vec<Range<usize>> {
        let mine = &self.symbols.mine[..];
        let Range { start: mut at, mut end } = line.clone();
        if !self.spelling.has_space_squares() {
            end = at + text[line.clone()].trim_ascii_end().len();
            at = end - text[line.clone()].trim_ascii().len();
        }
        let is_decorated = self.spelling == Spelling::Words || is_list(&text[line]);
        let mut cells = Vec::new();
        while at < end {
            let rest = &text[at..end];
            let (len, is_cell) = match rest {
                [ESCAPE, b'[', ..] => (1 + count(rest, |byte| !byte.is_ascii_alphabetic()), false),
                _ if rest.starts_with(mine) => (mine.len(), true),
                [first, ..] if is_decorated && DECORATION.contains(first) => (1, false),
                _ if self.spelling == Spelling::Words => (word_len(rest, mine), true),
                [b'0'..=b'9', b'0'..=b'9', ..] if self.spelling == Spelling::Codes => (2, true),
                [..0x80, ..] => (1, true),
                _ => (character_len(rest), true),
            };
            cells.extend(is_cell.then_some(at..at + len));
            at += len;
        }
        if self.spelling != Spelling::SpacedPositions {
            return cells;
        }
        let has_gaps = cells.iter().skip(1).step_by(2).all(|gap| text[gap.clone()] == *b" ");
        if has_gaps { cells.into_iter().step_by(2).collect() } else { cells }
    }
}

/// Whether `line` is a list, or a part of one that takes several lines.
pub fn is_list(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    line.first().is_some_and(|first| b"[({".contains(first))
        && line.last().is_some_and(|last| b"])},".contains(last))
}

/// The length of the number, or else of the other text, that `rest` starts with.
fn word_len(rest: &[u8], mine: &[u8]) -> usize {
    let sign = usize::from(rest[0] == b'-');
    if starts_with_digit(&rest[sign..]) {
        let len = sign + count(&rest[sign..], u8::is_ascii_digit);
        return if rest[len..].starts_with(b".0") { len + 2 } else { len };
    }
    let ends_word = |&at: &usize| {
        let next = &rest[at..];
        DECORATION.contains(&next[0])
            || next[0] == ESCAPE
            || starts_with_digit(next)
            || next.starts_with(mine)
    };
    (1..rest.len()).find(ends_word).unwrap_or(rest.len())
}

fn character_len(rest: &[u8]) -> usize {
    let first = characters(&rest[..rest.len().min(char::MAX.len_utf8())]).next();
    first.and_then(Result::ok).map_or(1, char::len_utf8)
}

fn count(text: &[u8], is_wanted: fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| is_wanted(byte)).count()
}
