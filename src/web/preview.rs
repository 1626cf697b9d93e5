//! A sketch playing by itself, for its card in the gallery.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use super::{Host, catalog, files};
use crate::export::Job;
use crate::export::reel::{Needs, Reel};
use crate::math::Size;
use crate::session::gallery::Subject;

#[wasm_bindgen]
pub struct Preview {
    job: Job,
    reel: Reel,
    host: Host,
}

#[wasm_bindgen]
impl Preview {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, side: u32, host: Host) -> Result<Self, JsError> {
        let take = Subject::Source(name.into()).take(&catalog()?, &files())?;
        let job = Job { size: Size { width: side, height: side }, ..Job::new(take, Vec::new(), Arc::new(files())) };
        Ok(Self { reel: Reel::new(&job, Needs { pixels: true, sound: false })?, job, host })
    }

    /// Plays some frames, and paints the last.
    pub fn advance(&mut self, frames: u32) -> Result<(), JsError> {
        (0..frames).try_for_each(|_| self.reel.advance(&self.job, Vec::new()))?;
        self.host.paint(self.job.size, self.reel.picture()?);
        Ok(())
    }
}
