//! The page's decoder is the browser's, which follows the same standard as `encoding_rs`.
//!
//! That crate cannot be linked without its tables for Chinese, Japanese and Korean, which would
//! add 125 KB to the page's first load.

use std::io::{BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use wasm_bindgen::prelude::wasm_bindgen;

pub(crate) type Decoded<R> = Chain<Cursor<String>, BufReader<R>>;

#[wasm_bindgen]
extern "C" {
    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

/// The page reads only from memory, so no read fails or waits.
pub(crate) fn decoded<R: Read>(source: R) -> Decoded<R> {
    let (mut source, mut text) = (BufReader::new(source), String::new());
    if let Some((encoding, mark_len)) = source.fill_buf().ok().and_then(Encoding::for_bom) {
        source.consume(mark_len);
        let mut bytes = Vec::new();
        if encoding != UTF_8 && source.read_to_end(&mut bytes).is_ok() {
            text = TextDecoder::new(encoding.name()).decode(&bytes);
        }
    }
    Cursor::new(text).chain(source)
}
