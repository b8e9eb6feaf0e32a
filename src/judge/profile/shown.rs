//! The fields that an output shows, whatever its input was.

use super::pieces::{self, Kind, Piece};
use super::{Profile, Shown, Spelling};
use crate::board::Field;
use crate::format::Dialect;

/// A run of lines that look like the rows of one answer.
#[derive(Debug)]
pub struct ShownField {
    /// Its mines.
    pub field: Field,
    /// Whether its counts are right for those mines.
    pub has_right_counts: bool,
}

impl ShownField {
    /// Whether it has both mines and counts, and those fit each other.
    pub fn is_worked_out(&self) -> bool {
        let squares = self.field.as_slice();
        self.has_right_counts && squares.contains(&true) && squares.contains(&false)
    }
}

/// The fields in `output`, with spaces between their squares or without.
pub fn shown_fields(dialect: &Dialect, output: &[u8]) -> Vec<ShownField> {
    let usual = Profile::of(dialect);
    let read = |profile: Profile| -> Vec<_> {
        let row = |piece: &Piece| -> Vec<_> {
            let row = profile.squares(dialect, output, piece);
            if piece.kind == Kind::Symbols && !row.contains(&Shown::Other) {
                row
            } else {
                Vec::new()
            }
        };
        let rows: Vec<_> = pieces::cut(dialect, &profile, output).iter().map(row).collect();
        let blocks = rows.chunk_by(|above, below| above.len() == below.len());
        blocks.filter(|block| !block[0].is_empty()).map(shown_field).collect()
    };
    let readings = [Profile { spelling: Spelling::Words, ..usual.clone() }, usual].map(read);
    let squares = |fields: &Vec<ShownField>| -> usize {
        fields.iter().map(|shown| shown.field.as_slice().len()).sum()
    };
    readings.into_iter().max_by_key(squares).unwrap_or_default()
}

fn shown_field(rows: &[Vec<Shown>]) -> ShownField {
    let field =
        Field::from_fn(rows.len(), rows[0].len(), |row, column| rows[row][column] == Shown::Mine);
    let has_right_counts = field.hints().iter().map(Shown::of).eq(rows.concat());
    ShownField { field, has_right_counts }
}
