//! Faults that show in the text itself, even when the counts vary from run to run.

mod layout;
mod newline_as_cell;
mod text;

pub static CAUSES: &[&super::Cause] = &[
    // These can be seen even beside rows that cannot be read.
    &text::WRONG_TITLE,
    &text::WRONG_NUMBER,
    &text::NO_TITLE,
    &text::TERMINATOR_AS_FIELD,
    &text::STRAY_TEXT,
    &text::PRINTS_LIST,
    // Rows that were misread can look like any fault below.
    &super::OWN_FIELD,
    &newline_as_cell::CAUSE,
    &layout::BLANK_BEFORE_FIRST,
    &layout::NO_BLANK_BETWEEN,
    &layout::EXTRA_BLANK_BETWEEN,
    &layout::ROWS_JOINED,
    &layout::CELLS_DROPPED,
    &layout::EXTRA_CELLS,
    &layout::SHIFTED,
    &layout::SQUARES_BEFORE_ROW,
    &layout::CELL_SPACING,
    &layout::TRAILING_SPACE,
    &layout::BLANK_AFTER_LAST,
    &layout::NO_FINAL_NEWLINE,
    &layout::OTHER_SPACE,
];
