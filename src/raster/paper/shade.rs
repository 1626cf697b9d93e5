//! A gradient or a picture, as it lies on the view.

use fearless_simd::prelude::*;
use vello_cpu::kurbo::{Affine, Point};

use super::lanes::{float, rows, unpacked};
use super::ramp::{Ramp, levels};
use super::sheet::TILE;
use super::texels::Texels;
use crate::math::point;
use crate::raster::View;
use crate::raster::painter::wanted_width;
use crate::sketch::{Color, Paint, Picture, Spread};

#[derive(PartialEq)]
pub struct Shade {
    /// From the view's pixels. A gradient runs from 0 to 1, and a picture has its own pixels.
    back: Affine,
    source: Source,
}

#[derive(PartialEq)]
enum Source {
    Linear(Ramp),
    Radial(Ramp),
    Picture { picture: Picture, wanted_width: f64, tint: [f32; 4] },
}

impl Shade {
    /// `None` if it has no extent to speak of.
    pub fn new(paint: &Paint, tint: Color, view: &View) -> Option<Self> {
        let (place, source) = match paint {
            Paint::Gradient(gradient, place) => {
                let ramp = Ramp::new(gradient, tint.opacity());
                let (start, way, source) = match gradient.spread {
                    Spread::Linear(from, to) => (from, to - from, Source::Linear(ramp)),
                    Spread::Radial(center, radius) => (center, point(radius, 0.0), Source::Radial(ramp)),
                };
                (view.to_pixels() * place.0 * Affine::new([way.x, way.y, -way.y, way.x, start.x, start.y]), source)
            }
            Paint::Picture(picture, place) if picture.size().x >= 2.0 => {
                let (place, tint) = (view.to_pixels() * place.0, levels(tint).map(|level| level / 255.0));
                (place, Source::Picture { picture: picture.clone(), wanted_width: wanted_width(picture, place), tint })
            }
            Paint::Picture(..) => return None,
        };
        let back = place.inverse();
        back.as_coeffs().iter().all(|factor| factor.abs() < 1e9).then_some(Self { back, source })
    }

    /// For columns from `left` on.
    #[inline(always)]
    pub fn in_strip<S: Simd>(&self, simd: S, left: usize, top: f32) -> Colors<'_, S> {
        let (back, lookup) = match self.source {
            Source::Linear(ref ramp) => (self.back, Lookup::Linear(ramp)),
            Source::Radial(ref ramp) => (self.back, Lookup::Radial(ramp)),
            Source::Picture { ref picture, wanted_width, tint } => {
                let (back, texels) = Texels::of(picture, wanted_width, self.back);
                (back, Lookup::Picture(texels, tint))
            }
        };
        let ([a, b, c, d, ..], corner) = (back.as_coeffs(), back * Point::new(left as f64 + 0.5, f64::from(top) + 0.5));
        let first = [rows(simd).mul_add(c as f32, corner.x as f32), rows(simd).mul_add(d as f32, corner.y as f32)];
        let tile = [S::u32s::splat(simd, 0); TILE];
        Colors { left, top: top as usize, first, step: [a as f32, b as f32], lookup, tile, tile_ends: 0 }
    }
}

/// A shade within one strip.
pub struct Colors<'a, S: Simd> {
    left: usize,
    top: usize,
    /// Where in the shade the left column's pixels are, and how much further the next column's.
    first: [S::f32s; 2],
    step: [f32; 2],
    lookup: Lookup<'a>,
    /// The columns of a picture that were fetched last, and the first that is beyond them.
    tile: [S::u32s; TILE],
    tile_ends: usize,
}

enum Lookup<'a> {
    Linear(&'a Ramp),
    Radial(&'a Ramp),
    Picture(Texels<'a>, [f32; 4]),
}

impl<S: Simd> Colors<'_, S> {
    /// Red, green, blue and alpha, from 0 to 255. Columns must be asked for from left to right.
    #[inline(always)]
    pub fn at(&mut self, x: usize) -> [S::f32s; 4] {
        let steps = float(x - self.left);
        let (across, down) = (self.first[0] + steps * self.step[0], self.first[1] + steps * self.step[1]);
        match self.lookup {
            Lookup::Linear(ramp) => ramp.at::<S>(across),
            Lookup::Radial(ramp) => ramp.at::<S>(across.mul_add(across, down * down).sqrt()),
            Lookup::Picture(ref texels, tint) => {
                if x >= self.tile_ends
                    && let Some(tile) = texels.tile(across.token(), x, self.top)
                {
                    (self.tile, self.tile_ends) = (tile, x + TILE);
                }
                let [red, green, blue, alpha] = if x < self.tile_ends {
                    unpacked::<S>(self.tile[x + TILE - self.tile_ends])
                } else {
                    texels.at::<S>(across, down)
                };
                [red * tint[0], green * tint[1], blue * tint[2], alpha * tint[3]]
            }
        }
    }
}
