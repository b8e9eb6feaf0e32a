use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Kind, Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("terminator-as-field"),
    advice: &[
        (Family::Any, "Stop on reading '0 0', before anything is printed for it."),
        (Family::Python, "The text \"0\" is not the number 0."),
        (Family::JavaScript, "The text \"0\" is not the number 0."),
        (Family::Java, "Compare text with equals(), and not with ==."),
    ],
    manual: Manual {
        summary: "Prints a title for `0 0`",
        language: Family::Python,
        wrong: "n, m = input().split()\nif n == 0: break",
        right: "n, m = map(int, input().split())\nif n == 0: break",
    },
    detect: |study, trial| layout::detect_in(study, trial, find, 3),
    ..Cause::WRONG
};

fn find(trial: &Trial) -> Option<Spot> {
    let field = trial.fields.len();
    let tail = trial.tail().filter(|_| trial.dialect.is_terminated())?;
    let last_title = trial.title(0).and(trial.title(field - 1))?;
    let titles: Vec<_> =
        trial.texts(tail.clone()).filter(|&at| trial.have_same_words(at, last_title)).collect();
    let has_rows = tail.into_iter().any(|at| trial.piece(at).kind == Kind::Symbols);
    let description = "After the last field it prints one more title, for the line '0 0'.";
    (titles.len() == 1 && !has_rows).then(|| Spot::at_piece(field, titles[0], description))
}
