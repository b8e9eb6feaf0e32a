//! Bytes to text: UTF-16 with a byte-order mark becomes UTF-8, and any mark is dropped.
//!
//! Other bytes pass unchanged, valid or not, so that an error can point at them.

#[cfg_attr(all(target_family = "wasm", feature = "typescript"), path = "browser.rs")]
mod stream;

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};

pub(crate) use self::stream::{Decoded, decoded};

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

pub(crate) fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    decoded(bytes).read_to_end(&mut text).expect("memory can be read");
    text
}
