//! Which files may be the program. Names and contents only set the order, and runs decide.

use std::collections::HashSet;
use std::ffi::OsStr;

use super::plan::is_auxiliary;
use super::tree::{File, Tree, has_name, imported_words};
use super::walk::file_name;
use crate::languages::text::literals;
use crate::languages::{Language, is_source};
use crate::run::program::is_only_functions;
use crate::{Dialect, Hint, patterns};

patterns! {
    static MAIN_NAME = "(?i)main|solution|solver|official|final|program|index|mine|sweep";
}

/// The likeliest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    HasTitle,
    /// It is named like a solution, has a mine's symbol, or imports another of the files.
    Plausible,
    /// One of those, but another file imports it.
    Module,
    /// A test or a draft that has the title.
    Auxiliary,
    Unlikely,
}

/// The files at which a program can start, by their index.
pub fn likeliest_first(tree: &Tree, dialect: &Dialect) -> Vec<(usize, Likelihood)> {
    let files = tree.files.iter().enumerate().filter(|(_, file)| is_source(&file.name));
    if tree.has_chosen_main {
        return files.take(1).map(|(at, _)| (at, Likelihood::Plausible)).collect();
    }
    let stem = |file: &File| file.name.file_stem().unwrap_or_default().to_owned();
    let stems: HashSet<_> = files.clone().map(|(_, file)| stem(file)).collect();
    let in_use = files.clone().filter(|(_, file)| !is_auxiliary(&file.name));
    let imported: HashSet<_> = in_use.flat_map(|(_, file)| imports_of_script(file)).collect();
    let mine = dialect.symbol(Hint::Mine).to_string();

    let rank = |(at, file): (usize, &File)| {
        let language = Language::of(&file.name);
        let text = || String::from_utf8_lossy(file.bytes().unwrap_or_default());
        let code = language.map_or_else(text, |language| file.code(language).into());
        let texts = literals(&code);
        let is_named_main = MAIN_NAME.is_match(&file_name(&file.name));
        let has_mine = texts.contains(&&*mine);
        let has_title = texts.iter().any(|text| dialect.has_title_word(text.as_bytes()));
        let uses_others =
            imports_of_script(file).iter().any(|word| stems.contains(OsStr::new(word)));
        let likelihood = match (is_auxiliary(&file.name), has_title) {
            _ if language.is_some() && !uses_others && is_only_functions(&code) => {
                Likelihood::Unlikely
            }
            (true, true) => Likelihood::Auxiliary,
            (true, false) => Likelihood::Unlikely,
            (false, false) if !(is_named_main || has_mine || uses_others) => Likelihood::Unlikely,
            _ if has_name(&imported, &stem(file)) => Likelihood::Module,
            (false, true) => Likelihood::HasTitle,
            (false, false) => Likelihood::Plausible,
        };
        let is_entry =
            language.is_none_or(|language| file.is_entry(language)) || file.bytes().is_err();
        let details =
            (is_auxiliary(&file.name), !is_named_main, !has_mine, file.name.iter().count());
        (!is_entry, likelihood, details, at)
    };
    let mut ranks: Vec<_> = files.map(rank).collect();
    ranks.sort();
    // With no entry at all, one file is enough to hear from the compiler what is missing.
    let entries = ranks.iter().filter(|(is_no_entry, ..)| !is_no_entry).count();
    ranks.into_iter().take(entries.max(1)).map(|(_, likelihood, _, at)| (at, likelihood)).collect()
}

/// Any script can be started, so only imports tell its main file from its modules.
fn imports_of_script(file: &File) -> HashSet<&str> {
    let language = Language::of(&file.name).filter(|language| language.is_interpreted);
    let words = language.map(|language| imported_words(language, file.code(language)));
    let mut words = words.unwrap_or_default();
    words.retain(|word| file.name.file_stem().is_none_or(|own| own != *word));
    words
}
