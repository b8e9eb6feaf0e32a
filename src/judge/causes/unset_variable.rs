use crate::judge::claims::{Cause, Diagnosis, Family, Study};
use crate::judge::compare::Spot;
use crate::judge::solution::Variant;
use crate::words::quoted;

pub static CAUSE: Cause = Cause {
    id: Some("unset-variable"),
    advice: "Give every variable and array a value before it is read, the border of a field too.",
    tips: &[(Family::C, "Local variables, malloc and new do not start at 0.")],
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let [plain, zeroed] = study.lab.unset.as_ref()?;
    let is_zeroed = study.lab.variant == Variant::Zeroed;
    let text = format!(
        "The result depends on a variable that was never set, so it may pass elsewhere by luck. It \
         changes when all variables start at 0{}.",
        if is_zeroed { ", and any other fault here was found that way" } else { "" }
    );
    let lines = 0..plain.reading.pieces.len().min(zeroed.reading.pieces.len());
    let differing = lines.into_iter().find(|&at| plain.text_of(at) != zeroed.text_of(at));
    let spot = differing.filter(|_| plain.ends_well()).map(|at| {
        let [own, other] = [plain, zeroed].map(|trial| quoted(trial.text_of(at)));
        Spot::at_piece(plain.field_of(at), at, format!("The line {own} then becomes {other}."))
    });
    Some(Diagnosis::of_run(plain, spot.unwrap_or_default(), text))
}
