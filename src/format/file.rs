//! A course's own format and the rules of its assignment, from the text of a TOML file.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::{BlankLines, Dialect, DialectBuilder, Fields, Format, TrailingSpace};
use crate::encoding::decode;

/// A file of this many bytes is too large.
pub const TOO_LARGE: usize = 64 * 1024;

/// A format, with what else a file may say of the exercise.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// How its fields and answers are spelled.
    pub dialect: Dialect,
    /// Whether it comes from a file, and so stands for no online judge.
    pub is_course: bool,
    /// The file that a program may read its input from.
    pub input_file: Option<String>,
    /// The file that it has to write its answer to.
    pub output_file: Option<String>,
    /// The time of one run.
    pub time_limit: Option<Duration>,
    /// What each part of the marks can give, in their order.
    pub points: Option<[u32; 5]>,
}

/// Version 1 of the file. Later releases must accept every file that this does.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct FormatFile {
    base: Option<Format>,
    fields: Option<Fields>,
    mine: Option<char>,
    safe: Option<char>,
    answer_mine: Option<char>,
    zero: Option<char>,
    title: Option<String>,
    blank_lines: Option<BlankLines>,
    spaced: Option<bool>,
    answer_spaced: Option<bool>,
    max_side: Option<usize>,
    trailing_space: Option<TrailingSpace>,
    input_file: Option<String>,
    output_file: Option<String>,
    time_limit: Option<String>,
    marks: Option<Points>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Points {
    inside: u8,
    edges: u8,
    large: u8,
    #[serde(default)]
    several: u8,
    layout: u8,
}

/// A warning, if the title asks for its number as another language would.
pub fn warning(dialect: &Dialect) -> Option<String> {
    let title = &dialect.title.as_ref().filter(|title| title.after.is_none())?.before;
    let mark = ["{n}", "{0}", "%d"].into_iter().find(|mark| title.contains(mark))?;
    Some(format!(
        "the format file's `title` has `{mark}`, which is printed as it stands; write `{{}}` for \
         the field's number"
    ))
}

/// The text of a format file, or what is wrong with its bytes.
pub fn text(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() >= TOO_LARGE {
        return Err("this is too large for a format file".into());
    }
    let text = decode(bytes);
    // No TOML has a NUL, and UTF-16 without its byte-order mark is full of them.
    let is_foreign = |line: &[u8]| line.contains(&0) || str::from_utf8(line).is_err();
    match text.split(|&byte| byte == b'\n').position(is_foreign) {
        Some(index) => Err(format!("line {} is not UTF-8; save the file as UTF-8", index + 1)),
        None => Ok(String::from_utf8_lossy(&text).into()),
    }
}

/// The assignment that `text` describes, or what is wrong with it.
pub fn parse(text: &str) -> Result<Assignment, String> {
    if text.len() >= TOO_LARGE {
        return Err("this is too large for a format file".into());
    }
    let file: FormatFile = toml::from_str(text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = before.split(|&byte| byte == b'\n').count();
        format!("line {line}, `{}`: {}", text.lines().nth(line - 1).unwrap_or(""), error.message())
    })?;
    let base = file.base.ok_or("`base` is missing; add a line such as base = \"uva\"")?;
    let mut builder = Dialect::builder(base);
    builder = file.fields.into_iter().fold(builder, DialectBuilder::fields);
    builder = file.mine.into_iter().fold(builder, DialectBuilder::mine);
    builder = file.safe.into_iter().fold(builder, DialectBuilder::safe);
    builder = file.answer_mine.into_iter().fold(builder, DialectBuilder::answer_mine);
    builder = file.zero.into_iter().fold(builder, DialectBuilder::zero);
    builder = file.title.into_iter().fold(builder, DialectBuilder::title);
    builder = file.blank_lines.into_iter().fold(builder, DialectBuilder::blank_lines);
    builder = file.spaced.into_iter().fold(builder, DialectBuilder::spaced);
    builder = file.answer_spaced.into_iter().fold(builder, DialectBuilder::answer_spaced);
    builder = file.max_side.into_iter().fold(builder, DialectBuilder::max_side);
    builder = file.trailing_space.into_iter().fold(builder, DialectBuilder::trailing_space);
    let dialect = builder.build().map_err(|error| error.to_string())?;
    Ok(Assignment {
        is_course: true,
        input_file: checked("input-file", file.input_file, file_name)?,
        output_file: checked("output-file", file.output_file, file_name)?,
        time_limit: checked("time-limit", file.time_limit, duration)?,
        points: file.marks.map(|marks| marks.checked(&dialect)).transpose()?,
        dialect,
    })
}

/// A time limit, as the file and the option have it.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = match text.strip_suffix("ms") {
        Some(number) => number.parse().ok().map(|milliseconds: f64| milliseconds / 1000.0),
        None => text.strip_suffix('s').and_then(|number| number.parse().ok()),
    };
    let seconds = seconds.filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a time from 1ms to a day, such as 3s, 0.5s or 500ms")
}

/// The name of an input or output file, as the file and the options have it.
pub fn file_name(text: &str) -> Result<String, &'static str> {
    let name = Path::new(text).file_name().filter(|name| *name == text);
    name.map(|_| text.into()).ok_or("expected a file's name with no folder, such as input.txt")
}

fn checked<T>(
    key: &str,
    text: Option<String>,
    read: fn(&str) -> Result<T, &'static str>,
) -> Result<Option<T>, String> {
    text.map(|text| read(&text).map_err(|fault| format!("`{key}`: {fault}"))).transpose()
}

impl Points {
    fn checked(self, dialect: &Dialect) -> Result<[u32; 5], String> {
        let points =
            [self.inside, self.edges, self.large, self.several, self.layout].map(u32::from);
        match points.iter().sum() {
            _ if self.several > 0 && !dialect.has_many_fields() => {
                Err("`several` has to be 0, since an input has only one field".into())
            }
            100_u32 => Ok(points),
            sum => Err(format!("the points under [marks] add up to {sum}, and not to 100")),
        }
    }
}

impl From<Format> for Assignment {
    fn from(format: Format) -> Self {
        let (input_file, output_file, time_limit, points) = Default::default();
        Self {
            dialect: format.dialect(),
            is_course: false,
            input_file,
            output_file,
            time_limit,
            points,
        }
    }
}
