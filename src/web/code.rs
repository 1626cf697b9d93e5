//! A script's files, for the editor.

use std::path::Path;

use serde_json::json;
use wasm_bindgen::prelude::*;

use super::{Host, catalog, files, plainly};
use crate::io::files::{ending, text};
use crate::params::Bundle;
use crate::sketch::Version;
use crate::take::Source;

const EDITABLE: [&str; 11] = ["js", "mjs", "html", "htm", "css", "txt", "json", "csv", "tsv", "xml", "md"];

/// Hands `host` the files, and returns the rest of a `Code`, as `web/messages.d.ts` has it.
pub fn hand_over(bundle: &Bundle, version: Option<Version>, host: &Host) -> String {
    for (name, contents) in bundle.every_file() {
        if EDITABLE.contains(&ending(name.as_ref()).as_str()) {
            host.keep_text(&name, &text(&contents));
        } else {
            host.keep(&name, Some(contents));
        }
    }
    json!({ "name": bundle.name, "entry": bundle.entry, "version": version.map(|version| version as u8) }).to_string()
}

/// That of a script, a folder or a zip, none of which is run. `None` for a take.
#[wasm_bindgen(js_name = readCode)]
pub fn read_code(source: &str, host: &Host) -> Result<Option<String>, JsError> {
    let catalog = catalog()?;
    if Source::of(source).is_take(&catalog, &files()) {
        return Ok(None);
    }
    let bundle = (catalog.interpreter()?.open)(Path::new(source), None, &files()).map_err(plainly)?;
    Ok(Some(hand_over(&bundle, None, host)))
}
