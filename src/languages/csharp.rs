//! C#, under Mono.

use super::{Feature, Job, Language, Sign, Step, USUAL};

macro_rules! starts_with_statement {
    () => {
        concat!(
            r"\A(?:\s*using [\w. ]+;)*\s*(?:(?:var|int|bool|char|string|while|for",
            r"|foreach|if|new|const)\b|[A-Z][\w.]*[(<])"
        )
    };
}

const NEWER: &str = "namespace Trivial; class Program { static void Main() {} }";

pub const CSHARP: Language = Language {
    name: "C#",
    extensions: &["cs"],
    compilers: &["mcs"],
    runtime: Some("mono"),
    install: ("mono-mcs", "Mono"),
    entry: concat!(r"\bstatic\b[^(;]*\bMain\s*\(|", starts_with_statement!()),
    imports: r"\b[A-Z]\w*",
    prepare: |sources| {
        sources
            .iter_mut()
            .for_each(|source| source.is_on_command_line |= !source.is_entry && !source.is_spare)
    },
    build,
    run: |job| Ok(Step::new("mono").arg("--debug").arg(job.built.join("program.exe"))),
    undefined: Some(r"(?:name|definition for) `(\w+)'"),
    definition: r"(?:(?:class|struct|interface|enum|namespace)\s+|\bstatic\s[^(;=]*)",
    missing_import: r"namespace name `(\w+)'",
    packages: "NUnit|Xunit|Microsoft|Newtonsoft|MoreLinq|FluentAssertions|Forms|Drawing",
    trivial: "class Trivial { static void Main() { System.Console.Write(\"ok\"); } }",
    features: &[
        Feature {
            name: "statements outside a class",
            sign: Sign::Source(starts_with_statement!()),
            sample: NEWER,
        },
        Feature {
            name: "a newer C# than version 7",
            sign: Sign::Complaint(concat!(
                // What .NET's templates leave out.
                r"(?m)^\s*namespace [\w.]+;|^global using|name `(Console|File)'",
                r"|\bnew\s*\(|\bstring(\[\])?\?|[\w)\]]![.;,)\[]|\busing (var|\w+) \w+ =",
                r"|\brecord \w|\w switch\b|\bis (not|[<>])|\[\^|\[\w*\.\.|\?\?=|= \[",
                r"|\binit;|#nullable",
                // A function inside a method.
                r"|Unexpected symbol `(\(|void|static)'.*\n",
                r"\s*(static\s+)?(int|bool|void|char|string)\s+\w+\s*\(",
            )),
            sample: NEWER,
        },
    ],
    ..USUAL
};

fn build(job: &Job<'_>) -> Vec<Step> {
    let step =
        job.compile().flags("-optimize+ -debug -warn:0 -langversion:latest -r:System.Numerics");
    vec![step.glued("-out:", &job.built.join("program.exe")).args(job.named())]
}
