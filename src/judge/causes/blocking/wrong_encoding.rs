use crate::encoding::Mark;
use crate::judge::claims::{Cause, Claim, Diagnosis, Study};
use crate::judge::compare::Spot;

pub static CAUSE: Cause = Cause {
    id: Some("wrong-encoding"),
    advice: "Write plain ASCII or UTF-8 with no byte-order mark. In Windows PowerShell, '>' writes \
         UTF-16; use cmd, or Out-File -Encoding ascii.",
    detect,
    ..Cause::WRONG
};

fn detect(study: &mut Study<'_, '_>) -> Option<Diagnosis> {
    let trial = study.trial;
    let text = match trial.byte_order_mark? {
        Mark::Utf8 => "The output starts with a byte-order mark, which an editor does not show.",
        Mark::Utf16 => "The output is UTF-16, with two bytes for each character.",
    };
    Some(Diagnosis::new(Claim::seen(|trial| trial.byte_order_mark.map(|_| Spot::default())), text))
}
