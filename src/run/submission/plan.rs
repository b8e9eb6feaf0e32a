//! The ways in which a submission might be built, the likeliest first.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use crate::run::likeness::has_title;
use crate::{Dialect, Hint};

use super::tree::{File, Tree, file_name};
use crate::languages::{Language, Source, captured, is_source, literals, pattern};
use crate::run::Problem;

/// Names that suggest a file is the program, and names that suggest it is not.
const MAIN_NAMES: &str = "(?i)main|solution|solver|official|final|program|index|mine|sweep";
const OTHER_NAMES: &str =
    r"(?i)test|spec\b|generat|\bgen|draft|(\b|_)old|backup|copy|setup|example";

/// A run gets its copies anew, so those that it may not need have to be few and small.
const MOST_SPARES: usize = 100;
const LARGEST_SPARE: usize = 1 << 18;

/// A file that may be the program.
pub struct Candidate {
    pub file: usize,
    /// How many things in it belong in a solution: the title, and the symbol of a mine.
    pub clues: usize,
}

#[derive(Clone)]
pub struct Plan {
    pub language: &'static Language,
    /// The main file, and then those that no import names but the compiler has asked for.
    files: Vec<usize>,
    /// Files that were in the way.
    dropped: Vec<usize>,
    /// An index into the language's settings.
    pub settings: usize,
}

/// Names and clues only set the order. Runs decide.
pub fn candidates(tree: &Tree, dialect: &Dialect) -> Vec<Candidate> {
    if tree.has_chosen_main {
        return vec![Candidate { file: 0, clues: 0 }];
    }
    let mine = dialect.symbol(Hint::Mine).to_string();
    let clues_in = |code: String| {
        let texts = literals(&code);
        let has_title = texts.iter().any(|text| has_title(dialect, text.as_bytes()));
        2 * usize::from(has_title) + usize::from(texts.contains(&&*mine))
    };
    let main_names = pattern(MAIN_NAMES);

    let sources = || (0..tree.files.len()).filter(|&at| is_source(&tree.files[at].name));
    let may_start = |at: &usize| {
        let file = &tree.files[*at];
        Language::of(&file.name)
            .is_none_or(|language| file.is_entry(language) || file.bytes().is_err())
    };
    let has_entry = sources().any(|at| may_start(&at));

    let mut found = Vec::new();
    let mut imported = HashSet::new();
    let mut foreign_clues = HashMap::new();
    for at in sources().filter(|at| !has_entry || may_start(at)) {
        let file = &tree.files[at];
        let clues = match Language::of(&file.name) {
            Some(language) => {
                let used = tree.used_by(language, &[at], &[]);
                imported.extend(used[1..].iter().copied().filter(|_| !is_auxiliary(&file.name)));
                clues_in(used.iter().map(|&at| tree.files[at].code(language)).collect())
            }
            // Its imports are not known, so it may use all the files of its language.
            None => *foreign_clues.entry(file.name.extension()).or_insert_with(|| {
                let kin = tree
                    .files
                    .iter()
                    .filter(|other| other.name.extension() == file.name.extension());
                clues_in(kin.flat_map(File::bytes).map(String::from_utf8_lossy).collect())
            }),
        };
        found.push(Candidate { file: at, clues });
    }
    found.sort_by_cached_key(|&Candidate { file, clues }| {
        let name = &tree.files[file].name;
        let by_name = (!main_names.is_match(&file_name(name)), name.iter().count());
        (clues == 0, is_auxiliary(name), Reverse(clues), imported.contains(&file), by_name)
    });
    if !has_entry {
        // One is enough to hear from the compiler what is missing.
        found.truncate(1);
    }
    found
}

/// Whether a file is named like a test, a generator or a draft.
pub fn is_auxiliary(name: &Path) -> bool {
    pattern(OTHER_NAMES).is_match(&name.to_string_lossy())
}

impl Plan {
    pub fn new(language: &'static Language, main: usize) -> Self {
        Self { language, files: vec![main], dropped: Vec::new(), settings: 0 }
    }

    pub fn has_dropped_files(&self) -> bool {
        !self.dropped.is_empty()
    }

    /// The copies to build from, the main file first.
    pub fn sources(&self, tree: &Tree) -> Result<Vec<Source>, Problem> {
        let used = tree.used_by(self.language, &self.files, &self.dropped);
        let copy = |at: usize| {
            Ok(Source {
                is_on_command_line: self.files.contains(&at),
                ..tree.files[at].copy(self.language)?
            })
        };
        let mut sources = used.iter().copied().map(copy).collect::<Result<Vec<_>, _>>()?;
        // A folder is all one submission's, so an import that was not seen cannot go wrong there.
        let is_spare = |(at, file): &(usize, &File)| {
            !tree.has_chosen_main
                && !used.contains(at)
                && !self.dropped.contains(at)
                && self.language.can_use(&file.name)
        };
        let spares = tree
            .files
            .iter()
            .enumerate()
            .filter(is_spare)
            .flat_map(|(_, file)| file.copy(self.language));
        let spares = spares.filter(|source| source.bytes.len() <= LARGEST_SPARE).take(MOST_SPARES);
        sources.extend(spares.map(|source| Source { is_spare: true, ..source }));
        (self.language.prepare)(&mut sources);
        let mut taken = HashSet::new();
        sources.retain(|source| taken.insert(source.name.clone()));
        Ok(sources)
    }

    /// This plan with the files that define what the compiler has missed, if there are any.
    pub fn completed(&self, tree: &Tree, sources: &[Source], messages: &str) -> Option<Self> {
        let language = self.language;
        let is_free = |at: &usize| {
            let name = &tree.files[*at].name;
            Language::of(name).is_some()
                && language.can_use(name)
                && !self.dropped.contains(at)
                && !sources.iter().any(|source| source.is_on_command_line && source.given == *name)
        };
        let mut free: Vec<_> = (0..tree.files.len()).filter(is_free).collect();
        free.sort_by_cached_key(|&at| is_auxiliary(&tree.files[at].name));

        let mut plan = self.clone();
        for name in captured(language.undefined?, messages).into_iter().collect::<BTreeSet<_>>() {
            let definition = pattern(&format!(r"{}\b{name}\b", language.definition));
            let defines = |&&at: &&usize| {
                definition.is_match(tree.files[at].code(language))
                    && !tree.files[at].is_entry(language)
            };
            let found = free.iter().find(defines).filter(|at| !plan.files.contains(at)).copied();
            plan.files.extend(found);
        }
        (plan.files.len() > self.files.len()).then_some(plan)
    }

    /// The plans to try when this one has failed with `messages`, and lacks no file.
    pub fn alternatives(&self, tree: &Tree, sources: &[Source], messages: &str) -> Vec<Self> {
        let is_curable = pattern(self.language.curable).is_match(messages);
        let others = (1..self.language.settings.len())
            .filter(|_| is_curable && self.settings == 0 && !self.has_dropped_files());
        let mut plans: Vec<_> = others.map(|settings| Self { settings, ..self.clone() }).collect();

        // A file that was only named to the compiler on a guess may be a broken draft.
        let is_blamed = |source: &&Source| {
            source.is_on_command_line && messages.contains(&file_name(&source.name))
        };
        let mut blamed: Vec<_> = sources[1..].iter().filter(is_blamed).collect();
        // Where two files define the same, the compiler names both.
        let is_draft = |source: &&Source| is_auxiliary(&source.name);
        if blamed.iter().any(is_draft) {
            blamed.retain(is_draft);
        }
        let blamed: Vec<_> = blamed
            .into_iter()
            .filter_map(|source| tree.files.iter().position(|file| file.name == source.given))
            .collect();
        if !blamed.is_empty() && self.settings == 0 {
            let mut plan = self.clone();
            plan.files.retain(|at| !blamed.contains(at));
            plan.dropped.extend(blamed);
            plans.push(plan);
        }
        plans
    }
}
