//! The browser's front end, as far as it is Rust. It runs in a worker, and `web/` has the page.
//!
//! Like the window, it only sends commands to a session and shows its status.

mod code;
mod exporting;
mod mirror;
mod preview;
mod protocol;
mod shelf;
mod sketch;
mod wall;

use std::cell::RefCell;
use std::path::Path;
use std::process::ExitCode;

use wasm_bindgen::prelude::*;

use self::protocol::{Title, to_json};
use crate::error::{Error, Result, without_flags};
use crate::io::memory::Memory;
use crate::io::{Existing, Storage};
use crate::math::Size;
use crate::raster::Pixel;
use crate::sketch::{Catalog, Interpreter};

thread_local! {
    static CATALOG: RefCell<Result<Catalog>> = RefCell::new(Ok(Catalog::default()));
    /// Every file that this worker has been given, or has made.
    static FILES: Memory = Memory::default();
}

#[wasm_bindgen]
extern "C" {
    /// What a worker lends us. The slices are our own memory, and last only for the call.
    pub type Host;
    #[wasm_bindgen(method, js_name = paint)]
    fn paint_bytes(this: &Host, pixels: &[u8], width: u32, height: u32);
    /// A frame's samples, left and right in turn.
    #[wasm_bindgen(method)]
    fn sound(this: &Host, samples: &[f32]);
    /// A file to keep, or with no contents, one to forget.
    #[wasm_bindgen(method)]
    fn keep(this: &Host, path: &str, contents: Option<Vec<u8>>);
    #[wasm_bindgen(method, js_name = keepText)]
    fn keep_text(this: &Host, path: &str, text: &str);
    /// A file for the user to download.
    #[wasm_bindgen(method)]
    fn save(this: &Host, name: &str, contents: Vec<u8>);
}

#[wasm_bindgen(raw_module = "wanderbook-surroundings")]
extern "C" {
    #[wasm_bindgen(js_name = noteCrash)]
    fn note_crash(message: &str);
    #[wasm_bindgen(js_name = noteScript)]
    fn note_script();
}

/// The player that shares the page's storage has no way to run a script. It has the page ask the one in the sandbox.
const ELSEWHERE: Interpreter = Interpreter { open: |_, _, _| play_elsewhere(), define: |_, _, _| play_elsewhere() };

fn play_elsewhere<T>() -> Result<T> {
    note_script();
    Err(Error::new("this is a p5.js sketch, which plays in the sandbox"))
}

impl Host {
    fn paint(&self, size: Size, pixels: &[Pixel]) {
        self.paint_bytes(pixels.as_flattened(), size.width, size.height);
    }
}

/// The program's `main` runs as the module loads, and only says which sketches there are.
pub fn main(catalog: Result<Catalog>) -> ExitCode {
    // Nothing can catch a panic here, so the worker is told why it is about to end.
    std::panic::set_hook(Box::new(|panic| note_crash(&panic.to_string())));
    // Only a site with built-in scripts has a player for them.
    let elsewhere = |own: &Catalog| Some(ELSEWHERE).filter(|_| !own.scripts.is_empty());
    CATALOG.set(catalog.map(|own| Catalog { interpreter: own.interpreter.or(elsewhere(&own)), ..own }));
    ExitCode::SUCCESS
}

pub fn catalog() -> Result<Catalog> {
    CATALOG.with_borrow(Clone::clone)
}

/// As the user of a page is to read it.
fn plainly(error: Error) -> JsError {
    JsError::new(&without_flags(&error.to_string()))
}

fn files() -> Memory {
    FILES.with(Memory::clone)
}

/// Each sketch's name, and a line about it.
#[wasm_bindgen]
pub fn titles() -> std::result::Result<String, JsError> {
    let catalog = catalog()?;
    let code = |name: &str| Some(catalog.scripts.iter().find(|script| script.name == name)?.code.into());
    let title = |(name, about): (&str, &str)| Title { name: name.into(), about: about.into(), code: code(name) };
    Ok(to_json(&catalog.titles().map(title).collect::<Vec<_>>())?)
}

#[wasm_bindgen(js_name = putFile)]
pub fn put_file(path: &str, bytes: &[u8]) -> std::result::Result<(), JsError> {
    Ok(files().write(Path::new(path), bytes, Existing::Replace)?)
}

#[wasm_bindgen(js_name = removeFile)]
pub fn remove_file(path: &str) {
    files().remove(Path::new(path)).ok();
}
