//! Writes the JavaScript that goes with a WebAssembly program: `binder PROGRAM OUT`.
//!
//! The `wasm-bindgen` command does the same, but takes minutes to build for the sake of a test server.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, program, out] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("give the WebAssembly program, and a folder to write to".into());
    };
    let mut binder = Bindgen::new();
    binder.web(true)?.typescript(false).remove_name_section(true).omit_default_module_path(true);
    Ok(binder.input_path(program).out_name("player").generate(out)?)
}
