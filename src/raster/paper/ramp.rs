//! A gradient's colours at any shares of the way along it.

use fearless_simd::prelude::*;

use super::lanes::Limits;
use crate::sketch::{Color, Gradient};

/// With more stops than this, it pays to look for those that a column lies between. The second is if only their opacity differs.
const FEW_STOPS: [usize; 2] = [8, 24];

#[derive(PartialEq)]
pub struct Ramp {
    first: [f32; 4],
    rises: Vec<Rise>,
    is_one_color: bool,
}

/// From one colour to the next.
#[derive(PartialEq)]
struct Rise {
    start: f32,
    per_length: f32,
    from: [f32; 4],
    change: [f32; 4],
}

/// Red, green, blue and alpha, from 0 to 255.
pub fn levels(Color { rgb: [red, green, blue], opacity }: Color) -> [f32; 4] {
    [red.into(), green.into(), blue.into(), 255.0 * opacity]
}

impl Ramp {
    pub fn new(Gradient { stops, .. }: &Gradient, opacity: f64) -> Self {
        let rise = |&[(start, from), (end, to)]: &[(f64, Color); 2]| {
            let (from, to) = (levels(from.alpha(opacity)), levels(to.alpha(opacity)));
            let per_length = 1.0 / (end - start).max(1e-9) as f32;
            Rise { start: start as f32, per_length, from, change: [0, 1, 2, 3].map(|at| to[at] - from[at]) }
        };
        Self {
            first: levels(stops[0].1.alpha(opacity)),
            rises: stops.array_windows().map(rise).collect(),
            is_one_color: stops.iter().all(|(_, color)| color.rgb == stops[0].1.rgb),
        }
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, along: S::f32s) -> [S::f32s; 4] {
        let (mut first, mut rises) = (self.first, &self.rises[..]);
        if rises.len() > FEW_STOPS[usize::from(self.is_one_color)] {
            let (least, most) = (along.reduce_min(), along.reduce_max());
            rises = &rises[rises.partition_point(|rise| rise.start < least).saturating_sub(1)..];
            (first, rises) = (rises[0].from, &rises[..rises.partition_point(|rise| rise.start < most)]);
        }
        let mut color = [along; 4];
        for (level, own) in color.iter_mut().zip(first) {
            *level = S::f32s::splat(along.token(), own);
        }
        for rise in rises {
            let share = ((along - rise.start) * rise.per_length).share();
            color[3] = share.mul_add(rise.change[3], color[3]);
            if !self.is_one_color {
                for (level, change) in color[..3].iter_mut().zip(rise.change) {
                    *level = share.mul_add(change, *level);
                }
            }
        }
        color
    }
}
