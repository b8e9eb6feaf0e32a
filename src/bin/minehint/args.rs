//! The command line. Its doc comments are the text of `--help`, the man page and the completions.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::{Args, ColorChoice, Parser, Subcommand, ValueHint};
use minehint::Dialect;
use minehint::format_file::{Assignment, duration, file_name};
use minehint::judge::Judge;
use minehint::run::Problem;
use minehint::run::native::{Sandbox, User};
use minehint::run::submission::{Options, Runner};

use crate::format_option::FormatParser;
use crate::values::{mine_symbol, range, size, square, symbol};

const ABOUT: &str = "Turn Minesweeper fields into their hint numbers";

const EXAMPLES: &str = r#"Examples:
  # Answer a field
  echo "2 3 *.. ..*" | minehint

  # Make some fields, answer them, and draw them
  minehint generate --fields 3 --rows 8 --columns 8 -o fields.txt
  minehint fields.txt
  minehint draw fields.txt -o fields.svg

  # Find out why your solution is wrong
  minehint judge solution.py

  # Mark a class
  minehint grade submissions --csv marks.csv"#;

const LAYOUT: &str = "{usage-heading} {usage}\n\n{all-args}{after-help}";

const DETECTED: &str = "The input's format; uva, codingame and grid are detected without it";

const EXIT_STATUS: &str =
    "Exit status: 0 success, 1 the input, answer or program is at fault, 2 minehint could not run.";

#[derive(Debug, Parser)]
#[command(version, about = ABOUT, long_about = format!("{ABOUT}\n\n{EXAMPLES}"))]
#[command(help_template = format!("{ABOUT}\n\n{EXAMPLES}\n\n{LAYOUT}"))]
#[command(override_usage = "minehint [OPTIONS] [FILE]\n       minehint <COMMAND> ...")]
#[command(after_help = EXIT_STATUS, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub annotate: AnnotateArgs,
    /// When to use colour; auto respects NO_COLOR
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true, display_order = 100)]
    pub color: ColorChoice,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run a solution on many cases, and say why it is wrong
    ///
    /// A source file or a project's folder in C, C++, Python, Java, JavaScript, Rust, Go, C# or
    /// Pascal is built first. The solution should read standard input and write standard output.
    /// Each fault is shrunk to a small input, and its cause is named where the evidence shows it.
    /// A file or a folder runs in a sandbox. A command is your own, and runs with all your rights.
    Judge(JudgeArgs),
    /// Mark a whole class, with a score out of 100 for each submission
    ///
    /// It takes the download of Canvas or Moodle, packed or unpacked. In any other folder or zip,
    /// each source file, subfolder and zip is one submission. Each runs in a sandbox: it can use
    /// only its own folder, and has no network.
    Grade(GradeArgs),
    /// Compare an answer with the right one, and say why it is wrong
    Check(CheckArgs),
    /// Write random fields
    Generate(GenerateArgs),
    /// Find the mines from the hints of a partly open board
    ///
    /// A square is 0 to 8 if it is open, ? if it is hidden, * for a known mine, and - if it is
    /// known to be safe; --hidden and --mine name other symbols. Each hidden square that is certain
    /// becomes * or -. Above the rows may stand ROWS COLUMNS, and the number of mines.
    Solve(SolveArgs),
    /// List where an input departs from the judge's statement
    Validate(SourceArgs),
    /// Write the cases of `judge` as files, for an autograder
    Suite(SuiteArgs),
    /// Draw the fields and their hints as an SVG picture
    Draw(DrawArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will load the script
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page, for `minehint man | man -l -`
    Man,
}

#[derive(Debug, Args)]
pub struct SourceArgs {
    /// The fields to read; standard input if it is absent or -
    pub file: Option<PathBuf>,
    #[arg(short, long, value_name = "NAME|FILE.toml", value_parser = dialect(), help = DETECTED)]
    pub format: Option<Dialect>,
}

#[derive(Debug, Args)]
pub struct Destination {
    /// Write to FILE, which is replaced only if all goes well
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct AnnotateArgs {
    #[command(flatten)]
    pub source: SourceArgs,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Debug, Args)]
pub struct Cases {
    /// The judge whose problem is to be solved
    #[arg(short, long, value_name = "NAME|FILE.toml", value_parser = FormatParser)]
    #[arg(default_value = "uva")]
    pub format: Assignment,
    /// The seed of the random cases
    #[arg(long, value_name = "S", default_value_t = 10189)]
    pub seed: u64,
    /// How many random inputs follow the designed ones
    #[arg(long, value_name = "N", default_value_t = 4)]
    pub runs: u32,
}

#[derive(Debug, Args)]
pub struct JudgeOptions {
    #[command(flatten)]
    pub cases: Cases,
    /// The time allowed for one run, such as 3s, 0.5s or 500ms [default: the format file's, or 3s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// The memory allowed for one run, such as 256MiB or 2GiB
    #[arg(long, value_name = "SIZE", value_parser = size, default_value = "2GiB")]
    pub memory_limit: u64,
    /// Also put the input in a file of this name, for a program that opens it
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    pub input_file: Option<String>,
    /// Take the answer from a file of this name, and not from standard output
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    pub output_file: Option<String>,
    /// Let programs read and write your files, and use the network
    #[arg(long)]
    pub no_sandbox: bool,

    /// The value of `--format` as it was typed.
    #[arg(skip)]
    pub format_name: Option<String>,
}

#[derive(Debug, Args)]
#[command(override_usage = "minehint judge [OPTIONS] <FILE|FOLDER>\n       \
                            minehint judge [OPTIONS] -- <COMMAND>...")]
pub struct JudgeArgs {
    #[command(flatten)]
    pub judging: JudgeOptions,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Write each finding's input, expected and actual output into DIR
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// A source file or folder, or a command, in which {input} stands for the input's path
    #[arg(required = true, trailing_var_arg = true, value_hint = ValueHint::CommandWithArguments)]
    pub command: Vec<OsString>,
    /// Whether `--` stands before the command.
    #[arg(skip)]
    pub is_command: bool,
}

#[derive(Debug, Args)]
pub struct GradeArgs {
    /// A course system's download, folders of submissions, or single ones
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub judging: JudgeOptions,
    /// Write the marks to FILE, and take from it the marks and comments that you have typed there
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Read Canvas's gradebook export or Moodle's grading worksheet, to fill the marks in
    #[arg(long, value_name = "FILE", requires = "gradebook_out")]
    pub gradebook: Option<PathBuf>,
    /// Write the copy with the marks to FILE, to upload it
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    pub gradebook_out: Option<PathBuf>,
    /// The assignment's column, by its title or number, where the sheet has several
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    pub column: Option<String>,
    /// Replace marks that the sheet has already
    #[arg(long, requires = "gradebook")]
    pub overwrite: bool,
    /// Write a report for each student into DIR
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub feedback: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Take PATH as one submission, and write Gradescope's results to FILE
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
    /// The file that `--format` names, if it names one.
    #[arg(skip)]
    pub format_path: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// The fields; - is standard input
    pub input: PathBuf,
    /// The answer to examine; - is standard input
    pub output: PathBuf,
    #[arg(short, long, value_name = "NAME|FILE.toml", value_parser = dialect(), help = DETECTED)]
    pub format: Option<Dialect>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct GenerateArgs {
    /// The format to write
    #[arg(short, long, value_name = "NAME|FILE.toml", value_parser = dialect())]
    #[arg(default_value = "uva")]
    pub format: Dialect,
    /// How many fields to write
    #[arg(long, value_name = "K", default_value_t = 1)]
    pub fields: u64,
    /// Rows in each field [default: any number that the judge allows]
    #[arg(long, value_name = "N|A-B", value_parser = range)]
    pub rows: Option<RangeInclusive<usize>>,
    /// Columns in each field [default: any number that the judge allows]
    #[arg(long, value_name = "N|A-B", value_parser = range)]
    pub columns: Option<RangeInclusive<usize>>,
    /// Exactly this many mines in each field
    #[arg(long, value_name = "COUNT", conflicts_with = "density")]
    pub mines: Option<u64>,
    /// The chance of a mine on each square, from 0 to 1 [default: 0.2]
    #[arg(long, value_name = "P")]
    pub density: Option<f64>,
    /// Keep this square, counted from 1, and its neighbours free of mines
    #[arg(long, value_name = "ROW,COLUMN", value_parser = square)]
    pub start: Option<(usize, usize)>,
    /// Write only boards that logic alone opens from the start
    #[arg(long, requires = "start")]
    pub no_guess: bool,
    /// Move mines where logic is stuck, instead of drawing again; this reaches denser boards
    #[arg(long, requires = "no_guess")]
    pub move_mines: bool,
    /// A seed always gives the same bytes [default: a new one, printed on standard error]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// The boards, with an empty line between two; standard input if it is absent or -
    pub file: Option<PathBuf>,
    /// The number of mines on each board, known ones included; with it, --json has exact chances
    #[arg(long, value_name = "N")]
    pub mines: Option<usize>,
    /// Read SYMBOL as a hidden square, such as . or x; it may be given more than once
    #[arg(long, value_name = "SYMBOL", value_parser = symbol)]
    pub hidden: Vec<char>,
    /// Read SYMBOL as a known mine, such as ! or m; it may be given more than once
    #[arg(long, value_name = "SYMBOL", value_parser = mine_symbol)]
    pub mine: Vec<char>,
    /// Read SYMBOL as an open square with no mine around it, such as E; it may be given more than once
    #[arg(long, value_name = "SYMBOL", value_parser = symbol)]
    pub zero: Vec<char>,
    /// Read a flag, F, as a hidden square, since it may be wrong
    #[arg(long)]
    pub ignore_flags: bool,
    /// Give the reason for each step, below the board
    #[arg(long)]
    pub explain: bool,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct SuiteArgs {
    #[command(flatten)]
    pub cases: Cases,
    /// Where NN-name.in and NN-name.out go; nothing in it is overwritten
    #[arg(value_hint = ValueHint::DirPath)]
    pub dir: PathBuf,
}

#[derive(Debug, Args)]
pub struct DrawArgs {
    #[command(flatten)]
    pub source: SourceArgs,
    #[command(flatten)]
    pub destination: Destination,
    /// Draw only field K, counted from 1
    #[arg(long, value_name = "K")]
    pub field: Option<NonZeroU64>,
    /// Leave the numbers out, for a worksheet
    #[arg(long)]
    pub blank: bool,
}

/// For a command that needs only the spelling of a format.
fn dialect() -> impl TypedValueParser<Value = Dialect> {
    FormatParser.map(|assignment| assignment.dialect)
}

impl Cases {
    pub fn judge(&self) -> Judge {
        Judge::for_assignment(&self.format).seed(self.seed).random_cases(self.runs)
    }
}

impl JudgeOptions {
    pub fn judge(&self) -> Judge {
        self.time_limit.into_iter().fold(self.cases.judge(), Judge::time_limit)
    }

    pub fn sandbox(&self, user: User) -> Result<Sandbox, Problem> {
        if self.no_sandbox { Ok(Sandbox::none(user)) } else { Sandbox::new(user) }
    }

    pub fn runner(&self, judge: Judge, sandbox: Sandbox) -> Runner {
        let options = Options {
            format_name: self.format_name.clone(),
            memory_limit: self.memory_limit,
            input_file: self.input_file.clone().or(self.cases.format.input_file.clone()),
            output_file: self.output_file.clone().or(self.cases.format.output_file.clone()),
        };
        Runner::new(judge, options, sandbox)
    }
}
