//! Go.

use super::{Feature, Job, Language, Sign, Source, Step, USUAL, captured, pattern};

pub const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    compilers: &["go"],
    install: ("golang-go", "Go"),
    entry: r"\bfunc\s+main\s*\(",
    imports: r"\bimport\s*(?:\([^)]*\)|.*)",
    implied: &["go.mod"],
    shares_folder: true,
    prepare: |sources| prepare(sources),
    build,
    run: |job| match pattern(r"\bpackage\s+main\b").is_match(&job.sources[0].code) {
        true => Ok(Step::new(job.program())),
        false => Err("A program has to start with 'package main'."),
    },
    missing_import: r"(?:provides|providing) package ([^\s:;]+)|cannot find package \x22([^\x22]+)",
    packages: r"[\w-]+\.\w+/.*",
    trivial: "package main\nimport \"fmt\"\nfunc main() { fmt.Print(\"ok\") }",
    features: &[Feature {
        name: "the syntax and library of Go 1.22",
        sign: Sign::Complaint(concat!(
            r#"package (slices|maps|cmp) is not|undefined: (min|max|clear)\b"#,
            r#"|cannot range over .*\bint\b"#
        )),
        sample: "package main\nfunc main() { for range min(1, 2) {} }",
    }],
    ..USUAL
};

fn prepare(sources: &mut [Source]) {
    let main = sources[0].name.clone();
    for source in sources {
        if source.name.ends_with("go.mod") {
            // With only its name left, Go neither asks for another version nor downloads.
            source.bytes = captured(r"(?m)^(module\s.*)", &source.code).concat().into();
        } else {
            source.is_on_command_line |=
                source.name.parent() == main.parent() && !source.is_entry && !source.is_spare;
        }
    }
}

fn build(job: &Job<'_>) -> Vec<Step> {
    let step =
        job.compile().env("GOFLAGS", "-mod=mod").env("GOPROXY", "off").env("GO111MODULE", "on");
    vec![step.flags("build -o").arg(job.program()).args(job.named())]
}
