//! The files that a submission may be made of.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::walk::{Quota, file_name, is_wanted, read_plain_file, too_large, walk};
use crate::encoding::{Mark, decode};
use crate::languages::{Language, Source};
use crate::patterns;
use crate::run::Problem;
use crate::words::name_of;

pub const LARGEST_FILE_MIB: u64 = 16;

/// Folders that lie inside a project, so that its other files are found from above them.
const INNER_FOLDERS: [&str; 9] =
    ["src", "source", "include", "inc", "headers", "lib", "bin", "cmd", "app"];

patterns! {
    static STEP_UP = "dirname|parent";
}

pub struct Tree {
    pub root: PathBuf,
    pub(super) files: Vec<File>,
    /// Whether the first file was asked for by name, so that no other may be judged in its place.
    pub(super) has_chosen_main: bool,
    /// The chosen file with what lies around it, once that is needed.
    project: OnceCell<Option<Box<Self>>>,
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
    /// A folder, or a source file that may use what lies around it.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        if path.is_dir() { Self::folder(path) } else { Self::in_project(path) }
    }

    pub fn lone_file(path: &Path) -> Result<Self, Problem> {
        let file = File::new(path.file_name().unwrap_or_default().into(), path.into());
        file.bytes()?;
        Ok(Self { has_chosen_main: true, ..Self::new(PathBuf::new(), vec![file]) })
    }

    /// Files that are read already, as those of a zip are.
    pub fn in_memory(files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>) -> Self {
        let file = |(name, bytes): (PathBuf, Vec<u8>)| {
            let fits = bytes.len() as u64 <= LARGEST_FILE_MIB << 20;
            let bytes = if fits { Ok(bytes) } else { Err(too_large(LARGEST_FILE_MIB)) };
            File { bytes: bytes.into(), ..File::new(name.clone(), name) }
        };
        Self::new(PathBuf::new(), files.into_iter().map(file).collect())
    }

    fn new(root: PathBuf, files: Vec<File>) -> Self {
        Self { root, files, has_chosen_main: false, project: OnceCell::from(None) }
    }

    fn folder(path: &Path) -> Result<Self, Problem> {
        let names = walk(path).collect::<Result<Vec<_>, _>>()?;
        let size = |name: &Path| path.join(name).metadata().map_or(0, |file| file.len());
        let sizes =
            names.iter().map(|name| (name.clone(), if is_wanted(name) { size(name) } else { 0 }));
        Quota::default().admit(sizes).map_err(Problem::fault)?;
        let wanted = names.into_iter().filter(|name| is_wanted(name));
        let files = wanted.map(|name| File::new(name.clone(), path.join(name))).collect();
        Ok(Self::new(fs::canonicalize(path).unwrap_or(path.into()), files))
    }

    fn in_project(path: &Path) -> Result<Self, Problem> {
        let mut tree = Self::lone_file(path)?;
        let folder = fs::canonicalize(Path::new(".").join(path).with_file_name(""));
        let (Some(language), Ok(folder)) = (Language::of(path), folder) else { return Ok(tree) };
        let main = &mut tree.files[0];
        tree.root = project_root(&folder, language, main.code(language)).into();
        main.name = folder.strip_prefix(&tree.root).unwrap_or(Path::new("")).join(&main.name);
        tree.project = OnceCell::new();
        Ok(tree)
    }

    /// The name and the bytes of every file that may get into a build. One that cannot be read is empty.
    pub fn contents(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        let files = self.project().unwrap_or(self).files.iter();
        files.map(|file| (&*file.name, file.bytes().unwrap_or_default()))
    }

    /// Whether the chosen file imports anything that lies around it.
    pub(super) fn imports_its_project(&self, language: &Language) -> bool {
        let imported = imported_words(language, self.files[0].code(language));
        let is_imported =
            |file: &File| file.name.with_extension("").iter().any(|part| has_name(&imported, part));
        self.project().is_some_and(|project| project.files[1..].iter().any(is_imported))
    }

    /// The chosen file with the code that lies around it, unless there is none or it may use none.
    pub(super) fn project(&self) -> Option<&Self> {
        self.project.get_or_init(|| self.find_project().map(Box::new)).as_deref()
    }

    fn find_project(&self) -> Option<Self> {
        let main = &self.files[0];
        let language = Language::of(&main.name)?;
        let imported = imported_words(language, main.code(language));
        let mut files = vec![File::new(main.name.clone(), main.path.clone())];
        let mut seen = HashSet::from([main.name.clone()]);
        let mut quota = Quota::default();
        // The nearest folder comes first, since the file may lie anywhere, among any number of others.
        let mut below: Option<&Path> = None;
        for folder in main.name.ancestors().skip(1) {
            // Where only an import leads up to this folder, what else is in it may be other people's.
            let is_own = below.is_none_or(|below| {
                let is_named = below.file_name().is_some_and(|name| has_name(&imported, name));
                is_inner(&self.root.join(below)) || (is_named && !language.is_interpreted)
            });
            let is_named = |name: &PathBuf| {
                let top = name.iter().next().map(Path::new).and_then(Path::file_stem);
                is_own || top.is_some_and(|top| has_name(&imported, top))
            };
            for name in walk(&self.root.join(folder)).flatten().filter(is_named) {
                let name = folder.join(name);
                let path = self.root.join(&name);
                let size = || path.metadata().map_or(0, |file| file.len());
                if language.can_use(&name)
                    && seen.insert(name.clone())
                    && quota.admit([(name.clone(), size())].into_iter()).is_ok()
                {
                    files.push(File::new(name, path));
                }
            }
            below = Some(folder);
        }
        // A data file may hold the user's secrets, so it has to be imported by its name.
        let (mut files, data): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| language.is_code(&file.name));
        if !data.is_empty() {
            let imports =
                files.iter().flat_map(|file| language.imports.find_iter(file.code(language)));
            let imports: String = imports.map(|import| import.as_str()).collect();
            files.extend(data.into_iter().filter(|data| imports.contains(&file_name(&data.name))));
        }
        let tree = Self { has_chosen_main: true, ..Self::new(self.root.clone(), files) };
        (tree.files.len() > 1).then_some(tree)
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
        let text = || decode(self.bytes().unwrap_or_default());
        self.code.get_or_init(|| language.code(&String::from_utf8_lossy(&text())))
    }

    /// Whether a program can start at this file.
    pub fn is_entry(&self, language: &Language) -> bool {
        Language::of(&self.name).is_some() && language.entry.is_match(self.code(language))
    }

    pub fn copy(&self, language: &Language) -> Result<Source, Problem> {
        // Compilers know an extension only in small letters.
        let extension = self.name.extension().unwrap_or_default().to_ascii_lowercase();
        let is_code = language.is_code(&self.name);
        let bytes = self.bytes()?;
        let mark = Mark::of(bytes).filter(|_| is_code);
        Ok(Source {
            given: self.name.clone(),
            name: self.name.with_extension(extension),
            bytes: if mark == Some(Mark::Utf16) { decode(bytes) } else { bytes.into() },
            mark,
            code: if is_code { self.code(language).into() } else { String::new() },
            is_entry: is_code && self.is_entry(language),
            ..Source::default()
        })
    }
}

/// The words in the imports of `code`.
pub fn imported_words<'a>(language: &Language, code: &'a str) -> HashSet<&'a str> {
    language.imports.find_iter(code).flat_map(|import| words(import.as_str())).collect()
}

/// Whether all the words of a file's or a folder's name are among `imported`.
pub fn has_name(imported: &HashSet<&str>, name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    words(&name).next().is_some() && words(&name).all(|word| imported.contains(word))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Whether the folder above `folder` belongs to the same project.
fn is_inner(folder: &Path) -> bool {
    INNER_FOLDERS.contains(&&*file_name(folder))
        || folder.with_file_name("").ends_with("cmd")
        || folder.join("__init__.py").exists()
}

/// The folder from which everything that `code` imports can be reached.
fn project_root<'a>(folder: &'a Path, language: &Language, code: &str) -> &'a Path {
    let imports = language.imports.find_iter(code).map(|import| import.as_str());
    // Python's first `dirname` or `parent` leads from the file to its own folder.
    let steps_up =
        |import: &str| import.matches("..").count() + STEP_UP.find_iter(import).skip(1).count();
    let climbs = imports.map(steps_up).max().unwrap_or(0);
    let imported = imported_words(language, code);
    // A source must not be able to make the user's whole home its project.
    let home = dirs::home_dir().and_then(|home| fs::canonicalize(home).ok()).unwrap_or_default();
    let is_inside = |(height, folder): &(usize, &Path)| {
        let is_named = folder.file_name().is_some_and(|name| has_name(&imported, name));
        folder.parent().is_some_and(|parent| !home.starts_with(parent))
            && (*height < climbs || is_named || is_inner(folder))
    };
    folder.ancestors().enumerate().find(|step| !is_inside(step)).map_or(folder, |(_, root)| root)
}
