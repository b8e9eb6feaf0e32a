//! Every way to lay mines beside the hints, as paths through a graph.
//!
//! Hidden squares that touch the same hints form a group, and groups that share hints form a part.
//! A part's groups are decided one after another. All that the earlier choices mean for the later
//! ones is how many mines each unfinished hint still needs, so choices that agree on that meet in
//! one node. An edge is a number of mines for one group, and a path is a layout.

use std::ops::Range;

use super::rules::{Contradiction, Knowledge, bits};

/// The most edges for one part, and for a whole board.
const PART_EFFORT: usize = 3_000_000;
const BOARD_EFFORT: usize = 15_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    /// The group's squares, as bits around the first hint that touches them.
    pub hint: usize,
    pub squares: u32,
    pub edges: Range<usize>,
    /// The fewest and the most mines that any layout gives it.
    pub mines: (u8, u8),
    /// All the hints of its part, in [`Layouts::hints`].
    pub part: Range<usize>,
}

/// The parts are joined end to start, so that the paths from the first node to the last are the
/// layouts of them all.
#[derive(Debug, Default)]
pub(super) struct Layouts {
    pub groups: Vec<Group>,
    pub edges: Vec<Edge>,
    pub nodes: usize,
    pub hints: Vec<usize>,
    /// Whether no part was left out for being too hard.
    pub is_complete: bool,
    pub effort: usize,
    /// For each square, how far the search is with it.
    visits: Vec<Visit>,
    /// The hidden squares that have been seen, so that only their visits need clearing.
    seen: Vec<usize>,
    /// The nodes after the latest group: what each unfinished hint needs, in four bits each.
    needs: Vec<u128>,
    /// The edges of the latest group: the needs after it, the node before it, and its mines.
    choices: Vec<(u128, u32, u8)>,
    is_live: Vec<bool>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    is_seen: bool,
    /// A hint's hidden squares that are decided, and where in a node's needs it stands.
    decided: u8,
    shift: u8,
}

impl Layouts {
    pub fn find(&mut self, board: &mut Knowledge<'_>) -> Result<(), Contradiction> {
        self.visits.resize(board.cells.len(), Visit::default());
        self.seen
            .drain(..)
            .chain(self.hints.drain(..))
            .for_each(|square| self.visits[square] = Visit::default());
        self.groups.clear();
        self.edges.clear();
        self.nodes = 1;
        self.is_complete = true;
        self.effort = 0;

        let cells = &board.cells;
        board.hints.retain(|&hint| cells[hint].is_unfinished_hint());
        for &hint in &board.hints {
            if self.visits[hint].is_seen {
                continue;
            }
            let groups = self.groups.len();
            let edges = self.edges.len();
            let nodes = self.nodes;
            self.gather_part(board, hint);
            if self.add_edges(board, groups)? {
                self.drop_dead_ends(groups, edges, nodes);
            } else {
                self.groups.truncate(groups);
                self.edges.truncate(edges);
                self.nodes = nodes;
                self.is_complete = false;
            }
        }
        Ok(())
    }

    /// The groups of each part.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = &[Group]> {
        self.groups.chunk_by(|a, b| a.part == b.part)
    }

    /// Whether `square` is hidden and touches a hint.
    pub fn has(&self, square: usize) -> bool {
        self.visits[square].is_seen
    }

    /// Adds the groups of a part outwards from `start`, so that few hints are unfinished at a time.
    fn gather_part(&mut self, board: &Knowledge<'_>, start: usize) {
        let first_hint = self.hints.len();
        let first_group = self.groups.len();
        self.visits[start].is_seen = true;
        self.hints.push(start);
        let mut next = first_hint;
        while let Some(&hint) = self.hints.get(next) {
            let own_groups = self.groups.len();
            let mut touching = [0; 8];
            for bit in bits(board.cells[hint].hidden.into()) {
                let Some(square) =
                    board.around(hint, 1 << bit).find(|&square| !self.visits[square].is_seen)
                else {
                    continue;
                };
                self.visits[square].is_seen = true;
                self.seen.push(square);
                let others = board.hints_around(square);
                let count = self.groups.len() - own_groups;
                let hints = u64::from(others) << bit;
                if let Some(same) = touching[..count].iter().position(|&known| known == hints) {
                    self.groups[own_groups + same].squares |= 1 << bit;
                    continue;
                }
                touching[count] = hints;
                self.groups.push(Group { hint, squares: 1 << bit, ..Group::default() });
                for other in board.around(square, others) {
                    if !std::mem::replace(&mut self.visits[other].is_seen, true) {
                        self.hints.push(other);
                    }
                }
            }
            next += 1;
        }
        self.groups[first_group..].iter_mut().for_each(|group| group.part = first_hint..next);
    }

    /// Extends the graph by the groups from `first` on. Returns false if that is too much work.
    fn add_edges(&mut self, board: &Knowledge<'_>, first: usize) -> Result<bool, Contradiction> {
        let most_effort = BOARD_EFFORT.min(self.effort + PART_EFFORT);
        // A `u128` has 32 slots of four bits, each for one unfinished hint.
        let mut free_slots = u32::MAX;
        self.needs.clear();
        self.needs.push(0);
        for index in first..self.groups.len() {
            let Group { hint, squares, .. } = self.groups[index];
            let size = squares.count_ones() as u8;
            let square = board.around(hint, squares).next().unwrap_or(hint);
            // Each hint that the group touches: its place in the needs, and its squares after this.
            let mut touched = [(0, 0); 8];
            let mut count = 0;
            let mut new_needs = 0_u128;
            let mut one_mine = 0_u128;
            let mut finished_slots = 0;
            for hint in board.around(square, board.hints_around(square)) {
                let cell = board.cells[hint];
                let visit = &mut self.visits[hint];
                if visit.decided == 0 {
                    let Some(slot) = bits(free_slots.into()).next() else { return Ok(false) };
                    free_slots &= !(1 << slot);
                    visit.shift = 4 * slot as u8;
                    new_needs |= (cell.need as u128) << visit.shift;
                }
                visit.decided += size;
                let room = cell.hidden.count_ones() as u8 - visit.decided;
                finished_slots |= u32::from(room == 0) << (visit.shift / 4);
                one_mine |= 1 << visit.shift;
                touched[count] = (visit.shift, room);
                count += 1;
            }
            free_slots |= finished_slots;

            self.choices.clear();
            for (from, needs) in (self.nodes - self.needs.len()..).zip(&self.needs) {
                let needs = needs | new_needs;
                let mut fewest = 0;
                let mut most = size;
                for &(shift, room) in &touched[..count] {
                    let need = (needs >> shift) as u8 & 15;
                    (fewest, most) = (fewest.max(need.saturating_sub(room)), most.min(need));
                }
                self.choices.extend(
                    (fewest..most + 1)
                        .map(|mines| (needs - one_mine * u128::from(mines), from as u32, mines)),
                );
            }
            self.effort += self.choices.len();
            if self.choices.is_empty() {
                return Err(Contradiction(Some(hint)));
            } else if self.effort > most_effort {
                return Ok(false);
            }
            self.groups[index].edges = self.edges.len()..self.edges.len() + self.choices.len();
            self.merge_choices();
        }
        Ok(true)
    }

    fn merge_choices(&mut self) {
        self.choices.sort_unstable_by_key(|choice| choice.0);
        self.needs.clear();
        for &(needs, from, mines) in &self.choices {
            if self.needs.last() != Some(&needs) {
                self.needs.push(needs);
                self.nodes += 1;
            }
            self.edges.push(Edge { from, to: self.nodes as u32 - 1, mines });
        }
    }

    /// Keeps only the edges of the newest part that lead to its end.
    fn drop_dead_ends(&mut self, first_group: usize, first_edge: usize, old_nodes: usize) {
        let at = |node: u32| node as usize + 1 - old_nodes;
        self.is_live.clear();
        self.is_live.resize(self.nodes - old_nodes, false);
        self.is_live.push(true);
        for edge in self.edges[first_edge..].iter().rev() {
            self.is_live[at(edge.from)] |= self.is_live[at(edge.to)];
        }
        let mut kept = first_edge;
        for group in &mut self.groups[first_group..] {
            let start = kept;
            let mut mines = (u8::MAX, 0);
            for index in group.edges.clone() {
                let edge = self.edges[index];
                if self.is_live[at(edge.to)] {
                    self.edges[kept] = edge;
                    kept += 1;
                    mines = (mines.0.min(edge.mines), mines.1.max(edge.mines));
                }
            }
            group.edges = start..kept;
            group.mines = mines;
        }
        self.edges.truncate(kept);
    }
}

impl Group {
    pub fn size(&self) -> u8 {
        self.squares.count_ones() as u8
    }

    /// Whether its squares are mines, if every layout agrees on that.
    pub fn certainty(&self) -> Option<bool> {
        if self.mines.1 == 0 { Some(false) } else { (self.mines.0 == self.size()).then_some(true) }
    }
}
