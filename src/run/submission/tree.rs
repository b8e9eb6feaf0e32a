//! The files that a submission may be made of, and which of them a program uses.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::manifest::Manifest;
use crate::languages::{self, Foreign, Language, Source, captured, pattern};
use crate::run::Problem;
use crate::run::native::read_plain_file;
use crate::words::name_of;

const LARGEST_FILE_MIB: u64 = 16;
const MOST_FILES: usize = 2000;

/// What editors, package managers and build tools leave.
const LEFTOVERS: [&str; 7] =
    ["__pycache__", "node_modules", "venv", "site-packages", "CMakeFiles", "obj", "target"];

/// Folders that lie inside a project, so that its other files are found from above them.
const INNER_FOLDERS: [&str; 9] =
    ["src", "source", "include", "inc", "headers", "lib", "bin", "cmd", "app"];

/// How far below those a program's files are looked for.
const INNER_DEPTH: usize = 3;

/// The names of tests, which a program does not use just because they lie near.
const TESTS: &str = r"(?:^|[^a-zA-Z])(?i:tests?|spec)|Tests?\b";

pub struct Tree {
    pub root: PathBuf,
    pub files: Vec<File>,
    /// Whether the first file was asked for by name, so that no other may be judged in its place.
    pub has_chosen_main: bool,
}

pub struct File {
    /// The path from the root.
    pub name: PathBuf,
    /// The path as the user would type it.
    pub path: PathBuf,
    bytes: OnceCell<io::Result<Vec<u8>>>,
    code: OnceCell<String>,
}

impl Tree {
    /// A folder, or a source file with what lies around it.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        if path.is_dir() { Self::folder(path) } else { Self::around(path) }
    }

    pub fn lone_file(path: &Path) -> Result<Self, Problem> {
        let file = File::new(path.file_name().unwrap_or_default().into(), path.into());
        file.bytes()?;
        Ok(Self { root: PathBuf::new(), files: vec![file], has_chosen_main: true })
    }

    fn folder(path: &Path) -> Result<Self, Problem> {
        let mut files = Vec::new();
        for name in walk(path) {
            let name = name?;
            if is_wanted(&name) {
                files.push(File::new(name.clone(), path.join(name)));
            }
            if files.len() > MOST_FILES {
                return Err(Problem::fault(format!(
                    "there are more than {MOST_FILES} source files"
                )));
            }
        }
        let root = fs::canonicalize(path).unwrap_or(path.into());
        Ok(Self { root, files, has_chosen_main: false })
    }

    /// Opens only the folders that the program names, since it may lie anywhere.
    fn around(path: &Path) -> Result<Self, Problem> {
        let mut tree = Self::lone_file(path)?;
        let folder = fs::canonicalize(Path::new(".").join(path).with_file_name(""));
        let (Some(language), Ok(folder)) = (Language::of(path), folder) else { return Ok(tree) };
        let main = &mut tree.files[0];
        tree.root = package_root(&folder, language, main.code(language)).into();
        main.name = folder.strip_prefix(&tree.root).unwrap_or(Path::new("")).join(&main.name);

        let on_the_way: Vec<_> = main.name.ancestors().skip(1).map(Path::to_owned).collect();
        let mut wanted = on_the_way.clone();
        let mut closed = Vec::new();
        while !wanted.is_empty() {
            let paths = wanted.iter().flat_map(|name| entries(&tree.root.join(name))).flatten();
            for path in paths.filter(|path| is_visible(path)) {
                let name = path.strip_prefix(&tree.root).unwrap_or(&path).to_owned();
                if language.can_use(&name) || Manifest::is_name(&name) {
                    if name != tree.files[0].name {
                        tree.files.push(File::new(name, path));
                    }
                } else if !on_the_way.contains(&name) && path.is_dir() && !path.is_symlink() {
                    closed.push(name);
                }
            }
            let mut names = Names::default();
            for at in tree.used_by(language, &[0], &[]) {
                names.add(language, tree.files[at].code(language));
            }
            wanted = closed
                .extract_if(.., |name| {
                    names.has_folder(name) || name.ancestors().take(INNER_DEPTH).any(is_inner)
                })
                .collect();
        }
        Ok(tree)
    }

    /// The files in `start`, and all but those in `dropped` that they may import.
    ///
    /// It errs on the side of too many. The language's own tool picks among them.
    pub fn used_by(&self, language: &Language, start: &[usize], dropped: &[usize]) -> Vec<usize> {
        let main = &self.files[start[0]].name;
        let is_candidate = |at: &usize| {
            language.can_use(&self.files[*at].name) && !start.contains(at) && !dropped.contains(at)
        };
        let mut unused: Vec<_> = (0..self.files.len()).filter(is_candidate).collect();
        unused.sort_by_key(|&at| distance(main, &self.files[at].name));

        let mut used = start.to_vec();
        let mut names = Names::default();
        let mut read = 0;
        let tests = pattern(TESTS);
        while read < used.len() {
            used[read..].iter().for_each(|&at| names.add(language, self.files[at].code(language)));
            read = used.len();
            unused.retain(|&at| {
                let name = &self.files[at].name;
                let folder = name.parent().unwrap_or(name);
                let is_first_of_name = || {
                    used.iter().all(|&other| self.files[other].name.file_name() != name.file_name())
                };
                let is_used = if names.has_file(name) && is_first_of_name() {
                    true
                } else if main.starts_with(folder) {
                    let is_beside = language.shares_folder && main.parent() == Some(folder);
                    language.implies(name) || (is_beside && !tests.is_match(&file_name(name)))
                } else {
                    names.has_folder(folder) && !tests.is_match(&file_name(name))
                };
                if is_used {
                    used.push(at);
                }
                !is_used
            });
        }
        used
    }

    /// Whether a manifest of the project has `package` in it.
    pub fn declares(&self, package: &str) -> bool {
        self.manifests().any(|manifest| manifest.needs(package))
    }

    /// Whether `import` is the name of the project itself, or of something in it.
    pub fn owns(&self, import: &str) -> bool {
        let paths = self.files.iter().flat_map(|file| file.name.ancestors()).chain([&*self.root]);
        let is_module = |prefix: &Path| {
            self.manifests().any(|manifest| manifest.is_for(&prefix.to_string_lossy()))
        };
        paths.filter_map(Path::file_stem).any(|stem| stem == import)
            || Path::new(import)
                .ancestors()
                .filter(|prefix| prefix.file_name().is_some())
                .any(is_module)
    }

    fn manifests(&self) -> impl Iterator<Item = Manifest<'_>> {
        let files = self.files.iter().filter(|file| Manifest::is_name(&file.name));
        files.filter_map(|file| Manifest::new(&file.name, file.bytes().ok()?))
    }
}

impl File {
    fn new(name: PathBuf, path: PathBuf) -> Self {
        Self { name, path, bytes: OnceCell::new(), code: OnceCell::new() }
    }

    pub fn bytes(&self) -> Result<&[u8], Problem> {
        let read = || read_plain_file(&self.path, LARGEST_FILE_MIB);
        let bytes = self.bytes.get_or_init(read).as_deref();
        bytes.map_err(|error| Problem::io("read", &name_of(&self.path), error))
    }

    /// The text without its comments.
    pub fn code(&self, language: &Language) -> &str {
        let text = || String::from_utf8_lossy(self.bytes().unwrap_or_default());
        self.code.get_or_init(|| language.code(text().trim_start_matches('\u{feff}')))
    }

    /// Whether a program can start at this file.
    pub fn is_entry(&self, language: &Language) -> bool {
        Language::of(&self.name).is_some() && pattern(language.entry).is_match(self.code(language))
    }

    pub fn copy(&self, language: &Language) -> Result<Source, Problem> {
        // Compilers know an extension only in small letters.
        let extension = self.name.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(Source {
            given: self.name.clone(),
            name: self.name.with_extension(extension),
            bytes: self.bytes()?.into(),
            code: self.code(language).into(),
            is_entry: self.is_entry(language),
            ..Source::default()
        })
    }
}

/// The words in some files' imports, in small letters.
#[derive(Default)]
struct Names(HashSet<String>);

impl Names {
    fn add(&mut self, language: &Language, code: &str) {
        for import in pattern(language.imports).find_iter(code) {
            self.0.extend(words(import.as_str()));
        }
    }

    fn has_file(&self, path: &Path) -> bool {
        self.has_folder(&path.with_extension(""))
    }

    fn has_folder(&self, path: &Path) -> bool {
        let words = words(&file_name(path));
        !words.is_empty() && words.iter().all(|word| self.0.contains(word))
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The folder from which everything that `code` imports can be reached.
fn package_root<'a>(folder: &'a Path, language: &Language, code: &str) -> &'a Path {
    let mut names = Names::default();
    names.add(language, code);
    let climbs = captured(r#"["']((?:\.\./)+|\.\.["'])"#, code).into_iter();
    let climbs = climbs.map(|path| path.matches("..").count()).max().unwrap_or(0);
    // Python gets to the folder above by adding it to the path.
    let added = captured(r"(sys\.path.*)", code).concat();
    let climbs = climbs.max(captured(r"(dirname|parent)", &added).len().saturating_sub(1));
    let is_inside = |(height, folder): &(usize, &Path)| {
        *height < climbs
            || names.has_folder(folder)
            || is_inner(folder)
            || folder.parent().is_some_and(|parent| parent.ends_with("cmd"))
            || folder.join("__init__.py").exists()
    };
    folder.ancestors().enumerate().find(|step| !is_inside(step)).map_or(folder, |(_, root)| root)
}

/// How many folders lie between two files.
fn distance(a: &Path, b: &Path) -> usize {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    a.iter().count() + b.iter().count() - 2 * shared
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_inner(folder: &Path) -> bool {
    INNER_FOLDERS.contains(&&*file_name(folder))
}

/// Whether a submission has any use for the file.
pub fn is_wanted(path: &Path) -> bool {
    languages::is_usable(path) || Foreign::of(path).is_some() || Manifest::is_name(path)
}

/// Whether it is the system's or an archiver's, and nobody's work.
pub fn is_hidden(path: &Path) -> bool {
    let name = file_name(path);
    name.starts_with('.') || name == "__MACOSX"
}

pub fn is_visible(path: &Path) -> bool {
    !is_hidden(path) && !LEFTOVERS.contains(&&*file_name(path))
}

/// The files in and below `folder`, named from there, without what tools leave.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Problem>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    entries.filter_entry(|entry| is_visible(entry.path())).filter_map(move |entry| match entry {
        Ok(entry) if entry.path().is_dir() => None,
        Ok(entry) => Some(Ok(entry.path().strip_prefix(folder).ok()?.into())),
        Err(error) => Some(Err(Problem::io("read", &name_of(folder), &error.into()))),
    })
}

/// What is in `folder`, in order, without hidden files.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<_> =
        entries.map_err(|error| Problem::io("read", &name_of(folder), &error))?;
    entries.retain(|path: &PathBuf| !is_hidden(path));
    entries.sort();
    Ok(entries)
}
