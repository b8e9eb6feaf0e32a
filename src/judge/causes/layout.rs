//! White space, and rows and columns too many or too few.

use crate::judge::claims::{Cause, Diagnosis, Effect, Family, Manual, Study, Symptom};
use crate::judge::compare::Slip;

pub static BLANK_BEFORE_FIRST: Cause = Cause {
    id: Some("blank-before-first"),
    advice: &[(
        Family::Any,
        "Where fields have an empty line between them, print it only from the second field on.",
    )],
    manual: Manual {
        summary: "Starts with an empty line",
        language: Family::Python,
        wrong: "print()",
        right: "if number > 1:\n    print()",
    },
    detect: |study, _| study.slip(Slip::BlankBeforeFirst),
    ..Cause::SPACING
};

pub static NO_BLANK_BETWEEN: Cause = Cause {
    id: Some("no-blank-between"),
    advice: &[(Family::Any, "Print one empty line before each field but the first.")],
    manual: Manual {
        summary: "Has no empty line between two fields",
        language: Family::Python,
        wrong: "print(f\"Field #{number}:\")",
        right: "if number > 1:\n    print()\nprint(f\"Field #{number}:\")",
    },
    detect: |study, _| study.slip(Slip::NoBlankBetween),
    ..Cause::SPACING
};

pub static EXTRA_BLANK_BETWEEN: Cause = Cause {
    id: Some("extra-blank-between"),
    advice: &[(
        Family::Any,
        "Look for an empty line that is printed both before and after a field, or a \"\\n\" \
         given to a function that adds its own.",
    )],
    manual: Manual {
        summary: "Has too many empty lines between two fields",
        language: Family::Python,
        wrong: "print(\"\\n\")",
        right: "print()",
    },
    detect: |study, _| study.slip(Slip::ExtraBlankBetween),
    ..Cause::SPACING
};

pub static BLANK_AFTER_LAST: Cause = Cause {
    id: Some("blank-after-last"),
    advice: &[(
        Family::Any,
        "Where fields have an empty line between them, print it before each field but the \
         first, and not after each.",
    )],
    manual: Manual {
        summary: "Ends with an empty line too many",
        language: Family::Python,
        wrong: "show(field)\nprint()",
        right: "if number > 1:\n    print()\nshow(field)",
    },
    detect: |study, _| study.slip(Slip::BlankAfterLast),
    ..Cause::SPACING
};

pub static NO_FINAL_NEWLINE: Cause = Cause {
    id: Some("no-final-newline"),
    advice: &[(Family::Any, "End every row with a newline, the last one too.")],
    manual: Manual {
        summary: "Does not end its last line",
        language: Family::Python,
        wrong: "sys.stdout.write(\"\\n\".join(rows))",
        right: "print(\"\\n\".join(rows))",
    },
    detect: |study, _| study.slip(Slip::NoFinalNewline),
    ..Cause::SPACING
};

pub static ROWS_JOINED: Cause = Cause {
    id: Some("rows-joined"),
    advice: &[(Family::Any, "Print a newline after each row, inside the loop over the rows.")],
    manual: Manual {
        summary: "Prints a field on one line",
        language: Family::C,
        wrong: "for (y = 0; y < n; y++) printf(\"%s\", row[y]);",
        right: "for (y = 0; y < n; y++) printf(\"%s\\n\", row[y]);",
    },
    detect: |study, _| study.slip(Slip::RowsJoined),
    ..Cause::SPACING
};

pub static CELL_SPACING: Cause = Cause {
    id: Some("cell-spacing"),
    advice: &[
        (Family::Any, "Put between a row's cells just what the format has there."),
        (
            Family::Python,
            "print(*row) puts spaces between them, and print(*row, sep=\"\") does not.",
        ),
    ],
    manual: Manual {
        summary: "Has spaces between cells where none belong, or lacks them",
        language: Family::Python,
        wrong: "print(*row)",
        right: "print(*row, sep=\"\")",
    },
    detect: |study, _| study.slip(Slip::CellSpacing),
    ..Cause::SPACING
};

pub static TRAILING_SPACE: Cause = Cause {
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
    detect: |study, _| study.slip(Slip::TrailingSpace),
    ..Cause::SPACING
};

pub static OTHER_SPACE: Cause =
    Cause { detect: |study, _| study.slip(Slip::OtherSpace), ..Cause::SPACING };

pub static CELLS_DROPPED: Cause = Cause {
    id: Some("cells-dropped"),
    advice: &[(
        Family::Any,
        "Look for a loop that starts at 1 or stops one short, or for trimming that takes more \
         than the newline from a row.",
    )],
    manual: Manual {
        summary: "Leaves out the first or last row or column",
        language: Family::Python,
        wrong: "for x in range(columns - 1):",
        right: "for x in range(columns):",
    },
    detect: |study, _| margins(study, Slip::CellsDropped),
    ..Cause::WRONG
};

pub static EXTRA_CELLS: Cause = Cause {
    id: Some("extra-cells"),
    advice: &[(
        Family::Any,
        "Look at the loop that prints. It has to leave out any border, and from 0 it has to stop \
         before the size, with < and not <=.",
    )],
    manual: Manual {
        summary: "Prints a row or a column too many",
        language: Family::C,
        wrong: "for (x = 0; x <= m; x++)",
        right: "for (x = 0; x < m; x++)",
    },
    detect: |study, _| margins(study, Slip::ExtraCells),
    ..Cause::WRONG
};

pub static SHIFTED: Cause = Cause {
    advice: &[(
        Family::Any,
        "See whether reading, counting and printing all start at the same index.",
    )],
    detect: |study, _| margins(study, Slip::Shifted),
    ..Cause::WRONG
};

pub static SQUARES_BEFORE_ROW: Cause = Cause {
    advice: &[(
        Family::Any,
        "Look for a number with no line end after it, or text that is never emptied between rows.",
    )],
    detect: |study, _| study.slip(Slip::SquaresBeforeRow),
    ..Cause::WRONG
};

fn margins(study: &Study<'_, '_>, slip: Slip) -> Option<Diagnosis> {
    // What is left of a narrow field looks like any other number.
    Some(study.slip(slip)?.explains(Effect::Hides(Symptom::Rows)))
}
