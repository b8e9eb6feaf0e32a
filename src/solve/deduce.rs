//! Solves a board as far as it can be solved, by the simplest steps first.

use super::chances::{Chances, LayoutCounter};
use super::layouts::{Group, Layouts};
use super::rules::{CellKind, Contradiction, Knowledge};
use super::step::{Bound, Place, Rule, Supposition};
use super::tile::Tile;
use super::window::needed_hints;

/// What is known of the squares that stay hidden.
#[derive(Clone, Debug)]
pub(super) enum Rest {
    /// More of them may be certain, but that was beyond the limits.
    TooHard,
    /// None is certain, and the chances would need the number of mines.
    Uncertain,
    /// The chance of each that touches a hint, row after row, and of any other.
    Weighed { near: Vec<(Place, f64)>, far: f64 },
}

/// Marks all that is certain.
pub(super) fn solve(board: &mut Knowledge<'_>) -> Result<Rest, Contradiction> {
    board.use_rules()?;
    let mut layouts = Layouts::default();
    layouts.find(board)?;
    let mines = board.mines_left.map(isize::unsigned_abs);
    let counter = mines.and_then(|mines| LayoutCounter::new(&layouts, board.hidden, mines));
    let chances = counter.as_ref().map(LayoutCounter::weigh).transpose()?;

    for part in layouts.parts() {
        settle_part(board, part, &layouts.hints[part[0].part.clone()])?;
    }
    let Some((counter, chances)) = counter.zip(chances) else {
        let is_complete = layouts.is_complete && mines.is_none();
        return Ok(if is_complete { Rest::Uncertain } else { Rest::TooHard });
    };
    settle_by_count(board, &layouts, counter.bound(), &chances)?;

    let mut near = Vec::new();
    for (group, odds) in layouts.groups.iter().zip(chances.groups) {
        let squares = board.around(group.hint, group.squares);
        near.extend(squares.map(|square| (board.place(square), odds.chance())));
    }
    near.sort_unstable_by_key(|(place, _)| *place);
    Ok(Rest::Weighed { near, far: chances.far.chance() })
}

/// Marks the groups on which all layouts of one part agree.
fn settle_part(
    board: &mut Knowledge<'_>,
    part: &[Group],
    hints: &[usize],
) -> Result<(), Contradiction> {
    let mut certain: Vec<_> =
        part.iter().filter_map(|group| Some((group, group.certainty()?))).collect();
    if board.explain.is_some() {
        // After the group with the shortest reason, others often follow by the simple rules.
        certain.sort_by_cached_key(|&(group, are_mines)| {
            let first = still_hidden(board, group).first().map(|&square| board.place(square));
            let found =
                first.and_then(|first| Supposition::refute(board, first, opposite(are_mines)));
            found.map_or(usize::MAX, |found| found.steps.len())
        });
    }
    for (group, are_mines) in certain {
        let squares = still_hidden(board, group);
        // The squares of a group touch the same hints, so the reason for one holds for all.
        let (rule, hints) = match squares.first() {
            Some(&first) if board.explain.is_some() => reason(board, first, are_mines, hints),
            _ => (Rule::AllLayouts, Vec::new()),
        };
        settle(board, rule, &hints, &squares, are_mines)?;
    }
    Ok(())
}

/// The plainest reason that is found for a square, and which of the `hints` of its part that uses.
fn reason(
    board: &Knowledge<'_>,
    square: usize,
    is_mine: bool,
    hints: &[usize],
) -> (Rule, Vec<usize>) {
    let place = board.place(square);
    let supposed = opposite(is_mine);
    let squares = |places: Vec<Place>| {
        places.into_iter().map(|(row, column)| board.square(row, column)).collect()
    };
    if let Some(supposition) = Supposition::refute(board, place, supposed) {
        let hints = squares(supposition.hints());
        return (Rule::Supposition(supposition), hints);
    } else if let Some(needed) = needed_hints(board, place, supposed) {
        return (Rule::AllLayouts, squares(needed));
    }
    let mut hints = hints.to_vec();
    hints.retain(|&hint| board.cells[hint].is_unfinished_hint());
    hints.sort_unstable();
    (Rule::AllLayouts, hints)
}

fn opposite(is_mine: bool) -> Tile {
    if is_mine { Tile::Safe } else { Tile::Mine }
}

/// Marks what is certain only with the number of mines.
fn settle_by_count(
    board: &mut Knowledge<'_>,
    layouts: &Layouts,
    bound: Option<Bound>,
    chances: &Chances,
) -> Result<(), Contradiction> {
    let left = |board: &Knowledge<'_>| board.mines_left.map_or(0, isize::unsigned_abs);
    if let Some(are_mines) = chances.far.certainty() {
        let far: Vec<_> = board.hidden_squares().filter(|&square| !layouts.has(square)).collect();
        let rule = match (bound, are_mines) {
            (Some(Bound::Fewest), false) => Rule::NoneFar(left(board)),
            (Some(Bound::Most), true) => Rule::AllFar(left(board)),
            _ => Rule::AllLayoutsOf(left(board), bound),
        };
        settle(board, rule, &layouts.hints, &far, are_mines)?;
    }
    for (group, odds) in layouts.groups.iter().zip(&chances.groups) {
        if let Some(are_mines) = odds.certainty() {
            let rule = Rule::AllLayoutsOf(left(board), bound);
            let squares = still_hidden(board, group);
            settle(board, rule, &layouts.hints, &squares, are_mines)?;
        }
    }
    Ok(())
}

fn still_hidden(board: &Knowledge<'_>, group: &Group) -> Vec<usize> {
    let squares = board.around(group.hint, group.squares);
    squares.filter(|&square| board.cells[square].kind == CellKind::Hidden).collect()
}

/// Marks `squares`, if there are any, and lets the simpler rules go on from there.
fn settle(
    board: &mut Knowledge<'_>,
    rule: Rule,
    hints: &[usize],
    squares: &[usize],
    are_mines: bool,
) -> Result<(), Contradiction> {
    if squares.is_empty() {
        return Ok(());
    }
    let (mines, safe) = squares.split_at(if are_mines { squares.len() } else { 0 });
    board.conclude(rule, hints, mines, safe);
    board.use_rules()
}
