use crate::judge::claims::weights::{LAST, NeighbourCheck, Weights};
use crate::judge::claims::{Cause, Diagnosis, Study};
use crate::words::listed;

pub static CAUSE: Cause = Cause {
    id: Some("edge-ignored"),
    advice: "A neighbour is inside if 0 <= row < rows and 0 <= column < columns. Look for a test \
         or a loop that leaves out the first or the last line, or for one test around all eight \
         neighbours.",
    detect,
    ..Cause::WRONG
};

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

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let weights = Weights::measure(study)?;
    // Only a direction that is counted away from the edges shows that the edge is to blame.
    let is_comparable =
        |check: NeighbourCheck| check.is_inside() && weights.usual.get(&check.direction) > Some(&0);
    let missed = weights.checks(|check, weight| is_comparable(check) && weight == 0);
    let counted = weights.checks(|check, weight| check.is_inside() && weight > 0);

    let mut rest = missed.clone();
    let mut sentences = Vec::new();
    let mut names = Vec::new();
    for (region, (name, ..)) in REGIONS.iter().enumerate() {
        let aims_there = |check: &NeighbourCheck| is_in(region, check.target());
        if rest.iter().filter(|check| aims_there(check)).count() >= 2
            && !counted.iter().any(aims_there)
        {
            rest.retain(|check| !aims_there(check));
            names.push(*name);
        }
    }
    if !names.is_empty() {
        sentences.push(format!("Mines in {} are never counted.", listed(names)));
    }
    sentences.extend(describe_rest(rest));
    weights.diagnose(missed, sentences.join(" "))
}

/// Tells `checks` by the fewest regions: those of the squares, or else those of the mines.
fn describe_rest(mut checks: Vec<NeighbourCheck>) -> Option<String> {
    let by_square = checks.iter().all(|check| (0..4).any(|side| is_in(side, check.square)));
    let place = |check: &NeighbourCheck| if by_square { check.square } else { check.target() };
    let mut names = Vec::new();
    loop {
        let count =
            |region: &usize| checks.iter().filter(|check| is_in(*region, place(check))).count();
        let Some(region) = (0..REGIONS.len()).max_by_key(count).filter(|region| count(region) > 0)
        else {
            break;
        };
        checks.retain(|check| !is_in(region, place(check)));
        names.push(REGIONS[region].0);
    }
    if names.is_empty() {
        return None;
    }
    let names = listed(names);
    let elsewhere = "Away from the edges that does not happen.";
    Some(match by_square {
        true => format!("Squares in {names} miss some of their mines. {elsewhere}"),
        false => format!("Mines in {names} are missed by some of their neighbours. {elsewhere}"),
    })
}

fn is_in(region: usize, (row, column): (isize, isize)) -> bool {
    let (_, own_row, own_column) = REGIONS[region];
    own_row.is_none_or(|line| line == row) && own_column.is_none_or(|line| line == column)
}
