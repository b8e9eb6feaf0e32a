//! The mistakes that have a name, and the table of them. Each that needs runs of its own has a file.

mod all_mines;
mod count_capped;
mod count_not_reset;
mod counted_twice;
mod echoes_input;
mod edge_ignored;
mod edges_wrap;
mod exit_status;
mod first_field_only;
mod flaky;
mod ignores_input;
#[cfg(test)]
mod manual;
mod mine_overwritten;
mod missing_neighbours;
mod newline_as_cell;
mod no_output;
mod nothing_counted;

mod endings;
mod layout;
mod reads_past_end;
mod rows_columns_swapped;
mod shared_rows;
mod size_limit;
mod stale_field;
mod symbols;
mod text;
mod too_slow;
mod unnamed;
mod unset_variable;
mod wrong_encoding;
mod wrong_format;

pub(super) use self::endings::{ENDING, OUT_OF_BOUNDS};
pub(super) use self::flaky::CAUSE as FLAKY;
pub(super) use self::ignores_input::OWN_FIELD;
pub(super) use self::unset_variable::CAUSE as UNSET_VARIABLE;
use super::claims::{Advice, Cause};
use super::solution::OwnFiles;

pub(super) struct Group {
    #[cfg_attr(not(test), expect(dead_code, reason = "a test writes the manual from it"))]
    heading: &'static str,
    /// Whether these can still be told when the counts vary from run to run.
    pub applies_when_flaky: bool,
    pub causes: &'static [&'static Cause],
}

/// A failing run is offered to the causes in this order. What one explains is not offered again, so
/// a cause stands before those that it could be mistaken for.
pub(super) static TABLE: [Group; 8] = [
    // These spoil every run, so that nothing else could be trusted.
    Group {
        heading: "Running",
        applies_when_flaky: false,
        causes: &[
            &unnamed::NOT_BUILT,
            &wrong_encoding::CAUSE,
            &ignores_input::CAUSE,
            &wrong_format::CAUSE,
            &no_output::CAUSE,
        ],
    },
    // These can be seen even beside rows that cannot be read.
    Group {
        heading: "Titles and other text",
        applies_when_flaky: true,
        causes: &[
            &text::WRONG_TITLE,
            &text::WRONG_NUMBER,
            &text::NO_TITLE,
            &text::TERMINATOR_AS_FIELD,
            &text::STRAY_TEXT,
            &text::PRINTS_LIST,
        ],
    },
    // Rows that were misread can look like any fault below.
    Group {
        heading: "Reading",
        applies_when_flaky: true,
        causes: &[&OWN_FIELD, &newline_as_cell::CAUSE],
    },
    Group {
        heading: "Layout",
        applies_when_flaky: true,
        causes: &[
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
        ],
    },
    // What depends on the fields around, or on a field's shape, would be measured as miscounting.
    Group {
        heading: "From field to field",
        applies_when_flaky: false,
        causes: &[
            &reads_past_end::CAUSE,
            &exit_status::CAUSE,
            &first_field_only::CAUSE,
            &stale_field::CAUSE,
            &rows_columns_swapped::CAUSE,
        ],
    },
    Group {
        heading: "Symbols",
        applies_when_flaky: false,
        causes: &[
            &all_mines::CAUSE,
            &echoes_input::CAUSE,
            &symbols::WRONG_MINE_SYMBOL,
            &symbols::CHARACTER_CODE,
            &symbols::DOTS_LEFT,
            &symbols::OTHER_SYMBOL,
            &nothing_counted::CAUSE,
            &mine_overwritten::CAUSE,
        ],
    },
    // The first three are no sum over the neighbours, so their weights would mean nothing.
    Group {
        heading: "Counting",
        applies_when_flaky: false,
        causes: &[
            &count_not_reset::CAUSE,
            &shared_rows::CAUSE,
            &count_capped::CAUSE,
            &missing_neighbours::CAUSE,
            &counted_twice::CAUSE,
            &edges_wrap::CAUSE,
            &edge_ignored::CAUSE,
        ],
    },
    // These take many runs or say little, so they get only what is left.
    Group {
        heading: "Sizes and crashes",
        applies_when_flaky: false,
        causes: &[
            &too_slow::CAUSE,
            &size_limit::CAUSE,
            &unnamed::INTERFERENCE,
            &OUT_OF_BOUNDS,
            &ENDING,
            &unnamed::SQUARES,
            &unnamed::ROWS,
            &unnamed::DIFFERENCE,
            &unnamed::SPACE_DIFFERENCE,
        ],
    },
];

/// The finding on a program that was judged through its own files: a cause, a message and advice.
pub(super) fn of_files(files: &OwnFiles) -> Option<(&'static Cause, String, Advice)> {
    let (cause, does) = match (&files.input, &files.output) {
        (Some(input), Some(output)) => {
            (&ignores_input::CAUSE, format!("reads {input} and writes {output}"))
        }
        (Some(input), None) => (&ignores_input::CAUSE, format!("reads {input}")),
        (None, Some(output)) => (&no_output::CAUSE, format!("writes {output}")),
        (None, None) => return None,
    };
    let message = format!(
        "The program {does}. The exercise does not allow that. The rest was judged as if it did."
    );
    Some((cause, message, ignores_input::USES_FILES))
}
