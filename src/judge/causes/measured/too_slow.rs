use std::time::Duration;

use crate::board::Field;
use crate::judge::claims::{Cause, Diagnosis, Study, Symptom};
use crate::judge::lab::probes;
use crate::judge::solution::End;

pub static CAUSE: Cause = Cause {
    id: Some("too-slow"),
    advice: "Each square needs only its eight neighbours. Look for a loop over the whole field, or \
         a copy of it, inside the loop over the squares.",
    detect,
    ..Cause::WRONG
};

/// The inputs that are timed have from a 64th to a half of the squares, twice as many each time.
const HALVINGS: i32 = 6;

/// Less work than this could be the noise of starting a program.
const MEASURABLE: Duration = Duration::from_millis(50);

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let spot = study.known.find(trial, Symptom::Ending)?;
    if trial.run.end != End::TimeLimit || !trial.is_large() {
        return None;
    }
    let mut before = Duration::ZERO;
    for halvings in (1..=HALVINGS).rev() {
        let smaller = study.lab.run(&scaled(&trial.fields, 0.5_f64.powi(halvings)))?;
        let start_up = study.lab.start_up();
        let work = smaller.run.time.saturating_sub(start_up);
        if study.known.first_unexplained(&smaller).is_some() {
            return None;
        }
        // Twice the squares have to take nearly twice the time, and that has to explain the
        // timeout.
        let grows = before >= MEASURABLE / 5
            && work >= MEASURABLE.max(start_up / 2)
            && work >= before * 3 / 2;
        if grows && work * 4_u32.pow(halvings as u32) >= trial.run.time / 2 {
            let text = format!(
                "This input has {} squares. Smaller ones are answered, in a time that grows \
                 quickly with their size.",
                trial.area()
            );
            return Some(Diagnosis::of_run(trial, spot, text));
        }
        before = work;
    }
    None
}

/// The same kind of input with this `share` of the squares: fewer fields, or smaller ones.
fn scaled(fields: &[Field], share: f64) -> Vec<Field> {
    let part = |whole: usize, share: f64| (whole as f64 * share).ceil() as usize;
    if fields.len() >> HALVINGS > 0 {
        return fields[..part(fields.len(), share)].to_vec();
    }
    let smaller = |field: &Field| {
        probes::crop(
            field,
            (0, 0),
            part(field.rows(), share.sqrt()),
            part(field.columns(), share.sqrt()),
        )
    };
    fields.iter().map(smaller).collect()
}
