//! Keeps the start of the input, so that a refused one can be read again in other formats.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::encoding::{Decoded, Mark, decoded};

/// How much is kept while all goes well. An input of another format fails long before this.
const KEPT: usize = 64 * 1024;

/// How much of a refused input is read, so that an endless one is still refused at once.
const LONGEST: usize = 4 << 20;

/// A shared handle, because the decoder owns its source and does not lend it out.
#[derive(Debug)]
pub(super) struct Tape<R>(Arc<Mutex<Recording<R>>>);

#[derive(Debug)]
pub(super) struct Recording<R: ?Sized> {
    bytes: Vec<u8>,
    /// Whether more has been read than `bytes` holds.
    is_cut: bool,
    /// Whether the last read filled its buffer. If not, the next may wait for a person or a pipe.
    has_more: bool,
    source: R,
}

/// The input from its start, as far as it has arrived.
pub(super) struct Replay<'a, R: ?Sized> {
    recording: &'a mut Recording<R>,
    at: usize,
}

impl<R: Read> Tape<R> {
    /// The tape, and the text of `source`. Reading the text fills the tape.
    pub fn new(source: R) -> (Self, Decoded<Self>) {
        let recording = Recording { bytes: Vec::new(), is_cut: false, has_more: false, source };
        let shared = Arc::new(Mutex::new(recording));
        (Self(shared.clone()), decoded(Self(shared)))
    }

    pub fn recording(&self) -> MutexGuard<'_, Recording<R>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<R: Read + ?Sized> Recording<R> {
    pub fn mark(&self) -> Option<Mark> {
        Mark::of(&self.bytes)
    }

    /// The text once more. Reading it fails if the input is too long to keep.
    pub fn replay(&mut self) -> Decoded<Replay<'_, R>> {
        decoded(Replay { recording: self, at: 0 })
    }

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

impl<R: Read + ?Sized> Read for Replay<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.recording.is_cut {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let count = match &self.recording.bytes[self.at..] {
            [] if self.recording.has_more => self.recording.record(buffer, LONGEST)?,
            mut rest => rest.read(buffer)?,
        };
        self.at += count;
        Ok(count)
    }
}
