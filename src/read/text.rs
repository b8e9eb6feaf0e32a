//! A byte buffer with room after its end, so that whole vectors can be stored into it.

use std::ops::Deref;

use crate::board::kernel::BLOCK;

#[derive(Debug)]
pub(crate) struct Text {
    /// The text, then at least a block of padding.
    bytes: Vec<u8>,
    len: usize,
}

impl Text {
    /// Room for at least `count` bytes and a block. [`Self::accept`] keeps up to `count` of them.
    #[inline]
    pub fn spare(&mut self, count: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + count + BLOCK {
            self.grow(count);
        }
        &mut self.bytes[self.len..]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.bytes.resize(self.len + count + BLOCK, 0);
    }

    #[inline]
    pub fn accept(&mut self, count: usize) {
        self.len += count;
    }

    /// The text from `start` on, and the room after it.
    #[inline]
    pub fn padded(&self, start: usize) -> &[u8] {
        &self.bytes[start..]
    }

    #[inline]
    pub fn padded_mut(&mut self, start: usize) -> &mut [u8] {
        &mut self.bytes[start..]
    }

    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        self.spare(bytes.len())[..bytes.len()].copy_from_slice(bytes);
        self.accept(bytes.len());
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = len;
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

impl Default for Text {
    fn default() -> Self {
        Self { bytes: vec![0; BLOCK], len: 0 }
    }
}

impl Deref for Text {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
