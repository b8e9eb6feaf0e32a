//! The stored form of a [`Game`] and a [`Puzzle`]: a version, and rows of text.
//!
//! Files in this form are kept by users. `docs/formats.md` specifies it, and any change to it needs
//! a new version.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::game::{Cover, Game};
use super::puzzle::Puzzle;
use super::tile::Tile;
use crate::board::Field;
use crate::words::counted;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", expecting = "a game", deny_unknown_fields)]
struct StoredGame {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    field: Vec<String>,
    covers: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle", expecting = "a puzzle", deny_unknown_fields)]
struct StoredPuzzle {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    mines: Option<usize>,
    rows: Vec<String>,
}

/// With the feature `serde`: where the mines are, and which squares are open or flagged.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = (self.field().rows(), self.field().columns());
        let field = write(size, self.field().as_slice(), |is_mine| if is_mine { '*' } else { '.' });
        let covers = write(size, self.covers(), |cover| match cover {
            Cover::Hidden => '?',
            Cover::Flagged => 'F',
            Cover::Open => '.',
        });
        StoredGame { version: VERSION, field, covers }.serialize(serializer)
    }
}

/// With the feature `serde`. A position that no moves lead to is an error.
impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredGame::deserialize(deserializer)?.restore().map_err(de::Error::custom)
    }
}

/// With the feature `serde`: the squares and the number of mines, but not how they were spelled.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.tiles.iter().any(|tile| matches!(tile, Tile::Open(9..))) {
            return Err(ser::Error::custom("a hint above 8 cannot be stored"));
        }
        let rows = write((self.rows, self.columns), &self.tiles, Tile::symbol);
        StoredPuzzle { version: VERSION, mines: self.mines, rows }.serialize(serializer)
    }
}

/// With the feature `serde`. As with text, only solving shows whether the hints agree.
impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPuzzle { mines, rows, .. } = StoredPuzzle::deserialize(deserializer)?;
        let ((rows, columns), tiles) =
            read("rows", &rows, Tile::from_symbol).map_err(de::Error::custom)?;
        Ok(Self { rows, columns, tiles, mines, source: None })
    }
}

impl StoredGame {
    fn restore(self) -> Result<Game, String> {
        let ((rows, columns), mines) = read("field", &self.field, |symbol| match symbol {
            '*' => Some(true),
            '.' => Some(false),
            _ => None,
        })?;
        let (size, covers) = read("covers", &self.covers, |symbol| match symbol {
            '?' => Some(Cover::Hidden),
            'F' => Some(Cover::Flagged),
            '.' => Some(Cover::Open),
            _ => None,
        })?;
        if size != (rows, columns) {
            return Err("`field` and `covers` differ in size".into());
        }
        let field = Field::from_fn(rows, columns, |row, column| mines[row * columns + column]);
        Game::resume(field, covers).ok_or("no moves lead to this position".into())
    }
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(format!(
            "this was stored as version {other}, and only version {VERSION} can be read"
        ))),
    }
}

fn write<T: Copy>(
    (rows, columns): (usize, usize),
    values: &[T],
    symbol: impl Fn(T) -> char,
) -> Vec<String> {
    let row = |row| values[row * columns..][..columns].iter().map(|&value| symbol(value)).collect();
    (0..rows).map(row).collect()
}

/// The size and the squares of the rows under `key`.
fn read<T>(
    key: &str,
    rows: &[String],
    value: impl Fn(char) -> Option<T>,
) -> Result<((usize, usize), Vec<T>), String> {
    let columns = rows.first().map_or(0, |row| row.chars().count());
    let mut values = Vec::new();
    for (number, row) in (1_usize..).zip(rows) {
        let squares = row.chars().count();
        if squares != columns {
            let squares = counted(squares, "square");
            return Err(format!("row {number} of `{key}` has {squares}, and the first {columns}"));
        }
        for symbol in row.chars() {
            let foreign = || format!("row {number} of `{key}` has {symbol:?}, which is no square");
            values.push(value(symbol).ok_or_else(foreign)?);
        }
    }
    Ok(((rows.len(), columns), values))
}
