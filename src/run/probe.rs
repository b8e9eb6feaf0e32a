//! Finds out, on one small input, how a program gets its input and how well it answers.

use std::path::PathBuf;

use super::host::{Build, Host, HostRun, Route};
use super::routing::{IoRouting, MIN_SHARE};
use crate::judge::{End, Judge, Limits, Run, right_share};
use crate::languages::is_usable;
use crate::languages::text::literals;
use crate::patterns;

const MOST_NAMES: usize = 12;

/// After a run that hangs, each other route gets the time limit divided by this.
const SHORT_TIME_DIVISOR: u32 = 8;

/// The search ends when this many routes have hung.
const MOST_HANGS: usize = 3;

patterns! {
    static FILE_NAME = r"^[^%{}*<>|\n]{0,120}[^.\s]\.[A-Za-z]\w{0,4}$";
    static OPENED_NAME = concat!(
        r#"(?i)(?:open|file|reader|writer|stream(?: \w+)?|assign\(\w+,|sync"#,
        r#"|paths?\.\w+)\s*\(?\s*["']([\w./-]{1,120})["']"#
    );
    static MISSED_NAME = concat!(
        r#"directory(?::|, open) '(.+)'|FileNotFoundException: (.+) \("#,
        r#"|NoSuchFileException: (.+)|Could not find .*"(.+)"|open (.+): no such"#
    );
    static OPENS_FILES = r"(?i)open\b|file|fstream|paths?\b|StreamReader";
    static EXTENSION = r"^\.[a-z]{2,3}$";
    static WORD = r"^[A-Za-z][\w-]*$";
    static DRIVE = r"^[A-Za-z]:[\\/]";
}

/// What the first run of a program has shown.
#[derive(Debug)]
pub struct Probe {
    share: f64,
    pub run: Run,
    /// Whether it has needed a file to be there, and has still read standard input.
    pub reads_both: bool,
    /// The input of `run`, until the judge asks for the same run and is given this one.
    pub(super) unused_input: Option<Vec<u8>>,
}

impl Probe {
    pub fn answers(&self) -> bool {
        self.share >= MIN_SHARE
    }
}

struct Prober<'a, H> {
    host: &'a mut H,
    input: Vec<u8>,
    limits: Limits,
    hangs: usize,
}

struct Attempt {
    /// The run may have changed it, by finding the file with the answer.
    routing: IoRouting,
    share: f64,
    run: Run,
    has_read_standard_input: bool,
    /// Whether it was stopped at less than the time limit, and so says nothing of that.
    is_cut_short: bool,
}

/// Changes `routing` to the one on which the program answers best.
///
/// `code` is its source without comments.
pub fn probe<H: Host>(
    routing: &mut IoRouting,
    host: &mut H,
    judge: &Judge,
    code: &str,
) -> Result<Probe, H::Error> {
    let input = judge.cases().next().map(|case| case.input()).unwrap_or_default();
    let limits = judge.limits(&input);
    let mut prober = Prober { host, input, limits, hangs: 0 };
    let best = prober.best(routing.clone(), code)?;

    let reads_both =
        best.has_read_standard_input && matches!(best.routing.setup.route, Route::File(_));
    let Attempt { share, run, is_cut_short, .. } = best;
    *routing = best.routing;
    routing.is_answer_found |= share >= MIN_SHARE;
    Ok(Probe { share, run, reads_both, unused_input: (!is_cut_short).then_some(prober.input) })
}

impl<H: Host> Prober<'_, H> {
    fn best(&mut self, mut plain: IoRouting, code: &str) -> Result<Attempt, H::Error> {
        plain.setup.names = names(code, Vec::new());
        let mut best = self.attempt(plain.clone())?;
        let is_unbuilt = best.run.end() == End::CompileError;
        if best.share >= MIN_SHARE || is_unbuilt || (best.has_read_standard_input && self.hangs > 0)
        {
            return Ok(best);
        }

        let errors = String::from_utf8_lossy(best.run.error_output());
        let input = String::from_utf8_lossy(&self.input);
        // A program that asks for a file's name has taken a part of the input for that.
        let mut missed = MISSED_NAME.captured(&errors);
        missed.retain(|name| input.lines().next().is_none_or(|line| !name.contains(line)));
        plain.setup.names = names(code, missed);
        best.routing.setup.names = plain.setup.names.clone();
        let mut routes: Vec<_> = plain.setup.names.iter().cloned().map(Route::File).collect();
        if OPENS_FILES.is_match(code) {
            routes.extend([1, 2].map(Route::Arguments));
            if best.has_read_standard_input {
                routes.push(Route::Prompt);
            }
        }

        for route in routes {
            if best.share >= MIN_SHARE || self.hangs >= MOST_HANGS {
                break;
            }
            let mut routing = plain.clone();
            routing.setup.route = route;
            let attempt = self.attempt(routing)?;
            // A program may get further with its file, and still print nothing.
            let is_better = match best.routing.setup.route {
                Route::Standard => attempt.share >= best.share,
                _ => attempt.share > best.share,
            };
            if attempt.share >= MIN_SHARE || (is_better && self.needs_the_file(&attempt)?) {
                best = attempt;
            }
        }
        Ok(best)
    }

    fn attempt(&mut self, mut routing: IoRouting) -> Result<Attempt, H::Error> {
        let divisor = if self.hangs > 0 { SHORT_TIME_DIVISOR } else { 1 };
        let limits = Limits::new(self.limits.time / divisor, self.limits.output);
        let HostRun { run, has_read_standard_input } =
            routing.run_on(self.host, Build::PLAIN, &self.input, limits)?;
        self.hangs += usize::from(run.end() == End::TimeLimit);
        let share = right_share(&routing.dialect, &self.input, run.output());
        let is_cut_short = run.end() == End::TimeLimit && limits.time < self.limits.time;
        Ok(Attempt { routing, share, run, has_read_standard_input, is_cut_short })
    }

    /// Whether a program that does not answer has still used the file: without it, the program
    /// does something else, and the same twice.
    fn needs_the_file(&mut self, with_file: &Attempt) -> Result<bool, H::Error> {
        let gist = |run: &Run| {
            let errors = String::from_utf8_lossy(run.error_output())
                .replace(|c: char| c.is_ascii_hexdigit(), "");
            let output = if run.end() == End::OutputLimit { &[] } else { run.output() };
            (run.end(), output.to_vec(), errors)
        };
        let mut routing = with_file.routing.clone();
        routing.setup.withholds_file = true;
        let mut without_file = || self.attempt(routing.clone()).map(|attempt| gist(&attempt.run));
        let first = without_file()?;
        Ok(first != gist(&with_file.run) && first == without_file()?)
    }
}

/// The files that a program has `missed`, and those in its source, the likeliest input first.
fn names(code: &str, missed: Vec<&str>) -> Vec<PathBuf> {
    let texts = literals(code);
    let whole = texts.iter().copied().filter(|text| FILE_NAME.is_match(text));
    // A literal that starts with a slash is added to a folder's path.
    let mut in_source: Vec<String> = OPENED_NAME
        .captured(code)
        .into_iter()
        .chain(whole)
        .map(|text| text.trim_start_matches('/').into())
        .collect();
    // A name may be put together from a word before it, and a file's name or an extension.
    for (at, text) in texts.iter().enumerate() {
        let Some(before) = texts[..at]
            .iter()
            .rev()
            .take(2)
            .map(|text| text.trim_matches('/'))
            .find(|text| WORD.is_match(text))
        else {
            continue;
        };
        if FILE_NAME.is_match(text) {
            in_source.push(format!("{before}/{text}"));
        } else if EXTENSION.is_match(text) {
            in_source.push(format!("{before}{text}"));
        }
    }
    in_source.sort_by_key(|name| name.to_lowercase().contains("out"));

    let mut names = Vec::new();
    for name in missed.into_iter().chain(in_source.iter().map(String::as_str)) {
        let is_elsewhere = name == "dev/stdin" || DRIVE.is_match(name);
        let name = PathBuf::from(name.replace(r"\\", r"\"));
        if !names.contains(&name) && !is_usable(&name) && !is_elsewhere {
            names.push(name);
        }
    }
    names.truncate(MOST_NAMES);
    names
}
