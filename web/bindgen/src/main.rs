//! Writes the JavaScript glue for a `.wasm` file: `minehint-bindgen FILE FOLDER`.
//!
//! It stands in for the `wasm-bindgen` command, whose version would have to be kept the same as the
//! library's by hand.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, file, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: minehint-bindgen FILE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(file).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
