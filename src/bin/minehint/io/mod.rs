//! Files, pipes and terminals.

mod background;
mod draft;
mod input;
mod output;
pub mod overlap;
mod painter;
mod progress;

use std::fs::File;
use std::io;

pub use self::background::Background;
pub use self::draft::Draft;
pub use self::input::Input;
pub use self::output::Output;
pub use self::painter::Painter;
pub use self::progress::Progress;

/// A standard stream as a file, which has no buffer of its own and hides no error.
#[cfg(unix)]
fn as_file(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn as_file(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
