//! C and C++.

use std::path::{Path, PathBuf};

use crate::Format;
use crate::run::source::BITS_HEADER;

use super::{
    Feature, Job, Language, RealJudge, Sign, Source, Step, USUAL, captured, has_extension,
};

const UNITS: [&str; 5] = ["c", "cpp", "cc", "cxx", "c++"];

/// Only GCC has `<bits/stdc++.h>`. This folder is searched after the compiler's own.
const STAND_IN: &str = "minehint-include";

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    companions: &["h", "inc"],
    compilers: &["gcc", "cc", "clang"],
    install: ("gcc", "GCC (MinGW-w64 on Windows) or Clang"),
    entry: r"\bmain\s*\(",
    imports: r"#\s*include.*",
    prepare,
    settings: &[
        "-std=gnu11",
        // What GCC 14 and Clang 16 made errors of, and variables that a header defines.
        "-std=gnu11 -fpermissive -fcommon -Wno-implicit-int -Wno-implicit-function-declaration \
         -Wno-int-conversion -Wno-incompatible-pointer-types",
        "-std=gnu2x",
    ],
    build,
    fill: Some(["-ftrivial-auto-var-init=pattern", "-ftrivial-auto-var-init=zero"]),
    sanitize: Some(
        "-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
    ),
    judges: &[RealJudge { format: Format::Uva, name: "UVa", standard: "-ansi", sign: "" }],
    undefined: Some(
        r#"undefined (?:reference to|symbol:) .?(?:vtable for )?(\w+)|"_?(\w+).*", referenced"#,
    ),
    missing_import: r"fatal error: '?([^:'\n]+)(?:: No such file|' file not found)",
    packages: concat!(
        r"(?i)(conio|windows|dos|direct|tchar|sdkddkver|stdafx|pch|cs50|n?curses",
        r"|unistd|gmp|malloc|graphics)\.h|(boost|atcoder|ext|sys|gtest|catch2",
        r"|fmt)/.*"
    ),
    trivial: "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }",
    features: &[VISUAL_STUDIO],
    ..USUAL
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    companions: &["h", "hh", "hpp", "hxx", "inc", "inl", "tpp", "c"],
    compilers: &["g++", "c++", "clang++"],
    install: ("g++", "GCC (MinGW-w64 on Windows) or Clang"),
    settings: &["-std=gnu++17", "-std=gnu++11", "-std=gnu++20"],
    judges: &[
        RealJudge {
            format: Format::Uva,
            name: "UVa",
            standard: "-std=c++11",
            sign: concat!(
                r"\bauto\s*&*\s*\[|\]\s*\([^)]*\bauto\b|\bauto\s+\w+\s*\(|\bif\s+constexpr|\d'\d",
                r"|\b(make_unique|optional|variant|string_view|gcd|lcm|clamp|exchange|reduce)\b",
                r"|\b(vector|array|pair|tuple)\s+\w|[^.\w](size|empty|data)\(\w|_[tv]<",
            ),
        },
        RealJudge {
            format: Format::Atcoder,
            name: "AtCoder",
            standard: "-std=gnu++20",
            sign: r"\b(concept|requires|ranges|span|ssize|lerp|midpoint|numbers)\b",
        },
    ],
    trivial: "#include <iostream>\nint main() { std::cout << \"ok\"; }",
    features: &[
        Feature {
            name: "the print functions of C++23",
            sign: Sign::Complaint(r"<print>|std::println"),
            sample: "#include <print>\nint main() { std::println(\"ok\"); }",
        },
        Feature {
            name: "std::format",
            sign: Sign::Complaint(r"<format>|std::format"),
            sample: "#include <format>\nint main() { return std::format(\"\").size(); }",
        },
        VISUAL_STUDIO,
    ],
    ..C
};

const VISUAL_STUDIO: Feature = Feature {
    name: "the functions of Visual Studio, such as scanf_s in place of scanf",
    sign: Sign::Complaint(r"\b(s?scanf|fscanf|printf|gets|fopen|freopen|strcpy)_s\b"),
    sample: "#include <stdio.h>\nint main(void) { int n; return sscanf_s(\"1\", \"%d\", &n) - 1; }",
};

fn prepare(sources: &mut Vec<Source>) {
    let mut included = Vec::new();
    for source in sources.iter_mut().filter(|source| !source.is_spare) {
        for path in captured(r#"#\s*include\s*["<]([^">\n]+)"#, &source.code.clone()) {
            source.replace(path, &path.replace(r"\\", "/").replace('\\', "/"));
            included.extend(path.rsplit(['/', '\\']).next().map(PathBuf::from));
        }
    }
    let mut stems = vec![stem(&sources[0].name)];
    let has_main = sources[0].is_entry;
    for source in sources[1..].iter_mut().filter(|source| !source.is_spare) {
        let own = source.name.file_name().unwrap_or_default();
        let own_stem = stem(&source.name);
        // The other half of a header may have a `main` of its own, for a test behind an #ifdef.
        let is_part =
            !source.is_entry || (has_main && included.iter().any(|name| stem(name) == own_stem));
        if let Some(spelled) = included.iter().find(|name| own.eq_ignore_ascii_case(name)) {
            // Windows and macOS do not mind if the capitals differ.
            source.name.set_file_name(spelled);
        } else if is_part && has_extension(&source.name, &UNITS) && !stems.contains(&own_stem) {
            // A second file of the same name would define all of it again.
            source.is_on_command_line = true;
            stems.push(own_stem);
        }
    }
    if included.contains(&"stdc++.h".into()) {
        let name = format!("{STAND_IN}/bits/stdc++.h");
        sources.push(Source { is_spare: true, ..Source::made(&name, BITS_HEADER) });
    }
}

fn stem(path: &Path) -> std::ffi::OsString {
    path.file_stem().unwrap_or_default().to_ascii_lowercase()
}

fn build(job: &Job<'_>) -> Vec<Step> {
    let mut step = job.compile().flags("-O2 -Wall -DONLINE_JUDGE").flags(job.settings);
    for folder in job.search_path() {
        step = step.glued("-I", &folder);
    }
    if job.sources.iter().any(|source| source.name.starts_with(STAND_IN)) {
        step = step.arg("-idirafter").arg(job.folder.join(STAND_IN));
    }
    vec![step.args(job.named()).arg("-o").arg(job.program()).arg("-lm")]
}
