//! A take being played for export, with its picture and its sound.

use super::bleed::BleedWatch;
use super::camera::Camera;
use super::job::Job;
use super::plot::Plotting;
use crate::error::Result;
use crate::raster::Pixel;
use crate::sketch::Surface;
use crate::sound::{Mixer, SAMPLES_PER_FRAME};
use crate::take::Player;

pub struct Reel {
    pub player: Player,
    pub camera: Option<Camera>,
    pub plotting: Option<Plotting>,
    pub bleed: Option<BleedWatch>,
    mixer: Option<Mixer>,
    /// The last frame's.
    pub sound: [[f32; 2]; SAMPLES_PER_FRAME],
}

/// What the outputs will ask for.
#[derive(Clone, Copy)]
pub struct Needs {
    pub pixels: bool,
    pub sound: bool,
}

impl Reel {
    pub fn new(job: &Job, needs: Needs) -> Result<Self> {
        let plot = job.plot.as_ref().filter(|_| job.outputs.iter().any(|output| output.format.is_plot()));
        Ok(Self {
            player: Player::new(&job.take)?,
            camera: needs.pixels.then_some(job.pixels()?).map(|framing| Camera::new(framing, job.finish)),
            plotting: plot.map(|settings| Plotting::new(settings, job)).transpose()?,
            bleed: (job.trimming.bleed > 0.0).then(|| BleedWatch::new(job.framing(), job.finish)).transpose()?,
            mixer: needs.sound.then(Mixer::default),
            sound: [[0.0; 2]; SAMPLES_PER_FRAME],
        })
    }

    pub fn picture(&mut self) -> Result<&[Pixel]> {
        self.camera.as_mut().expect("whoever wants pixels has said so").picture(&self.player)
    }

    /// Plays one frame. Its marks go to the cameras, the plot, and to any other `papers`.
    pub fn advance<'a>(&'a mut self, job: &Job, mut papers: Vec<&'a mut dyn Surface>) -> Result<()> {
        let cameras = self.camera.iter_mut().chain(self.bleed.iter_mut().map(|bleed| &mut bleed.camera));
        papers.extend(cameras.map(|camera| &mut camera.raster.paper as &mut dyn Surface));
        papers.extend(self.plotting.iter_mut().map(|plotting| plotting.paper() as &mut dyn Surface));
        job.finish.advance(&mut self.player, &job.take, &mut papers)?;
        if let Some(mixer) = &mut self.mixer {
            mixer.start(self.player.notes.clone(), self.player.cue(&job.take));
            self.sound.fill_with(|| mixer.advance());
        }
        Ok(())
    }
}
