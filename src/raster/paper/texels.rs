//! A picture's colours at any places in it.

use fearless_simd::prelude::*;
use vello_cpu::kurbo::Affine;

use super::lanes::{Limits, straightened, unpacked};
use super::sheet::TILE;
use super::showing::tile_of;
use crate::raster::Pixel;
use crate::sketch::Picture;

/// A picture's pixels, at the size that suits. They are premultiplied if it is smooth.
pub struct Texels<'a> {
    all: &'a [Pixel],
    width: u32,
    height: u32,
    is_smooth: bool,
    /// How far its pixels are from the view's, if there is one for each.
    shift: Option<[i64; 2]>,
}

impl<'a> Texels<'a> {
    /// With `back` changed to lead to them.
    pub fn of(picture: &'a Picture, wanted_width: f64, back: Affine) -> (Affine, Self) {
        let colors = picture.colors().expect("a picture with some width has colours");
        let onto = |width: u32, height: u32| {
            Affine::scale_non_uniform(f64::from(width) / picture.size().x, f64::from(height) / picture.size().y) * back
        };
        let (width, height) = colors.dimensions();
        let [a, b, c, d, e, f] = onto(width, height).as_coeffs();
        let is_pixel_for_pixel = [a - 1.0, b, c, d - 1.0].iter().all(|error| error.abs() < 1e-7)
            && [e, f].iter().all(|shift| (shift - shift.round()).abs() < 1e-3);
        let is_smooth = !(picture.is_blocky() || is_pixel_for_pixel || width < 2);
        let shift = is_pixel_for_pixel.then(|| [e, f].map(|shift| shift.round() as i64));
        let texels = match is_smooth.then(|| picture.pixmap(wanted_width.max(2.0))).flatten() {
            Some(pixmap) => Self {
                all: pixmap.data_as_u8_slice().as_chunks().0,
                width: pixmap.width().into(),
                height: pixmap.height().into(),
                is_smooth,
                shift,
            },
            None => Self { all: colors.as_chunks().0, width, height, is_smooth, shift },
        };
        (onto(texels.width, texels.height), texels)
    }

    /// Red, green, blue and alpha, from 0 to 255. Beyond its edges, they go on.
    #[inline(always)]
    pub fn at<S: Simd>(&self, x: S::f32s, y: S::f32s) -> [S::f32s; 4] {
        if self.is_smooth { self.smooth::<S>(x, y) } else { self.nearest::<S>(x, y) }
    }

    /// Several columns of a strip at once, if they are simply its own pixels.
    #[inline(always)]
    pub fn tile<S: Simd>(&self, simd: S, left: usize, top: usize) -> Option<[S::u32s; TILE]> {
        let ([across, down], width) = (self.shift?, self.width as usize);
        let (left, top) = (left.checked_add_signed(across as isize)?, top.checked_add_signed(down as isize)?);
        if left + TILE > width || top + S::u32s::LEN > self.height as usize {
            return None;
        }
        Some(tile_of(simd, &self.all[top * width..], left, width))
    }

    /// Of the pixel at two whole numbers.
    #[inline(always)]
    fn index<S: Simd>(&self, x: S::f32s, y: S::f32s) -> S::u32s {
        y.to_int::<S::i32s>().cast_unsigned() * self.width + x.to_int::<S::i32s>().cast_unsigned()
    }

    #[inline(always)]
    fn nearest<S: Simd>(&self, x: S::f32s, y: S::f32s) -> [S::f32s; 4] {
        let [right, bottom] = [self.width, self.height].map(|side| (side - 1) as f32);
        let mut pixels = self.index::<S>(x.at_least(0.0).at_most(right), y.at_least(0.0).at_most(bottom));
        for pixel in pixels.as_mut_slice() {
            *pixel = u32::from_le_bytes(self.all[*pixel as usize]);
        }
        unpacked::<S>(pixels)
    }

    /// The pixels at these places, and those to their right. The two are fetched as one.
    #[inline(always)]
    fn pairs<S: Simd>(&self, places: S::u32s) -> (S::u32s, S::u32s) {
        let (mut halves, lanes) = ([S::u64s::splat(places.token(), 0); 2], S::u64s::LEN);
        let bytes = self.all.as_flattened();
        // With this, no place needs a check of its own.
        let last = bytes.len().checked_sub(8).expect("a smooth picture is at least two pixels wide");
        for (half, places) in halves.iter_mut().zip(places.as_slice().chunks_exact(lanes)) {
            *half = S::u64s::from_fn(
                half.token(),
                #[inline(always)]
                |lane| u64::from_le_bytes(bytes[(4 * places[lane] as usize).min(last)..][..8].as_chunks().0[0]),
            );
        }
        S::u32s::from_bytes(halves[0].to_bytes()).deinterleave(S::u32s::from_bytes(halves[1].to_bytes()))
    }

    #[inline(always)]
    fn smooth<S: Simd>(&self, x: S::f32s, y: S::f32s) -> [S::f32s; 4] {
        let [right, bottom] = [self.width, self.height].map(|side| (side - 1) as f32);
        let (x, y) = ((x - 0.5).at_least(0.0).at_most(right), (y - 0.5).at_least(0.0).at_most(bottom));
        let (left, top) = (x.floor().at_most(right - 1.0), y.floor());
        let (across, down) = (x - left, y - top);
        let upper = self.pairs::<S>(self.index::<S>(left, top));
        let lower = self.pairs::<S>(self.index::<S>(left, (top + 1.0).at_most(bottom)));
        let both = across * down;
        let corners =
            [(upper.0, both - across - down + 1.0), (upper.1, across - both), (lower.0, down - both), (lower.1, both)];
        let mut color = [S::f32s::splat(x.token(), 0.0); 4];
        for (pixels, weight) in corners {
            let levels = unpacked::<S>(pixels);
            for channel in 0..4 {
                color[channel] = levels[channel].mul_add(weight, color[channel]);
            }
        }
        straightened::<S>(color)
    }
}
