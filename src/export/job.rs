//! What is to be made of a take, and where it goes.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::finish::Finish;
use super::framing::{Framing, PixelFraming, Trimming, true_size};
use super::output::Output;
use super::paper_size::PaperSize;
use super::plot_settings::PlotSettings;
use super::workers::Threads;
use crate::error::Result;
use crate::io::{Existing, Storage};
use crate::math::Size;
use crate::take::Take;

#[derive(Clone)]
pub struct Job {
    pub take: Take,
    pub outputs: Vec<Output>,
    pub frames: Range<u64>,
    pub size: Size,
    pub fps: Option<u32>,
    pub paper: Option<PaperSize>,
    pub dpi: Option<u32>,
    pub trimming: Trimming,
    /// If set, a sketch that can draws for these pens, in all the outputs.
    pub plot: Option<PlotSettings>,
    pub finish: Finish,
    /// Whether the end is to join the start.
    pub loops: bool,
    /// The folder that `scripts/web` built, which an HTML file is made from.
    pub player: Option<PathBuf>,
    pub storage: Arc<dyn Storage>,
    pub existing: Existing,
    pub threads: Threads,
}

impl Job {
    /// All of a take, at its own size, replacing no file.
    pub fn new(take: Take, outputs: Vec<Output>, storage: Arc<dyn Storage>) -> Self {
        Self {
            frames: 0..take.length(),
            size: take.shape(),
            fps: None,
            paper: None,
            dpi: None,
            trimming: Trimming::default(),
            plot: None,
            finish: Finish::default(),
            loops: false,
            player: None,
            existing: Existing::Keep,
            threads: Threads::USUAL,
            take,
            outputs,
            storage,
        }
    }

    pub fn framing(&self) -> Framing {
        let paper = self.paper.map_or(true_size(self.size, self.dpi), |paper| paper.0);
        Framing::new(self.take.canvas(), paper, self.trimming.bleed)
    }

    pub fn pixels(&self) -> Result<PixelFraming> {
        let framing = self.framing().in_pixels(self.size)?;
        Ok(PixelFraming { view: framing.view.as_in(self.take.format), ..framing })
    }
}
