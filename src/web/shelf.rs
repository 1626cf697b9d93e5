//! The user's takes, for the gallery.

use std::path::PathBuf;

use wasm_bindgen::prelude::*;

use super::mirror::{Mirror, folders};
use super::protocol::{Listing, ToList, from_json, to_json};
use super::{Host, catalog, files};
use crate::io::Progress;
use crate::math::Size;
use crate::session::gallery::Subject;
use crate::session::shelf::Shelf;

/// Answers a [`ToList`] with a [`Listing`], and hands `host` the files that it has changed.
#[wasm_bindgen(js_name = listTakes)]
pub fn list_takes(to_list: &str, host: &Host) -> Result<String, JsError> {
    let (ToList { change, open }, folders, mut mirror) = (from_json(to_list)?, folders(), Mirror::new());
    let shelf = Shelf::new(&folders);
    let changed = change.map(|(path, change)| shelf.change(&path, change)).transpose()?;
    if let Some(open) = open {
        shelf.tidy(&open);
    }
    mirror.update(host);
    Ok(to_json(&Listing { groups: shelf.groups(), changed })?)
}

/// Hands `host` the picture for a take's card.
#[wasm_bindgen]
pub fn portray(path: &str, side: u32, host: &Host) -> Result<(), JsError> {
    let (subject, room) = (Subject::Source(PathBuf::from(path)), Size { width: side, height: side });
    let picture = subject.picture(&catalog()?, &files(), room, &Progress::default())?;
    host.paint(picture.size, &picture.pixels);
    Ok(())
}
