//! Each square's chance of a mine, given how many are left.
//!
//! One pass over the graph counts the ways to reach each node with each number of mines. A pass
//! back counts the ways to go on from there, over the squares that touch no hint too. Their
//! products give how many layouts use each edge.

use super::layouts::Layouts;
use super::rules::Contradiction;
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
pub(super) struct Scales<'a> {
    layouts: &'a Layouts,
    spans: Vec<Span>,
    counts: usize,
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
}

impl<'a> Scales<'a> {
    /// Gives `None` if the count would be too much work.
    pub fn new(layouts: &'a Layouts, hidden: usize, mines: usize) -> Option<Self> {
        (layouts.is_complete && layouts.nodes <= MOST_COUNTS).then_some(())?;
        let mut spans = vec![Span { fewest: usize::MAX, most: 0, start: 0 }; layouts.nodes];
        spans[0].fewest = 0;
        let mut sums = 0;
        for edge in &layouts.edges {
            let (from, to) = (spans[edge.from as usize], &mut spans[edge.to as usize]);
            to.fewest = to.fewest.min(from.fewest + usize::from(edge.mines));
            to.most = to.most.max(from.most + usize::from(edge.mines));
            sums = from.len().saturating_add(sums);
        }
        let mut counts = 0_usize;
        for span in &mut spans {
            (span.start, counts) = (counts, counts.saturating_add(span.len()));
        }
        let far =
            hidden - layouts.groups.iter().map(|group| usize::from(group.size())).sum::<usize>();
        (counts <= MOST_COUNTS && sums <= MOST_SUMS).then_some(Self {
            layouts,
            spans,
            counts,
            far,
            mines,
        })
    }

    /// Whether the number of mines may rule out a layout, or settle the far squares.
    pub fn may_prove_more(&self) -> bool {
        let all = self.spans[self.spans.len() - 1];
        self.mines <= all.most || self.mines >= all.fewest + self.far
    }

    pub fn weigh(&self) -> Result<Chances, Contradiction> {
        let Layouts { groups, edges, .. } = self.layouts;
        // Where an edge's counts start at both of its nodes, and how many they are.
        let ends = |edge: usize| {
            let (from, to) =
                (self.spans[edges[edge].from as usize], self.spans[edges[edge].to as usize]);
            (
                from.start,
                to.start + from.fewest + usize::from(edges[edge].mines) - to.fewest,
                from.len(),
            )
        };
        let mut before = vec![Tally::ZERO; self.counts];
        before[0] = Tally::ONE;
        for group in groups {
            for edge in group.edges.clone() {
                let ((from, to, len), ways) = (ends(edge), choose(group.size(), edges[edge].mines));
                let (done, rest) = before.split_at_mut(to);
                rest.iter_mut()
                    .zip(&done[from..from + len])
                    .for_each(|(to, &from)| *to += from * ways);
            }
        }

        let mut after = vec![Tally::ZERO; self.counts];
        let far = self.weigh_far_squares(&before, &mut after)?;
        let mut odds = vec![Odds::NONE; groups.len()];
        for (group, odds) in groups.iter().zip(&mut odds).rev() {
            for edge in group.edges.clone() {
                let ((from, to, len), ways) = (ends(edge), choose(group.size(), edges[edge].mines));
                let mut layouts = Tally::ZERO;
                for at in 0..len {
                    let onward = after[to + at] * ways;
                    after[from + at] += onward;
                    layouts += before[from + at] * onward;
                }
                odds.add(layouts, edges[edge].mines.into(), group.size().into());
            }
        }
        Ok(Chances { groups: odds, far })
    }

    /// Fills in the last node of `after`: the ways to lay the other mines on the far squares.
    fn weigh_far_squares(
        &self,
        before: &[Tally],
        after: &mut [Tally],
    ) -> Result<Odds, Contradiction> {
        let all = self.spans[self.spans.len() - 1];
        let (mut odds, mut ways, mut is_possible) = (Odds::NONE, Tally::ONE, false);
        for near in all.fewest.max(self.mines.saturating_sub(self.far))..=all.most.min(self.mines) {
            let (at, rest) = (all.start + near - all.fewest, self.mines - near);
            after[at] = ways;
            odds.add(before[at] * ways, rest, self.far);
            is_possible |= !before[at].is_zero();
            // From one binomial coefficient to the next; only their ratios matter.
            ways = ways * (rest as f64 / (self.far - rest + 1) as f64);
        }
        if is_possible { Ok(odds) } else { Err(Contradiction(None)) }
    }
}

/// The ways to pick `mines` of up to eight squares.
#[inline]
fn choose(size: u8, mines: u8) -> f64 {
    const FACTORIALS: [f64; 9] = [1., 1., 2., 6., 24., 120., 720., 5040., 40320.];
    let factorial = |n: u8| FACTORIALS[usize::from(n)];
    factorial(size) / (factorial(mines) * factorial(size - mines))
}
