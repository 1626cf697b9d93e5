//! Lines with round ends, by each pixel's distance from them.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::limits::Limits;
use super::queue::{Edge, Ends, Ink, Place};
use super::samples::Patch;
use super::strip::{LANES, Strip, load, store};

/// The left sides of eight pixels.
#[inline(always)]
pub fn sides<S: Simd>(simd: S, x: usize) -> f32x8<S> {
    f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + x as i32 as f32
}

#[inline(always)]
pub fn share<S: Simd>(number: f32x8<S>) -> f32x8<S> {
    number.at_least(0.0).at_most(1.0)
}

/// The pixels, of `count`, whose middles are between two places.
#[inline(always)]
pub fn between(low: f32, high: f32, count: usize) -> Range<usize> {
    ((low + 0.5) as i32).max(0) as usize..(((high + 0.5) as i32).max(0) as usize).min(count)
}

/// How much of a pixel's width a band covers whose middle is `distance` away.
#[inline(always)]
pub fn overlap<S: Simd>(distance: f32x8<S>, half_width: f32) -> f32x8<S> {
    share(-distance + (half_width + 0.5)) - (-distance + (0.5 - half_width)).at_least(0.0)
}

/// A line in a strip's own pixels.
#[derive(Clone, Copy)]
struct Bar {
    from: Place,
    run: Place,
    per_square: f32,
    radius: f32,
}

impl Bar {
    #[inline(always)]
    fn new([from, to]: Edge, radius: f32, top: usize) -> Self {
        let run = [to[0] - from[0], to[1] - from[1]];
        let per_square = 1.0 / (run[0] * run[0] + run[1] * run[1]).max(1e-12);
        Self { from: [from[0], from[1] - top as i32 as f32], run, per_square, radius }
    }

    /// The least and the greatest that it reaches along an axis.
    #[inline(always)]
    fn extent(&self, axis: usize, reach: f32) -> [f32; 2] {
        let (start, end) = (self.from[axis], self.from[axis] + self.run[axis]);
        if start < end { [start - reach, end + reach] } else { [end - reach, start + reach] }
    }

    #[inline(always)]
    fn pixels(&self, axis: usize, count: usize) -> Range<usize> {
        let [low, high] = self.extent(axis, self.radius + 0.5);
        between(low, high, count)
    }

    /// Those of `all` its columns that it may touch in one row.
    #[inline(always)]
    fn columns_in(&self, y: usize, all: &Range<usize>) -> Range<usize> {
        if all.len() <= 2 * LANES || self.run[1].abs() < 1.0 {
            return all.clone();
        }
        let (down, reach) = (y as i32 as f32 + 0.5 - self.from[1], self.radius + 0.5);
        let x_at = |down: f32| self.from[0] + self.run[0] * (down / self.run[1]).clamp(0.0, 1.0);
        let (one, other) = (x_at(down - reach), x_at(down + reach));
        between(one.min(other) - reach, one.max(other) + reach, all.end)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, simd: S, x: usize, y: usize) -> f32x8<S> {
        let (across, down) = (sides(simd, x) + (0.5 - self.from[0]), y as i32 as f32 + 0.5 - self.from[1]);
        let along = share((across * self.run[0] + down * self.run[1]) * self.per_square);
        let (aside_x, aside_y) = (across - along * self.run[0], along * self.run[1] - down);
        overlap((aside_x * aside_x + aside_y * aside_y).sqrt(), self.radius)
    }

    #[inline(always)]
    fn butt_coverage<S: Simd>(&self, simd: S, x: usize, y: usize) -> f32x8<S> {
        let (across, down) = (sides(simd, x) + (0.5 - self.from[0]), y as i32 as f32 + 0.5 - self.from[1]);
        let (per_length, half_length) = (self.per_square.sqrt(), 0.5 / self.per_square.sqrt());
        let along = (across * self.run[0] + down * self.run[1]) * per_length;
        let aside = (across * self.run[1] - down * self.run[0]) * per_length;
        overlap(aside.abs(), self.radius) * overlap((along - half_length).abs(), half_length)
    }
}

impl Strip {
    #[inline(always)]
    pub fn line<S: Simd>(&mut self, simd: S, edge: Edge, radius: f32, ink: Ink) {
        let (bar, source) = (Bar::new(edge, radius, self.top), self.source(simd, ink));
        // A dot smaller than a pixel is thin both ways.
        let opacity =
            source.opacity * if edge[0] == edge[1] { (radius * std::f32::consts::FRAC_PI_2).min(1.0) } else { 1.0 };
        let columns = bar.pixels(0, self.width);
        for y in bar.pixels(1, self.rows) {
            for x in bar.columns_in(y, &columns).step_by(LANES) {
                self.put(x, y, &source, bar.coverage(simd, x, y) * opacity, None);
            }
        }
    }

    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, edge: Edge, before: Option<Place>, radius: f32, ink: Ink) {
        let (bar, source) = (Bar::new(edge, radius, self.top), self.source(simd, ink));
        let last =
            Bar::new([before.unwrap_or(edge[0]), edge[0]], if before.is_some() { radius } else { 0.0 }, self.top);
        // Only on a lattice do walkers come back to the very same line.
        let patch =
            (bar.run[0] == 0.0 || bar.run[1] == 0.0).then(|| Patch([bar.extent(0, radius), bar.extent(1, radius)]));
        let columns = bar.pixels(0, self.width);
        for y in bar.pixels(1, self.rows) {
            for x in bar.columns_in(y, &columns).step_by(LANES) {
                // Just so much that the two together are as one shape would be.
                let had = last.coverage(simd, x, y) * source.opacity;
                let amount =
                    (bar.coverage(simd, x, y) * source.opacity - had).at_least(0.0) / (-had + 1.0).at_least(1e-6);
                match patch {
                    None => self.put(x, y, &source, amount, None),
                    Some(patch) => {
                        self.put_sampled(x, y, &source, amount, patch.samples_across(simd, x) & patch.samples_down(y))
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub fn stroke<S: Simd>(&mut self, simd: S, edges: &[Edge], radius: f32, ends: Ends, ink: Ink) {
        self.scratch.resize(self.rows * self.stride, -0.0);
        for &edge in edges {
            let bar = Bar::new(edge, radius, self.top);
            let all = bar.pixels(0, self.width);
            for y in bar.pixels(1, self.rows) {
                let columns = bar.columns_in(y, &all);
                self.reach(y, columns.clone());
                for x in columns.step_by(LANES) {
                    let so_far = load(simd, &self.scratch, y * self.stride + x);
                    let together = match ends {
                        Ends::Round => so_far.at_least(bar.coverage(simd, x, y)),
                        Ends::Butt => so_far + bar.butt_coverage(simd, x, y),
                    };
                    store(together, &mut self.scratch, y * self.stride + x);
                }
            }
        }
        self.put_scratch::<S, false>(simd, ink);
    }
}
