//! One run of the program, with its faults.

use std::process::ExitStatus;
use std::rc::Rc;

use minehint::{Field, Format};

use super::cause::Cause;
use super::comparison::Comparison;
use super::fault::{Fault, Section, Symptom};
use super::finding::{Example, Finding};
use super::model::Model;
use super::piece::Piece;
use super::program::{End, Run};
use super::spelling;
use super::transcript::shown_limit;

pub struct Trial {
    pub fields: Vec<Field>,
    /// What differs from the model's answer.
    pub faults: Vec<Fault>,
    pub sections: Vec<Rc<Section>>,
    /// The last field that has any answer.
    pub answered: u64,
    example: Example,
}

impl Trial {
    /// Examines a run on `fields`, whose input and right answer are in `example`.
    pub fn new(
        format: Format,
        model: Model,
        fields: &[Field],
        mut example: Example,
        mut run: Run,
    ) -> Self {
        let ending = match run.end {
            End::Exited(status) if status.success() => None,
            End::Exited(status) => Some((Symptom::Crash, crash_message(status))),
            End::TimedOut(limit) => {
                Some((Symptom::Hang, format!("The program does not end within {limit:?}.")))
            }
            End::Flooded => {
                Some((Symptom::Flood, "The program prints far more than the answer.".into()))
            }
        };
        let shown = shown_limit(example.expected.len());
        if !matches!(run.end, End::Exited(_)) {
            run.output.truncate(shown);
        }

        let mut comparison = Comparison::new(format, model, &run.output[..]);
        (1..)
            .zip(fields)
            .for_each(|(number, field)| comparison.compare(Piece::whole(number, field.clone())));
        let examined = comparison.finish().expect("reading from memory cannot fail");
        let mut faults: Vec<_> = examined.faults.into_iter().map(|(fault, _)| fault).collect();
        let mut sections = examined.evidence.sections;
        if let Some((symptom, message)) = ending {
            // Output that breaks off says little beyond that. Output that is whole is judged too.
            let last =
                sections.last().filter(|section| section.piece.number == fields.len() as u64);
            let is_whole = last.is_some_and(|last| {
                spelling::size(&last.printed) == Some(model.size(&last.piece.field))
            });
            if !is_whole {
                faults.clear();
                sections.clear();
            }
            // Where it had to be stopped, what follows the answer is the symptom itself.
            faults.retain(|fault| {
                symptom == Symptom::Crash
                    || fault.symptom == Symptom::Layout(Cause::TerminatorAsField)
                    || fault.place.is_some_and(|place| place.square.is_some())
            });
            faults.push(Fault::new(symptom, message, None));
        }
        run.output.truncate(shown);
        (example.actual, example.errors) = (run.output, run.errors);
        Self { fields: fields.to_vec(), faults, sections, answered: examined.answered, example }
    }

    pub fn fault(&self, symptom: Symptom) -> Option<&Fault> {
        self.faults.iter().find(|fault| fault.symptom == symptom)
    }

    /// Whether every field has its squares, and they are as the model has them.
    pub fn has_right_squares(&self) -> bool {
        self.fault(Symptom::Squares).is_none() && self.sections.len() == self.fields.len()
    }

    /// The index of the field in which `fault` shows, or else the last.
    pub fn suspect(&self, fault: &Fault) -> usize {
        fault.place.map_or(self.fields.len(), |place| place.field as usize).min(self.fields.len())
            - 1
    }

    pub fn finding(&self, fault: &Fault) -> Finding {
        let errors =
            if fault.symptom == Symptom::Crash { self.example.errors.clone() } else { Vec::new() };
        fault.clone().into_finding(Example { errors, ..self.example.clone() })
    }
}

fn crash_message(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("The program exits with status {code}, and a judge takes only 0."),
        None => format!("The program is killed by {}.", status.to_string().replacen(':', "", 1)),
    }
}
