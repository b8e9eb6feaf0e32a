//! The source files of one solution, and which of them is the program.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use super::Language;
use crate::failure::{Failure, name_of};

const LARGEST_FILE: u64 = 16 << 20;
const MOST_FILES: usize = 500;
const HEADERS: [&str; 3] = ["h", "hpp", "inc"];

/// The names that mark the program among several files.
const MAIN_NAMES: [&str; 4] = ["main", "solution", "minesweeper", "index"];

pub struct Sources {
    pub(super) language: &'static Language,
    /// The main file comes first.
    pub(super) files: Vec<SourceFile>,
}

pub(super) struct SourceFile {
    /// The path within the solution.
    pub name: PathBuf,
    pub bytes: Vec<u8>,
}

impl Sources {
    /// A source file, or a folder with the files of one program.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let mut files = Vec::new();
        if path.is_dir() {
            collect(path, Path::new(""), &mut files)?;
        } else {
            files.push(SourceFile::read(path, path.file_name().unwrap_or_default().into())?);
        }
        let mut languages = files.iter().filter_map(|file| Language::of(&file.name));
        let language = languages.next().ok_or_else(|| {
            Failure::fault("there is no source file in a known language")
                .help(format!("the languages are {}", super::names()))
        })?;
        if let Some(other) = languages.find(|other| other.name != language.name) {
            return Err(Failure::fault(format!(
                "there is source in both {} and {}",
                language.name, other.name
            )));
        }
        let programs: Vec<_> =
            (0..files.len()).filter(|&at| is_program(language, &files, at)).collect();
        let has_main_name = |at: &&usize| MAIN_NAMES.contains(&&*files[**at].stem().to_lowercase());
        let main = match (&programs[..], programs.iter().find(has_main_name)) {
            (&[main], _) | (_, Some(&main)) => main,
            ([], _) => {
                files.iter().position(|file| Language::of(&file.name).is_some()).unwrap_or(0)
            }
            _ => {
                let names: Vec<_> = programs.iter().map(|&at| name_of(&files[at].name)).collect();
                return Err(Failure::fault(format!(
                    "there are several programs: {}",
                    names.join(", ")
                )));
            }
        };
        let mut files: Vec<_> = files
            .into_iter()
            .enumerate()
            .filter(|(at, _)| *at == main || !programs.contains(at))
            .collect();
        files.sort_by_key(|(at, _)| *at != main);
        Ok(Self { language, files: files.into_iter().map(|(_, file)| file).collect() })
    }
}

/// Whether the file at `at` is a program of its own, and not a part that another one uses.
fn is_program(language: &Language, files: &[SourceFile], at: usize) -> bool {
    let file = &files[at];
    if Language::of(&file.name).is_none() {
        return false;
    }
    if language.links_files() {
        return ["main(", "main (", "Main(", "Main ("]
            .iter()
            .any(|main| file.text().contains(main));
    }
    let stem = file.stem();
    let names_it = |line: &str| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.clone().any(|word| ["import", "require", "mod", "uses"].contains(&word))
            && words.any(|word| word == stem)
    };
    !files.iter().any(|other| other.name != file.name && other.text().lines().any(names_it))
}

fn collect(root: &Path, inside: &Path, files: &mut Vec<SourceFile>) -> Result<(), Failure> {
    for entry in visible_entries(&root.join(inside))? {
        let name = inside.join(entry.file_name().unwrap_or_default());
        let is_header = name
            .extension()
            .is_some_and(|extension| HEADERS.iter().any(|header| extension == *header));
        if entry.is_dir() && !entry.is_symlink() {
            collect(root, &name, files)?;
        } else if Language::of(&name).is_some() || is_header {
            files.push(SourceFile::read(&entry, name)?);
        }
        if files.len() > MOST_FILES {
            return Err(Failure::fault(format!("there are more than {MOST_FILES} source files")));
        }
    }
    Ok(())
}

/// What is in `folder`, in order, without what editors, archivers and package managers leave.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<_> =
        entries.map_err(|error| Failure::io("read", &name_of(folder), &error))?;
    entries.retain(|path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.')
            && !["__MACOSX", "__pycache__", "node_modules", "venv"].contains(&&*name)
    });
    entries.sort();
    Ok(entries)
}

impl SourceFile {
    fn read(path: &Path, name: PathBuf) -> Result<Self, Failure> {
        let unreadable = |error| Failure::io("read", &name_of(path), &error);
        let file = path.metadata().map_err(unreadable)?;
        if !file.is_file() || file.len() > LARGEST_FILE {
            return Err(Failure::cannot_run(format!(
                "{} is not a plain file of at most 16 MiB",
                name_of(path)
            )));
        }
        Ok(Self { name, bytes: fs::read(path).map_err(unreadable)? })
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    fn stem(&self) -> Cow<'_, str> {
        self.name.file_stem().unwrap_or_default().to_string_lossy()
    }
}
