//! Symbols of the program's own for a mine, a zero or the digits.

use crate::judge::claims::{Cause, Diagnosis, Family, Symptom};
use crate::judge::compare::Slip;

pub static WRONG_MINE_SYMBOL: Cause = Cause {
    id: Some("wrong-mine-symbol"),
    advice: "Look at what is printed for a mine, and compare it with the expected output.",
    detect: |study| {
        // A printout of the input has the input's symbol.
        let diagnosis =
            study.slip(Slip::MineSymbol).filter(|_| !study.known.hides(Symptom::Mine))?;
        Some(Diagnosis { text: "Mines are printed with another symbol.".into(), ..diagnosis })
    },
    ..Cause::WRONG
};

pub static CHARACTER_CODE: Cause = Cause {
    id: Some("character-code"),
    advice: "The digit for a count is the character '0' + count. Start a square at '0' before \
         adding to it, and print a number as a number, or a character as a character.",
    tips: &[(Family::C, "That is %d for a count and %c for a digit.")],
    detect: |study| {
        let text = study.lab.profile.symbols.describe_offset()?;
        Some(Diagnosis { text, ..study.slip(Slip::CharacterCode)? })
    },
    ..Cause::WRONG
};

pub static DOTS_LEFT: Cause = Cause {
    id: Some("dots-left"),
    advice: "Give every safe square its count, also where that is 0. A program that only adds \
         around mines never touches the others.",
    detect: |study| {
        let text = "A square with no mine near does not get its zero.".into();
        Some(Diagnosis { text, ..study.slip(Slip::DotForZero)? })
    },
    ..Cause::WRONG
};

pub static OTHER_SYMBOL: Cause =
    Cause { detect: |study| study.slip(Slip::OtherSymbol), ..Cause::WRONG };
