//! Writes the JavaScript that loads the module: `ktour-bindgen MODULE.wasm FOLDER`.
//!
//! This does the work of the `wasm-bindgen` command, whose version would have to be kept equal to the library's by hand.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else { bail!("give a module and a folder") };
    Bindgen::new()
        .input_path(module)
        .out_name("ktour")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
