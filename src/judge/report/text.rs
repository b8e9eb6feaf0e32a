//! A report as text for a terminal.

use std::fmt;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::table::TableRow;
use super::{Finding, Place, Report};
use crate::colours::{BAD, GOOD, NOTE, STRONG, paint};
use crate::judge::marks::Marks;
use crate::judge::verdict::Verdict;
use crate::words::{escaped, wrap};

const TEXT_WIDTH: usize = 75;
const ERROR_LINES: usize = 10;

/// Plain text, or with the alternate flag (`{:#}`), text with a terminal's colours.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pen = Pen { has_colour: f.alternate() };
        for (number, finding) in (1..).zip(&self.findings) {
            let cause = finding
                .cause
                .map_or(String::new(), |cause| format!(": {}", pen.paint(STRONG, cause)));
            writeln!(f, "{number}. {}{cause}", pen.paint(BAD, finding.verdict))?;
            pen.describe(finding)
                .iter()
                .try_for_each(|line| writeln!(f, "{}", format!("   {line}").trim_end()))?;
            writeln!(f)?;
        }
        for note in &self.notes {
            writeln!(
                f,
                "{}: {}",
                pen.paint(NOTE, "note"),
                wrap(&escaped(note.as_bytes()), TEXT_WIDTH - 3).join("\n      ")
            )?;
        }
        // A report with marks goes to a student, who has no use for the command or the seed.
        if let Some(program) = self.program.as_ref().filter(|_| self.marks.is_none()) {
            writeln!(f, "{}: {}", pen.paint(NOTE, "program"), escaped(program.as_bytes()))?;
        }
        if self.verdict() != Verdict::CompileError && self.marks.is_none() {
            writeln!(f, "{}: {}", pen.paint(NOTE, "tested"), self.tested)?;
        }
        if self.marks.is_none() || !self.notes.is_empty() {
            writeln!(f)?;
        }
        if let Some(marks) = &self.marks {
            writeln!(f, "{}: {} of {}", pen.paint(NOTE, "score"), marks.score(), Marks::MOST)?;
            parts(marks)
                .iter()
                .try_for_each(|line| writeln!(f, "{}", format!("   {line}").trim_end()))?;
            writeln!(f)?;
        }
        let (style, summary, next_step) = match (self.verdict(), self.findings.len()) {
            (Verdict::Accepted, _) => (GOOD, "every answer is right.".into(), ""),
            (Verdict::CompileError, _) => (
                BAD,
                "the program could not be run.".into(),
                " Mend the first error, and try again.",
            ),
            (_, 1) => (
                BAD,
                "1 fault was found.".into(),
                " Mend it and try again, since it may hide another.",
            ),
            (_, count) => {
                (BAD, format!("{count} faults were found."), " Mend the first, and try again.")
            }
        };
        // Work that has its mark may not be handed in again.
        let next_step = if self.marks().is_some() { "" } else { next_step };
        writeln!(f, "{}: {summary}{next_step}", pen.paint(style, self.verdict()))
    }
}

struct Pen {
    has_colour: bool,
}

impl Pen {
    fn paint(&self, style: Style, text: impl fmt::Display) -> String {
        paint(if self.has_colour { style } else { Style::new() }, text)
    }

    fn describe(&self, finding: &Finding) -> Vec<String> {
        let mut lines = wrap(&finding.message, TEXT_WIDTH);
        if let Some((number, Some(text))) =
            finding.source.as_ref().map(|source| (source.line, &source.text))
        {
            lines.extend([
                String::new(),
                format!("{} {}", self.paint(NOTE, format!("{number} |")), one_line(text)),
                String::new(),
            ]);
        }
        lines.extend(finding.place.map(|Place { field, line, square }| {
            let square = square
                .map_or(String::new(), |(row, column)| format!(", row {row}, column {column}"));
            format!("See field {field}{square} (line {line} of the output).")
        }));
        lines.extend(
            finding.advice.iter().flat_map(|advice| wrap(&format!("Hint: {advice}"), TEXT_WIDTH)),
        );
        for block in [finding.picture.clone(), self.table(&finding.table), self.errors(finding)] {
            if !block.is_empty() {
                lines.push(String::new());
            }
            lines.extend(block);
        }
        lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
        lines
    }

    fn table(&self, rows: &[TableRow]) -> Vec<String> {
        let head = TableRow {
            texts: ["input", "expected", "actual"].map(String::from),
            ..TableRow::default()
        };
        let widths = [0, 1].map(|side| {
            rows.iter().chain([&head]).map(|row| row.texts[side].width() + 3).max().unwrap_or(0)
        });
        let padded = |row: &TableRow| {
            let pad = |side: usize| " ".repeat(widths[side] - row.texts[side].width());
            format!("{}{}{}{}{}", row.texts[0], pad(0), row.texts[1], pad(1), row.texts[2])
        };
        let mut lines: Vec<_> =
            rows.first().map(|_| self.paint(STRONG, padded(&head))).into_iter().collect();
        for row in rows {
            lines.push(
                padded(row)
                    + &if row.is_pointed_at { self.paint(BAD, "  <") } else { String::new() },
            );
            if !row.marks.is_empty() {
                lines.push(" ".repeat(widths[0] + widths[1]) + &self.paint(BAD, &row.marks));
            }
        }
        lines
    }

    /// A compiler's first lines, or those of standard error around the reason for a crash.
    fn errors(&self, finding: &Finding) -> Vec<String> {
        if finding.has_told_errors {
            return Vec::new();
        }
        let text = String::from_utf8_lossy(&finding.errors);
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let last_start = lines.len().saturating_sub(ERROR_LINES);
        let (heading, start) = match &finding.reason {
            _ if finding.verdict == Verdict::CompileError => ("messages from the build", 0),
            Some(reason) => {
                let reason = lines.iter().position(|line| line.contains(reason));
                (
                    "standard error",
                    reason.map_or(0, |at| at.saturating_sub(ERROR_LINES / 2 - 1)).min(last_start),
                )
            }
            None => ("standard error ends with", last_start),
        };
        let shown = lines.iter().skip(start).take(ERROR_LINES).map(|line| one_line(line));
        lines.first().map(|_| self.paint(STRONG, heading)).into_iter().chain(shown).collect()
    }
}

/// The points of each part, with why and where any are lost.
fn parts(marks: &Marks) -> Vec<String> {
    if !marks.is_measured() {
        return vec!["No answer could be measured.".into()];
    }
    let mut lines = Vec::new();
    let mut shown = Vec::new();
    let parts = marks.parts().zip(marks.remarks()).zip(marks.fields());
    for (((name, points, most), remark), field) in parts.filter(|(((.., most), _), _)| *most > 0) {
        let mut start = format!("{name:7} {points:2} of {most:2}  ");
        let mut text = wrap(&remark, TEXT_WIDTH - start.len());
        match shown.iter().find(|(_, earlier)| *earlier == field && !field.is_empty()) {
            Some((earlier, _)) => text.push(format!("The field is that under '{earlier}'.")),
            None => text.extend(field.clone()),
        }
        shown.push((name, field));
        for line in text {
            lines.push(format!("{start}{line}"));
            start = " ".repeat(start.len());
        }
    }
    lines
}

/// A line of a file or of a message, cut short and safe to print.
fn one_line(line: &str) -> String {
    let kept: String = line.replace('\t', "    ").chars().take(2 * TEXT_WIDTH).collect();
    escaped(kept.trim_end().as_bytes())
}
