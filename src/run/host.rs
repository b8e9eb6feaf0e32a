//! What a session needs from the place where a program runs.

use std::path::{Path, PathBuf};

use crate::judge::{Limits, Run};

/// The input's and the output's name, for a program that takes them as arguments or asks for them.
pub const USUAL_NAMES: [&str; 2] = ["input.txt", "output.txt"];

/// A place where a program runs among files of its own: a temporary folder, or a browser.
pub trait Host {
    type Error;

    /// Makes `build` unless that is done, and says whether it is to be had.
    fn has_build(&mut self, build: Build) -> Result<bool, Self::Error>;

    /// Runs the program once, in a folder that is laid out anew.
    fn run(
        &mut self,
        build: Build,
        setup: &Setup,
        input: &[u8],
        limits: Limits,
    ) -> Result<HostRun, Self::Error>;

    /// The files that the last run has made.
    fn written(&self, route: &Route) -> Vec<PathBuf>;

    /// A file that the last run has made, up to just past the limit on output.
    fn read(&self, path: &Path, limits: Limits) -> Vec<u8>;

    /// A file of the run as the program would name it, safe to print.
    fn name_of(&self, path: &Path) -> String;
}

pub struct HostRun {
    pub run: Run,
    pub has_read_standard_input: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Build {
    pub fill: Fill,
    /// Whether it checks its own use of memory, and stops at the first error.
    pub is_sanitized: bool,
    pub is_optimised: bool,
}

/// What the variables of C, C++ and Pascal hold before they are set.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Fill {
    Pattern,
    Zero,
    Uninitialized,
}

impl Build {
    /// The one that is judged, which every program has.
    pub const PLAIN: Self = Self { fill: Fill::Pattern, is_sanitized: false, is_optimised: true };
    pub const ZEROED: Self = Self { fill: Fill::Zero, ..Self::PLAIN };
    /// GCC's optimiser ignores the fill where it can prove that a variable is unset.
    pub const ZEROED_UNOPTIMISED: Self = Self { is_optimised: false, ..Self::ZEROED };
    pub const UNFILLED: Self = Self { fill: Fill::Uninitialized, ..Self::PLAIN };

    /// Those that a session may ask for.
    pub const ALL: [Self; 6] = [
        Self::PLAIN,
        Self::ZEROED,
        Self::ZEROED_UNOPTIMISED,
        Self::UNFILLED,
        Self::PLAIN.sanitized(),
        Self::UNFILLED.sanitized(),
    ];

    pub const fn sanitized(self) -> Self {
        Self { is_sanitized: true, is_optimised: false, ..self }
    }
}

/// How the input gets to a program, apart from standard input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Route {
    #[default]
    Standard,
    File(PathBuf),
    /// So many of the two names are the program's arguments.
    Arguments(usize),
    /// The two names are typed in.
    Prompt,
}

/// What a run is given.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub route: Route,
    /// Files that the program may want to write, whose folders have to be there.
    pub names: Vec<PathBuf>,
    /// Whether the file of the route is left out, to see if the program misses it.
    pub withholds_file: bool,
}
