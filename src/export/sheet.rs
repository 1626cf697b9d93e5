//! A labelled contact sheet: the same take with one or two things varied.

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use super::camera::Camera;
use super::cores::on_every_core;
use super::finish::Finish;
use super::framing::PixelFraming;
use super::png;
use super::still_file::StillFile;
use crate::error::{Error, Fault, Result};
use crate::io::Progress;
use crate::math::{Bounds, Point, Size, point};
use crate::raster::{Overlay, Pixel, Under, View, opaque, paste};
use crate::sketch::{Align, Canvas, Color, Palette, Traits, text::label};
use crate::take::{Player, Take};

const MOST_PIXELS: usize = 1 << 28;

/// A take's last frame, small.
pub struct Thumbnail {
    /// It has the canvas's shape.
    pub size: Size,
    pub pixels: Vec<Pixel>,
    pub traits: Traits,
}

impl Thumbnail {
    /// As large as fits in `room`.
    pub fn of(
        take: &Take,
        frames: impl Iterator<Item = u64>,
        room: Size,
        finish: Finish,
        progress: &Progress,
    ) -> Result<Self> {
        let size = room.fit(take.canvas().size());
        let mut camera =
            Camera::new(PixelFraming { view: View::whole(take.canvas(), size).as_in(take.format), size }, finish);
        let mut player = Player::new(take)?;
        for _ in frames {
            finish.advance(&mut player, take, &mut [&mut camera.raster.paper])?;
            progress.tick()?;
        }
        Ok(Self { size, pixels: camera.picture(&player)?.to_vec(), traits: player.sketch.traits()? })
    }
}

pub struct Sheet {
    /// One for each picture, in reading order.
    pub labels: Vec<String>,
    pub columns: u32,
    pub finish: Finish,
    /// Of each picture.
    pub size: Size,
    /// If so, it shows their traits, and one that fails leaves only a gap.
    pub is_of_seeds: bool,
}

/// A picture, with its take and its number of frames.
type Drawn = Result<(Thumbnail, Take, u64)>;

impl Sheet {
    /// `take_for` gives the take at a place on the sheet, and its number of frames. The file carries the first of them.
    /// Returns that one, and what went wrong in the gaps.
    pub fn write(
        &self,
        take_for: impl Fn(usize, &Progress) -> Result<(Take, u64)> + Sync,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<((Take, u64), Vec<Error>)> {
        self.whole_size(0)?;
        progress.total.store(self.labels.len() as u64, Relaxed);
        let drawn: Vec<Drawn> = on_every_core(&(0..self.labels.len()).collect::<Vec<_>>(), |&place| {
            progress.check()?;
            let part = progress.part();
            let drawn = part.guard(|| {
                let (take, frames) = take_for(place, &part)?;
                Ok((Thumbnail::of(&take, 0..frames, self.size, self.finish, &part)?, take, frames))
            });
            progress.tick().and(drawn)
        });
        let mut gaps = Vec::new();
        for (label, error) in
            self.labels.iter().zip(&drawn).filter_map(|(label, own)| Some((label, own.as_ref().err()?)))
        {
            if !self.is_of_seeds || error.fault != Fault::Failed {
                return Err(error.clone());
            }
            gaps.push(Error::new(format!("{label}: {error}")));
        }
        let Some((_, take, frames)) = drawn.iter().flatten().next() else { return Err(gaps.swap_remove(0)) };
        self.lay_out(&drawn, take.text(*frames), out)?;
        Ok(((take.clone(), *frames), gaps))
    }

    fn gap(&self) -> u32 {
        (self.size.width / 24).max(4)
    }

    /// Traits are there to be read, however small the pictures are.
    fn line_height(&self) -> u32 {
        if self.is_of_seeds { self.gap().max(13) } else { self.gap() }
    }

    /// From one picture to the next, across and down.
    fn pitch(&self, lines: usize) -> [u32; 2] {
        [self.size.width + self.gap(), self.size.height + (3 + lines as u32) * self.line_height()]
    }

    fn whole_size(&self, lines: usize) -> Result<Size> {
        let ([across, down], rows) = (self.pitch(lines), (self.labels.len() as u32).div_ceil(self.columns));
        let size = Size::new((self.columns * across + self.gap()).into(), (rows * down + self.gap()).into());
        let size = size.ok().filter(|size| size.area() <= MOST_PIXELS);
        size.ok_or_else(|| Error::usage("this sheet would be too large; give a smaller --size or fewer values"))
    }

    fn lines_under(&self, drawn: &Drawn) -> Vec<String> {
        let Ok((Thumbnail { traits, .. }, ..)) = drawn else { return vec!["it failed".into()] };
        if self.is_of_seeds { traits.lines().collect() } else { Vec::new() }
    }

    fn lay_out(&self, drawn: &[Drawn], take: String, out: &mut dyn Write) -> Result<()> {
        let most_lines = drawn.iter().map(|one| self.lines_under(one).len()).max().unwrap_or(0);
        let (size, [across, down], gap) = (self.whole_size(most_lines)?, self.pitch(most_lines), self.gap());
        let (mut sheet, ink) = (vec![opaque(Color::hex(0xfbfaf6)); size.area()], Palette::Ink.ink());
        let bounds = Bounds::new(Point::default(), size.as_point());
        let mut labels = Overlay::new(View::whole(bounds, size));
        Canvas::on(&mut labels, bounds, |canvas| {
            for (place, (label, drawn)) in (0..).zip(self.labels.iter().zip(drawn)) {
                let [left, top] = [gap + place % self.columns * across, gap + place / self.columns * down];
                if let Ok((Thumbnail { size: own, pixels, .. }, ..)) = drawn {
                    paste(pixels, own.width, &mut sheet, size.width, [left, top]);
                    // A pale picture would otherwise have no edge.
                    let edge = Bounds::new(point(left.into(), top.into()), own.as_point()).inset(-0.5);
                    canvas.rect(edge, ink.alpha(0.25).stroke(1.0));
                }
                let write = |words: &str, baseline: f64, height: f64, color: Color| {
                    let height = height.min(f64::from(self.size.width) / label::width(words));
                    canvas.text(words, point(left.into(), baseline), height, Align::Left, color.fill());
                };
                let step = f64::from(self.line_height());
                let first = f64::from(top + self.size.height) + 1.4 * step;
                write(label, first, 0.9 * step, ink);
                for (line, words) in (1..).zip(self.lines_under(drawn)) {
                    write(&words, first + f64::from(line) * step, 0.75 * step, ink.alpha(0.7));
                }
            }
        });
        let under = Under::picture(&sheet);
        png::write(&StillFile { size, dpi: None, take, has_alpha: false }, out, |rows| rows(labels.over(under)))
    }
}
