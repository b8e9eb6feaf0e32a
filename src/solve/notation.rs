//! Which symbol stands for which square.

use super::tile::Tile;
use crate::error::{Error, ErrorKind, Result};

/// The usual symbols, and those that the user has named, which go first.
#[derive(Clone, Debug, Default)]
pub(super) struct Notation {
    named: Vec<(char, Tile)>,
}

impl Notation {
    pub fn name(&mut self, symbol: char, tile: Tile) -> Result<()> {
        let fault = if matches!(symbol, '0'..='8') && usual(symbol) != Some(tile) {
            "is a hint, and cannot stand for another square"
        } else if is_punctuation(symbol) || symbol.is_control() {
            "cannot stand for a square, so replace it in the file with another symbol"
        } else if self.named(symbol).is_some_and(|other| other != tile) {
            "cannot stand for two kinds of square"
        } else {
            self.named.push((symbol, tile));
            return Ok(());
        };
        Err(Error::new(ErrorKind::InvalidArgument, format!("{symbol:?} {fault}")))
    }

    #[inline]
    pub fn tile(&self, symbol: char) -> Option<Tile> {
        self.named(symbol).or_else(|| usual(symbol))
    }

    /// Whether `symbol` means here what it means in an answer.
    #[inline]
    pub fn is_usual(&self, symbol: char) -> bool {
        self.tile(symbol) == usual(symbol)
    }

    #[inline]
    fn named(&self, symbol: char) -> Option<Tile> {
        self.named.iter().find(|(named, _)| *named == symbol).map(|(_, tile)| *tile)
    }
}

/// Whether `symbol` parts the squares of a row, or fences a board in Markdown.
pub(super) fn is_punctuation(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"' | '`')
}

#[inline]
fn usual(symbol: char) -> Option<Tile> {
    match symbol {
        '.' => Some(Tile::Open(0)),
        'H' | 'h' => Some(Tile::Hidden),
        'F' | 'f' => Some(Tile::Mine),
        _ => Tile::from_symbol(symbol),
    }
}
