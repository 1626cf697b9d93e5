//! A download being made. It has a worker of its own, so cancelling is only ending that.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use super::protocol::{Download, from_json};
use super::{Host, files, plainly, wall};
use crate::error::{Error, without_flags};
use crate::export::batch::PLACE_OF_SEED;
use crate::export::page::one_file;
use crate::export::reel::{Needs, Reel};
use crate::export::{Job, Rendering};
use crate::io::{Progress, Storage};
use crate::math::Size;
use crate::take::parcel;

fn job(download: &str) -> Result<Job, Error> {
    let Download { name, choices, frames, seeds, lengths, .. } = from_json(download)?;
    let plan = wall::plan(lengths)?;
    let Some(&seed) = seeds.first() else { return choices.job(plan.take, frames, name.into(), Arc::new(files())) };
    let (take, frames) = plan.piece(seed, &Progress::default())?;
    choices.job(take, 0..frames, name.replace(PLACE_OF_SEED, &seed.to_string()).into(), Arc::new(files()))
}

#[wasm_bindgen]
pub struct Exporting {
    rendering: Rendering,
    progress: Arc<Progress>,
}

#[wasm_bindgen]
impl Exporting {
    #[wasm_bindgen(constructor)]
    pub fn new(download: &str) -> Result<Self, JsError> {
        let progress = Arc::<Progress>::default();
        let rendering = job(download).and_then(|job| Rendering::start(job, Arc::clone(&progress)));
        Ok(Self { rendering: rendering.map_err(plainly)?, progress })
    }

    /// Plays a frame, and says how far it is from 0 to 1, unless there are no more.
    pub fn step(&mut self) -> Result<Option<f64>, JsError> {
        if self.rendering.has_caught_up() {
            return Ok(None);
        }
        self.rendering.step()?;
        Ok(Some(self.progress.share()))
    }

    /// Hands `host` the file, and returns what there is to say of it.
    pub fn finish(self, host: &Host) -> Result<String, JsError> {
        let outcome = self.rendering.finish();
        if let Some(failure) = outcome.failures.into_iter().next() {
            return Err(plainly(failure));
        }
        for path in outcome.written {
            host.save(&path.to_string_lossy(), files().contents(&path)?);
            files().remove(&path).ok();
        }
        let remarks = outcome.notes.iter().chain(&outcome.warnings).map(|remark| without_flags(remark));
        Ok(remarks.collect::<Vec<_>>().join(". "))
    }
}

/// One file of all those at these `paths`: a zip, or the HTML file of a take's files and the site's. Nothing is played.
#[wasm_bindgen]
pub fn pack(name: &str, paths: Vec<String>) -> Result<Vec<u8>, JsError> {
    let read =
        |path: String| Ok((path.rsplit('/').next().unwrap_or_default().into(), files().contents(path.as_ref())?));
    let all = paths.into_iter().map(read).collect::<Result<_, Error>>()?;
    if name.ends_with(".zip") { parcel::zip(&all) } else { one_file(&all).map(Vec::from) }.map_err(plainly)
}

/// The pictures and the sound of a video, for the browser's own encoders.
#[wasm_bindgen]
pub struct Film {
    job: Job,
    reel: Reel,
}

#[wasm_bindgen]
impl Film {
    #[wasm_bindgen(constructor)]
    pub fn new(download: &str) -> Result<Self, JsError> {
        let mut job = job(download)?;
        let [width, height] = [job.size.width, job.size.height].map(|side| side.next_multiple_of(2).into());
        job.size = Size::new(width, height).map_err(Error::usage)?;
        Ok(Self { reel: Reel::new(&job, Needs { pixels: true, sound: true })?, job })
    }

    /// Its width, its height and its number of frames.
    pub fn extent(&self) -> Vec<u32> {
        vec![self.job.size.width, self.job.size.height, self.job.frames.end as u32]
    }

    /// With no ending.
    pub fn name(&self) -> String {
        crate::io::files::stem(&self.job.outputs[0].path)
    }

    /// Hands `host` the next frame.
    pub fn advance(&mut self, host: &Host) -> Result<(), JsError> {
        self.reel.advance(&self.job, Vec::new())?;
        host.sound(self.reel.sound.as_flattened());
        host.paint(self.job.size, self.reel.picture()?);
        Ok(())
    }
}
