//! Faults that are found by experiments, which have to give the same result each time.

mod all_mines;
mod count_capped;
mod count_not_reset;
mod counted_twice;
mod echoes_input;
mod edge_ignored;
mod edges_wrap;
pub mod endings;
mod exit_status;
mod first_field_only;
mod mine_overwritten;
mod missing_neighbours;
mod nothing_counted;
pub mod reads_past_end;
mod rows_columns_swapped;
mod shared_rows;
mod size_limit;
mod stale_field;
mod symbols;
mod too_slow;
mod unnamed;

pub static CAUSES: &[&super::Cause] = &[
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
    &endings::OUT_OF_BOUNDS,
    &endings::ENDING,
    &unnamed::SQUARES,
    &unnamed::ROWS,
    &unnamed::DIFFERENCE,
    &unnamed::SPACE_DIFFERENCE,
];
