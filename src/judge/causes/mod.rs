//! The mistakes that have a name, one to a file, and the table of them.

mod all_mines;
mod blank_after_last;
mod blank_before_first;
mod cell_spacing;
mod cells_dropped;
mod character_code;
mod count_capped;
mod count_not_reset;
mod counted_twice;
mod dots_left;
mod echoes_input;
mod edge_ignored;
mod edges_wrap;
mod exit_status;
mod extra_blank_between;
mod extra_cells;
mod first_field_only;
mod flaky;
mod ignores_input;
#[cfg(test)]
mod manual;
mod mine_overwritten;
mod missing_neighbours;
mod newline_as_cell;
mod no_blank_between;
mod no_final_newline;
mod no_output;
mod no_title;
mod nothing_counted;
mod out_of_bounds;
mod prints_list;
mod reads_past_end;
mod rows_columns_swapped;
mod rows_joined;
mod shared_rows;
mod size_limit;
mod stale_field;
mod stray_text;
mod terminator_as_field;
mod too_slow;
mod trailing_space;
mod unnamed;
mod unset_variable;
mod wrong_encoding;
mod wrong_format;
mod wrong_mine_symbol;
mod wrong_number;
mod wrong_title;

pub(super) use self::flaky::CAUSE as FLAKY;
pub(super) use self::unnamed::ENDING;
pub(super) use self::unset_variable::CAUSE as UNSET_VARIABLE;
use super::claims::{Advice, Cause};
use super::solution::OwnFiles;

pub(super) struct Group {
    #[cfg_attr(not(test), expect(dead_code, reason = "a test writes the manual from it"))]
    heading: &'static str,
    /// Whether these can still be told when the counts vary from run to run.
    pub survives_chance: bool,
    pub causes: &'static [&'static Cause],
}

/// A failing run is offered to the causes in this order. What one explains is not offered again, so
/// a cause stands before those that it could be mistaken for.
pub(super) static TABLE: [Group; 8] = [
    // These spoil every run, so that nothing else could be trusted.
    Group {
        heading: "Running",
        survives_chance: false,
        causes: &[
            &unnamed::NOT_BUILT,
            &wrong_encoding::CAUSE,
            &ignores_input::CAUSE,
            &wrong_format::CAUSE,
            &no_output::CAUSE,
        ],
    },
    // A title can be read even above rows that cannot.
    Group {
        heading: "Titles",
        survives_chance: true,
        causes: &[&wrong_title::CAUSE, &wrong_number::CAUSE, &no_title::CAUSE],
    },
    // Rows that were misread can look like any fault below.
    Group { heading: "Reading", survives_chance: true, causes: &[&newline_as_cell::CAUSE] },
    // Squares can be compared only once the shape of the rows is known.
    Group {
        heading: "Layout",
        survives_chance: true,
        causes: &[
            &stray_text::CAUSE,
            &blank_before_first::CAUSE,
            &no_blank_between::CAUSE,
            &extra_blank_between::CAUSE,
            &prints_list::CAUSE,
            &rows_joined::CAUSE,
            &cells_dropped::CAUSE,
            &extra_cells::CAUSE,
            &cell_spacing::CAUSE,
            &trailing_space::CAUSE,
            &blank_after_last::CAUSE,
            &no_final_newline::CAUSE,
            &unnamed::LOOSE_SPACE,
        ],
    },
    // What depends on the fields around, or on a field's shape, would be measured as miscounting.
    Group {
        heading: "From field to field",
        survives_chance: false,
        causes: &[
            &terminator_as_field::CAUSE,
            &reads_past_end::CAUSE,
            &exit_status::CAUSE,
            &first_field_only::CAUSE,
            &stale_field::CAUSE,
            &rows_columns_swapped::CAUSE,
        ],
    },
    // Counts can be read only once the symbols are known.
    Group {
        heading: "Symbols",
        survives_chance: false,
        causes: &[
            &all_mines::CAUSE,
            &echoes_input::CAUSE,
            &wrong_mine_symbol::CAUSE,
            &character_code::CAUSE,
            &dots_left::CAUSE,
            &dots_left::OTHER_ZERO,
            &nothing_counted::CAUSE,
            &mine_overwritten::CAUSE,
        ],
    },
    // The first three are no sum over the neighbours, so their weights would mean nothing.
    Group {
        heading: "Counting",
        survives_chance: false,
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
        survives_chance: false,
        causes: &[
            &too_slow::CAUSE,
            &size_limit::CAUSE,
            &unnamed::INTERFERENCE,
            &out_of_bounds::CAUSE,
            &unnamed::ENDING,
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
