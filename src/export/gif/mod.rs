//! An animated GIF, written as it goes.

mod changes;
mod cutout;
mod quantise;

use std::collections::VecDeque;
use std::io::Write;
use std::ops::Range;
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
/// Pixels are let lag behind their true colours, but those of the first picture cannot. So that a loop does not jump there,
/// the lag grows over this many frames after its start, and shrinks over as many before its end.
const EASING_FRAMES: u64 = 30;

/// A picture stays up until `end`, in hundredths of a second from the start.
#[derive(Clone, Copy)]
struct Showing {
    end: u64,
    background: Pixel,
    /// How much of their usual lag its pixels may have.
    leeway: f32,
    is_last: bool,
}

pub struct Gif {
    fps: u32,
    frames: Range<u64>,
    loops: bool,
    pictures: u64,
    /// The two newest pictures wait here, the later one last, in case the end comes too soon to show both.
    held: VecDeque<(Showing, Vec<Pixel>)>,
    encoder: Workers<Showing>,
    encoded: Receiver<Vec<u8>>,
}

/// The time in the GIF at which `count` things that come `per_second` are over.
fn time(count: u64, per_second: u64) -> u64 {
    (100 * count + per_second / 2) / per_second
}

impl Gif {
    pub fn new(job: &Job) -> Result<Self> {
        let (mut encoder, (ready, encoded)) = (Encoder::new(job.size)?, mpsc::channel());
        let encode = move |showing: Showing, picture: &[Pixel]| {
            encoder.add(showing, picture).map(|bytes| drop(ready.send(bytes)))
        };
        Ok(Self {
            fps: job.fps.unwrap_or(USUAL_FPS).min(100 / SHORTEST_DELAY as u32),
            frames: job.frames.clone(),
            loops: job.loops,
            pictures: 0,
            held: VecDeque::new(),
            encoder: Workers::new([encode], job.threads),
            encoded,
        })
    }

    fn pass_on(&self, out: &mut dyn Write) -> Result<()> {
        Ok(self.encoded.try_iter().try_for_each(|bytes| out.write_all(&bytes))?)
    }

    fn hold(&mut self, end: u64, shot: &mut Shot) -> Result<()> {
        let from_seam =
            shot.frame().saturating_sub(self.frames.start).min(self.frames.end.saturating_sub(shot.frame() + 1));
        let leeway = if self.loops { (from_seam as f32 / EASING_FRAMES as f32).min(1.0) } else { 1.0 };
        let showing = Showing { end, background: shot.finish.background(shot.player), leeway, is_last: false };
        let mut picture = Vec::new();
        if self.held.len() == 2
            && let Some((oldest, own)) = self.held.pop_front()
        {
            self.encoder.send(oldest, &own)?;
            picture = own;
        }
        shot.picture()?.clone_into(&mut picture);
        self.held.push_back((showing, picture));
        Ok(())
    }
}

impl Export for Gif {
    fn needs_pixels(&self) -> bool {
        true
    }

    /// It takes the same frames as numbered PNGs and videos do.
    fn frame(&mut self, shot: &mut Shot, out: &mut dyn Write) -> Result<()> {
        if shot.sample(self.fps).is_some() {
            self.pictures += 1;
            self.hold(time(self.pictures, self.fps.into()), shot)?;
        }
        self.pass_on(out)
    }

    fn finish(mut self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        let end = time((last.frame() + 1).saturating_sub(self.frames.start), FRAMES_PER_SECOND).max(SHORTEST_DELAY);
        if self.held.is_empty() {
            self.hold(end, last)?;
        }
        if self.held.len() == 2 && self.held[0].0.end + SHORTEST_DELAY > end {
            self.held.pop_front();
        }
        while let Some((showing, picture)) = self.held.pop_front() {
            let is_last = self.held.is_empty();
            self.encoder.send(if is_last { Showing { end, is_last, ..showing } } else { showing }, &picture)?;
        }
        self.encoder.finish()?;
        self.pass_on(out)
    }
}
