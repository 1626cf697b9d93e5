//! Numbered PNGs in a folder.

use std::path::{Path, PathBuf};

use super::Export;
use super::job::Job;
use super::png::Png;
use super::raster::Pixel;
use super::shot::{Shot, first_sample_from};
use super::workers::Workers;
use crate::error::{Context, Result};
use crate::files::{Draft, writing};
use crate::sketch::frame::FRAMES_PER_SECOND;
use crate::take::carried::{Chunk, PngChunks};

const MOST_THREADS: usize = 8;

pub struct Frames {
    folder: PathBuf,
    fps: u32,
    chunks: PngChunks,
    workers: Workers<(PathBuf, Vec<Chunk>)>,
}

fn file_name(number: u64) -> String {
    format!("{number:06}.png")
}

impl Frames {
    pub fn new(folder: &Path, job: &Job) -> Result<Self> {
        let (fps, size, dpi, existing) = (job.fps.unwrap_or(FRAMES_PER_SECOND as u32), job.size, job.dpi, job.existing);
        std::fs::create_dir_all(folder).context(|| writing(folder))?;
        // Other frames may be there already: that is how the parts of a split render come together.
        let numbers = first_sample_from(job.frames.start, fps)..first_sample_from(job.frames.end, fps);
        for entry in std::fs::read_dir(folder).context(|| writing(folder))?.flatten() {
            let number = entry.path().file_stem().and_then(|stem| stem.to_str()?.parse().ok());
            if let Some(number) = number.filter(|number| numbers.contains(number)) {
                existing.check(&folder.join(file_name(number)))?;
            }
        }
        let write = move |(path, take): (PathBuf, Vec<Chunk>), picture: &[Pixel]| {
            Png { size, dpi, take }.write(Draft::new(&path, existing)?, |rows| rows(picture))
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        Ok(Self {
            folder: folder.to_owned(),
            fps,
            chunks: PngChunks::default(),
            workers: Workers::new(vec![write; threads]),
        })
    }
}

impl Export for Frames {
    fn needs_pixels(&self) -> bool {
        true
    }

    fn frame(&mut self, shot: &mut Shot) -> Result<()> {
        let Some(number) = shot.sample(self.fps) else { return Ok(()) };
        let take = self.chunks.of(shot.take, shot.player.played);
        self.workers.send((self.folder.join(file_name(number)), take), shot.picture())
    }

    fn finish(mut self: Box<Self>, _: &mut Shot) -> Result<()> {
        self.workers.finish()
    }
}
