//! Finds the students and the columns in a gradebook.
//!
//! Headings are in the site's language, so columns are known by what they hold.

use std::collections::HashSet;

use crate::course::naming::System;
use crate::course::sheet::Sheet;
use crate::course::submission::Submission;
use crate::patterns;
use crate::run::Problem;
use crate::words::escaped;

patterns! {
    static THOUSAND_OR_DECIMALS = r"^\d[.,]\d{3}$";
    static ASSIGNMENT_NUMBER = r"\(\d+\)$";
    static TIME_OR_DASH = r"^-$|\d{4}.*\d[:.]\d\d";
    static PARTICIPANT = r"^\D+(\d+)$";
}

pub struct Student {
    pub row: usize,
    pub id: String,
    pub name: String,
    /// The name of their Moodle group, if the work was done in teams.
    pub team: Option<String>,
}

/// A column that takes points.
#[derive(Clone)]
pub struct Column {
    pub index: usize,
    pub heading: String,
    /// The most points, as the sheet writes them.
    pub maximum: String,
}

impl Column {
    pub fn check_maximum(&self, delimiter: u8) -> Result<(), Problem> {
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
    pub fn owns(&self, submission: &Submission) -> bool {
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
pub fn column_of_teams(sheet: &Sheet, students: &[Student], class: &[Submission]) -> Option<usize> {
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
pub fn column_of_comments(sheet: &Sheet, students: &[Student]) -> Option<usize> {
    let has_times = |column| {
        students.iter().all(|student| TIME_OR_DASH.is_match(&sheet.cell(student.row, column)))
    };
    let last = sheet.columns(0).next_back()?;
    (has_times(last.checked_sub(1)?) && !has_times(last)).then_some(last)
}

/// A group's name as Moodle puts it in a folder's.
pub fn team_name(name: &str) -> String {
    let kept = name.replace('_', " ").replace(|c| r#"&<>"`|':\/"#.contains(c), "");
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// It reads `1,234.50`, `1.234,50` and `1 234,50` alike.
pub fn number(cell: &str) -> Option<f64> {
    let split = decimal_mark(cell).and_then(|mark| cell.rsplit_once(mark));
    let (whole, decimals) = split.unwrap_or((cell, ""));
    let whole = whole.replace(['.', ',', ' '], "");
    format!("{whole}.{decimals}").parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn decimal_mark(cell: &str) -> Option<char> {
    cell.chars().rfind(|c| ".,".contains(*c))
}

pub fn choose(sheet: &str, columns: Vec<Column>, wanted: Option<&str>) -> Result<Column, Problem> {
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
pub fn as_canvas(sheet: &Sheet) -> Option<(Vec<Student>, Vec<Column>)> {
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
pub fn as_moodle(sheet: &Sheet) -> Option<(Vec<Student>, Vec<Column>)> {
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
