//! One plan's copies in the temporary folder, and the names by which the student knows them.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::context::Context;
use super::plan::is_auxiliary;
use super::private_paths;
use super::walk::file_name;
use crate::encoding::decode;
use crate::judge::SourceFile;
use crate::languages::text::word_starts;
use crate::languages::{Language, Role, Source};
use crate::run::native::scratch;
use crate::run::{Build, Fill, Problem, Program};

#[derive(Clone)]
pub struct Project {
    pub language: &'static Language,
    /// The main file comes first.
    pub sources: Vec<Source>,
    /// The paths that were cut short in the copies.
    pub cut_paths: Vec<String>,
    /// All that its builds write.
    pub folder: PathBuf,
    /// The copies that are built, and those that each run gets anew.
    pub source_folder: PathBuf,
    pub run_folder: PathBuf,
}

impl Project {
    /// Writes the copies into the folder `name`. `root` is the folder of the originals.
    pub fn new(
        context: Context<'_>,
        name: &str,
        language: &'static Language,
        mut sources: Vec<Source>,
        root: &Path,
        cuts_paths: bool,
    ) -> Result<Self, Problem> {
        // Python may import the submission's folder by its name.
        let is_word = |name: &String| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let top = Some(file_name(root)).filter(is_word).unwrap_or("submission".into());
        let folder = context.scratch.path.join(name);
        context.scratch.remove(&folder);
        let to_cut = sources.iter_mut().filter(|_| cuts_paths);
        let project = Self {
            language,
            cut_paths: to_cut.flat_map(private_paths::cut).collect(),
            sources,
            source_folder: folder.join("source").join(&top),
            // It lies deep enough for a program that opens ../../input.txt.
            run_folder: context.run_root().join("a").join("b").join(&top),
            folder,
        };
        for source in &project.sources {
            scratch::write(&project.source_folder.join(&source.name), &source.bytes)?;
        }
        Ok(project)
    }

    /// What a run finds in its folder. A program that has been compiled needs no code there.
    pub fn run_files(&self) -> impl Iterator<Item = (PathBuf, &[u8])> {
        let is_needed =
            |source: &&Source| self.language.is_interpreted || !self.language.is_code(&source.name);
        let needed = self.sources.iter().filter(is_needed);
        needed.map(|source| (self.run_folder.join(&source.name), &source.bytes[..]))
    }

    /// The folder for what `build` makes.
    ///
    /// All have names of one length. A longer path or environment moves the stack, and a result
    /// that changed with it would be blamed on an unset variable.
    pub fn built(&self, build: Build) -> PathBuf {
        let fill = match build.fill {
            Fill::Pattern => "plain",
            Fill::Zero => "zeros",
            Fill::Uninitialized => "unset",
        };
        let [checks, level] = [build.is_sanitized, build.is_optimised].map(u8::from);
        self.folder.join(format!("{fill}-{checks}{level}"))
    }

    /// The files that are likely to be parts of the program, and not tests or other programs.
    pub fn parts(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| {
            let is_program = source.is_entry && !self.language.is_interpreted;
            source.role != Role::Spare || !(is_program || is_auxiliary(&source.given))
        })
    }

    /// `warnings` are those of the plain build.
    pub fn program(&self, warnings: String) -> Program {
        let file = |source: &Source| {
            let text = decode(&source.bytes);
            SourceFile::new(source.given.to_string_lossy(), String::from_utf8_lossy(&text))
        };
        Program {
            language: Some(self.language),
            files: self.sources.iter().filter(|source| !source.code.is_empty()).map(file).collect(),
            code: self.code(),
            warnings,
        }
    }

    /// Its parts, without their comments.
    pub fn code(&self) -> String {
        self.parts().flat_map(|source| [&source.code, "\n"]).collect()
    }

    /// Whether `text` has the name of one of the student's files in it.
    pub fn is_named_in(&self, text: &str) -> bool {
        self.sources.iter().any(|source| text.contains(&file_name(&source.given)))
    }

    /// `text` with each file under the name that the user knows.
    pub fn as_given(&self, text: &[u8]) -> String {
        let mut text = String::from_utf8_lossy(text).into_owned();
        let built = Build::ALL.map(|build| self.built(build));
        for folder in [&self.source_folder, &self.run_folder].into_iter().chain(&built) {
            let folder = folder.display().to_string();
            text = text.replace(&format!("{folder}{MAIN_SEPARATOR}"), "").replace(&folder, ".");
        }
        if self.sources.iter().all(|source| source.name == source.given) {
            return text;
        }
        let mut places = Vec::new();
        for Source { name, given, .. } in &self.sources {
            // A compiler gives a file's path, and a stack trace only its last part.
            let short = (file_name(name) != file_name(given)).then(|| file_name(name));
            for name in [name.display().to_string()].into_iter().chain(short) {
                places.extend(word_starts(&text, &name).map(|at| (at, at + name.len(), given)));
            }
        }
        places.sort_by_key(|&(start, end, _)| (start, std::cmp::Reverse(end)));
        let mut renamed = String::new();
        let mut done = 0;
        for (start, end, given) in places {
            if start >= done {
                renamed += &format!("{}{}", &text[done..start], given.display());
                done = end;
            }
        }
        renamed + &text[done..]
    }
}
