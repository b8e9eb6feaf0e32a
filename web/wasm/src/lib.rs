//! What the page's two WebAssembly modules share. `answers` is part of the first load, and `judge`
//! is fetched when it is first needed. Structured results cross over as JSON.

use minehint::{format_file};
use minehint::{Dialect, Error, Field, Format, Reader};
use serde_json::json;

/// An error as JSON, which JavaScript catches as a string.
pub type Refusal = String;

pub fn refusal(error: Error) -> Refusal {
    let excerpt = error
        .excerpt()
        .map(|(text, mark)| [&text[..mark.start], &text[mark.clone()], &text[mark.end..]]);
    let refusal = json!({
        "message": error.message(),
        "help": error.help(),
        "likelyFormat": error.likely_format().map(Format::name),
        "place": error.position().map(|at| [at.line(), at.column()]),
        "excerpt": excerpt,
    });
    refusal.to_string()
}

pub fn plain_refusal(message: &str) -> Refusal {
    json!({ "message": message }).to_string()
}

/// `format` is the name of a built-in format, or the text of a format file.
pub fn dialect(format: &str) -> Result<Dialect, Refusal> {
    match format.parse::<Format>() {
        Ok(format) => Ok(format.dialect()),
        Err(error) if !format.contains(['=', '\n']) => Err(refusal(error)),
        Err(_) => format_file::parse(format).map_err(|message| plain_refusal(&message)),
    }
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
