use crate::board::Hint;
use crate::format::{Dialect, Format};
use crate::judge::causes::measured::reads_past_end::where_to_stop;
use crate::judge::claims::{Cause, Diagnosis, Study};
use crate::judge::compare::{Grid, Kind, Spot, Square, Trial};
use crate::judge::lab::probes;
use crate::judge::solution::End;

pub static CAUSE: Cause = Cause {
    id: Some("wrong-format"),
    advice: "Compare the sample of the exercise with what the program reads and prints.",
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let dialect = study.dialect;
    let has_hung = trial.run.end == End::TimeLimit;
    let is_first_input = has_hung || trial.fields == [probes::first(dialect)];
    if !study.is_first() || !is_first_input || is_near(trial) {
        return None;
    }
    // A hang is likely only in a program that waits for a `0 0` that never comes.
    let may_be_meant = |other: &Dialect| {
        other != dialect && (!has_hung || (other.is_terminated() && !dialect.is_terminated()))
    };
    let is_answered = |other: &Dialect| {
        let mut second = vec![probes::mixed(7, if other.is_square() { 7 } else { 9 }, 1)];
        if other.has_many_fields() {
            second.push(probes::mixed(4, 3, 2));
        }
        [vec![probes::first(other)], second]
            .iter()
            .all(|fields| study.lab.run_as(other, fields).is_some_and(|trial| trial.passes()))
    };
    let meant =
        Format::ALL.iter().map(|format| format.dialect()).filter(may_be_meant).find(is_answered)?;
    let name = meant.base;
    let text =
        format!("The program fails here, and answers two inputs of the format {name} rightly.");
    // A course that chose how its fields end wants the program changed, and not the format.
    let ends_otherwise = dialect.has_own_fields() && dialect.fields != meant.fields;
    let advice = ends_otherwise.then(|| where_to_stop(dialect));
    let diagnosis = Diagnosis::of_run(trial, Spot::default(), text);
    Some(Diagnosis { advice, ..diagnosis }.spoils_all_inputs())
}

/// Whether the rows are in this format's symbols, with no title that the format lacks.
fn is_near(trial: &Trial) -> bool {
    let has_words = trial.reading.pieces.iter().any(|piece| piece.kind == Kind::Words);
    let is_telling = |square: &Square| {
        square.right == Hint::Mine || (square.right == Hint::Safe(0) && trial.dialect.zero != b'0')
    };
    let has_its_symbols = |grid: Grid<'_>| {
        !grid.squares().filter(is_telling).any(|square| grid.is_misprinted(square))
    };
    trial.grid(0).is_some_and(has_its_symbols) && !(has_words && trial.dialect.title.is_none())
}
