//! Keeps an output from going over or into an input, or another output.

use std::collections::HashSet;
use std::path::{self, Component, Path, PathBuf};

use minehint::run::submission::read_plain_file;
use minehint::words::name_of;

use super::output::follow_links;
use crate::failure::Failure;

/// Far larger than any file of marks or feedback.
const LARGEST_OWN_FILE_MIB: u64 = 64;

/// An input that is a folder is protected with all that is in it.
pub fn check<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Failure> {
    let mut taken: HashSet<_> = inputs.into_iter().flat_map(Path::canonicalize).collect();
    for output in outputs.into_iter().filter(|path| is_file(path)) {
        let real = real_path(output);
        if let Some(place) = real.ancestors().find(|&place| taken.contains(place)) {
            let name = name_of(output);
            let message = match place == real {
                true => format!("{name} would be written over"),
                false => format!("{name} would be written into {}", name_of(place)),
            };
            return Err(Failure::cannot_run(message)
                .help("give each output a place of its own, which is no input"));
        }
        taken.insert(real);
    }
    Ok(())
}

/// Fails if there is a file at `output` that has something in it, and does not pass `is_own`.
pub fn check_is_own(output: &Path, is_own: impl Fn(&[u8]) -> bool) -> Result<(), Failure> {
    let is_free = |text: Vec<u8>| text.is_empty() || is_own(&text);
    if !is_file(output)
        || !output.exists()
        || read_plain_file(output, LARGEST_OWN_FILE_MIB).is_ok_and(is_free)
    {
        return Ok(());
    }
    let name = name_of(output);
    Err(Failure::cannot_run(format!("{name} would be written over, and minehint did not write it"))
        .help("name another place for the output, or move that file away"))
}

/// A device or a stream can take several outputs, and loses nothing.
pub fn is_file(path: &Path) -> bool {
    let is_stream = path == Path::new("-") || super::output::is_descriptor(&follow_links(path));
    !is_stream && (path.is_file() || !path.exists())
}

/// Unlike `canonicalize`, this takes a path whose last parts are yet to be made.
fn real_path(path: &Path) -> PathBuf {
    let path = path::absolute(follow_links(path)).unwrap_or(path.into());
    path.components().fold(PathBuf::new(), |above, part| {
        let joined = above.join(part);
        joined.canonicalize().unwrap_or_else(|_| match part {
            Component::ParentDir => above.parent().unwrap_or(&above).into(),
            _ => joined,
        })
    })
}
