//! Sorts the files of a class into one submission for each student.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::item::{Item, Listing};
use super::naming::{self, Owner, System};
use super::submission::Submission;
use super::unpack::is_unreadable_code;
use crate::languages::{has_extension, is_source};
use crate::run::Problem;
use crate::run::submission::{self, is_hidden, is_visible, walk};
use crate::words::{escaped, first_few, name_of};

/// Such a file counts as a submission, unless it belongs to code beside it, as `ann.pdf` to `ann.py`.
const OTHER_WORK: [&str; 8] = ["class", "doc", "docx", "exe", "jar", "odt", "pdf", "rtf"];

/// Canvas numbers all uploads of a site, so a lower number is more likely a student's own.
const LOWEST_LIKELY_UPLOAD: u64 = 1000;

/// A file or a folder at the top of a class, with all that a zip has in that folder.
struct Entry {
    name: PathBuf,
    path: PathBuf,
    is_folder: bool,
    items: Vec<Item>,
    is_in_class: bool,
}

impl Submission {
    /// All that is at `path`, as one student's.
    pub fn at(path: &Path) -> Result<Self, Problem> {
        Ok(Entry::named(path)?.into_submission())
    }
}

/// The folder for the `feedback` may lie in the class's own. `note` is told what is passed over.
pub fn find_submissions(
    paths: &[PathBuf],
    feedback: Option<&Path>,
    note: &dyn Fn(&str),
) -> Result<Vec<Submission>, Problem> {
    let mut entries = Vec::new();
    let mut left_out = Vec::new();
    for path in paths {
        let found = entries_of(path, paths.len() == 1, &mut left_out)?;
        entries.extend(if path.is_dir() {
            look_for_download(found, &mut left_out)?
        } else {
            found
        });
    }
    let feedback = feedback.and_then(|folder| folder.canonicalize().ok());
    let is_feedback = |entry: &Entry| {
        let has_source = || walk(&entry.path).flatten().any(|name| is_source(&name));
        feedback.is_some() && entry.path.canonicalize().ok() == feedback && !has_source()
    };
    let with_code: Vec<_> =
        entries.iter().filter(|entry| entry.has_code()).map(Entry::stem).collect();
    let is_other_work = |entry: &Entry| {
        let path = entry.path.to_string_lossy();
        let belongs_to = |stem: &String| {
            path.strip_prefix(stem).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        (has_extension(&entry.name, &OTHER_WORK) || is_unreadable_code(&entry.name))
            && !with_code.iter().any(belongs_to)
    };
    let mut found = Vec::<Submission>::new();
    for (owner, entry) in owners(&entries).into_iter().zip(entries) {
        let is_work = !entry.is_in_class || entry.has_code() || is_other_work(&entry);
        match owner {
            Some((owner, own_name)) => add(&mut found, owner, entry.renamed(&own_name)),
            None if is_work && !is_feedback(&entry) => found.push(entry.into_submission()),
            None => left_out.push(name_of(&entry.path)),
        }
    }
    if let [only] = &found[..]
        && only.owner.is_some()
        && only.items.len() > 1
    {
        note(&format!("by their names, all files are one student's: {}", only.name));
    }
    if !left_out.is_empty() {
        note(&format!("not taken for submissions: {}", first_few(&left_out)));
    }
    let names: Vec<_> = found.iter().map(|submission| submission.name.clone()).collect();
    let named: Arc<[_]> = paths.iter().flat_map(|path| path.canonicalize()).collect();
    for submission in &mut found {
        submission.named = Arc::clone(&named);
        if names.iter().filter(|name| **name == submission.name).count() > 1 {
            submission.name = name_of(&submission.path);
        }
    }
    if found.is_empty() {
        return Err(Problem::cannot_run("there are no submissions").help(
            "name a course system's download, or a folder with a source file or a subfolder for \
             each student",
        ));
    }
    Ok(found)
}

/// A zip is a class if it is the only path or a course system's, and otherwise one student's.
fn entries_of(
    path: &Path,
    is_alone: bool,
    left_out: &mut Vec<String>,
) -> Result<Vec<Entry>, Problem> {
    let own = Entry::named(path)?;
    if owner_of(&own).is_some() && !(own.is_folder && is_alone) {
        return Ok(vec![own]);
    }
    if own.is_folder {
        let paths = submission::entries(path)?;
        return Ok(paths.iter().map(|path| Entry::on_disk(path, true)).collect());
    }
    let listing = match own.items[0].is_zip().then(|| Listing::open(path)) {
        Some(listing) if is_alone || listing.is_ok() => listing?,
        _ => return Ok(vec![own]),
    };
    let mut entries = top_level(path, listing.items);
    // A folder that was zipped whole stands for what is in it.
    if let [only] = entries.iter().filter(|entry| !is_hidden(&entry.name)).collect::<Vec<_>>()[..]
        && only.is_folder
        && owner_of(only).is_none()
    {
        let others = entries.iter().filter(|entry| is_hidden(&entry.name));
        left_out.extend(others.map(|entry| name_of(&entry.path)).filter(|_| is_alone));
        entries = top_level(&only.path, only.items.clone());
    }
    if !is_alone && entries.iter().all(|entry| owner_of(entry).is_none()) {
        return Ok(vec![own]);
    }
    left_out.extend(listing.outside);
    Ok(entries)
}

/// A teacher may name the folder that holds the download, and not the download itself.
fn look_for_download(
    entries: Vec<Entry>,
    left_out: &mut Vec<String>,
) -> Result<Vec<Entry>, Problem> {
    let with_code: Vec<_> = entries.iter().filter(|entry| entry.has_code()).collect();
    for entry in with_code.iter().filter(|entry| owner_of(entry).is_none()) {
        let mut left_inside = Vec::new();
        let Ok(inner) = entries_of(&entry.path, true, &mut left_inside) else { continue };
        let ids: HashSet<_> =
            owners(&inner).into_iter().flatten().map(|(owner, _)| owner.id).collect();
        if with_code.len() == 1 && !ids.is_empty() {
            let others = entries.iter().filter(|entry| !entry.has_code());
            left_out.extend(others.map(|entry| name_of(&entry.path)).chain(left_inside));
            return Ok(inner);
        } else if ids.len() > 1 {
            let download = name_of(&entry.path);
            return Err(Problem::cannot_run(format!(
                "{download} is a whole class, and lies beside other code"
            ))
            .help("name it in the place of its folder"));
        }
    }
    Ok(entries)
}

/// Groups the sorted items of a zip by the first part of their names.
fn top_level(zip: &Path, mut items: Vec<Item>) -> Vec<Entry> {
    items.retain(|item| item.name.file_name().is_some());
    let groups = items.chunk_by(|a, b| a.name.iter().next() == b.name.iter().next());
    let entry = |items: &[Item]| {
        let name: PathBuf = items[0].name.iter().take(1).collect();
        let within = |item: &Item| {
            let mut item = item.clone();
            if item.is_folder || item.name != name {
                item.name = item.name.iter().skip(1).collect();
            }
            item
        };
        Entry {
            path: zip.join(&name),
            is_folder: items[0].is_folder || items[0].name != name,
            items: items.iter().map(within).collect(),
            name,
            is_in_class: true,
        }
    };
    groups.map(entry).collect()
}

/// Whose an entry is by its name alone. Canvas makes no folders.
fn owner_of(entry: &Entry) -> Option<(Owner, PathBuf)> {
    let found = naming::owner(&entry.name.to_string_lossy())?;
    (!entry.is_folder || matches!(found.0.system, System::Moodle { .. })).then_some(found)
}

/// Whose each entry is, and the name that the student gave it. Among Canvas's files, a folder with
/// such a name is a zip that was unpacked.
fn owners(entries: &[Entry]) -> Vec<Option<(Owner, PathBuf)>> {
    let is_canvas = is_from_canvas(entries);
    let owner = |entry: &Entry| {
        let found = naming::owner(&entry.name.to_string_lossy());
        found.filter(|(owner, _)| is_canvas || matches!(owner.system, System::Moodle { .. }))
    };
    entries.iter().map(owner).collect()
}

/// Other names can look like Canvas's, as `lab_1_2_ann.py` and `lab_1_3_bo.py` do.
fn is_from_canvas(entries: &[Entry]) -> bool {
    let files: Vec<_> = entries.iter().filter_map(owner_of).collect();
    let mut students = HashSet::new();
    let mut uploads = HashMap::<_, HashSet<_>>::new();
    for (owner, own_name) in &files {
        let Some(number) = upload_number(owner) else { continue };
        students.insert(if owner.student.is_empty() { &owner.id } else { &owner.student });
        // A compiler or an editor leaves files whose names start like the upload's.
        let name = own_name.as_os_str().as_encoded_bytes();
        let first_word = name.split(|byte| b" ._-".contains(byte)).next();
        uploads.entry((&owner.id, number)).or_default().insert(first_word);
    }
    // Canvas gives each upload a number of its own.
    let shared = uploads.values().filter(|names| names.len() > 1).count();
    match students.len() {
        0 => !files.is_empty(),
        1 => shared == 0 && uploads.keys().all(|&(_, number)| number >= LOWEST_LIKELY_UPLOAD),
        _ => 2 * shared < uploads.len(),
    }
}

fn upload_number(owner: &Owner) -> Option<u64> {
    match owner.system {
        System::Canvas { file } => file,
        System::Moodle { .. } => None,
    }
}

fn add(found: &mut Vec<Submission>, owner: Owner, entry: Entry) {
    // A student's name may change between two uploads.
    let is_same = |known: &Owner| {
        known.id == owner.id && (!owner.id.is_empty() || known.student == owner.student)
    };
    let parts: Vec<_> =
        [&*owner.student, &owner.id].into_iter().filter(|part| !part.is_empty()).collect();
    let name = escaped(parts.join("_").as_bytes());
    let Some(submission) = found.iter_mut().find(|old| old.owner.as_ref().is_some_and(is_same))
    else {
        return found.push(Submission { name, owner: Some(owner), ..entry.into_submission() });
    };
    let is_later = upload_number(&owner) > submission.owner.as_ref().and_then(upload_number);
    let at = if is_later { 0 } else { submission.items.len() };
    submission.items.splice(at..at, entry.items);
    if is_later {
        submission.name = name;
        submission.owner = Some(owner);
    }
}

impl Entry {
    /// A path that the user has given.
    fn named(path: &Path) -> Result<Self, Problem> {
        path.metadata().map_err(|error| Problem::io("read", &name_of(path), &error))?;
        Ok(Self::on_disk(path, false))
    }

    fn on_disk(path: &Path, is_in_class: bool) -> Self {
        let name = path.file_name().map_or(path, Path::new);
        let is_folder = path.is_dir();
        let items = vec![Item::on_disk(if is_folder { Path::new("") } else { name }, path)];
        Self { name: name.into(), path: path.into(), is_folder, items, is_in_class }
    }

    fn has_code(&self) -> bool {
        is_visible(&self.name)
            && (self.is_folder || is_source(&self.name) || self.items[0].is_zip())
    }

    fn stem(&self) -> String {
        if self.is_folder { self.path.clone() } else { self.path.with_extension("") }
            .to_string_lossy()
            .into()
    }

    fn renamed(mut self, own_name: &Path) -> Self {
        for item in &mut self.items {
            item.name = if self.is_folder { own_name.join(&item.name) } else { own_name.into() };
        }
        self
    }

    fn into_submission(self) -> Submission {
        let Self { name, path, items, is_in_class, .. } = self;
        Submission {
            name: name_of(&name),
            owner: None,
            items,
            is_in_class,
            named: Arc::default(),
            path,
        }
    }
}
