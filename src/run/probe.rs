//! Finds out, on one small input, how a program gets its input and how well it answers.

use std::path::{Path, PathBuf};

use super::likeness::{ANSWERS, likeness};
use super::wiring::{Host, HostRun, Route, Wiring};
use crate::judge::{End, Judge, Limits, Run};
use crate::languages::text::{captured, literals, pattern};

const MOST_NAMES: usize = 12;

/// After a run that hangs, each other route gets the time limit divided by this.
const SHORT_TIME_DIVISOR: u32 = 8;

/// The search ends when this many routes have hung.
const MOST_HANGS: usize = 3;

const FILE_NAME: &str = r"^[^%{}*<>|\n]{0,120}[^.\s]\.[A-Za-z]\w{0,4}$";
const OPENED_NAME: &str = concat!(
    r#"(?i)(?:open|file|reader|writer|stream(?: \w+)?|assign\(\w+,|sync"#,
    r#"|paths?\.\w+)\s*\(?\s*["']([\w./-]{1,120})["']"#
);
const MISSED_NAME: &str = concat!(
    r#"directory(?::|, open) '(.+)'|FileNotFoundException: (.+) \("#,
    r#"|NoSuchFileException: (.+)|Could not find .*"(.+)"|open (.+): no such"#
);
const OPENS_FILES: &str = r"(?i)open\b|file|fstream|paths?\b|StreamReader";

/// What the first run of a program has shown.
#[derive(Debug)]
pub struct Probe {
    pub likeness: f64,
    pub run: Run,
}

impl Probe {
    pub fn answers(&self) -> bool {
        self.likeness >= ANSWERS
    }
}

struct Prober<'a, H> {
    host: &'a mut H,
    input: Vec<u8>,
    limits: Limits,
    hangs: usize,
}

struct Attempt {
    /// As the run has left it.
    wiring: Wiring,
    likeness: f64,
    run: Run,
    has_read_standard_input: bool,
}

/// Changes `wiring` to the one on which the program answers best.
///
/// `code` is its source without comments. No name that `is_source` is taken for its input.
pub fn probe<H: Host>(
    wiring: &mut Wiring,
    host: &mut H,
    judge: &Judge,
    code: &str,
    is_source: fn(&Path) -> bool,
) -> Result<Probe, H::Error> {
    let input = judge.cases().next().map(|case| case.input()).unwrap_or_default();
    let limits = judge.limits(&input);
    let mut prober = Prober { host, input, limits, hangs: 0 };
    let best = prober.best(wiring.clone(), code, is_source)?;

    let Attempt { likeness, run, .. } = best;
    *wiring = best.wiring;
    wiring.is_answer_found |= likeness >= ANSWERS;
    // A run that had less time says nothing of the limit.
    let is_cut_short = run.end() == End::TimeLimit && run.elapsed() < limits.time;
    if !is_cut_short {
        wiring.early_run = Some((prober.input, run.clone()));
    }
    Ok(Probe { likeness, run })
}

impl<H: Host> Prober<'_, H> {
    fn best(
        &mut self,
        mut plain: Wiring,
        code: &str,
        is_source: fn(&Path) -> bool,
    ) -> Result<Attempt, H::Error> {
        plain.setup.names = names(code, Vec::new(), is_source);
        let mut best = self.attempt(plain.clone())?;
        let is_unbuilt = best.run.end() == End::CompileError;
        if best.likeness >= ANSWERS
            || is_unbuilt
            || (best.has_read_standard_input && self.hangs > 0)
        {
            return Ok(best);
        }

        let errors = String::from_utf8_lossy(best.run.error_output());
        let input = String::from_utf8_lossy(&self.input);
        // A program that asks for a file's name has taken a part of the input for that.
        let mut missed = captured(MISSED_NAME, &errors);
        missed.retain(|name| input.lines().next().is_none_or(|line| !name.contains(line)));
        plain.setup.names = names(code, missed, is_source);
        best.wiring.setup.names = plain.setup.names.clone();
        let mut routes: Vec<_> = plain.setup.names.iter().cloned().map(Route::File).collect();
        if pattern(OPENS_FILES).is_match(code) {
            routes.extend([1, 2].map(Route::Arguments));
            if best.has_read_standard_input {
                routes.push(Route::Prompt);
            }
        }

        for route in routes {
            if best.likeness >= ANSWERS || self.hangs >= MOST_HANGS {
                break;
            }
            let mut wiring = plain.clone();
            wiring.setup.route = route;
            let attempt = self.attempt(wiring)?;
            // A program may get further with its file, and still print nothing.
            let is_better = match best.wiring.setup.route {
                Route::Standard => attempt.likeness >= best.likeness,
                _ => attempt.likeness > best.likeness,
            };
            if attempt.likeness >= ANSWERS || (is_better && self.needs_the_file(&attempt)?) {
                best = attempt;
            }
        }
        Ok(best)
    }

    fn attempt(&mut self, mut wiring: Wiring) -> Result<Attempt, H::Error> {
        let divisor = if self.hangs > 0 { SHORT_TIME_DIVISOR } else { 1 };
        let limits = Limits::new(self.limits.time / divisor, self.limits.output);
        let HostRun { run, has_read_standard_input } =
            wiring.run_on(self.host, &self.input, limits)?;
        self.hangs += usize::from(run.end() == End::TimeLimit);
        let likeness = likeness(&wiring.dialect, &self.input, run.output());
        Ok(Attempt { wiring, likeness, run, has_read_standard_input })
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
        let mut wiring = with_file.wiring.clone();
        wiring.setup.withholds_file = true;
        let mut without_file = || self.attempt(wiring.clone()).map(|attempt| gist(&attempt.run));
        let first = without_file()?;
        Ok(first != gist(&with_file.run) && first == without_file()?)
    }
}

/// The files that a program has `missed`, and those in its source, the likeliest input first.
fn names(code: &str, missed: Vec<&str>, is_source: fn(&Path) -> bool) -> Vec<PathBuf> {
    let file_name = pattern(FILE_NAME);
    let extension = pattern(r"^\.[a-z]{2,3}$");
    let word = pattern(r"^[A-Za-z][\w-]*$");
    let texts = literals(code);
    let whole = texts.iter().copied().filter(|text| file_name.is_match(text));
    // A literal that starts with a slash is added to a folder's path.
    let mut in_source: Vec<String> = captured(OPENED_NAME, code)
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
            .find(|text| word.is_match(text))
        else {
            continue;
        };
        if file_name.is_match(text) {
            in_source.push(format!("{before}/{text}"));
        } else if extension.is_match(text) {
            in_source.push(format!("{before}{text}"));
        }
    }
    in_source.sort_by_key(|name| name.to_lowercase().contains("out"));

    let mut names = Vec::new();
    for name in missed.into_iter().chain(in_source.iter().map(String::as_str)) {
        let name = PathBuf::from(name.replace(r"\\", r"\"));
        if !names.contains(&name) && !is_source(&name) && name != Path::new("dev/stdin") {
            names.push(name);
        }
    }
    names.truncate(MOST_NAMES);
    names
}
