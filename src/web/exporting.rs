//! A download being made. It has a worker of its own, so cancelling is only ending that.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use super::protocol::{Download, from_json};
use super::{Host, catalog, files, plainly};
use crate::error::{Error, without_flags};
use crate::export::page::one_file;
use crate::export::reel::{Needs, Reel};
use crate::export::{Job, Rendering};
use crate::io::Progress;
use crate::math::Size;
use crate::take::{Shape, Source, parcel};

fn job(download: &str) -> Result<Job, Error> {
    let Download { name, choices, frames, .. } = from_json(download)?;
    let take = Source::of(parcel::TAKE).open(&catalog()?, Shape::Usual, &files())?.take;
    choices.job(take, frames, name.into(), Arc::new(files()))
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
        }
        let remarks = outcome.notes.iter().chain(&outcome.warnings).map(|remark| without_flags(remark));
        Ok(remarks.collect::<Vec<_>>().join(". "))
    }
}

/// The HTML file of a take's files and the site's, which are at these `paths`. Nothing is played.
#[wasm_bindgen(js_name = packPage)]
pub fn pack_page(paths: Vec<String>) -> Result<Vec<u8>, JsError> {
    let read =
        |path: String| Ok((path.rsplit('/').next().unwrap_or_default().into(), files().contents(path.as_ref())?));
    Ok(one_file(&paths.into_iter().map(read).collect::<Result<_, Error>>()?).map_err(plainly)?.into())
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
