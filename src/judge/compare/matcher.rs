//! Decides whether an output passes. It streams, and knows nothing of why an output is wrong.

use std::io::{self, BufRead, Read};

use memchr::{memchr_iter, memrchr};

use crate::format::{Dialect, TrailingSpace};
use crate::judge::verdict::Verdict;
use crate::words::quoted;

/// How much of both sides is kept from a difference on.
const CONTEXT: usize = 24;

/// More white space than this in one place is an endless stream.
const LONGEST_GAP: u64 = 1 << 28;

/// From best to worst. CRLF always counts as LF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Exact,
    /// Only trailing white space differs, and the format ignores that.
    Forgiven,
    /// Only white space differs.
    Spacing,
    Wrong,
}

impl Agreement {
    pub fn passes(self) -> bool {
        self <= Self::Forgiven
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Self::Exact | Self::Forgiven => Verdict::Accepted,
            Self::Spacing => Verdict::PresentationError,
            Self::Wrong => Verdict::WrongAnswer,
        }
    }
}

/// The first difference of the worst kind that the output has.
#[derive(Clone, Debug, Default)]
pub struct Difference {
    /// The lines before it, in the output and in the right answer.
    pub line: u64,
    pub expected_line: u64,
    /// The bytes before it in the right answer's line.
    pub column: usize,
    /// The rest of both lines, cut short. Both are empty if only white space differs.
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
}

impl Difference {
    pub fn describe(&self) -> String {
        let expected = quoted(&self.expected);
        let actual = quoted(&self.actual);
        match (&self.expected[..], &self.actual[..]) {
            ([], []) => "The white space differs from the right answer's.".into(),
            ([], _) => format!("The output has {actual} after the answer has ended."),
            (_, []) => format!("The output ends where the right answer goes on with {expected}."),
            _ => format!("A line goes on with {actual}, and the right answer with {expected}."),
        }
    }
}

/// A run of white space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Gap {
    line_ends: u64,
    /// The length after the last line end.
    indent: u64,
    /// A hash of the bytes, so that a long run takes no memory.
    hash: u64,
    after_cr: bool,
}

pub struct Matcher<R> {
    pub output: R,
    pub agreement: Agreement,
    pub difference: Option<Difference>,
    /// How far the comparison has got, as a difference would give it.
    here: Difference,
    /// White space that differs, in the answer and the output. More of the answer's may follow.
    gaps: Option<(Gap, Gap)>,
    ignores_trailing: bool,
    has_space_squares: bool,
}

impl<R: BufRead> Matcher<R> {
    pub fn new(dialect: &Dialect, output: R) -> Self {
        Self {
            output,
            agreement: Agreement::Exact,
            difference: None,
            here: Difference::default(),
            gaps: None,
            ignores_trailing: dialect.trailing_space == TrailingSpace::Ignored,
            has_space_squares: dialect.has_space_squares(),
        }
    }

    /// Compares the next part of the right answer.
    pub fn expect(&mut self, mut expected: &[u8]) -> io::Result<()> {
        while self.agreement != Agreement::Wrong && !expected.is_empty() {
            if let Some((gap, _)) = &mut self.gaps {
                let count = gap.take(expected);
                expected = &expected[count..];
                if !expected.is_empty() {
                    self.close_gaps(false)?;
                }
                continue;
            }
            let actual = self.output.fill_buf()?;
            let same = common_prefix(expected, actual);
            if same > 0 {
                self.output.consume(same);
                self.pass(&expected[..same]);
                expected = &expected[same..];
            } else if expected[0].is_ascii_whitespace()
                || actual.first().is_some_and(u8::is_ascii_whitespace)
            {
                self.gaps = Some((Gap::default(), self.take_actual_gap()?));
            } else {
                self.fail(expected)?;
            }
        }
        Ok(())
    }

    /// Expects the end of the output.
    pub fn finish(&mut self) -> io::Result<()> {
        if self.agreement != Agreement::Wrong {
            if self.gaps.is_none() {
                self.gaps = Some((Gap::default(), self.take_actual_gap()?));
            }
            self.close_gaps(true)?;
            if !self.output.fill_buf()?.is_empty() {
                self.fail(b"")?;
            }
        }
        Ok(())
    }

    fn pass(&mut self, same: &[u8]) {
        let lines = memchr_iter(b'\n', same).count() as u64;
        self.here.line += lines;
        self.here.expected_line += lines;
        self.here.column =
            memrchr(b'\n', same).map_or(self.here.column + same.len(), |end| same.len() - end - 1);
    }

    fn take_actual_gap(&mut self) -> io::Result<Gap> {
        let mut gap = Gap::default();
        let mut length = 0;
        while length < LONGEST_GAP {
            let count = gap.take(self.output.fill_buf()?);
            if count == 0 {
                break;
            }
            self.output.consume(count);
            length += count as u64;
        }
        Ok(gap)
    }

    fn close_gaps(&mut self, at_end: bool) -> io::Result<()> {
        let Some((expected, actual)) = self.gaps.take() else { return Ok(()) };
        let same_indent = expected.indent == actual.indent;
        let only_trailing = at_end
            || (same_indent && expected.line_ends == actual.line_ends && actual.line_ends > 0);
        let moves_squares = self.has_space_squares
            && !same_indent
            && !at_end
            && !self.output.fill_buf()?.is_empty();
        let agreement = if expected == actual {
            Agreement::Exact
        } else if only_trailing && self.ignores_trailing {
            Agreement::Forgiven
        } else if moves_squares {
            Agreement::Wrong
        } else {
            Agreement::Spacing
        };
        if agreement > self.agreement {
            self.agreement = agreement;
            self.difference = Some(self.here.clone());
        }
        self.here.line += actual.line_ends;
        self.here.expected_line += expected.line_ends;
        self.here.column =
            expected.indent as usize + if expected.line_ends > 0 { 0 } else { self.here.column };
        Ok(())
    }

    fn fail(&mut self, expected: &[u8]) -> io::Result<()> {
        let mut actual = Vec::new();
        (&mut self.output).take(CONTEXT as u64).read_to_end(&mut actual)?;
        let rest_of_line = |text: &[u8]| {
            text.iter().copied().take(CONTEXT).take_while(|byte| !b"\r\n".contains(byte)).collect()
        };
        let expected = rest_of_line(expected);
        let actual = rest_of_line(&actual);
        self.difference = Some(Difference { expected, actual, ..self.here.clone() });
        self.agreement = Agreement::Wrong;
        Ok(())
    }
}

impl Gap {
    /// Adds the white space at the start of `bytes`, and returns its length.
    fn take(&mut self, bytes: &[u8]) -> usize {
        let count = bytes.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        for &byte in &bytes[..count] {
            if std::mem::replace(&mut self.after_cr, byte == b'\r') && byte != b'\n' {
                self.add(b'\r');
            }
            if byte != b'\r' {
                self.add(byte);
            }
        }
        count
    }

    fn add(&mut self, byte: u8) {
        self.hash = self.hash.wrapping_mul(1_000_003).wrapping_add(byte.into());
        self.line_ends += u64::from(byte == b'\n');
        self.indent = if byte == b'\n' { 0 } else { self.indent + 1 };
    }
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut same = 0;
    // Whole blocks compare at the speed of memory; smaller ones then close in on the difference.
    for block in [4096, 16, 1] {
        let blocks = a[same..].chunks_exact(block).zip(b[same..].chunks_exact(block));
        same += block * blocks.take_while(|(a, b)| a == b).count();
    }
    same
}
