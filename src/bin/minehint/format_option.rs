//! The value of `--format`: a built-in format's name, or a TOML file with a course's own.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use minehint::Format;
use minehint::format_file::{self, Assignment};
use minehint::words::escaped;
use minehint::words::name_of;

#[derive(Clone)]
pub struct FormatParser;

impl TypedValueParser for FormatParser {
    type Value = Assignment;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Assignment, clap::Error> {
        if let Some(path) = file_in(value) {
            return read(path).map_err(|fault| {
                let message = format!("{}: {}\n", name_of(path), escaped(fault.as_bytes()));
                clap::Error::raw(ErrorKind::ValueValidation, message)
            });
        }
        let format = PossibleValuesParser::new(names()).try_map(|name| name.parse::<Format>());
        format.parse_ref(command, argument, value).map(Assignment::from)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names()))
    }
}

/// The file that `value` names, unless it is a built-in format's name.
pub fn file_in(value: &OsStr) -> Option<&Path> {
    let path = Path::new(value);
    path.extension()?.eq_ignore_ascii_case("toml").then_some(path)
}

fn names() -> impl Iterator<Item = PossibleValue> {
    Format::ALL.iter().map(|format| PossibleValue::new(format.name()).help(format.description()))
}

fn read(path: &Path) -> Result<Assignment, String> {
    let mut bytes = Vec::new();
    let most = format_file::TOO_LARGE as u64;
    File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    format_file::parse(&format_file::text(&bytes)?)
}
