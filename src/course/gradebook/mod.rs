//! Fills the marks into Canvas's gradebook export or Moodle's grading worksheet.

mod layout;

use std::collections::BTreeMap;
use std::path::Path;

use self::layout::{Column, Student, decimal_mark, number};
use super::marked::Marked;
use super::marks_file::Unattached;
use super::sheet::{BYTE_ORDER_MARK, Sheet};
use super::submission::Submission;
use crate::judge::Marks;
use crate::run::Problem;
use crate::words::{counted, escaped, name_of};

/// A site's export may list thousands who are not in this class.
const MOST_NAMES: usize = 50;

pub struct Gradebook {
    sheet: Sheet,
    students: Vec<Student>,
    column: Column,
    comments: Option<usize>,
}

impl Gradebook {
    /// Fails unless the sheet has a column for the marks, and a row for someone in `class`.
    pub fn open(path: &Path, column: Option<&str>, class: &[Submission]) -> Result<Self, Problem> {
        let name = name_of(path);
        let sheet = Sheet::read(path)?;
        let (mut students, columns) =
            layout::as_canvas(&sheet).or_else(|| layout::as_moodle(&sheet)).ok_or_else(|| {
                Problem::cannot_run(format!(
                    "{name} is neither Canvas's gradebook export nor Moodle's grading worksheet"
                ))
                .help(
                    "the headings have to be in the first line, with a column ID for Canvas; for \
                     Moodle, the first column has cells such as 'Participant 12'",
                )
            })?;
        if let Some(teams) = layout::column_of_teams(&sheet, &students, class) {
            for student in &mut students {
                student.team = Some(layout::team_name(&sheet.cell(student.row, teams)));
            }
        }
        if !class.iter().any(|submission| students.iter().any(|student| student.owns(submission))) {
            let message = format!("no submission has an id that is in {name}");
            return Err(Problem::cannot_run(message).help(
                "ids come from the names in a course system's download, unless it is anonymous; \
                 take the sheet of the same assignment",
            ));
        }
        let column = layout::choose(&name, columns, column)?;
        column.check_maximum(sheet.delimiter)?;
        Ok(Self {
            comments: layout::column_of_comments(&sheet, &students),
            column,
            sheet,
            students,
        })
    }

    /// The sheet with the marks in it. Whoever gets none, or loses one, is named to `note`.
    pub fn filled(
        mut self,
        class: &[Marked<'_>],
        unattached: &[Unattached],
        may_overwrite: bool,
        note: &dyn Fn(&str),
    ) -> Vec<u8> {
        let mut remarks = BTreeMap::<&str, Vec<_>>::new();
        let mut filled = 0;
        let is_utf_8 = self.sheet.is_utf_8();
        for student in &self.students {
            let old = self.sheet.cell(student.row, self.column.index);
            let marked = class.iter().find(|marked| student.owns(marked.submission));
            let mut remark = |remark| {
                remarks
                    .entry(remark)
                    .or_default()
                    .push(format!("{} ({})", student.name, student.id));
            };
            // The id in a team's row is its group's.
            let typed =
                unattached.iter().find(|row| student.team.is_none() && row.id == student.id);
            let (mark, comment) = match (marked, typed) {
                (Some(marked), _) => (marked.mark(), &marked.comment),
                (None, Some(row)) => (row.mark, &row.comment),
                (None, None) => {
                    remark(if student.team.is_some() {
                        "no file has the name of the team of"
                    } else {
                        "no file has the id of"
                    });
                    continue;
                }
            };
            match mark.map(|mark| self.points(mark)) {
                None if marked.is_some_and(Marked::is_held) => {
                    remark("the score is held, for you to look at, for")
                }
                None => remark("there is no mark for"),
                // EX and N/A say that the student needs no mark.
                Some(_) if !old.is_empty() && number(&old).is_none() => {
                    remark("the cell has no number, and is kept, for")
                }
                Some(points) => {
                    let is_change = !old.is_empty() && number(&old) != number(&points);
                    if is_change && !may_overwrite {
                        remark("without --overwrite, the old mark is kept for");
                    } else {
                        if is_change {
                            remark("the old mark is replaced for");
                        }
                        self.sheet.set(student.row, self.column.index, points);
                        filled += 1;
                    }
                }
            }
            if self.comments.is_none() && !comment.is_empty() {
                remark("the sheet has no column for comments, so it lacks yours for");
            }
            if let Some(column) = self.comments.filter(|_| !comment.is_empty()) {
                let comment = as_html(comment, is_utf_8);
                let old = self.sheet.text(student.row, column).map(str::trim);
                match may_overwrite || old == Some("") || old == Some(&comment) {
                    true => self.sheet.set(student.row, column, comment),
                    false => remark("without --overwrite, the old comment is kept for"),
                }
            }
        }
        for Marked { submission, .. } in class {
            if !self.students.iter().any(|student| student.owns(submission)) {
                remarks
                    .entry("the sheet has no row for")
                    .or_default()
                    .push(submission.name.clone());
            }
        }
        let Column { heading, maximum, .. } = &self.column;
        note(&format!("the column {heading} gets {} out of {maximum}", counted(filled, "mark")));
        for (what, names) in remarks {
            let (named, others) = names.split_at(names.len().min(MOST_NAMES));
            let others = if others.is_empty() {
                String::new()
            } else {
                format!(" and {} more", others.len())
            };
            note(&format!("{what} {}{others}", named.join("; ")));
        }
        self.sheet.bytes()
    }

    /// Whether a file with `text` has this sheet's first heading, as an earlier copy of it has.
    pub fn starts_like(&self, text: &[u8]) -> bool {
        let first = text.split(|byte| b",;\t\r\n".contains(byte)).next().unwrap_or_default();
        let first = first.strip_prefix(BYTE_ORDER_MARK).unwrap_or(first);
        escaped(first.trim_ascii()).trim_matches('"') == self.sheet.cell(0, 0)
    }

    /// `mark`, which is out of 100, as in "13.50 of 15.00".
    pub(super) fn describe(&self, mark: f64) -> String {
        format!("{} of {}", self.points(mark), self.column.maximum)
    }

    fn points(&self, mark: f64) -> String {
        let maximum = &self.column.maximum;
        let points =
            format!("{:.2}", mark / f64::from(Marks::MOST) * number(maximum).unwrap_or_default());
        if decimal_mark(maximum) == Some(',') { points.replace('.', ",") } else { points }
    }
}

/// Moodle shows a comment as HTML. A spreadsheet must not take it for a formula either.
fn as_html(comment: &str, is_utf_8: bool) -> String {
    let html = |(at, character): (usize, char)| match character {
        '\n' => "<br>".into(),
        '<' | '>' | '&' => format!("&#{};", u32::from(character)),
        '=' | '+' | '-' | '@' if at == 0 => format!("&#{};", u32::from(character)),
        _ if !is_utf_8 && !character.is_ascii() => format!("&#{};", u32::from(character)),
        _ => String::from(character),
    };
    comment.char_indices().filter(|&(_, character)| character != '\r').map(html).collect()
}
