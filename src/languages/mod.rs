//! What minehint knows of each language: how it is built and run, and how its tools speak.
//!
//! Patterns here are regular expressions.

mod c;
mod csharp;
mod foreign;
mod go;
mod java;
mod javascript;
mod job;
mod pascal;
mod python;
mod rust;
pub mod text;

use std::path::Path;

pub use self::text::{captured, literals, pattern, without_literals};
use crate::Format;
use crate::languages::text::{C_COMMENT, without_comments};

pub use self::foreign::Foreign;
pub use self::job::{Job, Source, Step};

const LANGUAGES: [&Language; 9] = [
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

/// Files from which a program in any language may read its own settings.
const SETTINGS_FILES: [&str; 7] = ["cfg", "ini", "json", "properties", "toml", "yaml", "yml"];

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// The extensions of other files that its programs are made of, such as headers.
    pub companions: &'static [&'static str],
    /// The compiler's names, the preferred one first.
    pub compilers: &'static [&'static str],
    /// What runs a built program, if that is not the system.
    pub runtime: Option<&'static str>,
    /// Debian's package, and the name to look for elsewhere.
    pub install: (&'static str, &'static str),

    pub comment: &'static str,
    /// Matches a file at which a program can start.
    pub entry: &'static str,
    /// Matches the parts of a file that name other files and folders.
    pub imports: &'static str,
    /// Files that count as imported wherever their folder is in use.
    pub implied: &'static [&'static str],
    /// Whether the files of a folder see each other with no import.
    pub shares_folder: bool,

    /// Changes the copies to suit the compiler, and says which it is given.
    pub prepare: fn(&mut Vec<Source>),
    /// The compiler's settings, in the order in which they are tried.
    pub settings: &'static [&'static str],
    /// Matches the complaints that other settings than the first may cure.
    pub curable: &'static str,
    pub build: fn(&Job<'_>) -> Vec<Step>,
    /// Whether the source itself is run, so that a build only checks its syntax.
    pub is_interpreted: bool,
    /// The command that runs what was built, or why there is nothing to run.
    pub run: fn(&Job<'_>) -> Result<Step, &'static str>,
    /// Flags that fill variables which are never set: with a pattern, and with zeros.
    pub fill: Option<[&'static str; 2]>,
    /// Flags for a build that checks its own use of memory.
    pub sanitize: Option<&'static str>,
    pub judges: &'static [RealJudge],

    /// Finds a name in the compiler's messages that another file may define.
    pub undefined: Option<&'static str>,
    /// What stands before a name where it is defined.
    pub definition: &'static str,
    /// Finds a module or a header in the messages that could not be imported.
    pub missing_import: &'static str,
    /// Matches the well-known ones that come from a package, and not from the student.
    pub packages: &'static str,
    /// What comes between the compiler and a package's name in a command that installs it.
    pub installer: Option<&'static str>,
    /// Tells from the code and the messages that it is an older language of the same name.
    pub older_language: fn(&str, &str) -> Option<Foreign>,
    /// A program that prints `ok`, which shows whether the tools work.
    pub trivial: &'static str,
    /// What only some compilers take, the newest first.
    pub features: &'static [Feature],
}

/// An online judge, which may refuse what is built here.
pub struct RealJudge {
    pub format: Format,
    pub name: &'static str,
    pub standard: &'static str,
    /// Matches a source that it may refuse, though the first of our settings takes it.
    pub sign: &'static str,
}

/// How it shows that a program has failed for the lack of a feature.
pub enum Sign {
    /// In the compiler's words, or in the line that it complains of.
    Complaint(&'static str),
    /// In the main file, for what a compiler can make no sense of.
    Source(&'static str),
}

pub struct Feature {
    pub name: &'static str,
    pub sign: Sign,
    /// The least program that uses it.
    pub sample: &'static str,
}

/// What most languages have in common.
const USUAL: Language = Language {
    name: "",
    extensions: &[],
    companions: &[],
    compilers: &[],
    runtime: None,
    install: ("", ""),
    comment: C_COMMENT,
    entry: "",
    imports: "",
    implied: &[],
    shares_folder: false,
    prepare: |_| {},
    settings: &[""],
    curable: "",
    build: |_| Vec::new(),
    is_interpreted: false,
    run: |job| Ok(Step::new(job.program())),
    fill: None,
    sanitize: None,
    judges: &[],
    undefined: None,
    definition: "",
    missing_import: "",
    packages: "",
    installer: None,
    older_language: |_, _| None,
    trivial: "",
    features: &[],
};

impl Language {
    /// The language that the extension of `path` stands for.
    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| has_extension(path, language.extensions))
    }

    /// Whether a program in this language can use the file at `path`.
    pub fn can_use(&self, path: &Path) -> bool {
        has_extension(path, self.extensions)
            || has_extension(path, self.companions)
            || has_extension(path, &SETTINGS_FILES)
            || self.implies(path)
    }

    pub fn implies(&self, path: &Path) -> bool {
        self.implied.iter().any(|name| path.ends_with(name))
    }

    pub fn how_to_install(&self) -> String {
        let (package, product) = self.install;
        match cfg!(target_os = "linux") {
            true => format!("install {product}; on Debian or Ubuntu: sudo apt install {package}"),
            false => format!("install {product}"),
        }
    }

    /// `text` without its comments.
    pub fn code(&self, text: &str) -> String {
        without_comments(text, self.comment)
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
