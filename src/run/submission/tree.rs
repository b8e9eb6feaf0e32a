//! The files that a submission may be made of.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::walk::{Quota, file_name, is_wanted, read_plain_file, too_large, walk};
use crate::languages::{Language, Source};
use crate::patterns;
use crate::run::Problem;
use crate::words::name_of;

pub const LARGEST_FILE_MIB: u64 = 16;

/// Folders that lie inside a project, so that its other files are found from above them.
const INNER_FOLDERS: [&str; 9] =
    ["src", "source", "include", "inc", "headers", "lib", "bin", "cmd", "app"];

patterns! {
    static UPWARD_PATH = r#"["']((?:\.\.[/\\]+)+|\.\.["'])"#;
    /// Python gets to the folder above by adding it to the path.
    static ADDED_PATH = r"(sys\.path.*)";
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

    /// The chosen file with the code that lies around it, unless there is none or it may use none.
    pub(super) fn project(&self) -> Option<&Self> {
        self.project.get_or_init(|| self.find_project().map(Box::new)).as_deref()
    }

    fn find_project(&self) -> Option<Self> {
        let main = &self.files[0];
        let language = Language::of(&main.name)?;
        // A file of settings may hold the user's secrets, so it has to be imported by name.
        let is_part = |name: &Path| {
            language.is_code(name)
                || (language.can_use(name)
                    && language.imports.mentions(main.code(language), &file_name(name)))
        };
        let mut files = vec![File::new(main.name.clone(), main.path.clone())];
        let mut seen = HashSet::from([main.name.clone()]);
        let mut quota = Quota::default();
        // The nearest folder comes first, since the file may lie anywhere, among any number of others.
        for folder in main.name.ancestors().skip(1) {
            for name in walk(&self.root.join(folder)).flatten().map(|name| folder.join(name)) {
                let path = self.root.join(&name);
                let size = || path.metadata().map_or(0, |file| file.len());
                if is_part(&name)
                    && seen.insert(name.clone())
                    && quota.admit([(name.clone(), size())].into_iter()).is_ok()
                {
                    files.push(File::new(name, path));
                }
            }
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
        let text = || String::from_utf8_lossy(self.bytes().unwrap_or_default());
        self.code.get_or_init(|| language.code(&text()))
    }

    /// Whether a program can start at this file.
    pub fn is_entry(&self, language: &Language) -> bool {
        Language::of(&self.name).is_some() && language.entry.is_match(self.code(language))
    }

    pub fn copy(&self, language: &Language) -> Result<Source, Problem> {
        // Compilers know an extension only in small letters.
        let extension = self.name.extension().unwrap_or_default().to_ascii_lowercase();
        let is_code = language.is_code(&self.name);
        Ok(Source {
            given: self.name.clone(),
            name: self.name.with_extension(extension),
            bytes: self.bytes()?.into(),
            code: if is_code { self.code(language).into() } else { String::new() },
            is_entry: is_code && self.is_entry(language),
            ..Source::default()
        })
    }
}

/// The folder from which everything that `code` imports can be reached.
fn project_root<'a>(folder: &'a Path, language: &Language, code: &str) -> &'a Path {
    let climbs = UPWARD_PATH.captured(code).into_iter().map(|path| path.matches("..").count());
    let added = STEP_UP.find_iter(&ADDED_PATH.captured(code).concat()).count().saturating_sub(1);
    let climbs = climbs.fold(added, usize::max);
    // A source must not be able to make the user's whole home its project.
    let home = dirs::home_dir().and_then(|home| fs::canonicalize(home).ok()).unwrap_or_default();
    let is_inside = |(height, folder): &(usize, &Path)| {
        let parent = folder.parent().filter(|parent| !home.starts_with(parent));
        parent.is_some_and(|parent| {
            *height < climbs
                || language.imports.mentions(code, &file_name(folder))
                || INNER_FOLDERS.contains(&&*file_name(folder))
                || parent.ends_with("cmd")
                || folder.join("__init__.py").exists()
        })
    };
    folder.ancestors().enumerate().find(|step| !is_inside(step)).map_or(folder, |(_, root)| root)
}
