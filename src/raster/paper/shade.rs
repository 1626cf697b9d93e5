//! The colour of each pixel of a gradient or a picture.

use fearless_simd::prelude::*;
use vello_cpu::kurbo::{Affine, Point};

use super::lanes::{Limits, float, rows, straightened, unpacked};
use crate::raster::painter::wanted_width;
use crate::raster::{Pixel, View};
use crate::sketch::{Color, Gradient, Paint, Picture, Spread};

/// With more stops than this, it pays to look for those that a column lies between.
const FEW_STOPS: usize = 4;

#[derive(PartialEq)]
pub struct Shade {
    /// From the view's pixels. A gradient runs from 0 to 1, and a picture has its own pixels.
    back: Affine,
    source: Source,
}

#[derive(PartialEq)]
enum Source {
    Gradient { is_radial: bool, first: [f32; 4], rises: Vec<Rise> },
    Picture { picture: Picture, wanted_width: f64, tint: [f32; 4] },
}

/// From one of a gradient's colours to the next.
#[derive(PartialEq)]
struct Rise {
    start: f32,
    per_length: f32,
    from: [f32; 4],
    change: [f32; 4],
}

fn levels(Color { rgb: [red, green, blue], opacity }: Color) -> [f32; 4] {
    [red.into(), green.into(), blue.into(), 255.0 * opacity]
}

impl Shade {
    /// `None` if it has no extent to speak of.
    pub fn new(paint: &Paint, tint: Color, view: &View) -> Option<Self> {
        let (place, source) = match paint {
            Paint::Gradient(gradient, place) => {
                let (center, way) = match gradient.spread {
                    Spread::Linear(from, to) => (from, to - from),
                    Spread::Radial(center, radius) => (center, crate::math::point(radius, 0.0)),
                };
                let unit = Affine::new([way.x, way.y, -way.y, way.x, center.x, center.y]);
                (view.to_pixels() * place.0 * unit, Source::gradient(gradient, tint.opacity()))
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
            Source::Gradient { is_radial, first, ref rises } => (self.back, Lookup::Gradient { is_radial, first, rises }),
            Source::Picture { ref picture, wanted_width, tint } => {
                let (back, texels) = Texels::of(picture, wanted_width, self.back);
                (back, Lookup::Picture(texels, tint))
            }
        };
        let ([a, b, c, d, ..], corner) = (back.as_coeffs(), back * Point::new(left as f64 + 0.5, f64::from(top) + 0.5));
        let first = [rows(simd).mul_add(c as f32, corner.x as f32), rows(simd).mul_add(d as f32, corner.y as f32)];
        Colors { left, first, step: [a as f32, b as f32], lookup }
    }
}

impl Source {
    fn gradient(gradient: &Gradient, opacity: f64) -> Self {
        let rise = |pair: &[(f64, Color)]| {
            let [from, to] = [0, 1].map(|end| levels(pair[end].1.alpha(opacity)));
            let per_length = 1.0 / (pair[1].0 - pair[0].0).max(1e-9) as f32;
            Rise { start: pair[0].0 as f32, per_length, from, change: [0, 1, 2, 3].map(|at| to[at] - from[at]) }
        };
        Self::Gradient {
            is_radial: matches!(gradient.spread, Spread::Radial(..)),
            first: levels(gradient.stops[0].1.alpha(opacity)),
            rises: gradient.stops.windows(2).map(rise).collect(),
        }
    }
}

/// A shade within one strip.
pub struct Colors<'a, S: Simd> {
    /// Where in the shade that column's pixels are, and how much further the next column's.
    left: usize,
    first: [S::f32s; 2],
    step: [f32; 2],
    lookup: Lookup<'a>,
}

enum Lookup<'a> {
    Gradient { is_radial: bool, first: [f32; 4], rises: &'a [Rise] },
    Picture(Texels<'a>, [f32; 4]),
}

impl<S: Simd> Colors<'_, S> {
    /// Red, green, blue and alpha, from 0 to 255.
    #[inline(always)]
    pub fn at(&self, x: usize) -> [S::f32s; 4] {
        let steps = float(x - self.left);
        let (across, down) = (self.first[0] + steps * self.step[0], self.first[1] + steps * self.step[1]);
        match self.lookup {
            Lookup::Gradient { is_radial, first, rises } => {
                ramp::<S>(if is_radial { across.mul_add(across, down * down).sqrt() } else { across }, first, rises)
            }
            Lookup::Picture(ref texels, tint) => {
                let [red, green, blue, alpha] =
                    if texels.is_smooth { texels.smooth::<S>(across, down) } else { texels.nearest::<S>(across, down) };
                [red * tint[0], green * tint[1], blue * tint[2], alpha * tint[3]]
            }
        }
    }
}

#[inline(always)]
fn ramp<S: Simd>(along: S::f32s, mut first: [f32; 4], mut rises: &[Rise]) -> [S::f32s; 4] {
    if rises.len() > FEW_STOPS {
        let (least, most) = (along.reduce_min(), along.reduce_max());
        let passed = rises.partition_point(|rise| rise.start < least).saturating_sub(1);
        (first, rises) = (rises[passed].from, &rises[passed..]);
        rises = &rises[..rises.partition_point(|rise| rise.start < most)];
    }
    let mut color = [along; 4];
    for channel in 0..4 {
        color[channel] = S::f32s::splat(along.token(), first[channel]);
    }
    for rise in rises {
        let share = ((along - rise.start) * rise.per_length).share();
        for channel in 0..4 {
            color[channel] = share.mul_add(rise.change[channel], color[channel]);
        }
    }
    color
}

/// A picture's pixels, at the size that suits. They are premultiplied if it is smooth.
struct Texels<'a> {
    all: &'a [Pixel],
    width: u32,
    height: u32,
    is_smooth: bool,
}

impl<'a> Texels<'a> {
    /// With `back` changed to lead to them.
    fn of(picture: &'a Picture, wanted_width: f64, back: Affine) -> (Affine, Self) {
        let colors = picture.colors().expect("a picture with some width has colours");
        let onto = |width: u32, height: u32| {
            Affine::scale_non_uniform(f64::from(width) / picture.size().x, f64::from(height) / picture.size().y) * back
        };
        let (width, height) = colors.dimensions();
        let [a, b, c, d, e, f] = onto(width, height).as_coeffs();
        let is_pixel_for_pixel = [a - 1.0, b, c, d - 1.0].iter().all(|error| error.abs() < 1e-7)
            && [e, f].iter().all(|shift| (shift - shift.round()).abs() < 1e-3);
        let is_smooth = !(picture.is_blocky() || is_pixel_for_pixel || width < 2);
        let texels = match is_smooth.then(|| picture.pixmap(wanted_width.max(2.0))).flatten() {
            Some(pixmap) => Self {
                all: pixmap.data_as_u8_slice().as_chunks().0,
                width: pixmap.width().into(),
                height: pixmap.height().into(),
                is_smooth,
            },
            None => Self { all: colors.as_chunks().0, width, height, is_smooth },
        };
        (onto(texels.width, texels.height), texels)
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
        let mut halves = [S::u64s::splat(places.token(), 0); 2];
        for (lane, &place) in places.as_slice().iter().enumerate() {
            let pair = self.all[place as usize..place as usize + 2].as_flattened();
            halves[lane / S::u64s::LEN][lane % S::u64s::LEN] = u64::from_le_bytes(pair.as_chunks().0[0]);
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
