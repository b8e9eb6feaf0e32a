//! Symbols of the program's own for a mine, a zero or the digits.

use crate::judge::claims::{Cause, Diagnosis, Family, Manual, Symptom};
use crate::judge::compare::Slip;

pub static WRONG_MINE_SYMBOL: Cause = Cause {
    id: Some("wrong-mine-symbol"),
    advice: &[(
        Family::Any,
        "Look at what is printed for a mine, and compare it with the expected output.",
    )],
    manual: Manual {
        summary: "Prints another symbol for every mine",
        language: Family::C,
        wrong: "putchar('#');",
        right: "putchar('*');",
    },
    detect: |study, _| {
        // A printout of the input has the input's symbol.
        let diagnosis =
            study.slip(Slip::MineSymbol).filter(|_| !study.known.hides(Symptom::Mine))?;
        Some(Diagnosis { text: "Mines are printed with another symbol.".into(), ..diagnosis })
    },
    ..Cause::WRONG
};

pub static CHARACTER_CODE: Cause = Cause {
    id: Some("character-code"),
    advice: &[
        (
            Family::Any,
            "The digit for a count is the character '0' + count. Start a square at '0' before \
             adding to it, and print a number as a number, or a character as a character.",
        ),
        (Family::C, "That is %d for a count and %c for a digit."),
    ],
    manual: Manual {
        summary: "Prints `48`, a raw byte or `/` for a digit",
        language: Family::C,
        wrong: "printf(\"%c\", count);",
        right: "printf(\"%d\", count);",
    },
    detect: |study, _| {
        let text = study.lab.profile.symbols.describe_offset()?;
        Some(Diagnosis { text, ..study.slip(Slip::CharacterCode)? })
    },
    ..Cause::WRONG
};

pub static DOTS_LEFT: Cause = Cause {
    id: Some("dots-left"),
    advice: &[(
        Family::Any,
        "Give every safe square its count, also where that is 0. A program that only adds \
         around mines never touches the others.",
    )],
    manual: Manual {
        summary: "Prints the safe symbol or a space for a zero",
        language: Family::Python,
        wrong: "hints = [list(row) for row in rows]",
        right: "hints = [list(row.replace(\".\", \"0\")) for row in rows]",
    },
    detect: |study, _| {
        let text = "A square with no mine near does not get its zero.".into();
        Some(Diagnosis { text, ..study.slip(Slip::DotForZero)? })
    },
    ..Cause::WRONG
};

pub static OTHER_SYMBOL: Cause =
    Cause { detect: |study, _| study.slip(Slip::OtherSymbol), ..Cause::WRONG };
