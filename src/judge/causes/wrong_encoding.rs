use std::rc::Rc;

use crate::judge::claims::{Cause, Claim, Diagnosis, Family, Manual, Study};
use crate::judge::compare::{Spot, Trial};

pub static CAUSE: Cause = Cause {
    id: Some("wrong-encoding"),
    advice: &[(
        Family::Any,
        "Write plain ASCII or UTF-8 with no byte-order mark. In Windows PowerShell, '>' writes \
         UTF-16; use cmd, or Out-File -Encoding ascii.",
    )],
    manual: Manual {
        summary: "Writes UTF-16 or a byte-order mark",
        language: Family::Python,
        wrong: "open(1, \"w\", encoding=\"utf-8-sig\")",
        right: "open(1, \"w\", encoding=\"utf-8\")",
    },
    detect,
    ..Cause::WRONG
};

fn detect(_: &mut Study<'_, '_>, trial: &Rc<Trial>) -> Option<Diagnosis> {
    let text = match trial.byte_order_mark?[0] {
        0xEF => "The output starts with a byte-order mark, which an editor does not show.",
        _ => "The output is UTF-16, with two bytes for each character.",
    };
    Some(Diagnosis::new(Claim::seen(|trial| trial.byte_order_mark.map(|_| Spot::default())), text))
}
