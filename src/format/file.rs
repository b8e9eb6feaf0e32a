//! A course's own format, from the text of a TOML file.

use serde::Deserialize;

use super::{BlankLines, Dialect, DialectBuilder, Fields, Format, TrailingSpace};

/// A file of this many bytes is too large.
pub const TOO_LARGE: usize = 64 * 1024;

/// Version 1 of the file. Whatever it takes today, it has to take for good.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct FormatFile {
    base: Option<Base>,
    fields: Option<Amount>,
    mine: Option<char>,
    safe: Option<char>,
    answer_mine: Option<char>,
    zero: Option<char>,
    title: Option<String>,
    blank_lines: Option<Blanks>,
    spaced: Option<bool>,
    answer_spaced: Option<bool>,
    max_side: Option<usize>,
    trailing_space: Option<Trailing>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Base(Format);

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Amount {
    Counted,
    UntilZeros,
    UntilEnd,
    One,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Blanks {
    Between,
    After,
    None,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Trailing {
    Wrong,
    Ignored,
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

/// The format that `text` describes, or what is wrong with it.
pub fn parse(text: &str) -> Result<Dialect, String> {
    if text.len() >= TOO_LARGE {
        return Err("this is too large for a format file".into());
    }
    let file: FormatFile = toml::from_str(text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = before.split(|&byte| byte == b'\n').count();
        format!("line {line}, `{}`: {}", text.lines().nth(line - 1).unwrap_or(""), error.message())
    })?;
    let Base(base) = file.base.ok_or("`base` is missing; add a line such as base = \"uva\"")?;
    let fields = file.fields.map(|amount| match amount {
        Amount::Counted => Fields::Counted,
        Amount::UntilZeros => Fields::UntilZeros,
        Amount::UntilEnd => Fields::UntilEnd,
        Amount::One => Fields::One,
    });
    let blank_lines = file.blank_lines.map(|blanks| match blanks {
        Blanks::Between => BlankLines::Between,
        Blanks::After => BlankLines::After,
        Blanks::None => BlankLines::None,
    });
    let trailing_space = file.trailing_space.map(|trailing| match trailing {
        Trailing::Wrong => TrailingSpace::Wrong,
        Trailing::Ignored => TrailingSpace::Ignored,
    });

    let mut builder = Dialect::builder(base);
    builder = set(builder, fields, DialectBuilder::fields);
    builder = set(builder, file.mine, DialectBuilder::mine);
    builder = set(builder, file.safe, DialectBuilder::safe);
    builder = set(builder, file.answer_mine, DialectBuilder::answer_mine);
    builder = set(builder, file.zero, DialectBuilder::zero);
    builder = set(builder, file.title.as_deref(), DialectBuilder::title);
    builder = set(builder, blank_lines, DialectBuilder::blank_lines);
    builder = set(builder, file.spaced, DialectBuilder::spaced);
    builder = set(builder, file.answer_spaced, DialectBuilder::answer_spaced);
    builder = set(builder, file.max_side, DialectBuilder::max_side);
    builder = set(builder, trailing_space, DialectBuilder::trailing_space);
    builder.build().map_err(|error| error.to_string())
}

/// Calls `setter` if the file has that key.
fn set<T>(
    builder: DialectBuilder,
    value: Option<T>,
    setter: impl Fn(DialectBuilder, T) -> DialectBuilder,
) -> DialectBuilder {
    match value {
        Some(value) => setter(builder, value),
        None => builder,
    }
}

impl TryFrom<String> for Base {
    type Error = crate::Error;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse().map(Self)
    }
}
