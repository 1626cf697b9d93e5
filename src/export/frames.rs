//! Numbered PNGs in a folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::job::Job;
use super::shot::{Shot, first_sample_from};
use super::still_file::StillFile;
use super::workers::Workers;
use super::{Export, png};
use crate::error::Result;
use crate::io::{Storage, Worth};
use crate::math::FRAMES_PER_SECOND;
use crate::raster::Pixel;
use crate::take::earlier::Earlier;

const MOST_THREADS: usize = 8;

pub struct Frames {
    folder: PathBuf,
    fps: u32,
    storage: Arc<dyn Storage>,
    earlier: Earlier,
    workers: Workers<(PathBuf, String)>,
}

fn file_name(number: u64) -> String {
    format!("{number:06}.png")
}

fn fps(job: &Job) -> u32 {
    job.fps.unwrap_or(FRAMES_PER_SECOND as u32)
}

/// Other frames may be there already: that is how the parts of a split render come together.
pub fn check(folder: &Path, job: &Job) -> Result<()> {
    let numbers = first_sample_from(job.frames.start, fps(job))..first_sample_from(job.frames.end, fps(job));
    let there = job.storage.list(folder).into_iter().filter_map(|path| path.file_stem()?.to_str()?.parse().ok());
    let mut clashes: Vec<u64> = there.filter(|number| numbers.contains(number)).collect();
    clashes.sort_unstable();
    clashes.into_iter().try_for_each(|number| job.storage.check(&folder.join(file_name(number)), job.existing))
}

impl Frames {
    pub fn new(folder: &Path, job: &Job) -> Self {
        let (size, dpi, existing, storage) = (job.size, job.dpi, job.existing, Arc::clone(&job.storage));
        let has_alpha = job.finish.transparent;
        let write = move |(path, take): (PathBuf, String), picture: &[Pixel]| {
            let mut draft = storage.draft(&path, existing)?;
            png::write(&StillFile { size, dpi, take, has_alpha }, &mut draft, |rows| rows(picture))?;
            Ok(draft.finish(Worth::QuicklyMade)?)
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let workers = Workers::new(vec![write; threads], job.threads);
        Self {
            folder: folder.to_owned(),
            fps: fps(job),
            storage: Arc::clone(&job.storage),
            earlier: Earlier::default(),
            workers,
        }
    }
}

impl Export for Frames {
    fn needs_pixels(&self) -> bool {
        true
    }

    fn frame(&mut self, shot: &mut Shot, _: &mut dyn Write) -> Result<()> {
        let Some(number) = shot.sample(self.fps) else { return Ok(()) };
        let take = self.earlier.text(shot.take, shot.player.played, &self.folder, &*self.storage)?;
        self.workers.send((self.folder.join(file_name(number)), take), shot.picture()?)
    }

    fn finish(mut self: Box<Self>, _: &mut Shot, _: &mut dyn Write) -> Result<()> {
        self.workers.finish()
    }
}
