//! Finds out whether a solution is right, and if not, why. It needs the feature `judge`.
//!
//! ```
//! use minehint::Format;
//! use minehint::judge::{End, Judge, Run, Verdict};
//!
//! let mut solution = |input: &[u8]| {
//!     let mut output = Vec::new();
//!     minehint::annotate(input, &mut output).unwrap();
//!     output.push(b'\n');
//!     Run::new(output, End::Exit(0))
//! };
//! let Ok(report) = Judge::new(&Format::Uva.dialect()).run(&mut solution);
//! assert_eq!(report.verdict(), Verdict::PresentationError);
//! assert!(report.causes().eq(["blank-after-last"]));
//! ```

mod causes;
mod check;
mod claims;
mod compare;
mod diagnose;
mod lab;
mod marks;
mod notes;
mod profile;
mod report;
mod share;
pub(crate) mod solution;
mod verdict;

use std::cell::RefCell;
use std::time::Duration;

pub use self::check::check;
pub use self::lab::Case;
use self::lab::{Lab, cases};
pub use self::marks::Marks;
#[doc(hidden)]
pub use self::profile::{ShownField, shown_fields};
pub use self::report::{Example, Finding, Place, Report};
#[doc(hidden)]
pub use self::share::right_share;
pub use self::solution::{End, Limits, Run, Solution, SourceFile};
use self::solution::{OwnFiles, Variant};
pub use self::verdict::Verdict;
use crate::format::Dialect;
use crate::words::counted;

/// Tries a [`Solution`] on designed and random inputs, and measures it where it fails.
#[derive(Clone, Debug)]
#[must_use]
pub struct Judge {
    dialect: Dialect,
    seed: u64,
    random_cases: u32,
    time_limit: Duration,
    gives_marks: bool,
    /// What each part of the marks can give, if not an equal share.
    points: Option<[u32; 5]>,
    is_course: bool,
}

impl Judge {
    /// Makes a judge with the seed 10189, four random cases, and three seconds for a run.
    pub fn new(dialect: &Dialect) -> Self {
        Self {
            dialect: dialect.clone(),
            seed: 10189,
            random_cases: 4,
            time_limit: Duration::from_secs(3),
            gives_marks: false,
            points: None,
            is_course: !dialect.is_built_in(),
        }
    }

    #[cfg(feature = "internal")]
    #[doc(hidden)]
    pub fn for_assignment(assignment: &crate::format_file::Assignment) -> Self {
        let usual = Self::new(&assignment.dialect);
        Self {
            time_limit: assignment.time_limit.unwrap_or(usual.time_limit),
            points: assignment.points,
            is_course: assignment.is_course,
            ..usual
        }
    }

    /// Whether the exercise is a course's own, so that no online judge is to be mentioned.
    #[doc(hidden)]
    pub fn is_course(&self) -> bool {
        self.is_course
    }

    /// Sets the seed of the random cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many random inputs follow the designed ones.
    pub fn random_cases(self, random_cases: u32) -> Self {
        Self { random_cases, ..self }
    }

    /// Sets the wall time that one run may take.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Makes the report carry [`Marks`], which takes a wrong solution some more runs.
    pub fn with_marks(self) -> Self {
        Self { gives_marks: true, ..self }
    }

    /// The inputs that a solution has to get right.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = Case> {
        cases::all(&self.dialect, self.seed, self.random_cases)
    }

    /// One short input, whose answer tells [`check`] as much as possible.
    pub fn telling_case(&self) -> Case {
        cases::telling(&self.dialect)
    }

    #[doc(hidden)]
    pub fn dialect(&self) -> &Dialect {
        &self.dialect
    }

    /// The limits of a run on `input`.
    #[doc(hidden)]
    pub fn limits(&self, input: &[u8]) -> Limits {
        Limits::for_input(self.time_limit, input)
    }

    /// Judges `solution`.
    ///
    /// # Errors
    ///
    /// The first error of `solution`, after which it is not run again.
    pub fn run<S: Solution>(&self, solution: &mut S) -> Result<Report, S::Error> {
        let sources = solution.sources();
        let own_files = RefCell::new(OwnFiles::default());
        let mut error = None;
        let mut subject = |variant, input: &[u8], limits| {
            let run = match variant {
                _ if error.is_some() => return None,
                Variant::Plain => solution.run(input, limits).map(Some),
                Variant::Sanitized => solution.run_sanitized(input, limits),
                Variant::Zeroed => solution.run_zeroed(input, limits),
            };
            *own_files.borrow_mut() = solution.own_files();
            run.map_err(|first| error = Some(first)).ok()?
        };
        let mut lab = Lab::new(&self.dialect, self.time_limit, Some(&mut subject), sources);
        let cases = cases::all(&self.dialect, self.seed, self.random_cases);
        let all = cases.len();
        let found = diagnose::program(&mut lab, cases.clone());
        let notes = notes::gather(&mut lab, &found, cases.clone());
        let files = own_files.take();
        let uses_files = files != OwnFiles::default();
        let marks = self.gives_marks.then(|| marks::give(&mut lab, cases, uses_files, self.points));

        let part = if found.cases < all { format!("{} of ", found.cases) } else { String::new() };
        let fields = counted(found.fields, "field");
        let runs = counted(lab.runs, "run");
        let format = report::format_name(&self.dialect, self.is_course);
        let seed = self.seed;
        let tested =
            format!("{part}{all} cases in {format} with {fields}, in {runs} with the seed {seed}");
        let mut report = Report::new(&lab, &found.faults, &files, tested, notes);
        report.seed = Some(self.seed);
        report.marks = marks;
        error.map_or(Ok(report), Err)
    }
}
