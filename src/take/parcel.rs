//! The files inside an HTML file that plays a take: one element of JSON, with each of them deflated and in base64.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::ZlibDecoder;

use super::embedded::deflated;
use crate::error::{Context, Result, fail};
use crate::io::memory::Memory;
use crate::io::{Existing, MEGABYTE, Storage, files};
use crate::params::COPY_PREFIX;

pub const TAKE: &str = "take.toml";
/// Browsers hold no text of over 512 MB, and base64 adds a third.
const MOST_BYTES: u64 = 300 * MEGABYTE;
pub const MOST_PAGE_BYTES: u64 = 512 * MEGABYTE;
const START: &str = r#"<script id="packed" type="application/json">"#;
const END: &str = "</script>";

fn too_large<T>() -> Result<T> {
    fail!("this take and its files are too large for a page: the limit is {} MB", MOST_BYTES / MEGABYTE)
}

/// The names are ours and the contents are base64, so nothing of the user's can end the element.
pub fn element(files: BTreeMap<&str, &[u8]>) -> Result<String> {
    if files.values().map(|bytes| bytes.len() as u64).sum::<u64>() > MOST_BYTES {
        return too_large();
    }
    let packed: BTreeMap<&str, String> =
        files.into_iter().map(|(name, bytes)| (name, BASE64_STANDARD.encode(deflated(bytes)))).collect();
    Ok(format!("{START}{}{END}", serde_json::json!(packed)))
}

/// Whether this is such a file, and not a p5.js sketch's page. The element starts near the top.
pub fn is_in(path: &Path, storage: &dyn Storage) -> bool {
    let mut top = Vec::new();
    matches!(files::ending(path).as_str(), "html" | "htm")
        && storage.open(path).and_then(|file| file.take(MEGABYTE).read_to_end(&mut top)).is_ok()
        && files::text(&top).contains(START)
}

/// The take and its own files, without the player.
pub fn unpack(page: &[u8]) -> Result<Memory> {
    let damaged = || "the take inside this page is damaged";
    let page = files::text(page);
    let Some((json, _)) = page.split_once(START).and_then(|(_, rest)| rest.split_once(END)) else {
        fail!("this page is cut short")
    };
    let (unpacked, mut room) = (Memory::default(), MOST_BYTES);
    let all: BTreeMap<&str, &str> = serde_json::from_str(json).context(damaged)?;
    for (name, packed) in all.into_iter().filter(|(name, _)| *name == TAKE || name.starts_with(COPY_PREFIX)) {
        let (compressed, mut bytes) = (BASE64_STANDARD.decode(packed).context(damaged)?, Vec::new());
        let length = ZlibDecoder::new(&compressed[..]).take(room + 1).read_to_end(&mut bytes).context(damaged)?;
        room = room.checked_sub(length as u64).map_or_else(too_large, Ok)?;
        unpacked.write(Path::new(name), &bytes, Existing::Replace)?;
    }
    Ok(unpacked)
}
