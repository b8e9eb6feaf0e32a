//! White space, and rows and columns too many or too few.

use crate::judge::claims::{Cause, Diagnosis, Effect, Family, Study, Symptom};
use crate::judge::compare::Slip;

pub static BLANK_BEFORE_FIRST: Cause = Cause {
    id: Some("blank-before-first"),
    advice: "Where fields have an empty line between them, print it only from the second field on.",
    detect: |study| study.slip(Slip::BlankBeforeFirst),
    ..Cause::SPACING
};

pub static NO_BLANK_BETWEEN: Cause = Cause {
    id: Some("no-blank-between"),
    advice: "Print one empty line before each field but the first.",
    detect: |study| study.slip(Slip::NoBlankBetween),
    ..Cause::SPACING
};

pub static EXTRA_BLANK_BETWEEN: Cause = Cause {
    id: Some("extra-blank-between"),
    advice: "Look for an empty line that is printed both before and after a field, or a \"\\n\" \
         given to a function that adds its own.",
    detect: |study| study.slip(Slip::ExtraBlankBetween),
    ..Cause::SPACING
};

pub static BLANK_AFTER_LAST: Cause = Cause {
    id: Some("blank-after-last"),
    advice: "Where fields have an empty line between them, print it before each field but the \
         first, and not after each.",
    detect: |study| study.slip(Slip::BlankAfterLast),
    ..Cause::SPACING
};

pub static NO_FINAL_NEWLINE: Cause = Cause {
    id: Some("no-final-newline"),
    advice: "End every row with a newline, the last one too.",
    detect: |study| study.slip(Slip::NoFinalNewline),
    ..Cause::SPACING
};

pub static ROWS_JOINED: Cause = Cause {
    id: Some("rows-joined"),
    advice: "Print a newline after each row, inside the loop over the rows.",
    detect: |study| study.slip(Slip::RowsJoined),
    ..Cause::SPACING
};

pub static CELL_SPACING: Cause = Cause {
    id: Some("cell-spacing"),
    advice: "Put between a row's cells just what the format has there.",
    tips: &[(
        Family::Python,
        "print(*row) puts spaces between them, and print(*row, sep=\"\") does not.",
    )],
    detect: |study| study.slip(Slip::CellSpacing),
    ..Cause::SPACING
};

pub static TRAILING_SPACE: Cause = Cause {
    id: Some("trailing-space"),
    advice: "Print nothing after a line's last character; a separator goes only between cells.",
    detect: |study| study.slip(Slip::TrailingSpace),
    ..Cause::SPACING
};

pub static OTHER_SPACE: Cause =
    Cause { detect: |study| study.slip(Slip::OtherSpace), ..Cause::SPACING };

pub static CELLS_DROPPED: Cause = Cause {
    id: Some("cells-dropped"),
    advice: "Look for a loop that starts at 1 or stops one short, or for trimming that takes more \
         than the newline from a row.",
    detect: |study| margins(study, Slip::CellsDropped),
    ..Cause::WRONG
};

pub static EXTRA_CELLS: Cause = Cause {
    id: Some("extra-cells"),
    advice: "Look at the loop that prints. It has to leave out any border, and from 0 it has to \
         stop before the size, with < and not <=.",
    detect: |study| margins(study, Slip::ExtraCells),
    ..Cause::WRONG
};

pub static SHIFTED: Cause = Cause {
    advice: "See whether reading, counting and printing all start at the same index.",
    detect: |study| margins(study, Slip::Shifted),
    ..Cause::WRONG
};

pub static SQUARES_BEFORE_ROW: Cause = Cause {
    advice: "Look for a number with no line end after it, or text that is never emptied between \
         rows.",
    detect: |study| Some(study.slip(Slip::SquaresBeforeRow)?.explains(Effect::StrayText)),
    ..Cause::WRONG
};

fn margins(study: &Study<'_, '_>, slip: Slip) -> Option<Diagnosis> {
    // What is left of a narrow field looks like any other number.
    Some(study.slip(slip)?.explains(Effect::Hides(Symptom::Rows)))
}
