//! A language's commands, filled in for one solution in a temporary folder.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::sources::{SourceFile, Sources};
use super::{Language, visible_entries};
use crate::failure::Failure;

const PRELUDE: &str = "minehint-prelude.cjs";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    Plain,
    Sanitized,
}

pub struct Recipe {
    language: &'static Language,
    compiler: &'static str,
    folder: PathBuf,
    /// Each file's path within the folder, and the one it was given under. The main one is first.
    names: Vec<(PathBuf, PathBuf)>,
    memory_limit: u64,
}

impl Sources {
    /// Copies the files into `folder`, so that nothing is ever written beside the originals.
    pub fn copy_into(&self, folder: &Path, memory_limit: u64) -> Result<Recipe, Failure> {
        let language = self.language;
        let runtime = language.run.split(' ').next().filter(|word| !word.starts_with('{'));
        let compiler = language
            .compilers
            .iter()
            .find(|name| which::which(name).is_ok())
            .ok_or(language.compilers[0]);
        let missing = compiler.err().or(runtime.filter(|name| which::which(name).is_err()));
        let (Ok(&compiler), None) = (compiler, missing) else {
            let (name, (package, product)) = (missing.unwrap_or_default(), language.install);
            let debian = if cfg!(target_os = "linux") {
                format!("; on Debian or Ubuntu: sudo apt install {package}")
            } else {
                String::new()
            };
            return Err(Failure::cannot_run(format!(
                "{} needs {name}, which is not on the PATH",
                language.name
            ))
            .help(format!("install {product}{debian}")));
        };
        let names: Vec<_> =
            self.files.iter().map(|file| (name_for_compiler(file), file.name.clone())).collect();
        let write = |name: &Path, bytes: &[u8]| {
            let path = folder.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes))
        };
        let mut copies = names.iter().zip(&self.files);
        let copied = copies.try_for_each(|((name, _), file)| write(name, &file.bytes));
        let written =
            copied.and_then(|()| write(Path::new(PRELUDE), include_bytes!("prelude.cjs")));
        written.map_err(|error| Failure::io("write", "the temporary folder", &error))?;
        Ok(Recipe { language, compiler, folder: folder.into(), names, memory_limit })
    }
}

/// Compilers want a small extension, and Java wants a file to be named after its public class.
fn name_for_compiler(file: &SourceFile) -> PathBuf {
    let extension = file.name.extension().unwrap_or_default().to_ascii_lowercase();
    let text = file.text();
    let code = text
        .split("/*")
        .enumerate()
        .map(|(at, part)| if at == 0 { part } else { part.split_once("*/").unwrap_or_default().1 });
    let code = code.flat_map(str::lines).map(|line| line.split("//").next().unwrap_or_default());
    let words =
        code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c)));
    let words: Vec<_> = words.filter(|word| !["", "final", "abstract"].contains(word)).collect();
    let class = words.windows(3).find(|words| {
        words[0] == "public" && ["class", "interface", "enum", "record"].contains(&words[1])
    });
    match class.filter(|_| extension == "java") {
        Some(words) => file.name.with_file_name(words[2]).with_extension(extension),
        None => file.name.with_extension(extension),
    }
}

impl Recipe {
    /// The command that builds the program, if the language has such a build.
    pub fn build_command(&self, build: Build) -> Option<Vec<OsString>> {
        let extra = if build == Build::Sanitized { self.language.sanitize? } else { "" };
        Some(self.fill(&format!("{{compiler}} {} {extra}", self.language.build), build, ""))
    }

    /// The command that runs what was built, or why there is nothing to run.
    pub fn run_command(&self, build: Build) -> Result<Vec<OsString>, Vec<u8>> {
        let mut classes = Vec::new();
        if self.language.run.contains("{class}") {
            main_classes(&self.folder, "", &mut classes);
            let stem = self.names[0].0.file_stem().unwrap_or_default();
            classes.sort_by_key(|class| class.rsplit('.').next() != stem.to_str());
            classes
                .first()
                .ok_or("No class has the method 'public static void main(String[] args)'.")?;
        }
        Ok(self.fill(self.language.run, build, classes.first().map_or("", String::as_str)))
    }

    /// The path of a command's first word. Windows finds a `.bat` or `.cmd` file only so.
    pub fn locate(&self, program: &OsStr) -> OsString {
        which::which(program).map_or(program.into(), Into::into)
    }

    /// `text` with each file under the name that the user knows.
    pub fn as_given(&self, text: &str) -> String {
        let real = fs::canonicalize(&self.folder).unwrap_or(self.folder.clone());
        let mut text = text.to_owned();
        for folder in [&real, &self.folder].map(|folder| folder.display().to_string()) {
            text = text.replace(&format!("{folder}{MAIN_SEPARATOR}"), "").replace(&folder, ".");
        }
        let file_name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.names
            .iter()
            .fold(text, |text, (used, given)| text.replace(&file_name(used), &file_name(given)))
    }

    fn fill(&self, template: &str, build: Build, class: &str) -> Vec<OsString> {
        let path = |name: &Path| self.folder.join(name).into_os_string();
        let program = if build == Build::Sanitized { "sanitized" } else { "program" };
        let value = |key: &str| match key {
            "compiler" => self.compiler.into(),
            "main" => path(&self.names[0].0),
            "program" => path(Path::new(&format!("{program}{EXE_SUFFIX}"))),
            "prelude" => path(Path::new(PRELUDE)),
            "folder" => self.folder.clone().into(),
            // The rest is left for the JVM itself.
            "heap" => format!("{}m", ((self.memory_limit >> 20) * 3 / 4).max(8)).into(),
            _ => OsString::from(class),
        };
        let sources =
            self.names.iter().map(|(name, _)| name).filter(|name| Language::of(name).is_some());
        let words = template.split_whitespace().flat_map(|word| match word {
            "{sources}" => sources.clone().map(|name| path(name)).collect(),
            _ => {
                let parts = word.split(['{', '}']).enumerate();
                vec![
                    parts
                        .map(|(at, part)| if at % 2 == 1 { value(part) } else { part.into() })
                        .collect(),
                ]
            }
        });
        words.collect()
    }
}

/// Adds the full name of each class in `folder` that has a `main` method.
fn main_classes(folder: &Path, package: &str, classes: &mut Vec<String>) {
    for path in visible_entries(folder).unwrap_or_default() {
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            main_classes(&path, &format!("{name}."), classes);
        } else if path.extension().is_some_and(|extension| extension == "class") {
            // A class file holds each name that it uses, after its length.
            let bytes = fs::read(&path).unwrap_or_default();
            classes.extend(memchr::memmem::find(&bytes, b"\x01\x00\x04main").map(|_| name));
        }
    }
}
