//! Languages that minehint does not build, and the commands that judge them all the same.

use std::path::Path;

use super::has_extension;

pub struct Foreign {
    pub name: &'static str,
    /// What comes before the file in a command that runs it.
    pub command: &'static str,
}

const FOREIGN: [(&str, &str, &str); 20] = [
    ("clj", "Clojure", "clojure -M"),
    ("dart", "Dart", "dart run"),
    ("exs", "Elixir", "elixir"),
    ("fsx", "F#", "dotnet fsi"),
    ("groovy", "Groovy", "groovy"),
    ("hs", "Haskell", "runghc"),
    ("jl", "Julia", "julia"),
    ("kt", "Kotlin", ""),
    ("lisp", "Lisp", "sbcl --script"),
    ("lua", "Lua", "lua"),
    ("ml", "OCaml", "ocaml"),
    ("php", "PHP", "php"),
    ("pl", "Perl", "perl"),
    ("r", "R", "Rscript"),
    ("rb", "Ruby", "ruby"),
    ("rkt", "Racket", "racket"),
    ("scala", "Scala", "scala"),
    ("swift", "Swift", "swift"),
    ("ts", "TypeScript", "tsx"),
    ("vb", "Visual Basic", ""),
];

impl Foreign {
    pub const PYTHON_2: Self = Self { name: "Python 2", command: "python2" };

    pub fn of(path: &Path) -> Option<Self> {
        let found = FOREIGN.iter().find(|(extension, ..)| has_extension(path, &[extension]));
        found.map(|&(_, name, command)| Self { name, command })
    }
}
