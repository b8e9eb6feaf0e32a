//! One plan's copies in the temporary folder, and the commands that build and run them.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::judge::SourceFile;
use crate::run::source::warns_of_unset;

use super::tree::file_name;
use crate::languages::{Job, Language, Source, Step, literals, pattern};
use crate::run::Problem;
use crate::run::native::scratch;

/// A path that exists only on the student's own computer.
const PRIVATE_PATH: &str =
    r"^([A-Za-z]:[\\/]|/(home|Users|root|tmp|mnt|media|Volumes|workspaces?)/)";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    Plain,
    /// Variables that are never set hold zeros, and not a pattern.
    Zeroed,
    /// They hold whatever was in their memory.
    Unfilled,
    Sanitized,
    /// With a real judge's standard, only to see whether that works.
    Judge(&'static str),
}

#[derive(Clone)]
pub struct Project {
    pub language: &'static Language,
    pub compiler: &'static str,
    pub settings: &'static str,
    /// Whether the compiler takes the flags that fill variables.
    pub can_fill: bool,
    /// What the compiler said of the plain build.
    pub warnings: String,
    /// The main file comes first.
    pub sources: Vec<Source>,
    /// The paths that were cut short in the copies.
    pub private_paths: Vec<String>,
    /// The copies that are built, and those that each run gets anew.
    pub source_folder: PathBuf,
    pub run_folder: PathBuf,
    folder: PathBuf,
    memory_limit: u64,
}

impl Project {
    /// Writes the copies into `folder`. `root` is the folder of the originals.
    pub fn new(
        language: &'static Language,
        mut sources: Vec<Source>,
        root: &Path,
        folder: PathBuf,
        memory_limit: u64,
    ) -> Result<Self, Problem> {
        // Python may import the submission's folder by its name.
        let name = Some(file_name(root)).filter(|name| pattern(r"^\w+$").is_match(name));
        let name = name.unwrap_or("submission".into());
        let project = Self {
            language,
            compiler: find_tools(language)?,
            settings: language.settings[0],
            can_fill: true,
            warnings: String::new(),
            private_paths: sources
                .iter_mut()
                .flat_map(|source| cut_private_paths(source, root))
                .collect(),
            sources,
            source_folder: folder.join("source").join(&name),
            // It lies deep enough for a program that opens ../../input.txt.
            run_folder: folder.with_file_name("run").join("a").join("b").join(&name),
            folder,
            memory_limit,
        };
        project.copy_to(&project.source_folder)?;
        Ok(project)
    }

    pub fn copy_to(&self, folder: &Path) -> Result<(), Problem> {
        self.sources
            .iter()
            .try_for_each(|source| scratch::write(&folder.join(&source.name), &source.bytes))
    }

    /// The commands that make `build`. There are none if the language has no such build.
    pub fn build_steps(&self, build: Build) -> Vec<Step> {
        let fill = self.language.fill.filter(|_| self.can_fill);
        let [pattern, zeros] = fill.unwrap_or_default();
        let settings = match (build, self.language.sanitize) {
            (Build::Plain, _) => format!("{} {pattern}", self.settings),
            // GCC's optimiser takes a variable that it knows to be unset for anything, filled or
            // not.
            (Build::Zeroed, _) if fill.is_some() && warns_of_unset(&self.warnings) => {
                format!("{} {zeros} -O0", self.settings)
            }
            (Build::Zeroed, _) if fill.is_some() => format!("{} {zeros}", self.settings),
            (Build::Unfilled, _) if fill.is_some() => self.settings.into(),
            (Build::Sanitized, Some(flags)) => format!("{} {pattern} {flags}", self.settings),
            (Build::Judge(standard), _) => format!("{standard} -fsyntax-only"),
            _ => return Vec::new(),
        };
        (self.language.build)(&self.job(&settings, &self.source_folder, &self.built(build)))
    }

    /// The command that runs `build`, or why there is nothing to run.
    pub fn run_step(&self, build: Build) -> Result<Step, &'static str> {
        let step = (self.language.run)(&self.job("", &self.run_folder, &self.built(build)))?;
        if Path::new(&step.words[0]).is_absolute() && !Path::new(&step.words[0]).exists() {
            return Err("The compiler has written no program.");
        }
        if self.language.fill.is_none() || build == Build::Unfilled {
            return Ok(step);
        }
        // The GNU C library fills what malloc returns with the complement of this byte, unless the
        // memory comes from its cache. Both values have one length, for the reason given at `built`.
        let step = step.env("MALLOC_PERTURB_", if build == Build::Zeroed { "255" } else { "001" });
        Ok(step.env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0"))
    }

    /// The folder for what `build` makes.
    ///
    /// The plain and the zeroed build have names of one length. A longer path or environment moves
    /// the stack, and a result that changed with it would be blamed on an unset variable.
    pub fn built(&self, build: Build) -> PathBuf {
        self.folder.join(match build {
            Build::Plain => "plain",
            Build::Zeroed => "zeros",
            Build::Unfilled => "unfilled",
            Build::Sanitized => "sanitized",
            Build::Judge(_) => "judge",
        })
    }

    fn job<'a>(&'a self, settings: &'a str, folder: &'a Path, built: &'a Path) -> Job<'a> {
        let Self { compiler, sources, memory_limit, .. } = self;
        Job { compiler, settings, sources, folder, built, memory_limit: *memory_limit }
    }

    /// The student's own files, for the judge to quote.
    pub fn source_files(&self) -> Vec<SourceFile> {
        let own = self.sources.iter().filter(|source| !source.code.is_empty());
        own.map(|source| {
            SourceFile::new(source.given.to_string_lossy(), String::from_utf8_lossy(&source.bytes))
        })
        .collect()
    }

    /// All the source, without its comments.
    pub fn code(&self) -> String {
        self.sources
            .iter()
            .filter(|source| !source.is_spare)
            .flat_map(|source| [&source.code, "\n"])
            .collect()
    }

    /// Whether `text` has the name of one of the student's files in it.
    pub fn is_named_in(&self, text: &str) -> bool {
        self.sources.iter().any(|source| text.contains(&file_name(&source.given)))
    }

    /// `text` with each file under the name that the user knows.
    pub fn as_given(&self, text: &[u8]) -> String {
        let mut text = String::from_utf8_lossy(text).into_owned();
        for folder in [
            &self.source_folder,
            &self.run_folder,
            &self.built(Build::Plain),
            &self.built(Build::Zeroed),
            &self.built(Build::Unfilled),
            &self.built(Build::Sanitized),
        ] {
            let folder = folder.display().to_string();
            text = text.replace(&format!("{folder}{MAIN_SEPARATOR}"), "").replace(&folder, ".");
        }
        for Source { name, given, .. } in
            self.sources.iter().filter(|source| source.name != source.given)
        {
            // A compiler gives a file's path, and a stack trace only its last part.
            let either =
                [name.display().to_string(), file_name(name)].map(|name| regex_lite::escape(&name));
            let given = given.display().to_string();
            text = pattern(&format!(r"\b(?:{})\b", either.join("|")))
                .replace_all(&text, regex_lite::NoExpand(&given))
                .into();
        }
        text
    }
}

/// The compiler's name on this machine.
fn find_tools(language: &Language) -> Result<&'static str, Problem> {
    let is_there = |name: &&str| which::which(name).is_ok();
    let compiler = language.compilers.iter().copied().find(is_there);
    let missing = match (compiler, language.runtime.filter(|name| !is_there(name))) {
        (Some(compiler), None) => return Ok(compiler),
        (Some(_), Some(runtime)) => runtime,
        (None, _) => language.compilers[0],
    };
    Err(Problem::cannot_run(format!("{} needs {missing}, which is not on the PATH", language.name))
        .help(language.how_to_install()))
}

/// Takes the folders out of each such path, so that no run reads or writes the student's own files.
fn cut_private_paths(source: &mut Source, root: &Path) -> Vec<String> {
    let private = pattern(PRIVATE_PATH);
    let is_private = |text: &&str| {
        private.is_match(text) || (root.parent().is_some() && Path::new(text).starts_with(root))
    };
    let mut paths: Vec<_> =
        literals(&source.code).into_iter().filter(is_private).map(String::from).collect();
    // One path may be the start of another.
    paths.sort_by_key(|path| std::cmp::Reverse(path.len()));
    for path in &paths {
        let name = path.rsplit(['/', '\\']).next().filter(|name| name.contains('.'));
        source.replace(path, name.unwrap_or("./"));
    }
    // A file that no import names is probably none of this program's.
    if source.is_spare { Vec::new() } else { paths }
}
