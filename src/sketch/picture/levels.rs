//! A picture's colours at half the size, a quarter and so on, so that it stays smooth when it is drawn small.

use std::sync::{Arc, OnceLock};

use image::RgbaImage;
use vello_cpu::Pixmap;
use vello_cpu::color::PremulRgba8;

#[derive(Default)]
pub struct Levels([OnceLock<Arc<Pixmap>>; 14]);

impl Levels {
    /// The smallest that is at least `width` pixels wide, or else the whole.
    pub fn at_least(&self, width: f64, whole: &RgbaImage) -> &Arc<Pixmap> {
        let halvings = ((f64::from(whole.width()) / width) as u32).max(1).ilog2() as usize;
        self.level(halvings.min(self.0.len() - 1), whole)
    }

    fn level(&self, halvings: usize, whole: &RgbaImage) -> &Arc<Pixmap> {
        let make = || match halvings {
            0 => as_pixmap(whole),
            _ => halved(self.level(halvings - 1, whole)),
        };
        self.0[halvings].get_or_init(|| make().into())
    }
}

/// A level, by a share of 255.
#[inline]
pub fn scaled(level: u8, by: u8) -> u8 {
    ((u16::from(level) * u16::from(by) + 127) / 255) as u8
}

#[inline]
pub fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    [scaled(red, alpha), scaled(green, alpha), scaled(blue, alpha), alpha]
}

fn as_pixmap(whole: &RgbaImage) -> Pixmap {
    let mut pixmap = Pixmap::new(whole.width() as u16, whole.height() as u16);
    for (pixel, &own) in pixmap.data_mut().iter_mut().zip(whole.as_chunks().0) {
        *pixel = PremulRgba8::from_u8_array(premultiplied(own));
    }
    pixmap
}

fn halved(larger: &Pixmap) -> Pixmap {
    let (width, height) = (usize::from(larger.width()), usize::from(larger.height()));
    let mut smaller = Pixmap::new(larger.width().div_ceil(2), larger.height().div_ceil(2));
    for (index, pixel) in smaller.data_mut().iter_mut().enumerate() {
        let (x, y) = (2 * (index % width.div_ceil(2)), 2 * (index / width.div_ceil(2)));
        let four = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .map(|(x, y)| larger.data()[y.min(height - 1) * width + x.min(width - 1)].to_u8_array());
        let mean = |channel: usize| ((four.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() + 2) / 4) as u8;
        *pixel = PremulRgba8::from_u8_array([0, 1, 2, 3].map(mean));
    }
    smaller
}
