//! One student's files as a tree: under their own names, and out of their zips.

use std::fs;
use std::io::Cursor;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::class::Submission;
use super::item::{Item, Listing};
use super::naming::{self, System};
use crate::languages::{Language, has_extension, is_source};
use crate::run::Problem;
use crate::run::submission::{Scratch, Tree, is_wanted, write_copy};
use crate::words::first_few;
use crate::words::name_of;

/// The limits for one student. Only source files and zips are unpacked, so only their size counts.
const MOST_FILES: usize = 5000;
const MOST_MIB: u64 = 100;
const MOST_ZIPS_DEEP: usize = 3;
const MOST_FOLDERS_DEEP: usize = 32;

const CODE_IN_OTHER_FORMS: [&str; 8] = ["7z", "bz2", "gz", "ipynb", "rar", "tar", "tgz", "xz"];
const DOCUMENTS: [&str; 5] = ["txt", "rtf", "doc", "docx", "pdf"];

pub struct Work {
    pub tree: Tree,
    /// Each file that may hold code and was not judged, with the reason.
    pub left_out: Vec<String>,
    /// Where the files are, if they had to be unpacked.
    scratch: Option<Scratch>,
}

/// What has been found so far of one student's.
#[derive(Default)]
struct Contents {
    /// The names of all files, and the bytes of those that are to be written.
    files: Vec<(PathBuf, Option<Vec<u8>>)>,
    left_out: Vec<String>,
    /// These count also what was refused later, so that many bad zips take no longer than one.
    listed: usize,
    bytes: u64,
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
            let stands_alone = submission.is_in_class && !path.is_dir();
            let tree = if stands_alone { Tree::lone_file(path) } else { Tree::open(path) }?;
            return Ok(Self { tree, left_out, scratch: None });
        }

        let mut contents = Contents::default();
        contents.add(&files, Path::new(""), 0).map_err(|reason| {
            Problem::fault(format!("the submission cannot be unpacked, since {reason}"))
        })?;
        if let Some(System::Canvas { .. }) = submission.owner.as_ref().map(|owner| &owner.system) {
            contents.drop_attempt_numbers();
        }
        let scratch = Scratch::new()?;
        let root = root(&scratch);
        let names = contents.files.iter().map(|(name, _)| &**name);
        let mut left_out = check_names(names, contents.left_out)?;
        for (name, bytes) in &contents.files {
            let (path, Some(bytes)) = (root.join(name), bytes) else { continue };
            if !path.exists() && !path.ancestors().any(Path::is_file) {
                write_copy(&path, bytes)?;
            } else if !fs::read(&path).is_ok_and(|later| later == *bytes) {
                left_out
                    .push(format!("an earlier {}, since a later one has its name", name_of(name)));
            }
        }
        Ok(Self { tree: Tree::open(&root)?, left_out, scratch: Some(scratch) })
    }

    /// `text` without the folder that the files were unpacked into.
    pub fn as_given(&self, text: &str) -> String {
        match &self.scratch {
            Some(scratch) => {
                text.replace(&format!("{}{MAIN_SEPARATOR}", name_of(&root(scratch))), "")
            }
            None => text.into(),
        }
    }
}

fn root(scratch: &Scratch) -> PathBuf {
    scratch.path.join("submission")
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
        let sizes = files.iter().filter(|file| is_unpacked(file)).map(|file| file.size);
        let listed = self.listed + files.len();
        let bytes = sizes.fold(self.bytes, u64::saturating_add);
        let is_too_deep = |file: &Item| folder.join(&file.name).iter().count() > MOST_FOLDERS_DEEP;
        if listed > MOST_FILES {
            return Err(format!("there are more than {MOST_FILES} files"));
        } else if bytes > MOST_MIB << 20 {
            return Err(format!("the source files and zips hold more than {MOST_MIB} MiB"));
        } else if files.iter().any(is_too_deep) {
            return Err(format!("folders lie more than {MOST_FOLDERS_DEEP} deep"));
        }
        self.listed = listed;
        self.bytes = bytes;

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
