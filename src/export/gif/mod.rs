//! An animated GIF, written as it goes.

mod changes;
mod cutout;
mod quantise;

use std::io::Write;
use std::sync::mpsc::{self, Receiver};

use self::changes::Encoder;
use super::Export;
use super::job::Job;
use super::shot::Shot;
use super::workers::Workers;
use crate::error::Result;
use crate::math::FRAMES_PER_SECOND;
use crate::raster::Pixel;

const USUAL_FPS: u32 = 30;
/// In hundredths of a second. Browsers slow any shorter delay down to a tenth of a second.
const SHORTEST_DELAY: u64 = 2;

/// A picture stays up until `end`, in hundredths of a second from the start.
#[derive(Clone, Copy)]
struct Showing {
    end: u64,
    background: Pixel,
    is_last: bool,
}

pub struct Gif {
    fps: u64,
    first_frame: u64,
    /// The newest picture waits here, in case the end comes too soon after it to show another.
    held: Option<(Showing, Vec<Pixel>)>,
    encoder: Workers<Showing>,
    encoded: Receiver<Vec<u8>>,
}

impl Gif {
    pub fn new(job: &Job) -> Result<Self> {
        let (mut encoder, (ready, encoded)) = (Encoder::new(job.size)?, mpsc::channel());
        let encode = move |showing: Showing, picture: &[Pixel]| {
            encoder.add(showing, picture).map(|bytes| drop(ready.send(bytes)))
        };
        Ok(Self {
            fps: u64::from(job.fps.unwrap_or(USUAL_FPS)).min(100 / SHORTEST_DELAY),
            first_frame: job.frames.start,
            held: None,
            encoder: Workers::new([encode], job.threads),
            encoded,
        })
    }

    /// The time in the GIF at which `count` things that come `per_second` are over.
    fn time(&self, count: u64, per_second: u64) -> u64 {
        (100.0 * (count as f64 / per_second as f64 - self.first_frame as f64 / FRAMES_PER_SECOND as f64)).round() as u64
    }

    fn pass_on(&self, out: &mut dyn Write) -> Result<()> {
        Ok(self.encoded.try_iter().try_for_each(|bytes| out.write_all(&bytes))?)
    }

    fn hold(&mut self, end: u64, shot: &mut Shot) -> Result<()> {
        let showing = Showing { end, background: shot.finish.background(shot.player), is_last: false };
        let (before, mut picture) = self.held.take().unwrap_or((showing, Vec::new()));
        if end >= before.end + SHORTEST_DELAY {
            self.encoder.send(before, &picture)?;
        }
        picture.clear();
        picture.extend_from_slice(shot.picture()?);
        self.held = Some((showing, picture));
        Ok(())
    }
}

impl Export for Gif {
    fn needs_pixels(&self) -> bool {
        true
    }

    /// Each picture is the last frame of its span, so that the GIF ends where the take does.
    fn frame(&mut self, shot: &mut Shot, out: &mut dyn Write) -> Result<()> {
        let spans_over = |frames: u64| frames * self.fps / FRAMES_PER_SECOND;
        let end = self.time(spans_over(shot.frame() + 1), self.fps);
        if spans_over(shot.frame() + 1) > spans_over(shot.frame()) && end >= SHORTEST_DELAY {
            self.hold(end, shot)?;
        }
        self.pass_on(out)
    }

    fn finish(mut self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        self.hold(self.time(last.frame() + 1, FRAMES_PER_SECOND).max(SHORTEST_DELAY), last)?;
        if let Some((showing, picture)) = self.held.take() {
            self.encoder.send(Showing { is_last: true, ..showing }, &picture)?;
        }
        self.encoder.finish()?;
        self.pass_on(out)
    }
}
