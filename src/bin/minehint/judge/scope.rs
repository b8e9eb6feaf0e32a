//! The inputs that no fault found so far would spoil.

use minehint::Field;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    min_rows: usize,
    min_columns: usize,
    pub max_rows: usize,
    pub max_columns: usize,
    pub max_fields: usize,
    pub squares_only: bool,
}

impl Scope {
    pub const ALL: Self = Self {
        min_rows: 0,
        min_columns: 0,
        max_rows: usize::MAX,
        max_columns: usize::MAX,
        max_fields: usize::MAX,
        squares_only: false,
    };

    pub fn require(&mut self, rows: usize, columns: usize) {
        self.min_rows = self.min_rows.max(rows);
        self.min_columns = self.min_columns.max(columns);
    }

    pub fn admits(&self, field: &Field) -> bool {
        (self.min_rows..=self.max_rows).contains(&field.rows())
            && (self.min_columns..=self.max_columns).contains(&field.columns())
            && (field.rows() == field.columns() || !self.squares_only)
    }

    pub fn select(&self, fields: &[Field]) -> Vec<Field> {
        fields.iter().filter(|field| self.admits(field)).take(self.max_fields).cloned().collect()
    }
}
