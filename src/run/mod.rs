//! From a student's files to runs. It prints nothing, and knows no command line.
//!
//! A [`Session`] judges one program on a [`Host`]: this machine, or the page.

mod host;
#[cfg(feature = "cli")]
pub mod native;
mod probe;
mod problem;
mod program;
mod routing;
mod session;
#[cfg(feature = "cli")]
pub mod submission;
mod unfilled;

pub use self::host::{Build, Fill, Host, HostRun, Route, Setup, USUAL_NAMES};
pub use self::problem::{Blame, Problem};
pub use self::program::{Obstacle, Program, Warning};
pub use self::routing::IoRouting;
pub use self::session::Session;
pub use crate::judge::solution::OwnFiles;
