//! What a cause is made of.
//!
//! A cause is a claim about runs: each run shows it, refutes it, or is silent. Its detector looks
//! at one failing trial, may ask the lab for more, and returns a [`Diagnosis`]. It changes nothing
//! that is known, and `diagnose.rs` may still drop the claim.

mod known;
mod study;
mod triggers;
pub(super) mod weights;

use std::rc::Rc;

pub(super) use self::known::{Effect, Inputs, Known, Symptom};
pub(super) use self::study::{ENOUGH, PLENTY, Study};
pub(super) use self::triggers::Trigger;
use super::compare::{Grid, Spot, Square, Trial};
use super::verdict::Verdict;
pub(super) use crate::languages::Family;

pub(super) struct Cause {
    /// The id in reports, which never changes. A fault that is seen but not explained has none.
    pub id: Option<&'static str>,
    /// The verdict where the program ends well.
    pub verdict: Verdict,
    /// What to look for, and what to add to that for a student of each language.
    pub advice: &'static str,
    pub tips: Tips,
    pub detect: fn(&mut Study<'_, '_>) -> Option<Diagnosis>,
}

pub(super) type Tips = &'static [(Family, &'static str)];

/// What one run has to say on a claim.
pub(super) enum Evidence {
    /// `support` is the number of wrong squares that the claim explains.
    Shows {
        spot: Spot,
        support: usize,
    },
    Refutes,
    Silent,
}

pub(super) struct Claim(Box<dyn Fn(&Trial) -> Evidence>);

pub(super) struct Diagnosis {
    pub claim: Claim,
    /// What was measured. It may be empty, where the example says it all.
    pub text: String,
    pub picture: Vec<String>,
    /// Advice that fits the evidence better than the cause's own, and the tips that go with it.
    pub advice: Option<&'static str>,
    pub tips: Tips,
    /// An example that must not be shrunk. Otherwise the loop finds one.
    pub example: Option<Rc<Trial>>,
    pub explains: Vec<Effect>,
    /// Whether the report needs the words of a build with memory checks.
    pub quotes_sanitizer: bool,
}

impl Cause {
    /// The defaults for a cause that makes the answer wrong.
    pub const WRONG: Self =
        Self { id: None, verdict: Verdict::WrongAnswer, advice: "", tips: &[], detect: |_| None };

    /// The defaults for a cause that lies only in white space.
    pub const SPACING: Self = Self { verdict: Verdict::PresentationError, ..Self::WRONG };

    /// Compares by address, since causes with no id would otherwise be equal.
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Evidence {
    /// Each square comes with whether it fits the claim. Only a wrong one that fits supports it.
    pub fn of_squares<'a>(squares: impl IntoIterator<Item = (Grid<'a>, Square, bool)>) -> Self {
        let mut first = None;
        let mut support = 0;
        for (grid, square, fits) in squares {
            if !fits {
                return Self::Refutes;
            } else if square.is_wrong() {
                first.get_or_insert_with(|| grid.spot(square));
                support += 1;
            }
        }
        first.map_or(Self::Silent, |spot| Self::Shows { spot, support })
    }
}

impl Claim {
    pub fn new(evidence: impl Fn(&Trial) -> Evidence + 'static) -> Self {
        Self(Box::new(evidence))
    }

    /// The claim that the program sometimes does what `find` finds. No run can refute that.
    pub fn seen(find: impl Fn(&Trial) -> Option<Spot> + 'static) -> Self {
        let shows = |spot| Evidence::Shows { spot, support: 1 };
        Self::new(move |trial| find(trial).map_or(Evidence::Silent, shows))
    }

    /// A claim about each square. `fits` gives `None` for a square that says nothing on it.
    pub fn of_squares(fits: impl Fn(Grid<'_>, Square) -> Option<bool> + 'static) -> Self {
        Self::new(move |trial| {
            Evidence::of_squares(
                trial
                    .squares()
                    .filter_map(|(grid, square)| Some((grid, square, fits(grid, square)?))),
            )
        })
    }

    pub fn spot(&self, trial: &Trial) -> Option<Spot> {
        match self.0(trial) {
            Evidence::Shows { spot, .. } => Some(spot),
            _ => None,
        }
    }

    pub fn is_refuted_by(&self, trial: &Trial) -> bool {
        matches!(self.0(trial), Evidence::Refutes)
    }

    /// How many wrong squares of `trials` this explains, unless one of them refutes it.
    pub fn support(&self, trials: &[Rc<Trial>]) -> Option<usize> {
        let support = |trial: &Rc<Trial>| match self.0(trial) {
            Evidence::Shows { support, .. } => Some(support),
            Evidence::Silent => Some(0),
            Evidence::Refutes => None,
        };
        trials.iter().map(support).sum()
    }
}

impl Diagnosis {
    pub fn new(claim: Claim, text: impl Into<String>) -> Self {
        Self {
            claim,
            text: text.into(),
            picture: Vec::new(),
            advice: None,
            tips: &[],
            example: None,
            explains: Vec::new(),
            quotes_sanitizer: false,
        }
    }

    /// A diagnosis that `trial` shows as a whole.
    pub fn of_run(trial: &Rc<Trial>, spot: Spot, text: impl Into<String>) -> Self {
        let example = Rc::clone(trial);
        Self::new(
            Claim::seen(move |other| std::ptr::eq(other, &*example).then(|| spot.clone())),
            text,
        )
        .example(trial)
    }

    pub fn example(self, trial: &Rc<Trial>) -> Self {
        Self { example: Some(Rc::clone(trial)), ..self }
    }

    pub fn advice(self, advice: &'static str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// Adds that each run which passes `refutes` refutes the claim.
    pub fn unless(self, refutes: impl Fn(&Trial) -> bool + 'static) -> Self {
        let Claim(evidence) = self.claim;
        let claim =
            Claim::new(move |run| if refutes(run) { Evidence::Refutes } else { evidence(run) });
        Self { claim, ..self }
    }

    pub fn explains(mut self, effect: Effect) -> Self {
        self.explains.push(effect);
        self
    }

    /// Says that any wrong square may come from this fault.
    pub fn hides_squares(self) -> Self {
        self.explains(Effect::Hides(Symptom::Mine)).explains(Effect::Hides(Symptom::Count))
    }

    /// The same for rows that cannot be read, too.
    pub fn hides_answer(self) -> Self {
        self.hides_squares().explains(Effect::Hides(Symptom::Rows))
    }

    /// Says that only `inputs` are free of this fault.
    pub fn spoils_all_but(self, inputs: Inputs) -> Self {
        self.explains(Effect::SpoilsAllBut(inputs))
    }

    /// Says that no other fault can be seen until this one is mended.
    pub fn spoils_all_inputs(self) -> Self {
        self.spoils_all_but(Inputs::None)
    }
}
