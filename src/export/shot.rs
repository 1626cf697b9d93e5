//! One frame, as the exports see it.

use super::camera::Camera;
use super::finish::Finish;
use super::job::Job;
use super::plot::{Plot, Plotting};
use super::reel::Reel;
use super::seam::Seam;
use crate::error::Result;
use crate::io::Progress;
use crate::math::FRAMES_PER_SECOND;
use crate::raster::Pixel;
use crate::take::{Player, Take};

pub struct Shot<'a> {
    pub take: &'a Take,
    pub player: &'a Player,
    pub sound: &'a [[f32; 2]],
    pub progress: &'a Progress,
    pub finish: Finish,
    camera: Option<&'a mut Camera>,
    pub plotting: Option<&'a mut Plotting>,
    seam: Option<&'a mut Seam>,
    /// What an export has to say of its file, as it finishes.
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

impl<'a> Shot<'a> {
    pub fn new(job: &'a Job, reel: &'a mut Reel, seam: Option<&'a mut Seam>, progress: &'a Progress) -> Self {
        let (Reel { player, sound, camera, plotting, .. }, (warnings, notes)) = (reel, Default::default());
        Self {
            take: &job.take,
            player,
            sound,
            progress,
            finish: job.finish,
            camera: camera.as_mut(),
            plotting: plotting.as_mut(),
            seam,
            warnings,
            notes,
        }
    }

    pub fn frame(&self) -> u64 {
        self.player.played - 1
    }

    /// This frame's number among those that `fps` samples, if it is one of them.
    pub fn sample(&self, fps: u32) -> Option<u64> {
        let sample = first_sample_from(self.frame(), fps);
        (sample < first_sample_from(self.frame() + 1, fps)).then_some(sample)
    }

    /// Only of the last frame.
    pub fn plot(&mut self) -> Result<&mut Plot> {
        self.plotting.as_mut().expect("a job with a plot among its outputs has one").finish(self.player, self.finish)
    }

    pub fn picture(&mut self) -> Result<&[Pixel]> {
        let own = self.camera.as_mut().expect("an export that needs pixels says so").picture(self.player)?;
        self.seam.as_mut().map_or(Ok(own), |seam| seam.mix_picture(own))
    }
}

pub fn first_sample_from(frame: u64, fps: u32) -> u64 {
    (frame * u64::from(fps)).div_ceil(FRAMES_PER_SECOND)
}
