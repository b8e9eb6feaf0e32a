//! Java.

use std::fs;
use std::path::PathBuf;

use super::text::without_literals;
use super::{
    CrashKind, Crashes, Family, Job, Language, Source, Step, Tools, USUAL, has_extension,
    named_error,
};
use crate::encoding::decode;
use crate::patterns;

patterns! {
    static MAIN = r"\bvoid\s+main\s*\(";
    static IMPORT = r"\b(?:import|package)\s.*";
    static PACKAGE = r"\bpackage\s+([\w.]+)\s*;";
    static CLASS = r"\b(?:class|interface|enum|record)\s+([^\s{<(]+)";
    static PUBLIC_CLASS =
        r"(?m)^(?:[^{}\n]*\s)?public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([^\s{<(]+)";
    static OTHER_ENCODING = "unmappable character";
    static UNDEFINED = r"symbol:\s+(?:class|variable) (\w+)";
    static MISSING_PACKAGE = r"package ([\w.]+) does not exist";
}

pub static JAVA: Language = Language {
    name: "Java",
    family: Family::Java,
    extensions: &["java"],
    tools: Tools {
        compilers: &["javac"],
        runtime: Some("java"),
        install: ("default-jdk", "a JDK, such as Temurin"),
        version: "-version",
        parts: &["conf", "jre", "release"],
        ..USUAL.tools
    },
    entry: &MAIN,
    imports: &IMPORT,
    definitions: &CLASS,
    prepare: |sources| {
        sources
            .iter_mut()
            .filter(|source| has_extension(&source.name, &["java"]))
            .for_each(prepare);
    },
    // Every byte is a letter in the second, so it takes a comment in any encoding.
    settings: &["-encoding UTF-8", "-encoding ISO-8859-1"],
    curable: &OTHER_ENCODING,
    build,
    run,
    uva_fault: |main| {
        let has_main = CLASS.captured(&main.code).contains(&"Main");
        (!has_main || !package(main).is_empty())
            .then(|| "UVa starts a class called Main that is in no package, and would refuse this program.".into())
    },
    undefined: &UNDEFINED,
    missing_import: &MISSING_PACKAGE,
    trivial: "class Trivial { public static void main(String[] a) { System.out.print(\"ok\"); } }",
    crashes: Crashes {
        reason: |lines| {
            named_error(lines[0].split_once("Exception in thread ")?.1.split_once("\" ")?.1)
        },
        phrases: &[
            (CrashKind::Index, "IndexOutOf"),
            (CrashKind::NothingLeft, "NoSuchElementException"),
            (CrashKind::Stack, "StackOverflow"),
            (CrashKind::MissingFile, "FileNotFound"),
            (CrashKind::MissingFile, "NoSuchFile"),
            (CrashKind::Memory, "OutOfMemory"),
        ],
        closer_kind: |kind, _, errors| {
            let is_reading = errors.contains("java.util.Scanner.");
            (kind == Some(CrashKind::NothingLeft) && is_reading).then_some(CrashKind::EndOfInput)
        },
        library_paths: &["java.base/", "at java."],
        ..Crashes::USUAL
    },
    ..USUAL
};

/// javac finds a class in the file named after it, in its package's folder.
fn prepare(source: &mut Source) {
    let code = without_literals(&source.code);
    // A class inside another may be public too.
    let is_outermost = |class: &regex_lite::Match<'_>| {
        let before = &code[..class.start()];
        before.matches('{').count() == before.matches('}').count()
    };
    let name =
        match PUBLIC_CLASS.captures_iter(&code).filter_map(|found| found.get(1)).find(is_outermost)
        {
            Some(class) => format!("{}.java", class.as_str().replace(['/', '\\'], "")).into(),
            None => source.name.file_name().unwrap_or_default().to_owned(),
        };
    source.name = package(source).iter().collect::<PathBuf>().join(name);
    // javac refuses a byte-order mark.
    source.bytes = decode(&source.bytes);
}

fn package(source: &Source) -> Vec<&str> {
    let name = PACKAGE.captured(&source.code);
    name.first().map_or(Vec::new(), |name| name.split('.').collect())
}

fn build(job: &Job<'_>) -> Vec<Step> {
    let mut step = job.compile().flags("-J-Duser.language=en -nowarn").flags(job.settings);
    // A compiler that runs for under a second gains nothing from the JVM's slower optimiser.
    step.unshown.extend(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"].map(Into::into));
    vec![step.arg("-sourcepath").arg(job.folder).arg("-d").arg(job.built).args(job.compiled())]
}

/// Runs a class of the main file, though others that it uses may have a `main` too.
fn run(job: &Job<'_>) -> Result<Step, &'static str> {
    let main = &job.sources[0];
    let stem = main.name.file_stem().unwrap_or_default().to_string_lossy();
    let declared = CLASS.captured(&main.code);
    let nested = declared.iter().skip(1).map(|inner| format!("{}${inner}", declared[0]));
    let folder = job.built.join(package(main).iter().collect::<PathBuf>());
    let has_main = |class: &String| {
        // A class file holds each name that it uses, after its length.
        let bytes = fs::read(folder.join(format!("{class}.class"))).unwrap_or_default();
        memchr::memmem::find(&bytes, b"\x01\x00\x04main").is_some()
    };
    let classes = [&*stem].into_iter().chain(declared.iter().copied()).map(String::from);
    let class = classes
        .chain(nested)
        .find(has_main)
        .ok_or("No class has the method 'public static void main(String[] args)'.")?;

    // The last quarter is left for the JVM itself.
    let heap = ((job.memory_limit >> 20) * 3 / 4).max(8);
    let step = Step::new("java").flags(&format!("-XX:+UseSerialGC -Xss64m -Xmx{heap}m -cp"));
    // Java goes by neither HOME nor TMPDIR.
    let step = step.unshown("-Duser.home=", job.home).unshown("-Djava.io.tmpdir=", job.home);
    // Resources are looked for beside the copies.
    let path = std::env::join_paths([job.built, job.folder]).unwrap_or_default();
    Ok(step.arg(path).arg([package(main), vec![&class]].concat().join(".")))
}
