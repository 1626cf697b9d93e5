//! A take being played for export, with its picture and its sound.

use super::camera::Camera;
use super::job::Job;
use crate::error::Result;
use crate::raster::Pixel;
use crate::sketch::Surface;
use crate::sound::{Mixer, SAMPLES_PER_FRAME};
use crate::take::Player;

pub struct Reel {
    pub player: Player,
    pub camera: Option<Camera>,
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
        Ok(Self {
            player: Player::new(&job.take)?,
            camera: needs.pixels.then(|| Camera::new(job.take.canvas(), job.size, job.finish)),
            mixer: needs.sound.then(Mixer::default),
            sound: [[0.0; 2]; SAMPLES_PER_FRAME],
        })
    }

    pub fn picture(&mut self) -> Result<&[Pixel]> {
        self.camera.as_mut().expect("whoever wants pixels has said so").picture(&self.player)
    }

    /// Plays one frame. Its marks go to the camera, and to any other `papers`.
    pub fn advance<'a>(&'a mut self, job: &Job, mut papers: Vec<&'a mut dyn Surface>) -> Result<()> {
        papers.extend(self.camera.iter_mut().map(|camera| &mut camera.raster.paper as &mut dyn Surface));
        job.finish.advance(&mut self.player, &job.take, &mut papers)?;
        if let Some(mixer) = &mut self.mixer {
            mixer.start(std::mem::take(&mut self.player.notes), self.player.cue(&job.take));
            self.sound.fill_with(|| mixer.advance());
        }
        Ok(())
    }
}
