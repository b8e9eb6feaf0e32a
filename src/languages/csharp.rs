//! C#, under Mono.

use super::{CrashKind, Crashes, Job, Language, Step, Tools, USUAL};
use crate::patterns;

patterns! {
    /// A method `Main`, or a file that starts with a statement.
    static ENTRY = concat!(
        r"\bstatic\b[^(;]*\bMain\s*\(|\A(?:\s*using [\w. ]+;)*\s*",
        r"(?:(?:var|int|bool|char|string|while|for|foreach|if|new|const)\b|[A-Z][\w.]*[(<])"
    );
    static USING = r"\busing\s+[\w. ]+;";
    static DEFINITION =
        r"\b(?:class|struct|interface|enum|namespace|record)\s+[\w.]+|\b(?:static|delegate)\s[^(;=]*\(";
    static UNDEFINED = r"(?:name|definition for) `(\w+)'";
    static MISSING_NAMESPACE = r"namespace name `(\w+)'";
}

pub static CSHARP: Language = Language {
    name: "C#",
    extensions: &["cs"],
    tools: Tools {
        compilers: &["mcs"],
        runtime: Some("mono"),
        install: ("mono-mcs", "Mono"),
        ..USUAL.tools
    },
    entry: &ENTRY,
    imports: &USING,
    definitions: &DEFINITION,
    build,
    run: |job| Ok(Step::new("mono").arg("--debug").arg(job.built.join("program.exe"))),
    undefined: &UNDEFINED,
    missing_import: &MISSING_NAMESPACE,
    trivial: "class Trivial { static void Main() { System.Console.Write(\"ok\"); } }",
    crashes: Crashes {
        phrases: &[(CrashKind::Index, "IndexOutOf"), (CrashKind::Memory, "OutOfMemory")],
        ..Crashes::USUAL
    },
    ..USUAL
};

fn build(job: &Job<'_>) -> Vec<Step> {
    let step =
        job.compile().flags("-optimize+ -debug -warn:0 -langversion:latest -r:System.Numerics");
    vec![step.glued("-out:", &job.built.join("program.exe")).args(job.compiled())]
}
