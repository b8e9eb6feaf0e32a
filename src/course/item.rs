//! A file or a folder, on the disk or in a zip.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::languages::has_extension;
use crate::run::Problem;
use crate::run::submission::{is_litter, is_visible, walk};
use crate::words::{escaped, name_of};

#[derive(Clone)]
pub struct Item {
    /// A relative path that leads nowhere outside.
    pub name: PathBuf,
    pub is_folder: bool,
    /// For a file in a zip, this is only what the zip says.
    pub size: u64,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    Zip(Arc<Mutex<ZipArchive<Box<dyn Source>>>>, usize),
}

pub trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// What is in a zip, without litter.
pub struct Listing {
    pub items: Vec<Item>,
    /// The names that lead out of the zip's folder, safe to print.
    pub outside: Vec<String>,
}

impl Item {
    pub fn on_disk(name: &Path, path: &Path) -> Self {
        let size = path.metadata().map_or(0, |file| file.len());
        Self { name: name.into(), is_folder: path.is_dir(), size, place: Place::Disk(path.into()) }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(path) => Some(path),
            Place::Zip(..) => None,
        }
    }

    pub fn is_zip(&self) -> bool {
        !self.is_folder && has_extension(&self.name, &["zip"])
    }

    /// This file, or those in this folder, without what tools leave. In a zip, a folder's files are
    /// items of their own.
    pub fn files(&self) -> Result<Vec<Self>, Problem> {
        match self.path().filter(|_| self.is_folder) {
            Some(folder) => walk(folder)
                .map(|name| {
                    name.map(|name| Self::on_disk(&self.name.join(&name), &folder.join(name)))
                })
                .collect(),
            None if self.is_folder || !self.name.ancestors().all(is_visible) => Ok(Vec::new()),
            None => Ok(vec![self.clone()]),
        }
    }

    /// Reads no more than the size that was given.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let limit = self.size.saturating_add(1);
        match &self.place {
            Place::Disk(path) if !path.is_file() => Err(io::Error::other("it is no plain file")),
            Place::Disk(path) => File::open(path)?.take(limit).read_to_end(&mut bytes),
            Place::Zip(zip, index) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                zip.by_index(*index)?.take(limit).read_to_end(&mut bytes)
            }
        }?;
        match bytes.len() as u64 == self.size {
            true => Ok(bytes),
            false => Err(io::Error::other("it does not have the size that is given for it")),
        }
    }
}

impl Listing {
    pub fn of_zip(source: Box<dyn Source>) -> io::Result<Self> {
        let zip = ZipArchive::new(source).map_err(|error| match error {
            ZipError::InvalidArchive(_) => io::Error::other("it is damaged, or no zip"),
            other => other.into(),
        })?;
        if zip.has_duplicate_names() {
            return Err(io::Error::other(
                "it has two files of one name, of which only one can be read",
            ));
        }
        let entries = zip.metadata();
        let zip = Arc::new(Mutex::new(zip));
        let mut items = Vec::new();
        let mut outside = Vec::new();
        for index in 0..entries.len() {
            let entry = entries.entry(index)?;
            match entry.enclosed_name().map(|name| two_byte_name(entry.name_raw()).unwrap_or(name))
            {
                None => outside.push(escaped(entry.name_raw())),
                Some(name) if name.as_os_str().is_empty() || name.ancestors().any(is_litter) => {}
                Some(name) => {
                    let place = Place::Zip(Arc::clone(&zip), index);
                    items.push(Item { name, is_folder: entry.is_dir(), size: entry.size(), place });
                }
            }
        }
        items.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { items, outside })
    }

    /// The same, for a zip that the user has named.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        File::open(path)
            .and_then(|file| Self::of_zip(Box::new(BufReader::new(file))))
            .map_err(|error| Problem::io("read", &name_of(path), &error))
    }
}

/// The name with its bytes spelled out, if it has a letter that ends in the byte of a backslash, as
/// some do in Shift-JIS. That would be taken for the end of a folder's name.
fn two_byte_name(raw: &[u8]) -> Option<PathBuf> {
    let has_letter = raw.windows(2).any(|pair| !pair[0].is_ascii() && pair[1] == b'\\');
    let spelled = |&byte: &u8| match byte {
        b'\\' | 0x80.. => format!("%{byte:02X}"),
        _ => char::from(byte).into(),
    };
    let name = PathBuf::from(raw.iter().map(spelled).collect::<String>());
    let parts = name.components().filter(|part| matches!(part, Component::Normal(_)));
    (has_letter && str::from_utf8(raw).is_err()).then(|| parts.collect())
}
