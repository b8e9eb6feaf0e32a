use crate::judge::claims::{Cause, Family, Manual, layout};
use crate::judge::compare::{Spelling, Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("trailing-space"),
    advice: &[(
        Family::Any,
        "Print nothing after a line's last character; a separator goes only between cells.",
    )],
    manual: Manual {
        summary: "Ends a line in white space",
        language: Family::Python,
        wrong: "for cell in row:\n    print(cell, end=\" \")\nprint()",
        right: "print(*row)",
    },
    detect: |study, trial| layout::detect(study, trial, find),
    ..Cause::SPACING
};

fn find(trial: &Trial) -> Option<Spot> {
    let wanted_in_title =
        trial.dialect.title(1).map_or(0, |title| title.len() - title.trim_end().len());
    let titles =
        layout::titles(trial).map(|(field, at, text, _)| (field, at, text.len() + wanted_in_title));
    let rows = layout::rows(trial)
        .filter(|row| row.spacing_fault(trial).is_none() && row.spelling != Spelling::List);
    let rows = rows.filter(|row| row.spelling != Spelling::Codes && !row.is_indented(trial));
    let rows = rows.map(|row| {
        (
            row.field,
            row.piece,
            row.prefix.len() + trial.dialect.answer_layout(row.squares).stride - 1,
        )
    });
    let between = trial.headings().flat_map(|heading| {
        let blanks =
            trial.blanks(&heading).filter(|blanks| blanks.above_title.len() == blanks.wanted);
        blanks
            .into_iter()
            .flat_map(|blanks| blanks.above_title)
            .map(move |at| (heading.field, at, 0))
    });
    let unended = layout::end(trial)
        .into_iter()
        .flat_map(|(tail, _)| tail)
        .filter(|&at| trial.piece(at).is_blank() && !trial.piece(at).has_line_end);
    let mut lines =
        titles.chain(rows).chain(between).chain(unended.map(|at| (trial.fields.len() - 1, at, 0)));
    let (field, at, _) = lines.find(|&(_, at, width)| {
        trial.text_of(at).len() > width && matches!(trial.text_of(at).last(), Some(b' ' | b'\t'))
    })?;
    layout::is_strict(trial).then(|| Spot::at_piece(field, at, "A line ends in white space."))
}
