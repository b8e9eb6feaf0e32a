//! The mistakes that have a name, and the table of them. Each that needs runs of its own has a file.

mod all_mines;
mod count_capped;
mod count_not_reset;
mod counted_twice;
mod echoes_input;
mod edge_ignored;
mod edges_wrap;
mod endings;
mod exit_status;
mod first_field_only;
mod flaky;
mod ignores_input;
mod layout;
mod mine_overwritten;
mod missing_neighbours;
mod newline_as_cell;
mod no_output;
mod nothing_counted;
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
use super::claims::Cause;
use super::solution::OwnFiles;

/// The causes that a failing run is offered to, in order. What one explains is not offered again,
/// so a cause stands before those that it could be mistaken for.
pub(super) fn all(is_flaky: bool) -> impl Iterator<Item = &'static Cause> {
    let groups = if is_flaky { &[PLAIN_TO_SEE][..] } else { &[RUNNING, PLAIN_TO_SEE, MEASURED] };
    groups.concat().into_iter()
}

/// These spoil every run, so that nothing else could be trusted.
static RUNNING: &[&Cause] = &[
    &unnamed::NOT_BUILT,
    &wrong_encoding::CAUSE,
    &ignores_input::CAUSE,
    &wrong_format::CAUSE,
    &no_output::CAUSE,
];

/// These can be told even when the counts vary from run to run.
static PLAIN_TO_SEE: &[&Cause] = &[
    // These can be seen even beside rows that cannot be read.
    &text::WRONG_TITLE,
    &text::WRONG_NUMBER,
    &text::NO_TITLE,
    &text::TERMINATOR_AS_FIELD,
    &text::STRAY_TEXT,
    &text::PRINTS_LIST,
    // Rows that were misread can look like any fault below.
    &OWN_FIELD,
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

static MEASURED: &[&Cause] = &[
    // What depends on the fields around, or on a field's shape, would be measured as miscounting.
    &reads_past_end::CAUSE,
    &exit_status::CAUSE,
    &first_field_only::CAUSE,
    &stale_field::CAUSE,
    &rows_columns_swapped::CAUSE,
    &all_mines::CAUSE,
    &echoes_input::CAUSE,
    &symbols::WRONG_MINE_SYMBOL,
    &symbols::CHARACTER_CODE,
    &symbols::DOTS_LEFT,
    &symbols::OTHER_SYMBOL,
    &nothing_counted::CAUSE,
    &mine_overwritten::CAUSE,
    // The first three are no sum over the neighbours, so their weights would mean nothing.
    &count_not_reset::CAUSE,
    &shared_rows::CAUSE,
    &count_capped::CAUSE,
    &missing_neighbours::CAUSE,
    &counted_twice::CAUSE,
    &edges_wrap::CAUSE,
    &edge_ignored::CAUSE,
    // These take many runs or say little, so they get only what is left.
    &too_slow::CAUSE,
    &size_limit::CAUSE,
    &unnamed::INTERFERENCE,
    &OUT_OF_BOUNDS,
    &ENDING,
    &unnamed::SQUARES,
    &unnamed::ROWS,
    &unnamed::DIFFERENCE,
    &unnamed::SPACE_DIFFERENCE,
];

/// The finding on a program that was judged through its own files: a cause, a message and advice.
pub(super) fn of_files(files: &OwnFiles) -> Option<(&'static Cause, String, &'static str)> {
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

#[test]
fn the_manual_lists_every_cause() {
    use std::collections::BTreeSet;

    let causes = all(false).chain([&UNSET_VARIABLE, &FLAKY]).filter_map(|cause| cause.id);
    let lines = include_str!("../../../docs/causes.md").lines();
    let listed = lines.filter_map(|line| line.strip_prefix("### `")?.strip_suffix('`'));
    assert_eq!(causes.collect::<BTreeSet<_>>(), listed.collect());
}
