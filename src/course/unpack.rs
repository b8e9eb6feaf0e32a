//! One student's files as a tree: under their own names, and out of their zips.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::item::{Item, Listing};
use super::naming::{self, System};
use super::submission::Submission;
use crate::languages::{Language, has_extension, is_source};
use crate::run::Problem;
use crate::run::submission::{Quota, Tree, is_wanted};
use crate::words::{first_few, name_of};

const MOST_ZIPS_DEEP: usize = 3;

const CODE_IN_OTHER_FORMS: [&str; 8] = ["7z", "bz2", "gz", "ipynb", "rar", "tar", "tgz", "xz"];
const DOCUMENTS: [&str; 5] = ["txt", "rtf", "doc", "docx", "pdf"];

pub struct Work {
    pub tree: Tree,
    /// Each file that may hold code and was not judged, with the reason.
    pub left_out: Vec<String>,
}

/// What has been found so far of one student's.
#[derive(Default)]
struct Contents {
    /// The names of all files, and the bytes of those that are read.
    files: Vec<(PathBuf, Option<Vec<u8>>)>,
    left_out: Vec<String>,
    /// Refused zips count too, so that many bad ones take no longer than one.
    quota: Quota,
}

/// Whether a file is likely to hold code, in a form that is not read: `mines.py.txt`, `all.rar`.
pub fn is_unreadable_code(name: &Path) -> bool {
    has_extension(name, &CODE_IN_OTHER_FORMS)
        || (has_extension(name, &DOCUMENTS) && Language::of(&name.with_extension("")).is_some())
}

impl Work {
    pub fn open(submission: &Submission) -> Result<Self, Problem> {
        let files =
            submission.items.iter().map(Item::files).collect::<Result<Vec<_>, _>>()?.concat();
        let is_ready = submission.owner.is_none() && !files.iter().any(Item::is_zip);
        if let Some(path) = submission.items[0].path().filter(|_| is_ready) {
            let left_out = check_names(files.iter().map(|file| &*file.name), Vec::new())?;
            let tree = Tree::open(path)?;
            let is_in_reach = |other: &PathBuf| other.starts_with(&tree.root);
            let has_classmates =
                submission.named.iter().filter(|other| is_in_reach(other)).count() > 1;
            let stands_alone = !path.is_dir() && (submission.is_in_class || has_classmates);
            let tree = if stands_alone { Tree::lone_file(path)? } else { tree };
            return Ok(Self { tree, left_out });
        }

        let mut contents = Contents::default();
        contents.add(&files, Path::new(""), 0).map_err(|reason| {
            Problem::fault(format!("the submission cannot be unpacked, since {reason}"))
        })?;
        if let Some(System::Canvas { .. }) = submission.owner.as_ref().map(|owner| &owner.system) {
            contents.drop_attempt_numbers();
        }
        let names = contents.files.iter().map(|(name, _)| &**name);
        let mut left_out = check_names(names, contents.left_out)?;
        let mut files = BTreeMap::new();
        for (name, bytes) in contents.files {
            match (files.entry(name), bytes) {
                (Entry::Vacant(place), Some(bytes)) => _ = place.insert(bytes),
                (Entry::Occupied(later), Some(bytes)) if *later.get() != bytes => {
                    let name = name_of(later.key());
                    left_out.push(format!("an earlier {name}, since a later one has its name"));
                }
                _ => {}
            }
        }
        Ok(Self { tree: Tree::in_memory(files), left_out })
    }
}

/// Adds code that is not read to `left_out`, and fails if there is no other.
fn check_names<'a>(
    names: impl Iterator<Item = &'a Path> + Clone,
    mut left_out: Vec<String>,
) -> Result<Vec<String>, Problem> {
    left_out.extend(names.clone().filter(|name| is_unreadable_code(name)).map(|name| {
        match has_extension(name, &DOCUMENTS) {
            true => format!("{}, since it is named as a document and not as source", name_of(name)),
            false => format!("{}, since only source files and zips are opened", name_of(name)),
        }
    }));
    if names.clone().any(is_source) {
        return Ok(left_out);
    }
    let names: Vec<_> = names.map(name_of).collect();
    Err(Problem::fault(match (&left_out[..], &names[..]) {
        ([], []) => "there is no source file, nor any other".into(),
        ([], _) => {
            format!("there is no source file in a known language, only {}", first_few(&names))
        }
        _ => format!("there is no source file to judge; left out: {}", first_few(&left_out)),
    }))
}

impl Contents {
    /// Adds `files` under `folder`, or says why they are refused. They lie in `depth` zips.
    fn add(&mut self, files: &[Item], folder: &Path, depth: usize) -> Result<(), String> {
        let is_unpacked = |file: &Item| file.is_zip() || is_wanted(&file.name);
        let size = |file: &Item| if is_unpacked(file) { file.size } else { 0 };
        // The zip that a student hands in is only the wrapping, and no file of the submission.
        let name = |file: &Item| {
            if depth == 0 && file.is_zip() { PathBuf::new() } else { file.name.clone() }
        };
        self.quota.admit(files.iter().map(|file| (name(file), size(file))))?;

        for file in files {
            let name = folder.join(&file.name);
            let before = self.files.len();
            let bytes = is_unpacked(file).then(|| file.read()).transpose();
            match bytes.map_err(|error| format!("{} cannot be read: {error}", name_of(&name)))? {
                // A zip that is refused is left out whole, and what lies beside it is still judged.
                Some(bytes) if file.is_zip() => {
                    if let Err(reason) = self.add_zip(&name, bytes, depth + 1) {
                        self.files.truncate(before);
                        self.left_out.push(format!("{}, since {reason}", name_of(&name)));
                    }
                }
                bytes => self.files.push((name, bytes)),
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, name: &Path, bytes: Vec<u8>, depth: usize) -> Result<(), String> {
        if depth > MOST_ZIPS_DEEP {
            return Err(format!("zips lie more than {MOST_ZIPS_DEEP} deep"));
        }
        let Listing { items, outside } =
            Listing::of_zip(Box::new(Cursor::new(bytes))).map_err(|error| error.to_string())?;
        self.left_out
            .extend(outside.iter().map(|name| format!("{name}, since it leads out of its zip")));
        let files: Vec<_> = items.iter().flat_map(Item::files).flatten().collect();
        self.add(&files, &name.with_extension(""), depth)
    }

    /// Gives each file the name without Canvas's number, unless the number is the student's own.
    fn drop_attempt_numbers(&mut self) {
        for at in 0..self.files.len() {
            let name = &self.files[at].0;
            let Some(plain) = naming::without_attempt(name).filter(|_| name.iter().count() == 1)
            else {
                continue;
            };
            let mut texts = self.files.iter().flat_map(|(_, bytes)| bytes);
            let stem = name.with_extension("").into_os_string().into_encoded_bytes();
            let is_imported = texts.any(|text| memchr::memmem::find(text, &stem).is_some());
            if !is_imported && self.files[..at].iter().all(|(later, _)| *later != plain) {
                self.files[at].0 = plain;
            }
        }
    }
}
