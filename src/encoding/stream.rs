//! The decoder, set up as in ripgrep.

use std::io::{self, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(crate) type Decoded<R> = DecodeReaderBytes<BufReader<io::Chain<R, io::Empty>>, Vec<u8>>;

/// Once three bytes are in, it gives whatever has arrived, so a pipe stays live.
pub(crate) fn decoded<R: Read>(source: R) -> Decoded<R> {
    // The chain remembers the end of the input, which a terminal tells only once. The buffer
    // keeps the look for a mark from being a read of its own, and larger reads bypass it.
    let source = BufReader::with_capacity(4096, source.chain(io::empty()));
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}
