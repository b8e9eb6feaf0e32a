use super::reads_past_end::where_to_stop;
use crate::judge::claims::{Cause, Claim, Diagnosis, Inputs, Study};
use crate::judge::compare::{Kind, Spot};
use crate::judge::lab::probes;

pub static CAUSE: Cause = Cause {
    id: Some("first-field-only"),
    advice: "Look for a loop that goes on until the input ends. If there is one, see what it reads \
         where it expects the next size.",
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let has_prompts = study.known.has_stray_text;
    let claim = Claim::seen(move |trial| {
        let titles = trial.reading.pieces.iter().filter(|piece| piece.kind == Kind::Title);
        let has_one_answer =
            titles.count() <= 1 && trial.reading.blocks.len() == 1 && trial.fields.len() > 1;
        let ends_there = trial
            .texts(trial.pieces_before(1))
            .all(|at| has_prompts && trial.piece(at).kind == Kind::Words);
        let description = "Only the first field is answered.".into();
        (has_one_answer && ends_there && trial.ends_well() && trial.number(0) == 1)
            .then(|| Spot { description, ..Spot::at_field(1) })
    });
    claim.spot(trial)?;
    if study.recurs(&claim, &probes::plain(study.dialect)) == Some(false) {
        return None;
    }
    let diagnosis = Diagnosis::new(claim, "").unless(|trial| trial.reading.blocks.len() > 1);
    let advice = study.dialect.is_counted().then(|| where_to_stop(study.dialect));
    Some(Diagnosis { advice, ..diagnosis }.spoils_all_but(Inputs::OneField))
}
