//! A byte buffer with room after its end, so that whole vectors can be stored into it.

use std::ops::{Deref, DerefMut};

use crate::kernel::BLOCK;

#[derive(Debug, Default)]
pub(crate) struct Text {
    /// The text, then bytes of no meaning.
    bytes: Vec<u8>,
    len: usize,
}

impl Text {
    /// Room for `count` more bytes and a block. [`Self::accept`] keeps what is written there.
    #[inline]
    pub fn spare(&mut self, count: usize) -> &mut [u8] {
        let start = self.len;
        &mut self.padded(count)[start..]
    }

    #[inline]
    pub fn accept(&mut self, count: usize) {
        self.len += count;
    }

    /// The text, followed by room for `count` more bytes and a block.
    #[inline]
    pub fn padded(&mut self, count: usize) -> &mut [u8] {
        let room = self.len + count + BLOCK;
        if self.bytes.len() < room {
            self.grow(room);
        }
        &mut self.bytes[..room]
    }

    #[cold]
    fn grow(&mut self, room: usize) {
        self.bytes.resize(room, 0);
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.spare(bytes.len())[..bytes.len()].copy_from_slice(bytes);
        self.accept(bytes.len());
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Removes the first `count` bytes.
    pub fn discard(&mut self, count: usize) {
        if count > 0 {
            self.bytes.copy_within(count..self.len, 0);
            self.len -= count;
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }
}

impl Deref for Text {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl DerefMut for Text {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.len]
    }
}
