//! The results of earlier runs, so that only what is new is run.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use tempfile::NamedTempFile;

use super::fingerprint::fingerprint;
use super::scored::Scored;
use crate::run::native::cache;

#[derive(Default)]
pub struct Cache {
    folder: Option<PathBuf>,
    /// It tells this build of minehint from any other.
    build: String,
}

impl Cache {
    pub fn open() -> Self {
        Self::try_open().unwrap_or_default()
    }

    fn try_open() -> io::Result<Self> {
        let folder = cache::folder("results").ok_or(io::ErrorKind::NotFound)?;
        let own = std::env::current_exe()?.metadata()?;
        let build = format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), own.len(), own.modified()?);
        Ok(Self { folder: Some(folder), build })
    }

    /// `key` has all that the result depends on, apart from minehint itself.
    pub fn get_or_make<E>(
        &self,
        key: &[String],
        make: impl FnOnce() -> Result<Scored, E>,
    ) -> Result<Scored, E> {
        let Some(folder) = &self.folder else { return make() };
        let path = folder.join(fingerprint(key.iter().chain([&self.build])));
        if let Some(scored) = fs::read(&path).ok().and_then(|text| decode(&text)) {
            return Ok(scored);
        }
        let scored = make()?;
        // Only its owner can read a temporary file, and it gets its name only when it is whole.
        let save = || -> io::Result<()> {
            let json = serde_json::to_vec(&scored)?;
            let mut file = NamedTempFile::new_in(folder)?;
            writeln!(file, "{}", fingerprint([&json]))?;
            file.write_all(&json)?;
            Ok(file.persist(path).map(drop)?)
        };
        let _ = save();
        Ok(scored)
    }
}

/// The first line is a checksum, since a damaged digit would be a wrong mark.
fn decode(text: &[u8]) -> Option<Scored> {
    let (checksum, json) = str::from_utf8(text).ok()?.split_once('\n')?;
    serde_json::from_str(json).ok().filter(|_| checksum == fingerprint([json]))
}
