//! Python.

use std::path::Path;

use super::text::literal;
use super::{CrashKind, Crashes, Family, Foreign, Job, Language, Step, Tools, USUAL};
use crate::patterns;

/// A virtual environment has its own folder, and that of the Python which it was made from. This is
/// one line, since a shim on Windows is a batch file, and takes no more.
const WHERE_IT_IS: &str = "import site, sys; \
     user = ['PYTHONUSERBASE=' + site.getuserbase()] if site.ENABLE_USER_SITE else []; \
     print(chr(10).join([sys.executable, sys.prefix, sys.base_prefix] + user))";

patterns! {
    static COMMENT = concat!(literal!(), "|#.*");
    static IMPORT = r"(?m)^.*\bimport\b\s*(?:\([^)]*\)|.*)|sys\.path.*";
    static RELATIVE_IMPORT = r"(?m)^\s*from\s+\.";
    static MISSING_MODULE = r"No module named '([\w.]+)";
    static OLD_NAME = r"\b(raw_input|xrange)\(";
    static OLD_NAME_DEFINED = r"\b(raw_input|xrange)\s*=";
    static OLD_PRINT = r#"(?m)^\s*print\b[ \t]*["'\w]"#;
    static NEW_SYNTAX = r#"\b(print|input)\(|\bf["']|->|\w: (int|str|list)\b"#;
    static REFUSED_AS_OLD = "SyntaxError|TabError|name '(raw_input|xrange)'";
}

pub static PYTHON: Language = Language {
    name: "Python",
    family: Family::Python,
    extensions: &["py"],
    tools: Tools {
        // On Windows, `python3` is often a stub that only opens the Store.
        compilers: if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
        install: ("python3", "Python 3"),
        locate: &["-c", WHERE_IT_IS],
        parts: &["pyvenv.cfg"],
        ..USUAL.tools
    },
    comment: &COMMENT,
    imports: &IMPORT,
    build: |job| vec![job.compile().flags("-m py_compile").arg(job.main())],
    is_interpreted: true,
    run,
    missing_import: &MISSING_MODULE,
    older_language: |code, messages| is_python_2(code, messages).then_some(Foreign::PYTHON_2),
    trivial: "print(word := f\"ok\")",
    crashes: Crashes {
        reversed_trace: Some("Traceback (most recent call last)"),
        phrases: &[
            (CrashKind::Index, "IndexError"),
            (CrashKind::EndOfInput, "EOFError"),
            (CrashKind::NothingLeft, "StopIteration"),
            (CrashKind::Stack, "RecursionError"),
            (CrashKind::MissingFile, "FileNotFound"),
            (CrashKind::Memory, "MemoryError"),
        ],
        closer_kind: |kind, _, errors| {
            let is_argument = kind == Some(CrashKind::Index) && errors.contains("sys.argv[");
            is_argument.then_some(CrashKind::MissingArgument)
        },
        library_paths: &["/lib/python", "\\Lib\\", "site-packages"],
        ..Crashes::USUAL
    },
    ..USUAL
};

/// A `print x` in what is plainly Python 3 is a slip, and so a verdict.
fn is_python_2(code: &str, messages: &str) -> bool {
    let has_old_names = OLD_NAME.is_match(code) && !OLD_NAME_DEFINED.is_match(code);
    let has_old_prints = OLD_PRINT.is_match(code) && !NEW_SYNTAX.is_match(code);
    REFUSED_AS_OLD.is_match(messages) && (has_old_names || has_old_prints)
}

fn run(job: &Job<'_>) -> Result<Step, &'static str> {
    // A package may be imported from any folder above the program, the submission's own too.
    let main = job.main();
    let top = job.folder.parent().unwrap_or(job.folder);
    let above = main.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
    let path = above.map(Path::to_owned).chain([job.folder.join("src")]);
    let step = job.compile().env("PYTHONPATH", std::env::join_paths(path).unwrap_or_default());

    if !RELATIVE_IMPORT.is_match(&job.sources[0].code) {
        return Ok(step.arg(main));
    }
    let module = main.strip_prefix(top).unwrap_or(&main).with_extension("");
    let mut names: Vec<_> =
        module.iter().rev().take_while(|name| !name.as_encoded_bytes().contains(&b'.')).collect();
    names.reverse();
    Ok(step.arg("-m").arg(names.join(".".as_ref())))
}
