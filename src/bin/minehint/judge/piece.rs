//! Fields cut into pieces that fit in memory, each with the rows around it.

use std::iter::Peekable;
use std::ops::Range;

use minehint::{Field, Part, Result};

/// A whole field, or a band of a very large one.
#[derive(Clone, Debug)]
pub struct Piece {
    /// The field's number, counted from 1.
    pub number: u64,
    /// The piece's own rows, with the one above and the one below if there are such.
    pub field: Field,
    pub own: Range<usize>,
    /// How many of the field's rows earlier pieces have had.
    pub rows_before: u64,
}

impl Piece {
    pub fn whole(number: u64, field: Field) -> Self {
        Self { number, own: 0..field.rows(), field, rows_before: 0 }
    }

    pub fn is_whole(&self) -> bool {
        self.own.len() == self.field.rows()
    }

    /// Picks the piece's own rows out of those made from [`Self::field`], however many those are.
    pub fn own_rows<T>(&self, mut rows: Vec<T>) -> Vec<T> {
        if self.own.end < self.field.rows() {
            rows.truncate(self.own.end);
        }
        rows.drain(..self.own.start.min(rows.len()));
        rows
    }
}

pub struct Pieces<I: Iterator> {
    parts: Peekable<I>,
    /// The last piece, if its field goes on.
    above: Option<Piece>,
    fields: u64,
}

impl<I: Iterator<Item = Result<Part>>> Pieces<I> {
    pub fn new(parts: I) -> Self {
        Self { parts: parts.peekable(), above: None, fields: 0 }
    }

    fn surround(&mut self, part: Part) -> Piece {
        let goes_on = !part.ends_field();
        let (rows, above) = (part.into_field(), self.above.take());
        self.fields += u64::from(above.is_none());
        if above.is_none() && !goes_on {
            return Piece::whole(self.fields, rows);
        }
        let below = goes_on.then(|| self.parts.peek()?.as_ref().ok().cloned()).flatten();
        let below = below.map(Part::into_field);
        let own = usize::from(above.is_some())..usize::from(above.is_some()) + rows.rows();
        let is_mine = |row: usize, column| match (&above, &below) {
            (Some(above), _) if row == 0 => above.field.is_mine(above.own.end - 1, column),
            (_, Some(below)) if row == own.end => below.is_mine(0, column),
            _ => rows.is_mine(row - own.start, column),
        };
        let field = Field::from_fn(own.end + usize::from(below.is_some()), rows.columns(), is_mine);
        let rows_before = above.map_or(0, |above| above.rows_before + above.own.len() as u64);
        let piece = Piece { number: self.fields, field, own, rows_before };
        self.above = goes_on.then(|| piece.clone());
        piece
    }
}

impl<I: Iterator<Item = Result<Part>>> Iterator for Pieces<I> {
    type Item = Result<Piece>;

    fn next(&mut self) -> Option<Result<Piece>> {
        Some(self.parts.next()?.map(|part| self.surround(part)))
    }
}
