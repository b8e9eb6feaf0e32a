//! How a run ended, in plain words.

use crate::judge::solution::End;

pub fn describe(end: End, reason: Option<String>, at_source: &str) -> String {
    let signal = |signal| match signal {
        4 | 5 => "it reaches an illegal instruction, as where a function ends without its \
             return value, or after damage to its memory"
            .into(),
        6 => "it aborts, after an uncaught exception, a failed assertion or damage to its memory"
            .into(),
        7 | 11 => "it uses memory that is not its own (a segmentation fault)".into(),
        8 => "it divides by zero".into(),
        9 => "the system kills it".into(),
        _ => format!("it is ended by signal {signal}"),
    };
    // Windows gives a crash as an exit status.
    let windows = |status: i32| match status as u32 {
        0xC000_0005 | 0xC000_00FD => Some(signal(11)),
        0xC000_0094 => Some(signal(8)),
        _ => None,
    };
    match (end, reason) {
        (End::CompileError, _) => format!(
            "The program cannot be built{}.",
            at_source.replacen(" at", "; the first error is at", 1)
        ),
        (End::TimeLimit, _) => "The program does not end within the time limit.".into(),
        (End::OutputLimit, _) => {
            "The program prints far more than the answer, and had to be stopped.".into()
        }
        (End::FileLimit, _) => "The program writes far too much to files.".into(),
        (End::MemoryLimit, _) => {
            "The program takes more memory than the limit, and had to be stopped.".into()
        }
        (End::Signal(number), reason) => {
            let reason = reason.map(|reason| format!(" The reason given is: {reason}"));
            format!(
                "The program crashes{at_source}: {}.{}",
                signal(number),
                reason.unwrap_or_default()
            )
        }
        (End::Exit(_), Some(reason)) => format!("The program crashes{at_source} with {reason}"),
        (End::Exit(status), None) => match windows(status) {
            Some(words) => format!("The program crashes: {words}."),
            None => {
                format!("The program exits with status {status}, and only 0 counts as success.")
            }
        },
    }
}
