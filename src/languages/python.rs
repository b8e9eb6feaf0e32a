//! Python.

use std::path::Path;

use crate::languages::text::PYTHON_COMMENT;
use crate::run::source::is_python_2;

use super::{Feature, Foreign, Job, Language, Sign, Step, USUAL, pattern};

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    // On Windows, `python3` is often a stub that only opens the Store.
    compilers: if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
    install: ("python3", "Python 3"),
    comment: PYTHON_COMMENT,
    imports: r"(?m)^.*\bimport\b\s*(?:\([^)]*\)|.*)|sys\.path.*",
    implied: &["__init__.py"],
    build: |job| vec![job.compile().flags("-m py_compile").arg(job.main())],
    is_interpreted: true,
    run,
    missing_import: r"No module named '(\w+)",
    packages: "numpy|scipy|pandas|matplotlib|sympy|numba|cv2|PIL|pygame|_?tkinter|_?curses|msvcrt|\
               resource|colorama|termcolor|rich|click|typer|tqdm|tabulate|pytest|more_itertools|\
               sortedcontainers|networkx|atcoder|typing_extensions|attrs?|pydantic|six|cs50",
    installer: Some("-m pip install"),
    older_language: |code, messages| is_python_2(code, messages).then_some(Foreign::PYTHON_2),
    trivial: "print(word := f\"ok\")",
    features: &[
        Feature {
            name: "the f-strings of Python 3.12",
            sign: Sign::Source(concat!(
                r#"\bf"[^"\n]*\{[^}"\n]*"[^"\n]*".*\}"#,
                r#"|\bf'[^'\n]*\{[^}'\n]*'[^'\n]*'.*\}"#,
                r#"|\bf["'].*\{[^}\n]*\\[^}\n]*\}"#
            )),
            sample: "f\"{\"\"}\"",
        },
        Feature {
            name: "the syntax of Python 3.10",
            sign: Sign::Complaint(r"(?m)^\s*match .*:$|for \|: '(type|types\.GenericAlias)'"),
            sample: "match 1:\n    case 1: pass",
        },
        Feature {
            name: "the type hints of Python 3.9",
            sign: Sign::Complaint("'type' object is not subscriptable"),
            sample: "list[int]",
        },
    ],
    ..USUAL
};

fn run(job: &Job<'_>) -> Result<Step, &'static str> {
    // A package may be imported from any folder above the program, the submission's own too.
    let main = job.main();
    let top = job.folder.parent().unwrap_or(job.folder);
    let above = main.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
    let own = std::env::var_os("PYTHONPATH").unwrap_or_default();
    let own = std::env::split_paths(&own).filter(|folder| folder.is_absolute());
    let path = above.map(Path::to_owned).chain([job.folder.join("src")]).chain(own);
    let step = job.compile().env("PYTHONPATH", std::env::join_paths(path).unwrap_or_default());

    let has_relative_imports = pattern(r"(?m)^\s*from\s+\.").is_match(&job.sources[0].code);
    if !has_relative_imports {
        return Ok(step.arg(main));
    }
    let module = main.strip_prefix(top).unwrap_or(&main).with_extension("");
    let mut names: Vec<_> =
        module.iter().rev().take_while(|name| !name.as_encoded_bytes().contains(&b'.')).collect();
    names.reverse();
    Ok(step.arg("-m").arg(names.join(".".as_ref())))
}
