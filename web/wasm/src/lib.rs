//! What the library's two WebAssembly modules share. `answers` is part of the first load, and `judge`
//! is fetched when it is first needed. Structured results cross over as JSON, and their
//! TypeScript types are made from the structs here.

use minehint::format_file::{self, Assignment};
use minehint::{Dialect, Error, Field, Format, Reader};
use serde::Serialize;
use tsify::Tsify;

/// An error as JSON, which JavaScript catches as a string.
pub type Refusal = String;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct RefusalJson<'a> {
    message: &'a str,
    help: Option<&'a str>,
    likely_format: Option<&'a str>,
    /// The line and the column.
    place: Option<(u64, u64)>,
    /// The text before the fault, the fault, and the text after it.
    excerpt: Option<(&'a str, &'a str, &'a str)>,
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the page's types can all be JSON")
}

pub fn refusal(error: Error) -> Refusal {
    json(&RefusalJson {
        message: error.message(),
        help: error.help(),
        likely_format: error.likely_format().map(Format::name),
        place: error.position().map(|at| (at.line(), at.column())),
        excerpt: error
            .excerpt()
            .map(|(text, mark)| (&text[..mark.start], &text[mark.clone()], &text[mark.end..])),
    })
}

pub fn plain_refusal(message: &str) -> Refusal {
    json(&RefusalJson { message, ..RefusalJson::default() })
}

/// `format` is the name of a built-in format, or the text of a format file.
pub fn assignment(format: &str) -> Result<Assignment, Refusal> {
    match format.parse::<Format>() {
        Ok(format) => Ok(format.into()),
        Err(error) if !format.contains(['=', '\n']) => Err(refusal(error)),
        Err(_) => format_file::parse(format).map_err(|message| plain_refusal(&message)),
    }
}

pub fn dialect(format: &str) -> Result<Dialect, Refusal> {
    Ok(assignment(format)?.dialect)
}

/// The first fields of `input`.
pub fn fields(input: &[u8], dialect: &Dialect, most: usize) -> Result<Vec<Field>, Refusal> {
    Reader::with_dialect(input, dialect).take(most).collect::<Result<_, _>>().map_err(refusal)
}

pub fn answer(input: &[u8], dialect: &Dialect) -> Result<Vec<u8>, Refusal> {
    let mut answer = Vec::new();
    Reader::with_dialect(input, dialect).write_answers(&mut answer).map_err(refusal)?;
    Ok(answer)
}
