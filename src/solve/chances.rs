//! Each square's chance of a mine, given how many are left.
//!
//! One pass over the graph counts the ways to reach each node with each number of mines, from the
//! start of its part. Parts affect each other only through the number of mines, so each then learns
//! in how many ways the rest of the board goes with each of its own numbers. A pass back counts the
//! ways to go on from each node. The products of both passes give how many layouts use each edge.

use std::ops::{Range, RangeInclusive};

use super::layouts::{Edge, Group, Layouts};
use super::rules::Contradiction;
use super::step::Bound;
use super::tally::Tally;

/// The most counts that are held, and the most that are added up.
const MOST_COUNTS: usize = 8_000_000;
const MOST_SUMS: usize = 200_000_000;

/// The layouts in which a square is a mine, and in which it is safe, to any common scale.
#[derive(Clone, Copy, Debug)]
pub(super) struct Odds {
    mine: Tally,
    safe: Tally,
}

#[derive(Debug)]
pub(super) struct Chances {
    /// For a square of each group.
    pub groups: Vec<Odds>,
    /// For a square that touches no hint.
    pub far: Odds,
}

/// The numbers of mines with which a node can be reached, and where its counts start.
#[derive(Clone, Copy)]
struct Span {
    fewest: usize,
    most: usize,
    start: usize,
}

/// The graph, ready to be counted.
pub(super) struct LayoutCounter<'a> {
    layouts: &'a Layouts,
    spans: Vec<Span>,
    counts: usize,
    /// The fewest and the most mines beside the hints.
    near: RangeInclusive<usize>,
    /// The hidden squares that touch no hint.
    far: usize,
    mines: usize,
}

impl Odds {
    const NONE: Self = Self { mine: Tally::ZERO, safe: Tally::ZERO };

    pub fn chance(self) -> f64 {
        self.mine.share(self.safe)
    }

    pub fn certainty(self) -> Option<bool> {
        (self.mine.is_zero() != self.safe.is_zero()).then_some(self.safe.is_zero())
    }

    /// Adds `layouts` in which `mines` of `size` squares hold one.
    #[inline]
    fn add(&mut self, layouts: Tally, mines: usize, size: usize) {
        self.mine += layouts * mines as f64;
        self.safe += layouts * (size - mines) as f64;
    }
}

impl Span {
    fn len(self) -> usize {
        (self.most + 1).saturating_sub(self.fewest)
    }

    fn counts(self) -> Range<usize> {
        self.start..self.start + self.len()
    }
}

impl<'a> LayoutCounter<'a> {
    /// Gives `None` if the count would be too much work.
    pub fn new(layouts: &'a Layouts, hidden: usize, mines: usize) -> Option<Self> {
        if !layouts.is_complete || layouts.nodes > MOST_COUNTS {
            return None;
        }
        let mut spans = vec![Span { fewest: usize::MAX, most: 0, start: 0 }; layouts.nodes];
        spans[0].fewest = 0;
        let mut sums = 0;
        let mut fewest = 0;
        let mut most = 0;
        for part in layouts.parts() {
            for edge in part.iter().flat_map(|group| edges(layouts, part, group)) {
                let from = spans[edge.from as usize];
                let to = &mut spans[edge.to as usize];
                to.fewest = to.fewest.min(from.fewest + usize::from(edge.mines));
                to.most = to.most.max(from.most + usize::from(edge.mines));
                sums = from.len().saturating_add(sums);
            }
            let end = spans[last_node(layouts, part)];
            (fewest, most) = (fewest + end.fewest, most + end.most);
        }
        // Putting the parts together takes about so many sums.
        sums = (most - fewest).saturating_pow(2).saturating_add(sums);
        let mut counts = 0_usize;
        for span in &mut spans {
            span.start = counts;
            counts = counts.saturating_add(span.len());
        }
        if counts > MOST_COUNTS || sums > MOST_SUMS {
            return None;
        }
        let far =
            hidden - layouts.groups.iter().map(|group| usize::from(group.size())).sum::<usize>();
        Some(Self { layouts, spans, counts, near: fewest..=most, far, mines })
    }

    /// The fewest and the most mines that the hints allow on all hidden squares.
    pub fn possible_mines(&self) -> RangeInclusive<usize> {
        *self.near.start()..=self.near.end() + self.far
    }

    /// Which end of the possible numbers of mines the true one is, if any.
    pub fn bound(&self) -> Option<Bound> {
        match self.possible_mines().into_inner() {
            (fewest, _) if self.mines == fewest => Some(Bound::Fewest),
            (_, most) if self.mines == most => Some(Bound::Most),
            _ => None,
        }
    }

    /// Whether the number of mines may rule out a layout, or settle the far squares.
    pub fn may_prove_more(&self) -> bool {
        self.mines <= *self.near.end() || self.mines >= self.near.start() + self.far
    }

    pub fn weigh(&self) -> Result<Chances, Contradiction> {
        let layouts = self.layouts;
        let mut before = vec![Tally::ZERO; self.counts];
        before[0] = Tally::ONE;
        for part in layouts.parts() {
            for group in part {
                for edge in edges(layouts, part, group) {
                    let (from, to) = self.ends(edge);
                    let ways = choose(group.size(), edge.mines);
                    let (done, rest) = before.split_at_mut(to);
                    rest.iter_mut().zip(&done[from]).for_each(|(to, &from)| *to += from * ways);
                }
            }
        }

        let mut after = vec![Tally::ZERO; self.counts];
        let far = self.weigh_parts(&before, &mut after)?;
        let mut odds = Vec::with_capacity(layouts.groups.len());
        for part in layouts.parts().rev() {
            for group in part.iter().rev() {
                let mut own = Odds::NONE;
                for edge in edges(layouts, part, group) {
                    let (from, to) = self.ends(edge);
                    let ways = choose(group.size(), edge.mines);
                    let mut through = Tally::ZERO;
                    for (from, to) in from.zip(to..) {
                        let onward = after[to] * ways;
                        after[from] += onward;
                        through += before[from] * onward;
                    }
                    own.add(through, edge.mines.into(), group.size().into());
                }
                odds.push(own);
            }
        }
        odds.reverse();
        Ok(Chances { groups: odds, far })
    }

    /// The counts of the node that `edge` leaves, and the first of the counts that it adds to.
    #[inline]
    fn ends(&self, edge: Edge) -> (Range<usize>, usize) {
        let from = self.spans[edge.from as usize];
        let to = self.spans[edge.to as usize];
        (from.counts(), to.start + from.fewest + usize::from(edge.mines) - to.fewest)
    }

    /// Fills in `after` at the last node of each part, and returns the odds of a far square.
    fn weigh_parts(&self, before: &[Tally], after: &mut [Tally]) -> Result<Odds, Contradiction> {
        let mut varying = Vec::new();
        for part in self.layouts.parts() {
            // A part that always has the same number of mines does not affect the rest.
            match self.spans[last_node(self.layouts, part)] {
                end if end.len() == 1 => after[end.start] = Tally::ONE,
                end => varying.push(end),
            }
        }
        let near = together(&varying, before);
        let mut far = vec![Tally::ZERO; near.len()];
        let mut odds = Odds::NONE;
        let mut ways = Tally::ONE;
        let mut is_possible = false;
        let (fewest, most) = self.near.clone().into_inner();
        for mines in fewest.max(self.mines.saturating_sub(self.far))..=most.min(self.mines) {
            let at = mines - fewest;
            let rest = self.mines - mines;
            far[at] = ways;
            odds.add(near[at] * ways, rest, self.far);
            is_possible |= !near[at].is_zero();
            // From one binomial coefficient to the next; only their ratios matter.
            ways = ways * (rest as f64 / (self.far - rest + 1) as f64);
        }
        if !is_possible {
            return Err(Contradiction(None));
        }
        share_out(&varying, &far, before, after);
        Ok(odds)
    }
}

/// The edges of a group. Each part starts from the first node, to count only its own mines.
#[inline]
fn edges(layouts: &Layouts, part: &[Group], group: &Group) -> impl Iterator<Item = Edge> {
    let is_first = group.edges == part[0].edges;
    let edges = layouts.edges[group.edges.clone()].iter();
    edges.map(move |&edge| if is_first { Edge { from: 0, ..edge } } else { edge })
}

fn last_node(layouts: &Layouts, part: &[Group]) -> usize {
    layouts.edges[part[part.len() - 1].edges.start].to as usize
}

/// The layouts of the parts that end in `parts`, for each number of mines from their fewest on.
fn together(parts: &[Span], before: &[Tally]) -> Vec<Tally> {
    let (left, right) = match parts {
        [] => return vec![Tally::ONE],
        [part] => return before[part.counts()].to_vec(),
        _ => parts.split_at(parts.len() / 2),
    };
    let left = together(left, before);
    let right = together(right, before);
    let mut both = vec![Tally::ZERO; left.len() + right.len() - 1];
    for (at, &left) in left.iter().enumerate() {
        both[at..].iter_mut().zip(&right).for_each(|(both, &right)| *both += left * right);
    }
    both
}

/// Gives each of `parts` the ways to lay the rest of the board, for each of its numbers of mines.
/// `outside` has those ways for the parts taken as one. For each half, the other half
/// counts as part of the rest.
fn share_out(parts: &[Span], outside: &[Tally], before: &[Tally], after: &mut [Tally]) {
    let (left, right) = match parts {
        [] => return,
        [part] => return after[part.counts()].copy_from_slice(outside),
        _ => parts.split_at(parts.len() / 2),
    };
    for (half, other) in [(left, right), (right, left)] {
        let other = together(other, before);
        let with_other = |outside: &[Tally]| {
            let mut ways = Tally::ZERO;
            outside.iter().zip(&other).for_each(|(&outside, &other)| ways += outside * other);
            ways
        };
        let outside: Vec<_> = outside.windows(other.len()).map(with_other).collect();
        share_out(half, &outside, before, after);
    }
}

/// The ways to pick `mines` of up to eight squares.
#[inline]
fn choose(size: u8, mines: u8) -> f64 {
    const FACTORIALS: [f64; 9] = [1., 1., 2., 6., 24., 120., 720., 5040., 40320.];
    let factorial = |n: u8| FACTORIALS[usize::from(n)];
    factorial(size) / (factorial(mines) * factorial(size - mines))
}
