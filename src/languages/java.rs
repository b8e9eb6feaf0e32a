//! Java.

use std::fs;
use std::path::PathBuf;

use super::{
    Feature, Job, Language, Sign, Source, Step, USUAL, captured, pattern, without_literals,
};

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    compilers: &["javac"],
    runtime: Some("java"),
    install: ("default-jdk", "a JDK, such as Temurin"),
    entry: r"\bvoid\s+main\s*\(",
    imports: r"\b(?:import|package)\s.*|\b(?:[a-z]\w*\.)*[A-Z]\w*",
    prepare: |sources| sources.iter_mut().for_each(prepare),
    // Every byte is a letter in the second, so it takes a comment in any encoding.
    settings: &["-encoding UTF-8", "-encoding ISO-8859-1"],
    curable: "unmappable character",
    build,
    run,
    undefined: Some(r"symbol:\s+(?:class|variable) (\w+)"),
    definition: r"(?:class|interface|enum|record)\s+",
    missing_import: r"package ([\w.]+) does not exist|symbol:\s+variable (Std\w+)",
    packages: concat!(
        r"(org\.(apache|junit|jetbrains|slf4j)|com\.google|edu\.princeton|lombok",
        r"|javafx|junit)\b.*|Std(In|Out)"
    ),
    trivial: "class Trivial { public static void main(String[] a) { System.out.print(\"ok\"); } }",
    features: &[
        Feature {
            name: "the short main method of Java 25",
            sign: Sign::Complaint(r"(?m)^\s*void main\(\)|\bIO\.(print|readln)"),
            sample: "void main() {}",
        },
        Feature {
            name: "the lists and patterns of Java 21",
            sign: Sign::Complaint(concat!(
                r"symbol:\s+method (getFirst|getLast|removeFirst|removeLast",
                r"|addLast|reversed|clamp)\(|are a preview feature"
            )),
            sample: "class Trivial { public static void main(String[] words) { \
                     java.util.List.of(1).getFirst(); } }",
        },
        Feature {
            name: "the syntax of Java 16",
            sign: Sign::Complaint(concat!(
                r#"\brecord\s+\w+\s*\(|(?m:"""$)|\bcase\b[^:\n]*->"#,
                r#"|\binstanceof\s+\w+\s+\w|\)\s*\.(toList|formatted)\("#
            )),
            sample: "record Trivial() { public static void main(String[] words) {} }",
        },
        Feature {
            name: "the syntax and library of Java 11",
            sign: Sign::Complaint(concat!(
                r"\bvar\s+\w+\s*[=:]|\.(repeat|strip|isBlank|lines",
                r"|readString)\(|\b(List|Map|Set|Path)\.of\("
            )),
            sample: "class Trivial { public static void main(String[] words) { var text = \
                     \"\".strip(); } }",
        },
    ],
    ..USUAL
};

/// javac finds a class in the file named after it, in its package's folder.
fn prepare(source: &mut Source) {
    let public =
        r"(?m)^(?:[^{}\n]*\s)?public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([^\s{<(]+)";
    let code = without_literals(&source.code);
    // A class inside another may be public too.
    let is_outermost = |class: &regex_lite::Match<'_>| {
        let before = &code[..class.start()];
        before.matches('{').count() == before.matches('}').count()
    };
    let name = match pattern(public)
        .captures_iter(&code)
        .filter_map(|found| found.get(1))
        .find(is_outermost)
    {
        Some(class) => format!("{}.java", class.as_str().replace(['/', '\\'], "")).into(),
        None => source.name.file_name().unwrap_or_default().to_owned(),
    };
    source.name = package(source).iter().collect::<PathBuf>().join(name);
    if source.bytes.starts_with("\u{feff}".as_bytes()) {
        source.had_byte_order_mark = true;
        source.bytes.drain(.."\u{feff}".len());
    }
}

fn package(source: &Source) -> Vec<&str> {
    let name = captured(r"\bpackage\s+([\w.]+)\s*;", &source.code);
    name.first().map_or(Vec::new(), |name| name.split('.').collect())
}

fn build(job: &Job<'_>) -> Vec<Step> {
    let step = job.compile().flags("-J-Duser.language=en -nowarn").flags(job.settings);
    vec![step.arg("-sourcepath").arg(job.folder).arg("-d").arg(job.built).args(job.named())]
}

/// Runs a class of the main file, though others that it uses may have a `main` too.
fn run(job: &Job<'_>) -> Result<Step, &'static str> {
    let main = &job.sources[0];
    let stem = main.name.file_stem().unwrap_or_default().to_string_lossy();
    let declared = captured(r"\b(?:class|interface|enum|record)\s+([^\s{<(]+)", &main.code);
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
    // Resources are looked for beside the copies.
    let path = std::env::join_paths([job.built, job.folder]).unwrap_or_default();
    Ok(step.arg(path).arg([package(main), vec![&class]].concat().join(".")))
}
