//! How each language is built and run, as online judges do it.

mod recipe;
mod sources;

use std::path::Path;

pub use self::recipe::{Build, Recipe};
pub use self::sources::{Sources, visible_entries};

/// In the commands, `{main}` is the main source file, `{sources}` all that are compiled with it,
/// `{program}` what is built, `{folder}` the folder of all these, and `{class}` Java's main class.
pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// The compiler's names, the preferred one first.
    compilers: &'static [&'static str],
    build: &'static str,
    /// What is added for a build that checks its own use of memory.
    sanitize: Option<&'static str>,
    /// `{compiler}` is the one that was found.
    run: &'static str,
    /// What to install: Debian's package, and the name to look for elsewhere.
    install: (&'static str, &'static str),
}

const SANITIZE: Option<&str> =
    Some("-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS");

const LANGUAGES: [Language; 9] = [
    Language {
        name: "C",
        extensions: &["c"],
        compilers: &["gcc", "cc", "clang"],
        build: "-O2 -std=gnu11 -w -DONLINE_JUDGE {sources} -o {program} -lm",
        sanitize: SANITIZE,
        run: "{program}",
        install: ("gcc", "GCC (MinGW-w64 on Windows) or Clang"),
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        compilers: &["g++", "c++", "clang++"],
        build: "-O2 -std=gnu++17 -w -DONLINE_JUDGE {sources} -o {program}",
        sanitize: SANITIZE,
        run: "{program}",
        install: ("g++", "GCC (MinGW-w64 on Windows) or Clang"),
    },
    Language {
        name: "Python",
        extensions: &["py"],
        // On Windows, `python3` is often a stub that only opens the Store.
        compilers: if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
        build: "-m py_compile {main}",
        sanitize: None,
        run: "{compiler} {main}",
        install: ("python3", "Python 3"),
    },
    Language {
        name: "Java",
        extensions: &["java"],
        compilers: &["javac"],
        build: "-encoding UTF-8 -nowarn -d {folder} {sources}",
        sanitize: None,
        run: "java -XX:+UseSerialGC -Xss64m -Xmx{heap} -cp {folder} {class}",
        install: ("default-jdk", "a JDK, such as Temurin"),
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        compilers: &["node", "nodejs"],
        build: "--check {main}",
        sanitize: None,
        run: "{compiler} --require {prelude} {main}",
        install: ("nodejs", "Node.js"),
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        compilers: &["rustc"],
        build: "-O --edition=2021 -Awarnings --crate-name=solution {main} -o {program}",
        sanitize: None,
        run: "{program}",
        install: ("rustc", "Rust, with rustup"),
    },
    Language {
        name: "Go",
        extensions: &["go"],
        compilers: &["go"],
        build: "build -o {program} {sources}",
        sanitize: None,
        run: "{program}",
        install: ("golang-go", "Go"),
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        compilers: &["mcs"],
        build: "-optimize+ -debug -warn:0 -out:{program}.exe {sources}",
        sanitize: None,
        run: "mono --debug {program}.exe",
        install: ("mono-mcs", "Mono"),
    },
    Language {
        name: "Pascal",
        extensions: &["pas", "pp"],
        compilers: &["fpc"],
        build: "-O2 -gl -l- -v0 -ve -o{program} {main}",
        sanitize: None,
        run: "{program}",
        install: ("fp-compiler", "Free Pascal"),
    },
];

impl Language {
    /// The language that the extension of `path` stands for.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        LANGUAGES
            .iter()
            .find(|language| language.extensions.iter().any(|known| extension == *known))
    }

    /// Whether every source file is given to the compiler, and not just the main one.
    fn links_files(&self) -> bool {
        self.build.contains("{sources}")
    }
}

/// All the languages, for a message.
pub fn names() -> String {
    LANGUAGES.map(|language| language.name).join(", ")
}
