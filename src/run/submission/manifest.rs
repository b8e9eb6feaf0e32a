//! The files in which a project gives its own name, and lists the packages that it needs.

use std::borrow::Cow;
use std::path::Path;

use crate::languages::{captured, pattern};

/// How each kind's name ends, and how it lists a library whose name starts with `NAME`. Other parts
/// may name the project's own classes, and one of those that is missing is the student's fault.
const KINDS: [(&str, &str); 10] = [
    ("requirements.txt", ANYWHERE),
    ("pyproject.toml", ANYWHERE),
    ("package.json", ANYWHERE),
    ("Cargo.toml", ANYWHERE),
    ("go.mod", ANYWHERE),
    ("pom.xml", r"(?s)<dependency>.*?<groupId>(?:\w{2,3}\.)?NAME"),
    ("build.gradle", GRADLE),
    ("build.gradle.kts", GRADLE),
    ("packages.config", r#"<package\s+id="NAME"#),
    (".csproj", r#"Reference\s+Include="NAME"#),
];

const ANYWHERE: &str = r"\bNAME\b";
const GRADLE: &str =
    r#"\b(?:implementation|compile|compileOnly|api)\W+(?:group\W+)?(?:\w{2,3}\.)?NAME"#;

pub struct Manifest<'a> {
    text: Cow<'a, str>,
    entry: &'static str,
}

impl<'a> Manifest<'a> {
    pub fn is_name(path: &Path) -> bool {
        entry(path).is_some()
    }

    pub fn new(path: &Path, bytes: &'a [u8]) -> Option<Self> {
        Some(Self { entry: entry(path)?, text: String::from_utf8_lossy(bytes) })
    }

    pub fn needs(&self, package: &str) -> bool {
        // Java's `org.joda.time` comes in the library `joda-time`.
        let name = captured(r"^(?:com|edu|io|net|org)\.(\w+)", package).pop().unwrap_or(package);
        let entry = self.entry.replace("NAME", &regex_lite::escape(name));
        pattern(&format!("(?i){entry}")).is_match(&self.text)
    }

    /// Whether the project calls itself `name`.
    pub fn is_for(&self, name: &str) -> bool {
        let name = regex_lite::escape(name).replace('_', "[_-]");
        pattern(&format!(r#"(?m)^\s*"?(module|name)\W+{name}\W*$"#)).is_match(&self.text)
    }
}

fn entry(path: &Path) -> Option<&'static str> {
    let path = path.to_string_lossy();
    KINDS.iter().find(|(end, _)| path.ends_with(end)).map(|&(_, entry)| entry)
}
