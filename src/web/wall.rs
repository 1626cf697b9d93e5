//! One of the workers that draw the wall's pictures.

use wasm_bindgen::prelude::*;

use super::protocol::{from_json, to_json};
use super::{Host, catalog, files, plainly};
use crate::error::Error;
use crate::io::Progress;
use crate::session::wall::{Lengths, Plan};
use crate::take::{Shape, Source, parcel};

/// Of the take that this worker has been given.
pub fn plan(lengths: Lengths) -> Result<Plan, Error> {
    Ok(Plan { number: 0, take: Source::of(parcel::TAKE).open(&catalog()?, Shape::Usual, &files())?.take, lengths })
}

#[wasm_bindgen]
pub struct WallPainter(Plan);

#[wasm_bindgen]
impl WallPainter {
    #[wasm_bindgen(constructor)]
    pub fn new(lengths: &str) -> Result<Self, JsError> {
        from_json(lengths).and_then(plan).map(Self).map_err(plainly)
    }

    /// Hands `host` the picture, and returns its traits.
    pub fn portray(&self, seed: u32, host: &Host) -> Result<String, JsError> {
        let picture = self.0.picture(seed, &Progress::default()).map_err(plainly)?;
        host.paint(picture.size, &picture.pixels);
        Ok(to_json(&picture.traits.0)?)
    }
}
