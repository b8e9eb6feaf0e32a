//! Keeps the start of the input, so that a refused one can be read again in other formats.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::lines::LARGEST_READ;
use crate::encoding::{Decoded, Mark, decode, decoded};

/// How much is kept while all goes well. An input of another format fails long before this.
const KEPT: usize = 64 * 1024;

/// How much of a refused input is read, so that an endless one is still refused at once.
const LONGEST: usize = 4 << 20;

/// A shared handle, because the decoder owns its source and does not lend it out.
#[derive(Debug)]
pub(super) struct Tape<R>(Arc<Mutex<Recording<R>>>);

#[derive(Debug)]
struct Recording<R> {
    source: R,
    bytes: Vec<u8>,
    /// Whether more has been read than `bytes` holds.
    is_cut: bool,
    /// Whether the last read filled its buffer. If not, the next may wait for a person or a pipe.
    has_more: bool,
}

impl<R: Read> Tape<R> {
    /// The tape, and the text of `source`. Reading the text fills the tape.
    pub fn new(source: R) -> (Self, Decoded<Self>) {
        let recording = Recording { source, bytes: Vec::new(), is_cut: false, has_more: false };
        let shared = Arc::new(Mutex::new(recording));
        (Self(shared.clone()), decoded(Self(shared)))
    }

    pub fn mark(&self) -> Option<Mark> {
        Mark::of(&self.recording().bytes)
    }

    /// The text as far as it has arrived, unless that is too long or cannot be read.
    pub fn whole_text(&self) -> Option<Vec<u8>> {
        let mut recording = self.recording();
        while recording.has_more && !recording.is_cut {
            recording.record(&mut vec![0; LARGEST_READ], LONGEST).ok()?;
        }
        (!recording.is_cut).then(|| decode(&recording.bytes))
    }

    fn recording(&self) -> MutexGuard<'_, Recording<R>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<R: Read> Recording<R> {
    /// Reads once, and keeps that too unless there are `limit` bytes already.
    fn record(&mut self, buffer: &mut [u8], limit: usize) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.has_more = count == buffer.len();
        self.is_cut |= count > 0 && self.bytes.len() >= limit;
        if !self.is_cut {
            self.bytes.extend_from_slice(&buffer[..count]);
        }
        Ok(count)
    }
}

impl<R: Read> Read for Tape<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.recording().record(buffer, KEPT)
    }
}
