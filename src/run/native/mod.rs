//! Processes and temporary folders on this machine.

pub mod process;
pub mod scratch;
pub mod signals;

use std::path::Path;
use std::{fs, io};

/// Reads a file whole, unless it is too large, or a pipe or a device that may never end.
pub fn read_plain_file(path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        file if file.is_file() && file.len() <= most_mib << 20 => fs::read(path),
        _ => Err(io::Error::other(format!("it is not a plain file of at most {most_mib} MiB"))),
    }
}
