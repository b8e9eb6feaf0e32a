//! C and C++.

use std::path::PathBuf;

use super::text::ANYTHING;
use super::{
    CrashKind, Crashes, Family, Job, Language, RealJudge, Role, Source, Step, Tools, USUAL,
};
use crate::{Format, patterns};

/// Stands in for `<bits/stdc++.h>`, which only GCC has.
const BITS_HEADER: &str = include_str!("stdc++.h");

/// The folder of that header. It is searched after the compiler's own.
const STAND_IN: &str = "minehint-include";

patterns! {
    static MAIN = r"\bmain\s*\(";
    static INCLUDE = r#"#\s*include\s*["<]([^">\n]+)"#;
    /// Only the linker can tell a definition from a use.
    static DEFINITION = ".+";
    static UNDEFINED =
        r#"undefined (?:reference to|symbol:) .?(?:vtable for )?(\w+)|"_?(\w+).*", referenced"#;
    static MISSING_HEADER = r"fatal error: '?([^:'\n]+)(?:: No such file|' file not found)";
    static NEWER_THAN_11 = concat!(
        r"\bauto\s*&*\s*\[|\]\s*\([^)]*\bauto\b|\bauto\s+\w+\s*\(|\bif\s+constexpr|\d'\d",
        r"|\b(make_unique|optional|variant|string_view|gcd|lcm|clamp|exchange|reduce)\b",
        r"|\b(vector|array|pair|tuple)\s+\w|[^.\w](size|empty|data)\(\w|_[tv]<",
    );
    static TAKEN_IN_20 = r"\b(concept|requires|ranges|span|ssize|lerp|midpoint|numbers)\b";
}

pub static C: Language = Language {
    name: "C",
    family: Family::C,
    extensions: &["c"],
    companions: &["h", "inc"],
    tools: Tools {
        compilers: &["gcc", "cc", "clang"],
        install: ("gcc", "GCC (MinGW-w64 on Windows) or Clang"),
        ..USUAL.tools
    },
    entry: &MAIN,
    imports: &INCLUDE,
    definitions: &DEFINITION,
    prepare,
    settings: &[
        "-std=gnu11",
        // What GCC 14 and Clang 16 made errors of, and variables that a header defines.
        "-std=gnu11 -fpermissive -fcommon -Wno-implicit-int -Wno-implicit-function-declaration \
         -Wno-int-conversion -Wno-incompatible-pointer-types",
        "-std=gnu2x",
    ],
    build: |job| build(job, ""),
    fill: Some(["-ftrivial-auto-var-init=pattern", "-ftrivial-auto-var-init=zero"]),
    sanitize: Some(
        "-g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
    ),
    judges: &[RealJudge { format: Format::Uva, name: "UVa", standard: "-ansi", sign: &ANYTHING }],
    undefined: &UNDEFINED,
    missing_import: &MISSING_HEADER,
    trivial: "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }",
    crashes: Crashes {
        lead_ins: &[": runtime error: ", "ERROR: AddressSanitizer: ", "Assertion "],
        phrases: &[
            (CrashKind::Index, "out of bounds"),
            (CrashKind::Index, "buffer-overflow"),
            (CrashKind::Index, "insufficient space"),
            (CrashKind::Index, "buffer-underflow"),
            (CrashKind::Stack, "stack-overflow"),
            (CrashKind::MissingFile, "o such file or directory"),
            (CrashKind::Memory, "out of memory"),
        ],
        // A read far outside all memory, and not from a null pointer, comes from an index gone wild.
        closer_kind: |_, reason, errors| {
            let is_wild = errors.contains("a READ memory access") && !errors.contains("zero page");
            (reason == "SEGV" && is_wild).then_some(CrashKind::Index)
        },
        library_paths: &["../csu/", "../sysdeps/", "/usr/include/", "/usr/lib/", "sanitizer"],
        ..Crashes::USUAL
    },
    ..USUAL
};

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    companions: &["h", "hh", "hpp", "hxx", "inc", "inl", "tpp", "c"],
    tools: Tools {
        compilers: &["g++", "c++", "clang++"],
        install: ("g++", "GCC (MinGW-w64 on Windows) or Clang"),
        ..USUAL.tools
    },
    settings: &["-std=gnu++17", "-std=gnu++11", "-std=gnu++20", "-std=gnu++23"],
    // GCC only warns of a variable that is narrowed between braces.
    build: |job| build(job, if job.is_clang { "-Wno-c++11-narrowing" } else { "" }),
    precompile,
    judges: &[
        RealJudge {
            format: Format::Uva,
            name: "UVa",
            standard: "-std=c++11",
            sign: &NEWER_THAN_11,
        },
        RealJudge {
            format: Format::Atcoder,
            name: "AtCoder",
            standard: "-std=gnu++20",
            sign: &TAKEN_IN_20,
        },
    ],
    trivial: "#include <iostream>\nint main() { std::cout << \"ok\"; }",
    crashes: Crashes {
        lead_ins: &["terminate called after throwing an instance of "],
        phrases: &[
            (CrashKind::Index, "out_of_range"),
            (CrashKind::Index, "__n < this->size()"),
            (CrashKind::Index, "__pos <= size()"),
            (CrashKind::Memory, "bad_alloc"),
        ],
        library_paths: &["/include/c++/"],
        ..Crashes::USUAL
    },
    ..C
};

/// Finds the headers. Windows takes a backslash in an include, and like macOS does not mind if the
/// capitals differ.
fn prepare(sources: &mut Vec<Source>) {
    let mut wants_stand_in = false;
    let mut unread: Vec<_> =
        (0..sources.len()).filter(|&at| sources[at].role == Role::Compiled).collect();
    while let Some(at) = unread.pop() {
        for path in INCLUDE.captured(&sources[at].code.clone()) {
            sources[at].replace(path, &path.replace(r"\\", "/").replace('\\', "/"));
            let name = PathBuf::from(path.rsplit(['/', '\\']).next().unwrap_or_default());
            for (at, source) in sources.iter_mut().enumerate() {
                let has_name =
                    source.name.file_name().is_some_and(|own| own.eq_ignore_ascii_case(&name));
                if has_name && source.role == Role::Spare {
                    source.name.set_file_name(&name);
                    source.role = Role::Included;
                    unread.push(at);
                }
            }
            wants_stand_in |= name.ends_with("stdc++.h");
        }
    }
    if wants_stand_in {
        sources.push(Source::made(&format!("{STAND_IN}/bits/stdc++.h"), BITS_HEADER));
    }
}

fn compile(job: &Job<'_>) -> Step {
    job.compile().flags("-O2 -Wall -DONLINE_JUDGE").flags(job.settings)
}

fn precompile(job: &Job<'_>) -> Option<Step> {
    let has_header = job.sources.iter().any(|source| source.name.starts_with(STAND_IN));
    (has_header && !job.is_clang)
        .then(|| compile(job).flags("-x c++-header -include bits/stdc++.h /dev/null -o"))
}

fn build(job: &Job<'_>, leniency: &str) -> Vec<Step> {
    let mut step = compile(job).flags(leniency);
    for folder in job.search_path() {
        step = step.glued("-I", &folder);
    }
    if job.sources.iter().any(|source| source.name.starts_with(STAND_IN)) {
        step = step.arg("-idirafter").arg(job.folder.join(STAND_IN));
    }
    vec![step.args(job.compiled()).arg("-o").arg(job.program()).arg("-lm")]
}
