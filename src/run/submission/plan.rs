//! One way in which a file might be built, and the ways to try if that fails.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::tree::{File, Tree};
use super::walk::file_name;
use crate::languages::text::has_word;
use crate::languages::{Language, Role, Source};
use crate::patterns;
use crate::run::Problem;

/// A script's files are copied anew for each run, so only the nearest are taken.
const MOST_COPIES: usize = 500;
const LARGEST_DATA_FILE: usize = 1 << 18;

patterns! {
    static AUXILIARY_NAME =
        r"(?i)test|spec\b|generat|\bgen|draft|(\b|_)old|backup|copy|setup|example";
}

#[derive(Clone)]
pub struct Plan<'a> {
    pub tree: &'a Tree,
    pub language: &'static Language,
    /// The main file, and then those that the compiler has asked for.
    files: Vec<usize>,
    /// Files that were in the way.
    dropped: Vec<usize>,
    /// An index into the language's settings.
    pub settings: usize,
    /// Whether paths that only the student's computer has are cut short.
    pub cuts_paths: bool,
}

/// Whether a file is named like a test, a generator or a draft.
pub fn is_auxiliary(name: &Path) -> bool {
    AUXILIARY_NAME.is_match(&name.to_string_lossy())
}

impl<'a> Plan<'a> {
    /// A file that was named starts alone, unless it is a script that imports its neighbours. A
    /// compiler says if it misses something, but a script may catch that error.
    pub fn new(tree: &'a Tree, language: &'static Language, main: usize, cuts_paths: bool) -> Self {
        let is_in_project = language.shares_folder
            || (language.is_interpreted && tree.imports_its_project(language));
        let tree = is_in_project.then(|| tree.project()).flatten().unwrap_or(tree);
        Self { tree, language, files: vec![main], dropped: Vec::new(), settings: 0, cuts_paths }
    }

    pub fn has_dropped_files(&self) -> bool {
        !self.dropped.is_empty()
    }

    /// The copies to build from: the main file, and then the nearest. The compiler picks among them.
    pub fn sources(&self) -> Result<Vec<Source>, Problem> {
        let language = self.language;
        let compiled = self
            .files
            .iter()
            .map(|&at| Ok(Source { role: Role::Compiled, ..self.tree.files[at].copy(language)? }));
        let mut sources = compiled.collect::<Result<Vec<_>, _>>()?;
        let others = self.others().into_iter().flat_map(|(_, file)| file.copy(language));
        let is_light =
            |copy: &Source| language.is_code(&copy.name) || copy.bytes.len() <= LARGEST_DATA_FILE;
        sources.extend(others.filter(is_light).take(MOST_COPIES));
        (language.prepare)(&mut sources);

        // Two copies may want one name, or one the name of the other's folder.
        let mut files = HashSet::new();
        let mut folders = HashSet::new();
        sources.retain(|Source { name, .. }| {
            let is_free =
                !folders.contains(name) && !name.ancestors().any(|path| files.contains(path));
            if is_free {
                files.insert(name.clone());
                folders.extend(name.ancestors().map(Path::to_owned));
            }
            is_free
        });
        Ok(sources)
    }

    /// This plan with what lies around a file that was named, if it has not had that yet.
    pub fn in_project(&self) -> Option<Self> {
        if self.language.is_interpreted {
            return None;
        }
        Some(Self { tree: self.tree.project()?, ..self.clone() })
    }

    pub fn with_cut_paths(&self) -> Self {
        Self { cuts_paths: true, ..self.clone() }
    }

    /// This plan with the files that may define what the compiler has missed, if there are any.
    pub fn completed(&self, sources: &[Source], messages: &str) -> Option<Self> {
        let language = self.language;
        let headers = sources.iter().filter(|source| source.role == Role::Included);
        let stem = |name: &Path| name.file_stem().unwrap_or_default().to_ascii_lowercase();
        let stems: HashSet<_> = headers.map(|header| stem(&header.name)).collect();
        // grid.c belongs with grid.h even if it has a `main`, which may be a test behind an #ifdef.
        let has_header = |file: &File| stems.contains(&stem(&file.name));
        let mut units = self.others();
        units.retain(|(_, file)| {
            Language::of(&file.name).is_some() && (has_header(file) || !file.is_entry(language))
        });
        units.sort_by_cached_key(|(_, file)| (is_auxiliary(&file.name), !has_header(file)));

        let mut plan = self.clone();
        // A second file of the same name would define all of it again.
        let mut taken: HashSet<_> =
            self.files.iter().map(|&at| stem(&self.tree.files[at].name)).collect();
        for name in language.undefined.captured(messages).into_iter().collect::<BTreeSet<_>>() {
            let defines = |(_, file): &&(usize, &File)| {
                language.definitions.mentions(file.code(language), name)
            };
            for (number, (at, file)) in units.iter().filter(defines).enumerate() {
                if (number == 0 || !is_auxiliary(&file.name)) && taken.insert(stem(&file.name)) {
                    plan.files.push(*at);
                }
            }
        }
        (plan.files.len() > self.files.len()).then_some(plan)
    }

    /// The plans to try when this one has failed with `messages`, and lacks no file.
    pub fn alternatives(&self, sources: &[Source], messages: &str) -> Vec<Self> {
        if self.settings > 0 {
            return Vec::new();
        }
        let is_curable = self.language.curable.is_match(messages) && !self.has_dropped_files();
        let others = (1..self.language.settings.len()).filter(|_| is_curable);
        let mut plans: Vec<_> = others.map(|settings| Self { settings, ..self.clone() }).collect();

        // A file that was only named to the compiler on a guess may be a broken draft. Where two
        // define the same, the compiler names both, so only the less likely one goes.
        let is_blamed = |source: &&Source| {
            source.role == Role::Compiled && has_word(messages, &file_name(&source.name))
        };
        let blamed =
            sources[1..].iter().filter(is_blamed).max_by_key(|source| is_auxiliary(&source.name));
        let place =
            |source: &Source| self.tree.files.iter().position(|file| file.name == source.given);
        if let Some(blamed) = blamed.and_then(place) {
            let mut plan = self.clone();
            plan.files.retain(|&at| at != blamed);
            plan.dropped.push(blamed);
            plans.push(plan);
        }
        plans
    }

    /// The files that the program may use and the compiler is not given, the nearest first.
    fn others(&self) -> Vec<(usize, &'a File)> {
        let main = &self.tree.files[self.files[0]].name;
        let is_other = |(at, file): &(usize, &File)| {
            self.language.can_use(&file.name)
                && !self.files.contains(at)
                && !self.dropped.contains(at)
        };
        let mut others: Vec<_> = self.tree.files.iter().enumerate().filter(is_other).collect();
        others.sort_by_key(|(_, file)| {
            (!self.language.is_code(&file.name), distance(main, &file.name))
        });
        others
    }
}

/// How many folders lie between two files.
fn distance(a: &Path, b: &Path) -> usize {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    a.iter().count() + b.iter().count() - 2 * shared
}
