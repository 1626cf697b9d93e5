//! A layer's pixels. They are worked out only when something reads them.

use std::borrow::Cow;

use image::RgbaImage;
use rustc_hash::FxHashMap;
use vello_cpu::kurbo::Affine;

use super::marks::{Mark, MovedClips};
use crate::error::{Result, fail};
use crate::math::Size;
use crate::raster::{Effect, Manner, Pixel, draw_exactly};
use crate::sketch::Picture;

/// In weight of marks: how many may wait to be drawn.
pub const MOST_WAITING: usize = 100_000;
const MOST_CROPS: usize = 1024;

/// Left, top, width and height. It may reach beyond the layer.
pub type Area = [i64; 4];

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Expected,
    /// Marks are kept just in case, up to this weight.
    Unlikely(usize),
    /// There were more than that, and they have been dropped.
    Impossible(usize),
}

#[derive(Clone)]
pub struct Shown {
    pub picture: Picture,
    pub is_opaque: bool,
}

enum Base {
    Clear,
    Shared(Picture),
    Own(RgbaImage),
}

pub struct Pixels {
    pub size: Size,
    /// How many there are to a unit.
    pub density: f64,
    base: Base,
    /// Marks over the base, and their weight.
    waiting: Vec<Mark>,
    weight: usize,
    reading: Reading,
    manner: Manner,
    /// By area, and whether it is blocky.
    shown: FxHashMap<(Area, bool), Shown>,
}

impl Pixels {
    pub fn new(size: Size, reading: Reading, manner: Manner) -> Self {
        Self {
            size,
            density: 1.0,
            base: Base::Clear,
            waiting: Vec::new(),
            weight: 0,
            reading,
            manner,
            shown: FxHashMap::default(),
        }
    }

    pub fn whole(&self) -> Area {
        [0, 0, self.size.width.into(), self.size.height.into()]
    }

    fn has_dropped_marks(&self) -> bool {
        matches!(self.reading, Reading::Impossible(_))
    }

    pub fn is_clear(&self) -> bool {
        matches!(self.base, Base::Clear) && self.waiting.is_empty() && !self.has_dropped_marks()
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        self.shown.clear();
        (self.base, self.weight) = (Base::Clear, 0);
        if let Reading::Impossible(most) = self.reading {
            self.reading = Reading::Unlikely(most);
        }
    }

    /// Says whether it can be read.
    pub fn expect_reading(&mut self) -> bool {
        if let Reading::Unlikely(_) = self.reading {
            self.reading = Reading::Expected;
        }
        self.reading == Reading::Expected
    }

    pub fn share(&mut self, shown: Shown) {
        self.clear();
        self.base = Base::Shared(shown.picture.clone());
        self.shown.insert((self.whole(), false), shown);
    }

    pub fn replace(&mut self, image: RgbaImage) {
        self.clear();
        (self.size, self.base) = (Size { width: image.width(), height: image.height() }, Base::Own(image));
    }

    /// `more` is the weight of any picture that only this mark may be keeping.
    #[inline]
    pub fn add(&mut self, mark: &Mark, more: usize) {
        if self.has_dropped_marks() {
            return;
        }
        if !self.shown.is_empty() {
            self.shown.clear();
        }
        self.weight += mark.weight() + more;
        self.waiting.push(mark.clone());
        match self.reading {
            Reading::Expected if self.weight > MOST_WAITING => self.catch_up(),
            Reading::Unlikely(most) if self.weight > most => {
                (self.waiting, self.reading) = (Vec::new(), Reading::Impossible(most));
            }
            _ => {}
        }
    }

    /// All that is on it, with its weight, if none of that has become pixels yet.
    pub fn as_marks(&self) -> Option<(&[Mark], usize)> {
        (matches!(self.base, Base::Clear) && !self.has_dropped_marks()).then_some((&self.waiting, self.weight))
    }

    fn own(&mut self) -> &mut RgbaImage {
        match &self.base {
            Base::Own(_) => {}
            Base::Clear => self.base = Base::Own(RgbaImage::new(self.size.width, self.size.height)),
            Base::Shared(picture) => self.base = Base::Own(picture.colors().cloned().unwrap_or_default()),
        }
        let Base::Own(image) = &mut self.base else { unreachable!("it has just been made so") };
        image
    }

    fn catch_up(&mut self) {
        let marks = std::mem::take(&mut self.waiting);
        let (scale, manner, mut clips) = (Affine::scale(self.density), self.manner, MovedClips::default());
        self.weight = 0;
        for run in marks.chunk_by(|one, next| one.effect() == next.effect() && one.effect() != Effect::Keep) {
            draw_exactly(self.own(), run[0].effect(), manner, |canvas| {
                run.iter().for_each(|mark| mark.draw(&canvas, scale, clips.of(mark, scale), &mark.pen));
            });
        }
    }

    pub fn image(&mut self) -> Result<&RgbaImage> {
        self.catch_up();
        if matches!(self.base, Base::Clear) {
            self.own();
        }
        match &self.base {
            Base::Own(image) => Ok(image),
            Base::Shared(picture) if let Some(image) = picture.colors() => Ok(image),
            _ => fail!("this picture is empty"),
        }
    }

    pub fn image_mut(&mut self) -> Result<&mut RgbaImage> {
        self.image()?;
        self.shown.clear();
        Ok(self.own())
    }

    pub fn pixel(&mut self, x: i64, y: i64) -> Result<Pixel> {
        let (image, place) = (self.image()?, u32::try_from(x).ok().zip(u32::try_from(y).ok()));
        Ok(place.and_then(|(x, y)| image.get_pixel_checked(x, y)).map_or([0; 4], |pixel| pixel.0))
    }

    /// What is beyond the layer is clear.
    pub fn crop(&mut self, area @ [left, top, width, height]: Area) -> Result<Cow<'_, RgbaImage>> {
        if area == self.whole() {
            return self.image().map(Cow::Borrowed);
        }
        let mut part = RgbaImage::new(width as u32, height as u32);
        image::imageops::replace(&mut part, self.image()?, -left, -top);
        Ok(Cow::Owned(part))
    }

    /// To draw, and whether it had to be made.
    pub fn shown(&mut self, area: Area, is_blocky: bool) -> Result<(Shown, bool)> {
        if let Some(known) = self.shown.get(&(area, is_blocky)) {
            return Ok((known.clone(), false));
        }
        let shown = Shown::of(self.crop(area)?.into_owned(), is_blocky);
        let kept: i64 = self.shown.keys().map(|([.., width, height], _)| width * height).sum();
        if self.shown.len() == MOST_CROPS || kept > 4 * self.size.area() as i64 {
            self.shown.clear();
        }
        self.shown.insert((area, is_blocky), shown.clone());
        Ok((shown, true))
    }
}

impl Shown {
    pub fn of(image: RgbaImage, is_blocky: bool) -> Self {
        Self { is_opaque: image.pixels().all(|pixel| pixel[3] == u8::MAX), picture: Picture::of(image, is_blocky) }
    }
}
