//! A download being made. It has a worker of its own, so cancelling is only ending that.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{Host, catalog, files, parse};
use crate::error::{Error, Result as Outcome, unknown};
use crate::export::reel::{Needs, Reel};
use crate::export::{Finish, Format, Job, PlotSettings, Rendering, Threads};
use crate::io::{Progress, Storage};
use crate::math::Size;
use crate::params::Choice;
use crate::session::ExportChoice;
use crate::take::{Shape, Source};

/// Where the page puts the site's own files, for an HTML file to be made of.
const PLAYER: &str = "player";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Order {
    source: PathBuf,
    format: String,
    /// The moment that a still is of.
    position: u64,
    /// The short side in pixels, unless there is a paper.
    side: u32,
    paper: Option<String>,
    dpi: u32,
    bare: bool,
    transparent: bool,
    loops: bool,
    plot: Option<PlotSettings>,
}

fn job(order: &str) -> Outcome<Job> {
    let order: Order = parse(order)?;
    let format = Format::named(&order.format).ok_or_else(|| unknown("format", &order.format, Format::NAMES))?;
    let take = Source::of(order.source).open(&catalog()?, Shape::Usual, &files())?.take;
    let choice = ExportChoice {
        format,
        scale: f64::from(order.side) / f64::from(take.shape().width.min(take.shape().height)),
        paper: order.paper.map(|name| name.parse()).transpose()?.zip(Some(order.dpi)),
        plot: order.plot,
        finish: Finish { bare: order.bare, transparent: order.transparent },
        loops: order.loops,
    };
    let end = if format.is_still() { order.position.max(1) } else { take.length() };
    let name = choice.file_name(&take, end - 1);
    Ok(Job {
        threads: Threads::Forbidden,
        player: Some(PLAYER.into()),
        ..choice.job(take, 0..end, name.into(), Arc::new(files()))?
    })
}

#[wasm_bindgen]
pub struct Exporting {
    rendering: Rendering,
    progress: Arc<Progress>,
}

#[wasm_bindgen]
impl Exporting {
    #[wasm_bindgen(constructor)]
    pub fn new(order: &str) -> Result<Self, JsError> {
        let progress = Arc::<Progress>::default();
        Ok(Self { rendering: Rendering::start(job(order)?, Arc::clone(&progress))?, progress })
    }

    /// Plays a frame, and says how far it is from 0 to 1, unless there are no more.
    pub fn step(&mut self) -> Result<Option<f64>, JsError> {
        Ok((!self.rendering.has_caught_up())
            .then(|| self.rendering.step())
            .transpose()?
            .map(|()| self.progress.share()))
    }

    /// Hands `host` the file, and returns what there is to say of it.
    pub fn finish(self, host: &Host) -> Result<String, JsError> {
        let outcome = self.rendering.finish();
        outcome.failures.into_iter().next().map_or(Ok(()), Err)?;
        for path in outcome.written {
            host.keep(&path.to_string_lossy(), Some(files().read(&path, u64::MAX - 1)?));
        }
        Ok([outcome.notes, outcome.warnings].concat().join(". "))
    }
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
    pub fn new(order: &str) -> Result<Self, JsError> {
        let mut job = job(order)?;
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
