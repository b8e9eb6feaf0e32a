//! A score in five parts, for marking a class.
//!
//! It comes from runs on fixed inputs, and never from a finding, so that a change to a cause cannot
//! change a mark.

mod baseline;
mod exam;

use self::exam::Exam;
use super::lab::{Case, Lab};
use crate::board::Field;
use crate::format::Dialect;

/// What any fault costs. One that only the judge's cases show costs no more than this, so finding a
/// second fault never raises a score.
const LEAST_LOSS: u32 = 10;

/// What each further fault of layout costs.
const LAYOUT_LOSS: u32 = 5;

/// The most rows and columns of a field that a report shows.
const SHOWN: (usize, usize) = (12, 50);

/// A score out of 100, in the parts `inside`, `edges`, `large`, `several` and `layout`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    parts: [Points; 5],
    is_measured: bool,
    dialect: Dialect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Points {
    given: u32,
    most: u32,
    /// Why some are lost.
    reason: Option<String>,
    /// The field that shows it.
    field: Option<Field>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Inside,
    Edges,
    Large,
    Several,
    Layout,
}

/// One test of a part.
struct Test {
    part: Part,
    /// How much of the answer is right, from 0 to 1.
    share: f64,
    /// What went wrong, as a sentence.
    fault: Option<String>,
    field: Field,
}

/// All that the marks are worked out from.
enum Results {
    Unmeasured,
    /// With the lone mine that was not counted.
    CountsNothing(Field),
    Tested {
        tests: Vec<Test>,
        /// How many directions are miscounted everywhere, and how many there are.
        miscounted: usize,
        directions: usize,
        lone_mine: Field,
    },
}

impl Marks {
    /// The highest score.
    pub const MOST: u32 = 100;

    /// The names of the parts, in order.
    pub const PARTS: [&'static str; 5] = ["inside", "edges", "large", "several", "layout"];

    /// The sum of the parts.
    pub fn score(&self) -> u32 {
        self.parts.iter().map(|points| points.given).sum()
    }

    /// Each part's name, its points, and the most that it can give: 0 where the format lacks it.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, u32, u32)> {
        let parts = Self::PARTS.into_iter().zip(&self.parts);
        parts.map(|(name, points)| (name, points.given, points.most))
    }

    /// For each part, what it is given for and why any points are lost. The wording may change.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        Part::ALL.into_iter().zip(&self.parts).map(|(part, points)| match &points.reason {
            Some(reason) => format!("{} {reason}", part.meaning()),
            None => part.meaning().into(),
        })
    }

    /// For each part, the lines that show the field on which points are lost. There may be none.
    #[doc(hidden)]
    pub fn fields(&self) -> impl Iterator<Item = Vec<String>> {
        let [mine, safe] = self.dialect.input_symbols();
        let lines = move |field: &Field| {
            let (rows, columns) = (field.rows().min(SHOWN.0), field.columns().min(SHOWN.1));
            let row = |row| {
                (0..columns).map(|column| if field[(row, column)] { mine } else { safe }).collect()
            };
            let is_cut = (rows, columns) != (field.rows(), field.columns());
            let heading = if is_cut { "The top left of the field:" } else { "The field:" };
            [heading.into()].into_iter().chain((0..rows).map(row)).collect()
        };
        self.parts.iter().map(move |points| points.field.as_ref().map(lines).unwrap_or_default())
    }

    /// Whether any answer could be read. If not, the score is 0 and says little about the work.
    pub fn is_measured(&self) -> bool {
        self.is_measured
    }
}

impl Part {
    const ALL: [Self; 5] = [Self::Inside, Self::Edges, Self::Large, Self::Several, Self::Layout];

    fn meaning(self) -> &'static str {
        match self {
            Self::Inside => "Counts away from the edges.",
            Self::Edges => "Counts at the edges, and in fields that are not square.",
            Self::Large => "Fields up to the largest size.",
            Self::Several => "Several fields in one input.",
            Self::Layout => "Symbols, lines, use of files, and a clean end.",
        }
    }
}

/// `points` are what each part can give, if not an equal share.
pub(super) fn give(
    lab: &mut Lab<'_>,
    cases: impl Iterator<Item = Case> + Clone,
    uses_files: bool,
    points: Option<[u32; 5]>,
) -> Marks {
    let has_several = lab.dialect.has_many_fields();
    let share = Marks::MOST / if has_several { 5 } else { 4 };
    let results = Exam::take(lab, cases, uses_files);
    let parts = Part::ALL.map(|part| {
        let usual = if part == Part::Several && !has_several { 0 } else { share };
        match points.map_or(usual, |points| points[part as usize]) {
            0 => Points { given: 0, most: 0, reason: None, field: None },
            most => {
                let points = results.points(part, share);
                Points { given: points.given * most / share, most, ..points }
            }
        }
    });
    let is_measured = !matches!(results, Results::Unmeasured);
    Marks { parts, is_measured, dialect: lab.dialect.clone() }
}

impl Results {
    fn points(&self, part: Part, most: u32) -> Points {
        let none =
            |reason: &str, field| Points { given: 0, most, reason: Some(reason.into()), field };
        let (tests, &miscounted, &directions, lone_mine) = match self {
            Self::Unmeasured => return none("No answer could be measured.", None),
            Self::CountsNothing(field) => {
                let field = (part == Part::Inside).then(|| field.clone());
                return none("The counts do not show a lone mine, so no part gets points.", field);
            }
            Self::Tested { tests, miscounted, directions, lone_mine } => {
                (tests, miscounted, directions, lone_mine)
            }
        };
        let tests: Vec<_> = tests.iter().filter(|test| test.part == part).collect();
        let mut faults: Vec<_> = tests.iter().filter_map(|test| test.fault.clone()).collect();
        let mut field = tests.iter().find(|test| test.fault.is_some()).map(|test| &test.field);
        let mut given = match faults.len() as u32 {
            0 => f64::from(most),
            count if part == Part::Layout => {
                most.saturating_sub(LEAST_LOSS + LAYOUT_LOSS * (count - 1)).into()
            }
            _ => {
                faults.truncate(1);
                let shares: f64 = tests.iter().map(|test| test.share).sum();
                f64::from(most - LEAST_LOSS) * shares / tests.len() as f64
            }
        };
        if part != Part::Layout && miscounted > 0 {
            field = field.or(Some(lone_mine));
            given *= (directions - miscounted) as f64 / directions as f64;
            faults.push(match part {
                Part::Inside => format!("Mines are miscounted in {miscounted} of {directions} directions, which costs that share of each part that counts."),
                _ => "See 'inside'.".into(),
            });
        }
        let reason = (!faults.is_empty()).then(|| faults.join(" "));
        Points { given: given as u32, most, reason, field: field.cloned() }
    }
}
