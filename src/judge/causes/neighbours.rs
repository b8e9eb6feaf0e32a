//! Programs that add up neighbours, but the wrong ones. The measured weights say which.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::evidence::Evidence;
use super::weights::{self, LAST, Look, STEPS, Weights, Wrap};
use super::{Cause, Detector, UNNAMED};
use crate::board::Field;
use crate::judge::compare::{Square, Trial};
use crate::judge::diagnose::{Claim, Inquiry};
use crate::judge::known::{Counts, Symptom};
use crate::words::listed;

pub const DETECTORS: &[Detector] = &[neighbours];

static MISSING_NEIGHBOURS: Cause = Cause::wrong(
    "missing-neighbours",
    "Read the whole field first, then try all eight offsets: -1, 0 and 1 for both row and column. \
     A range that stops before i + 2 leaves out i + 1.",
);
static COUNTED_TWICE: Cause = Cause::wrong(
    "counted-twice",
    "Check that each of the eight offsets stands once. A line may have been pasted and not edited.",
);
static EDGES_WRAP: Cause = Cause::wrong(
    "edges-wrap",
    "Check that 0 <= row < rows and 0 <= column < columns for each neighbour. An index of -1, or \
     one flat array, can reach the far side.",
);
static EDGE_IGNORED: Cause = Cause::wrong(
    "edge-ignored",
    "A neighbour is inside if 0 <= row < rows and 0 <= column < columns. Look for '0 <' or '< n - \
     1', or for one test or 'try' around all eight.",
);

/// How many wrong squares the weights must predict, beyond those that they were measured on.
const PREDICTIONS: usize = 3;

const DIRECTIONS: [&str; 8] =
    ["above left", "above", "above right", "left", "right", "below left", "below", "below right"];

/// The sides and corners, as the row and the column that they lie in.
const REGIONS: [(&str, Option<isize>, Option<isize>); 8] = [
    ("the first row", Some(0), None),
    ("the last row", Some(LAST), None),
    ("the first column", None, Some(0)),
    ("the last column", None, Some(LAST)),
    ("the top left corner", Some(0), Some(0)),
    ("the top right corner", Some(0), Some(LAST)),
    ("the bottom left corner", Some(LAST), Some(0)),
    ("the bottom right corner", Some(LAST), Some(LAST)),
];

/// A claim, and the weights that are wrong because of it.
type Anomaly = (Claim, Vec<Look>);

fn neighbours(inquiry: &mut Inquiry<'_>, trial: &Rc<Trial>) -> Option<()> {
    let known = inquiry.known.clone();
    matches!(known.counts, Counts::Right).then_some(())?;
    let evidence = Evidence::survey(inquiry, trial, Symptom::Count)?;
    let weights = Weights::measure(&known, evidence.all())?;
    let usual = usual_weights(&weights)?;

    let mut anomalies = directions(&weights, &usual);
    anomalies.extend([wraps(&weights), edges(&weights, &usual)].into_iter().flatten());
    let is_whole = anomalies.iter().all(|(_, looks)| weights.support(looks) >= PREDICTIONS);
    anomalies.retain(|(_, looks)| weights.support(looks) >= PREDICTIONS);
    let found = anomalies.len();
    for (claim, looks) in anomalies {
        let is_too_high =
            looks.iter().any(|look| weights.measured[look] > u8::from(look.is_inside()));
        let is_too_low =
            looks.iter().any(|look| weights.measured[look] < u8::from(look.is_inside()));
        let shows = |trial: &Trial| {
            known.find_square(trial, |sample, square| {
                let (Some(shown), Some(right)) = (known.count(square.shown), square.right.count())
                else {
                    return false;
                };
                let is_the_error = (shown > right && is_too_high) || (shown < right && is_too_low);
                is_the_error
                    && looks
                        .iter()
                        .any(|&look| is_involved(sample.field, square, look, weights.wrap))
            })
        };
        if let Some(example) = evidence.trials().find(|trial| shows(trial).is_some()) {
            inquiry.report(claim, example, shows);
        }
    }
    // The weights say nothing of small fields, so only the whole truth may excuse those.
    if found > 0 && is_whole {
        inquiry.known.counts = Counts::Measured(Rc::new(weights));
    }
    Some(())
}

/// Whether `square` finds a mine as `look` does, with the same sides of the field under both.
fn is_involved(field: &Field, square: Square, look: Look, wrap: Wrap) -> bool {
    let fits = |kind: isize, at: isize, len: usize| match kind {
        ..0 => at < 0,
        0 => at == 0,
        LAST => at == len as isize - 1,
        1..LAST => (0..len as isize).contains(&at),
        _ => at >= len as isize,
    };
    let (row, column, (down, right)) =
        (square.row as isize, square.column as isize, STEPS[look.direction]);
    [(look.square, (row, column)), (look.target(), (row + down, column + right))]
        .iter()
        .all(|(kind, at)| fits(kind.0, at.0, field.rows()) && fits(kind.1, at.1, field.columns()))
        && weights::finds_mine(field, (square.row, square.column), look.direction, wrap)
}

/// The weight of each direction away from the edges, unless it varies even there.
fn usual_weights(weights: &Weights) -> Option<BTreeMap<usize, u8>> {
    let mut usual = BTreeMap::new();
    let mut inner = weights.measured.iter().filter(|(look, _)| look.is_inner());
    inner
        .all(|(look, &weight)| *usual.entry(look.direction).or_insert(weight) == weight)
        .then_some(usual)
}

fn directions(weights: &Weights, usual: &BTreeMap<usize, u8>) -> Vec<Anomaly> {
    let weight = |direction| usual.get(&direction).map_or("?".into(), u8::to_string);
    let picture = vec![
        format!("{} {} {}   how often a mine on each", weight(0), weight(1), weight(2)),
        format!("{} X {}   neighbour of X is counted;", weight(3), weight(4)),
        format!("{} {} {}   each should be 1", weight(5), weight(6), weight(7)),
    ];
    let anomaly = |(cause, how, range): (&'static Cause, &str, RangeInclusive<u8>)| {
        let wrong: Vec<_> = usual
            .iter()
            .filter(|(_, weight)| range.contains(*weight))
            .map(|(&direction, _)| direction)
            .collect();
        let names = listed(wrong.iter().map(|&direction| DIRECTIONS[direction]));
        let text = format!("Seen from a square, these neighbours are {how}: {names}.");
        let is_such = |(look, weight): &(&Look, &u8)| {
            look.is_inside() && wrong.contains(&look.direction) && range.contains(*weight)
        };
        let looks: Vec<_> =
            weights.measured.iter().filter(is_such).map(|(&look, _)| look).collect();
        (!looks.is_empty())
            .then(|| (Claim { picture: picture.clone(), ..Claim::new(cause, text) }, looks))
    };
    let kinds = [
        (&MISSING_NEIGHBOURS, "not counted", 0..=0),
        (&COUNTED_TWICE, "counted twice", 2..=2),
        (&UNNAMED, "counted more than twice", 3..=u8::MAX),
    ];
    kinds.into_iter().filter_map(anomaly).collect()
}

fn wraps(weights: &Weights) -> Option<Anomaly> {
    let outside =
        weights.measured.iter().filter(|(look, weight)| !look.is_inside() && **weight > 0);
    let looks: Vec<_> = outside.map(|(&look, _)| look).collect();
    // A step over a corner crosses two sides, and says nothing of either.
    let crosses = |row: Option<isize>, column: Option<isize>| {
        let is_at = |wanted: Option<isize>, line| {
            wanted.map_or((0..=LAST).contains(&line), |wanted| wanted == line)
        };
        looks.iter().any(|look| is_at(row, look.target().0) && is_at(column, look.target().1))
    };
    let sides = [
        ("top", Some(-1), None),
        ("bottom", Some(LAST + 1), None),
        ("left", None, Some(-1)),
        ("right", None, Some(LAST + 1)),
    ];
    let sides: Vec<_> =
        sides.iter().filter(|side| crosses(side.1, side.2)).map(|side| side.0).collect();
    let text = format!(
        "A step over an edge counts mines on the far side of the field. That was seen at the {}.",
        listed(sides.iter().copied())
    );
    (!sides.is_empty()).then(|| (Claim::new(&EDGES_WRAP, text), looks))
}

fn edges(weights: &Weights, usual: &BTreeMap<usize, u8>) -> Option<Anomaly> {
    let is_in = |region: usize, (row, column): (isize, isize)| {
        REGIONS[region].1.is_none_or(|line| line == row)
            && REGIONS[region].2.is_none_or(|line| line == column)
    };
    // Only a direction that was measured away from the edges shows that the edge is to blame.
    let comparable = || {
        weights
            .measured
            .iter()
            .filter(|(look, _)| look.is_inside() && usual.contains_key(&look.direction))
    };
    let wrong: Vec<_> = comparable()
        .filter(|(look, weight)| usual[&look.direction] != **weight)
        .map(|(&look, _)| look)
        .collect();
    let (mut left, mut sentences, mut cause) = (wrong.clone(), Vec::new(), &EDGE_IGNORED);

    for (weight, how) in [(0, "never counted"), (2, "counted twice")] {
        let mut names = Vec::new();
        for (region, (name, ..)) in REGIONS.iter().enumerate() {
            let mut there = comparable()
                .filter(|(look, _)| is_in(region, look.target()) && usual[&look.direction] > 0);
            if left.iter().filter(|look| is_in(region, look.target())).count() >= 2
                && there.all(|(_, found)| *found == weight)
            {
                left.retain(|look| !is_in(region, look.target()));
                names.push(*name);
            }
        }
        if !names.is_empty() {
            cause = if weight == 0 { cause } else { &UNNAMED };
            sentences.push(format!("Mines in {} are {how}.", listed(names)));
        }
    }
    // What is left is told by the fewest regions: those of the squares, or else those of the mines.
    let on_edge = |place| (0..4).any(|region| is_in(region, place));
    let by_square = left.iter().all(|look| on_edge(look.square));
    let place = |look: &Look| if by_square { look.square } else { look.target() };
    let mut names = Vec::new();
    while let Some(region) = (0..REGIONS.len())
        .max_by_key(|&region| left.iter().filter(|look| is_in(region, place(look))).count())
        .filter(|&region| left.iter().any(|look| is_in(region, place(look))))
    {
        left.retain(|look| !is_in(region, place(look)));
        names.push(REGIONS[region].0);
    }
    if !names.is_empty() {
        let (names, rest) = (listed(names), "Away from the edges that does not happen.");
        sentences.push(match by_square {
            true => format!("Squares in {names} are miscounted. {rest}"),
            false => format!("Mines in {names} are miscounted by some of their neighbours. {rest}"),
        });
    }
    (!sentences.is_empty()).then(|| (Claim::new(cause, sentences.join(" ")), wrong))
}
