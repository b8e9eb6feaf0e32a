//! Bytes to text: UTF-16 with a byte-order mark becomes UTF-8, and any mark is dropped.
//!
//! Other bytes pass unchanged, valid or not, so that an error can point at them.

use std::io::{self, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(crate) type Decoded<R> = DecodeReaderBytes<BufReader<io::Chain<R, io::Empty>>, Vec<u8>>;

/// The encoding that a byte-order mark announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Utf8,
    Utf16,
}

impl Mark {
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        let (encoding, _) = Encoding::for_bom(bytes)?;
        Some(if encoding == UTF_8 { Self::Utf8 } else { Self::Utf16 })
    }
}

/// Once three bytes are in, it gives whatever has arrived, so a pipe stays live.
pub(crate) fn decoded<R: Read>(source: R) -> Decoded<R> {
    // The chain remembers the end of the input, which a terminal tells only once. The buffer
    // keeps the look for a mark from being a read of its own, and larger reads bypass it.
    let source = BufReader::with_capacity(4096, source.chain(io::empty()));
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

pub(crate) fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    decoded(bytes).read_to_end(&mut text).expect("memory can be read");
    text
}
