//! What a cause is made of.
//!
//! A cause is a claim about runs: each run shows it, refutes it, or is silent. Its detector looks
//! at one failing trial, may ask the lab for more, and returns a [`Diagnosis`]. It changes nothing
//! that is known, and the loop has the last word.

mod known;
mod study;
mod triggers;
pub(super) mod weights;

use std::rc::Rc;

pub(super) use self::known::{Effect, Inputs, Known, Symptom};
pub(super) use self::study::{ENOUGH, PLENTY, Study};
pub(super) use self::triggers::Trigger;
use super::compare::{Sample, Spot, Square, Trial};
use super::verdict::Verdict;
pub(super) use crate::languages::Family;

pub(super) struct Cause {
    /// The name in reports, which is promised for good. What is only observed has none.
    pub id: Option<&'static str>,
    /// The verdict where the program ends well.
    pub verdict: Verdict,
    /// What to look for, and what to add to that for a student of each language.
    pub advice: &'static str,
    pub tips: Tips,
    pub detect: fn(&mut Study<'_, '_>) -> Option<Diagnosis>,
}

pub(super) type Tips = &'static [(Family, &'static str)];
pub(super) const NO_TIPS: Tips = &[];

/// What one run has to say on a claim.
pub(super) enum Bearing {
    /// `evidence` counts the squares that bear it out.
    Shows {
        spot: Spot,
        evidence: usize,
    },
    Refutes,
    Silent,
}

pub(super) struct Claim(Box<dyn Fn(&Trial) -> Bearing>);

pub(super) struct Diagnosis {
    pub claim: Claim,
    /// What was measured. It may be empty, where the example says it all.
    pub text: String,
    pub picture: Vec<String>,
    /// Advice that fits the evidence better than the cause's own.
    pub advice: Option<(&'static str, Tips)>,
    /// An example that must not be shrunk. Otherwise the loop finds one.
    pub example: Option<Rc<Trial>>,
    pub explains: Vec<Effect>,
    /// Whether the report needs the words of a build with memory checks.
    pub quotes_sanitizer: bool,
}

impl Cause {
    /// The start of a cause that makes the answer wrong.
    pub const WRONG: Self =
        Self { id: None, verdict: Verdict::WrongAnswer, advice: "", tips: &[], detect: |_| None };

    /// The start of a cause that lies only in white space.
    pub const SPACING: Self = Self { verdict: Verdict::PresentationError, ..Self::WRONG };

    /// Each cause is one static, and two that have no name are still two.
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Claim {
    pub fn new(bearing: impl Fn(&Trial) -> Bearing + 'static) -> Self {
        Self(Box::new(bearing))
    }

    /// The claim that the program sometimes does what `find` finds. No run can refute that.
    pub fn seen(find: impl Fn(&Trial) -> Option<Spot> + 'static) -> Self {
        let shows = |spot| Bearing::Shows { spot, evidence: 1 };
        Self::new(move |trial| find(trial).map_or(Bearing::Silent, shows))
    }

    /// A claim on which each square has its say: for it, against it, or none.
    pub fn of_squares(says: impl Fn(Sample<'_>, Square) -> Option<bool> + 'static) -> Self {
        Self::new(move |trial| {
            let mut first = None;
            let mut evidence = 0;
            for (sample, square) in trial
                .samples()
                .flat_map(|sample| sample.squares().map(move |square| (sample, square)))
            {
                match says(sample, square) {
                    Some(false) => return Bearing::Refutes,
                    Some(true) if square.is_wrong() => {
                        first.get_or_insert_with(|| sample.spot(square));
                        evidence += 1;
                    }
                    _ => {}
                }
            }
            first.map_or(Bearing::Silent, |spot| Bearing::Shows { spot, evidence })
        })
    }

    pub fn spot(&self, trial: &Trial) -> Option<Spot> {
        match self.0(trial) {
            Bearing::Shows { spot, .. } => Some(spot),
            _ => None,
        }
    }

    pub fn is_refuted_by(&self, trial: &Trial) -> bool {
        matches!(self.0(trial), Bearing::Refutes)
    }

    /// How many squares of `trials` bear this out, unless one of them refutes it.
    pub fn evidence(&self, trials: &[Rc<Trial>]) -> Option<usize> {
        let evidence = |trial: &Rc<Trial>| match self.0(trial) {
            Bearing::Shows { evidence, .. } => Some(evidence),
            Bearing::Silent => Some(0),
            Bearing::Refutes => None,
        };
        trials.iter().map(evidence).sum()
    }
}

impl Diagnosis {
    pub fn new(claim: Claim, text: impl Into<String>) -> Self {
        Self {
            claim,
            text: text.into(),
            picture: Vec::new(),
            advice: None,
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
        self.advice_with_tips(advice, NO_TIPS)
    }

    pub fn advice_with_tips(self, advice: &'static str, tips: Tips) -> Self {
        Self { advice: Some((advice, tips)), ..self }
    }

    /// Adds that each run which passes `refutes` refutes the claim.
    pub fn unless(self, refutes: impl Fn(&Trial) -> bool + 'static) -> Self {
        let Claim(bearing) = self.claim;
        let claim =
            Claim::new(move |run| if refutes(run) { Bearing::Refutes } else { bearing(run) });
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
