//! Says what is wrong with a line, and guesses why. Nothing here runs on good input.

mod count;
mod row;
mod size;
mod start;

pub(super) use self::count::{after_last, count_line, count_too_large, too_few_fields};
pub(super) use self::row::{is_hints, open_quote, row, shifted_row};
pub(super) use self::size::{
    after_field, cut_off, early_size, no_height, size_line, too_large, zero_size,
};
pub(super) use self::start::{answer, binary, empty, first_line};
