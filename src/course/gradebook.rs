//! Fills the marks into Canvas's gradebook export or Moodle's grading worksheet.
//!
//! Their words are in the site's language, so columns are known by what they hold.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use crate::judge::Marks;
use crate::words::{counted, escaped};

use super::class::Submission;
use super::marked::Marked;
use super::marks_file::Unattached;
use super::naming::System;
use super::sheet::{BYTE_ORDER_MARK, Sheet};
use crate::patterns;
use crate::run::Problem;
use crate::words::name_of;

/// A site's export may list thousands who are not in this class.
const MOST_NAMES: usize = 50;

patterns! {
    static THOUSAND_OR_DECIMALS = r"^\d[.,]\d{3}$";
    static ASSIGNMENT_NUMBER = r"\(\d+\)$";
    static TIME_OR_DASH = r"^-$|\d{4}.*\d[:.]\d\d";
    static PARTICIPANT = r"^\D+(\d+)$";
}

pub struct Gradebook {
    sheet: Sheet,
    students: Vec<Student>,
    column: Column,
    comments: Option<usize>,
}

struct Student {
    row: usize,
    id: String,
    name: String,
    /// The name of their Moodle group, if the work was done in teams.
    team: Option<String>,
}

/// A column that takes points.
#[derive(Clone)]
struct Column {
    index: usize,
    heading: String,
    /// The most points, as the sheet writes them.
    maximum: String,
}

impl Gradebook {
    /// Fails unless the sheet has a column for the marks, and a row for someone in `class`.
    pub fn open(path: &Path, column: Option<&str>, class: &[Submission]) -> Result<Self, Problem> {
        let name = name_of(path);
        let sheet = Sheet::read(path)?;
        let (mut students, columns) =
            as_canvas(&sheet).or_else(|| as_moodle(&sheet)).ok_or_else(|| {
                Problem::cannot_run(format!(
                    "{name} is neither Canvas's gradebook export nor Moodle's grading worksheet"
                ))
                .help(
                    "the headings have to be in the first line, with a column ID for Canvas; for \
                     Moodle, the first column has cells such as 'Participant 12'",
                )
            })?;
        if let Some(teams) = column_of_teams(&sheet, &students, class) {
            for student in &mut students {
                student.team = Some(team_name(&sheet.cell(student.row, teams)));
            }
        }
        if !class.iter().any(|submission| students.iter().any(|student| student.owns(submission))) {
            let message = format!("no submission has an id that is in {name}");
            return Err(Problem::cannot_run(message).help(
                "ids come from the names in a course system's download, unless it is anonymous; \
                 take the sheet of the same assignment",
            ));
        }
        let column = choose(&name, columns, column)?;
        column.check_maximum(sheet.delimiter)?;
        Ok(Self { comments: column_of_comments(&sheet, &students), column, sheet, students })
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

impl Column {
    fn check_maximum(&self, delimiter: u8) -> Result<(), Problem> {
        let Self { heading, maximum, .. } = self;
        // `1,000` may be a thousand, or 1 with three decimals.
        let is_unclear = number(maximum).is_none() || THOUSAND_OR_DECIMALS.is_match(maximum);
        let help = if is_unclear && !maximum.is_empty() {
            "it is unclear what number that is; write it as in 1000 or 12.5"
        } else if !is_above_zero(maximum) {
            "give the assignment its points, and export the sheet again"
        } else if decimal_mark(maximum).is_none() && delimiter != b',' {
            // A spreadsheet has saved it, in a language that the sheet does not show.
            "it does not show whether decimals take a point or a comma; use the sheet as it was \
             downloaded, or write the maximum as in 20.00 or 20,00"
        } else {
            return Ok(());
        };
        Err(Problem::cannot_run(format!("the column {heading} has the maximum '{maximum}'"))
            .help(help))
    }
}

impl Student {
    /// The number in the name of a team's folder is its group's, though it may equal someone's id.
    fn owns(&self, submission: &Submission) -> bool {
        submission.owner.as_ref().is_some_and(|owner| match &self.team {
            Some(team) => {
                !team.is_empty() && *team == team_name(&escaped(owner.student.as_bytes()))
            }
            None => owner.id == self.id,
        })
    }
}

/// Moodle's worksheet has a column of groups only for work in teams. It is the one, after those
/// of ids and names, that has the names of the download's folders.
fn column_of_teams(sheet: &Sheet, students: &[Student], class: &[Submission]) -> Option<usize> {
    let owners = class.iter().filter_map(|submission| submission.owner.as_ref());
    let from_moodle = owners.filter(|owner| matches!(owner.system, System::Moodle { .. }));
    let mut folders: HashSet<_> =
        from_moodle.map(|owner| team_name(&escaped(owner.student.as_bytes()))).collect();
    folders.remove("");
    let matches = |column: usize| {
        let names = students.iter().map(|student| team_name(&sheet.cell(student.row, column)));
        names.filter(|name| folders.contains(name)).count()
    };
    let best = sheet.columns(0).skip(2).max_by_key(|&column| matches(column))?;
    (matches(best) > matches(1)).then_some(best)
}

/// Where Moodle takes comments, its worksheet ends with them, right after the time of the last mark.
fn column_of_comments(sheet: &Sheet, students: &[Student]) -> Option<usize> {
    let has_times = |column| {
        students.iter().all(|student| TIME_OR_DASH.is_match(&sheet.cell(student.row, column)))
    };
    let last = sheet.columns(0).next_back()?;
    (has_times(last.checked_sub(1)?) && !has_times(last)).then_some(last)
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

/// A group's name as Moodle puts it in a folder's.
fn team_name(name: &str) -> String {
    let kept = name.replace('_', " ").replace(|c| r#"&<>"`|':\/"#.contains(c), "");
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// It reads `1,234.50`, `1.234,50` and `1 234,50` alike.
fn number(cell: &str) -> Option<f64> {
    let split = decimal_mark(cell).and_then(|mark| cell.rsplit_once(mark));
    let (whole, decimals) = split.unwrap_or((cell, ""));
    let whole = whole.replace(['.', ',', ' '], "");
    format!("{whole}.{decimals}").parse().ok().filter(|number: &f64| number.is_finite())
}

fn decimal_mark(cell: &str) -> Option<char> {
    cell.chars().rfind(|c| ".,".contains(*c))
}

fn choose(sheet: &str, columns: Vec<Column>, wanted: Option<&str>) -> Result<Column, Problem> {
    let is_wanted = |column: &&Column| {
        let title_and_number =
            column.heading.strip_suffix(')').and_then(|text| text.rsplit_once(" ("));
        let names = [&*column.heading]
            .into_iter()
            .chain(title_and_number.into_iter().flat_map(<[_; 2]>::from));
        wanted.is_none_or(|wanted| {
            names.map(str::to_lowercase).any(|name| name == wanted.to_lowercase())
        })
    };
    let message = match (&columns.iter().filter(is_wanted).collect::<Vec<_>>()[..], wanted) {
        ([only], _) => return Ok((*only).clone()),
        _ if columns.is_empty() => {
            return Err(Problem::cannot_run(format!(
                "{sheet} has no column for points with one maximum above 0 for everybody"
            ))
            .help("see that the assignment is marked in points, and export the sheet again"));
        }
        ([], Some(wanted)) => {
            format!("{sheet} has no column for points called {}", escaped(wanted.as_bytes()))
        }
        _ => format!("{sheet} has more than one column that could take the marks"),
    };
    let headings: Vec<_> = columns.iter().map(|column| format!("\n  {}", column.heading)).collect();
    Err(Problem::cannot_run(message)
        .help(format!("name one of these with --column:{}", headings.concat())))
}

/// An assignment is headed `Title (number)`, or if it is new, by its title alone. A row
/// with no id holds its maximum.
fn as_canvas(sheet: &Sheet) -> Option<(Vec<Student>, Vec<Column>)> {
    let top = sheet.rows().next()?;
    let ids =
        sheet.columns(top).skip(1).find(|&at| sheet.cell(top, at).eq_ignore_ascii_case("ID"))?;
    let (others, rows): (Vec<_>, Vec<_>) =
        sheet.rows().skip(1).partition(|&row| sheet.cell(row, ids).is_empty());
    let column = |index| {
        let heading = sheet.cell(top, index);
        let mut maximums = others.iter().map(|&row| sheet.cell(row, index));
        let maximum = maximums.find(|cell| cell.starts_with(char::is_numeric)).unwrap_or_default();
        let takes_points = ASSIGNMENT_NUMBER.is_match(&heading) || number(&maximum).is_some();
        takes_points.then_some(Column { index, heading, maximum })
    };
    let student =
        |&row| Student { row, id: sheet.cell(row, ids), name: sheet.cell(row, 0), team: None };
    Some((rows.iter().map(student).collect(), sheet.columns(top).filter_map(column).collect()))
}

/// The column for the marks stands before one in which every student has the same maximum.
fn as_moodle(sheet: &Sheet) -> Option<(Vec<Student>, Vec<Column>)> {
    let student = |row| {
        let id = PARTICIPANT.captured(&sheet.cell(row, 0)).first()?.to_string();
        Some(Student { row, id, name: sheet.cell(row, 1), team: None })
    };
    let students: Vec<_> = sheet.rows().skip(1).filter_map(student).collect();
    let first = students.first()?.row;
    let cells = |index| students.iter().map(move |student| sheet.cell(student.row, index));
    let column = |index| {
        let heading = sheet.cell(0, index);
        let maximum = sheet.cell(first, index + 1);
        let takes_points = cells(index).any(|mark| mark.is_empty() || number(&mark).is_some())
            && is_above_zero(&maximum)
            && cells(index + 1).all(|cell| number(&cell) == number(&maximum));
        takes_points.then_some(Column { index, heading, maximum })
    };
    let columns = sheet.columns(first).filter_map(column).collect();
    Some((students, columns))
}

fn is_above_zero(cell: &str) -> bool {
    number(cell).is_some_and(|points| points > 0.0)
}
