//! The value of `--format`: a built-in format's name, or a TOML file with a course's own.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use minehint::{BlankLines, Dialect, DialectBuilder, Format, TrailingSpace};
use toml::de::{DeTable, DeValue};

use crate::failure::name_of;
use crate::style::escape;

const LARGEST_FILE: u64 = 64 * 1024;

const KEYS: &str = "base, mine, safe, answer-mine, zero, title, blank-lines, spaced, \
                    answer-spaced, max-side and trailing-space";

#[derive(Clone)]
pub struct FormatParser;

impl TypedValueParser for FormatParser {
    type Value = Dialect;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Dialect, clap::Error> {
        let path = Path::new(value);
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return read(path).map_err(|fault| {
                let message = format!("{}: {}\n", name_of(path), escape(fault.as_bytes()));
                clap::Error::raw(ErrorKind::ValueValidation, message)
            });
        }
        let format = PossibleValuesParser::new(names()).try_map(|name| name.parse::<Format>());
        format.parse_ref(command, argument, value).map(Format::dialect)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names()))
    }
}

fn names() -> impl Iterator<Item = PossibleValue> {
    Format::ALL.iter().map(|format| PossibleValue::new(format.name()).help(format.description()))
}

fn read(path: &Path) -> Result<Dialect, String> {
    let mut text = String::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_string(&mut text));
    match read.map_err(|error| error.to_string())? as u64 {
        LARGEST_FILE => Err("this is too large for a format file".into()),
        _ => parse(&text),
    }
}

fn parse(text: &str) -> Result<Dialect, String> {
    let table = DeTable::parse(text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = before.split(|&byte| byte == b'\n').count();
        format!("line {line}, `{}`: {}", text.lines().nth(line - 1).unwrap_or(""), error.message())
    })?;
    let mut table = table.into_inner();
    let base =
        table.remove("base").ok_or("`base` is missing; add a line such as base = \"uva\"")?;
    let formats: Vec<_> = Format::ALL.iter().map(|&format| (format.name(), format)).collect();
    let mut builder = Dialect::builder(choice("base", base.get_ref(), &formats)?);
    for (key, value) in &table {
        builder = apply(builder, key.get_ref(), value.get_ref())?;
    }
    builder.build().map_err(|error| error.to_string())
}

fn apply(
    builder: DialectBuilder,
    key: &str,
    value: &DeValue<'_>,
) -> Result<DialectBuilder, String> {
    let must_be = |what: &str| format!("`{key}` must be {what}");
    let symbol = || {
        let symbol = value.as_str().and_then(|text| text.parse::<char>().ok());
        symbol.ok_or_else(|| must_be("one character in quotes"))
    };
    let flag = || value.as_bool().ok_or_else(|| must_be("true or false"));
    Ok(match key {
        "mine" => builder.mine(symbol()?),
        "safe" => builder.safe(symbol()?),
        "answer-mine" => builder.answer_mine(symbol()?),
        "zero" => builder.zero(symbol()?),
        "title" => builder.title(value.as_str().ok_or_else(|| must_be("text in quotes"))?),
        "spaced" => builder.spaced(flag()?),
        "answer-spaced" => builder.answer_spaced(flag()?),
        "max-side" => {
            let side =
                value.as_integer().and_then(|n| usize::from_str_radix(n.as_str(), n.radix()).ok());
            builder.max_side(side.ok_or_else(|| must_be("a positive whole number"))?)
        }
        "blank-lines" => {
            use BlankLines::{After, Between, None};
            builder.blank_lines(choice(
                key,
                value,
                &[("between", Between), ("after", After), ("none", None)],
            )?)
        }
        "trailing-space" => {
            use TrailingSpace::{Ignored, Wrong};
            builder.trailing_space(choice(key, value, &[("wrong", Wrong), ("ignored", Ignored)])?)
        }
        _ => return Err(format!("there is no key `{key}`; the keys are {KEYS}")),
    })
}

fn choice<T: Copy>(key: &str, value: &DeValue<'_>, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| value.as_str() == Some(name));
    chosen.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
        format!("`{key}` must be one of {}", names.join(", "))
    })
}
