//! The table of languages: how each is built and run, and how its tools and crashes speak.

mod c;
mod crash;
mod crash_words;
mod csharp;
mod foreign;
mod go;
mod java;
mod javascript;
mod job;
mod pascal;
mod python;
mod rust;
mod source_line;
pub mod text;

use std::path::Path;

pub use self::crash::Crash;
pub use self::crash_words::{CrashKind, Crashes, named_error};
pub use self::foreign::Foreign;
pub use self::job::{Job, Role, Source, Step};
pub use self::source_line::{SourceFile, SourceLine};
use self::text::{ANYTHING, NOTHING, Pattern, literal};
use crate::{Format, patterns};

pub static LANGUAGES: [&Language; 9] = [
    &c::C,
    &c::CPP,
    &python::PYTHON,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &rust::RUST,
    &go::GO,
    &csharp::CSHARP,
    &pascal::PASCAL,
];

/// Files from which a program in any language may read its own configuration.
const DATA_FILES: [&str; 7] = ["cfg", "ini", "json", "properties", "toml", "yaml", "yml"];

patterns! {
    static C_COMMENT = concat!(literal!(), r"|//.*|/\*(?s:.*?)(?:\*/|\z)");
}

pub struct Language {
    pub name: &'static str,
    pub family: Family,
    pub extensions: &'static [&'static str],
    /// The extensions of other files that its programs are made of, such as headers.
    pub companions: &'static [&'static str],
    /// The file that names a project, if a build needs that.
    pub manifest: Option<&'static str>,
    pub tools: Tools,

    /// Matches a comment, or else a literal as its first group.
    pub comment: &'static Pattern,
    /// Matches a file at which a program can start.
    pub entry: &'static Pattern,
    /// Matches the statements that name other files, folders and packages.
    pub imports: &'static Pattern,
    /// Whether the files of a folder are one program, with no import.
    pub shares_folder: bool,
    /// Matches the parts of a file that give other files something to use.
    pub definitions: &'static Pattern,

    /// Changes the copies to suit the compiler, and says which it is given.
    pub prepare: fn(&mut Vec<Source>),
    /// The compiler's settings, in the order in which they are tried.
    pub settings: &'static [&'static str],
    /// Matches the complaints that other settings than the first may cure.
    pub curable: &'static Pattern,
    pub build: fn(&Job<'_>) -> Vec<Step>,
    /// The command that precompiles the job's header, up to the name of its output.
    pub precompile: fn(&Job<'_>) -> Option<Step>,
    /// Whether the source itself is run, so that a build only checks its syntax.
    pub is_interpreted: bool,
    /// The command that runs what was built, or why there is nothing to run.
    pub run: fn(&Job<'_>) -> Result<Step, &'static str>,
    /// Flags that fill variables which are never set: with a pattern, and with zeros.
    pub fill: Option<[&'static str; 2]>,
    /// Flags for a build that checks its own use of memory.
    pub sanitize: Option<&'static str>,
    pub judges: &'static [RealJudge],
    /// What UVa would refuse in the main file, whatever the compiler makes of it.
    pub uva_fault: fn(&Source) -> Option<String>,

    /// Finds a name in the tool's messages that another file may define.
    pub undefined: &'static Pattern,
    /// Finds a module or a header in the messages that could not be imported.
    pub missing_import: &'static Pattern,
    /// Tells from the code and the messages that it is an older language of the same name.
    pub older_language: fn(&str, &str) -> Option<Foreign>,
    /// A program that prints `ok`, which shows whether the tools work.
    pub trivial: &'static str,
    pub crashes: Crashes,
}

/// Whom a piece of advice is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Other,
    /// C++ too.
    C,
    Java,
    JavaScript,
    Python,
}

/// The programs that a language needs on the machine.
#[derive(Clone, Copy)]
pub struct Tools {
    /// The compiler's names, the preferred one first.
    pub compilers: &'static [&'static str],
    /// What runs a built program, if that is not the system.
    pub runtime: Option<&'static str>,
    /// Debian's package, and the name to look for elsewhere.
    pub install: (&'static str, &'static str),
    /// The argument for which the compiler prints its version.
    pub version: &'static str,
    /// Arguments for which the compiler, or a shim in its place, prints where it really is. The
    /// first line is the program or the folder that holds its `bin`. Each further line is another
    /// such folder that it reads, which `NAME=` in front also makes a variable.
    pub locate: &'static [&'static str],
    /// What it reads in such a folder, beyond `bin`, `lib` and their like.
    pub parts: &'static [&'static str],
    pub cache: Option<BuildCache>,
}

/// A folder without which each build would compile the standard library again.
#[derive(Clone, Copy)]
pub struct BuildCache {
    /// The variable that names it.
    pub variable: &'static str,
    /// The command that compiles the usual parts of that library into it.
    pub fill: fn() -> Step,
}

/// An online judge, which may refuse what is built here.
pub struct RealJudge {
    pub format: Format,
    pub name: &'static str,
    pub standard: &'static str,
    /// Matches a source that it may refuse, though the first of our settings takes it.
    pub sign: &'static Pattern,
}

/// What most languages have in common.
static USUAL: Language = Language {
    name: "",
    family: Family::Other,
    extensions: &[],
    companions: &[],
    manifest: None,
    tools: Tools {
        compilers: &[],
        runtime: None,
        install: ("", ""),
        version: "--version",
        locate: &[],
        parts: &[],
        cache: None,
    },
    comment: &C_COMMENT,
    entry: &ANYTHING,
    imports: &NOTHING,
    shares_folder: false,
    definitions: &NOTHING,
    prepare: |_| {},
    settings: &[""],
    curable: &ANYTHING,
    build: |_| Vec::new(),
    precompile: |_| None,
    is_interpreted: false,
    run: |job| Ok(Step::new(job.program())),
    fill: None,
    sanitize: None,
    judges: &[],
    uva_fault: |_| None,
    undefined: &NOTHING,
    missing_import: &NOTHING,
    older_language: |_, _| None,
    trivial: "",
    crashes: Crashes::USUAL,
};

impl Language {
    /// The language that the extension of `path` stands for.
    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| has_extension(path, language.extensions))
    }

    /// Whether the file at `path` can be a part of a program in this language.
    pub fn is_code(&self, path: &Path) -> bool {
        has_extension(path, self.extensions)
            || has_extension(path, self.companions)
            || self.manifest.is_some_and(|name| path.ends_with(name))
    }

    /// Whether a program in this language can use the file at `path`.
    pub fn can_use(&self, path: &Path) -> bool {
        self.is_code(path) || has_extension(path, &DATA_FILES)
    }

    pub fn how_to_install(&self) -> String {
        let (package, product) = self.tools.install;
        match cfg!(target_os = "linux") {
            true => format!("install {product}; on Debian or Ubuntu: sudo apt install {package}"),
            false => format!("install {product}"),
        }
    }

    /// `text` without its comments.
    pub fn code(&self, text: &str) -> String {
        self.comment.replace_all(text, "$1").into()
    }
}

/// Whether `path` names source code, be it in a language that is not built.
pub fn is_source(path: &Path) -> bool {
    Language::of(path).is_some() || Foreign::of(path).is_some()
}

/// Whether any language can use the file at `path`.
pub fn is_usable(path: &Path) -> bool {
    LANGUAGES.iter().any(|language| language.can_use(path))
}

/// All the languages, for a message.
pub fn names() -> String {
    LANGUAGES.map(|language| language.name).join(", ")
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}
