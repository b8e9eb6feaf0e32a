//! Brotli for the page's large files, since not every browser has it built in.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn unpack(mut packed: &[u8], bytes: usize) -> Option<Vec<u8>> {
    let mut content = Vec::with_capacity(bytes);
    brotli_decompressor::BrotliDecompress(&mut packed, &mut content).ok()?;
    Some(content)
}

fn main() {}
