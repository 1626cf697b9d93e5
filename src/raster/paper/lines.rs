//! Lines with round ends, discs and rings, by each pixel's distance from them.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Limits, between, float, greater, lesser, rows};
use super::queue::{Edge, Ends, Ink, Place};
use super::samples::{Patch, Sampled};
use super::strip::Strip;

/// A line in a strip's own pixels.
#[derive(Clone, Copy)]
struct Bar<S: Simd> {
    from: Place,
    run: Place,
    per_square: f32,
    radius: f32,
    /// How far each row's middle is below `from`.
    down: S::f32s,
}

impl<S: Simd> Bar<S> {
    #[inline(always)]
    fn new(simd: S, [from, to]: Edge, radius: f32, top: f32) -> Self {
        let (run, from) = ([to[0] - from[0], to[1] - from[1]], [from[0], from[1] - top]);
        let per_square = 1.0 / greater(run[0] * run[0] + run[1] * run[1], 1e-12);
        Self { from, run, per_square, radius, down: rows(simd) + (0.5 - from[1]) }
    }

    /// The least and the greatest that it reaches along an axis.
    #[inline(always)]
    fn extent(&self, axis: usize, reach: f32) -> [f32; 2] {
        let (start, end) = (self.from[axis], self.from[axis] + self.run[axis]);
        [lesser(start, end) - reach, greater(start, end) + reach]
    }

    /// Those that it may touch in this strip.
    #[inline(always)]
    fn columns(&self, width: usize) -> Range<usize> {
        let (reach, lowest, [top, bottom]) = (self.radius + 0.5, float(S::f32s::LEN) - 0.5, self.extent(1, 0.0));
        let gap = greater(greater(top - lowest, 0.5 - bottom), 0.0);
        let aside = greater(reach * reach - gap * gap, 0.0).sqrt();
        if self.run[1].abs() < float(S::f32s::LEN) {
            let [left, right] = self.extent(0, aside);
            return between(left, right, width);
        }
        let x_at = |y: f32| self.from[0] + self.run[0] * lesser(greater((y - self.from[1]) / self.run[1], 0.0), 1.0);
        let (one, other) = (x_at(0.5 - reach), x_at(lowest + reach));
        between(lesser(one, other) - aside, greater(one, other) + aside, width)
    }

    #[inline(always)]
    fn coverage(&self, x: usize) -> S::f32s {
        let across = float(x) + (0.5 - self.from[0]);
        let along = (self.down.mul_add(self.run[1], across * self.run[0]) * self.per_square).share();
        let (aside_x, aside_y) = (along.mul_add(self.run[0], -across), along.mul_sub(self.run[1], self.down));
        aside_x.mul_add(aside_x, aside_y * aside_y).sqrt().overlap(self.radius)
    }

    /// For a line of no length.
    #[inline(always)]
    fn distance(&self, x: usize) -> S::f32s {
        let across = float(x) + (0.5 - self.from[0]);
        self.down.mul_add(self.down, across * across).sqrt()
    }

    #[inline(always)]
    fn butt_coverage(&self, x: usize) -> S::f32s {
        let across = float(x) + (0.5 - self.from[0]);
        let (per_length, half_length) = (self.per_square.sqrt(), 0.5 / self.per_square.sqrt());
        let along = self.down.mul_add(self.run[1], across * self.run[0]) * per_length;
        let aside = self.down.mul_add(self.run[0], -across * self.run[1]) * per_length;
        aside.abs().overlap(self.radius) * (along - half_length).abs().overlap(half_length)
    }
}

impl<S: Simd> Strip<S> {
    #[inline(always)]
    pub fn line(&mut self, edge: Edge, radius: f32, ink: Ink) {
        let bar = Bar::new(self.simd, edge, radius, self.top);
        let (columns, mut brush) = (bar.columns(self.sheet.width), self.sheet.brush(ink));
        if edge[0] == edge[1] {
            // A dot smaller than a pixel is thin both ways.
            let opacity = brush.opacity * lesser(radius * std::f32::consts::FRAC_PI_2, 1.0);
            for x in columns {
                brush.put(x, bar.distance(x).overlap(radius) * opacity, None);
            }
        } else {
            for x in columns {
                brush.cover(x, bar.coverage(x));
            }
        }
    }

    #[inline(always)]
    pub fn ring(&mut self, center: Place, radius: f32, half_width: f32, ink: Ink) {
        let (bar, width) = (Bar::new(self.simd, [center; 2], radius + half_width, self.top), self.sheet.width);
        let farthest = greater(bar.from[1].abs(), (float(S::f32s::LEN) - bar.from[1]).abs());
        let inner = greater(radius - half_width - 0.5, 0.0);
        let aside = greater(inner * inner - farthest * farthest, 0.0).sqrt();
        let (all, hole) = (bar.columns(width), between(center[0] - aside, center[0] + aside, width));
        let mut brush = self.sheet.brush(ink);
        for side in [all.start..hole.start.min(all.end), hole.end.max(all.start)..all.end] {
            for x in side {
                brush.cover(x, (bar.distance(x) - radius).abs().overlap(half_width));
            }
        }
    }

    #[inline(always)]
    pub fn step(&mut self, edge: Edge, before: Option<Place>, radius: f32, ink: Ink) {
        let (simd, width) = (self.simd, self.sheet.width);
        let bar = Bar::new(simd, edge, radius, self.top);
        let last =
            Bar::new(simd, [before.unwrap_or(edge[0]), edge[0]], if before.is_some() { radius } else { 0.0 }, self.top);
        // Only on a lattice do walkers come back to the very same line.
        let mut sampled = if bar.run[0] == 0.0 || bar.run[1] == 0.0 {
            Some(Sampled::new(simd, Patch([bar.extent(0, radius), bar.extent(1, radius)]), &mut self.samples, width))
        } else {
            None
        };
        let mut brush = self.sheet.brush(ink);
        for x in bar.columns(width) {
            // Just so much that the two together are as one shape would be.
            let had = last.coverage(x) * brush.opacity;
            let amount = bar.coverage(x).mul_sub(brush.opacity, had).at_least(0.0) / (-had + 1.0).at_least(1e-6);
            match &mut sampled {
                None => brush.put(x, amount, None),
                Some(sampled) => sampled.put(&mut brush, x, amount),
            }
        }
    }

    #[inline(always)]
    pub fn stroke(&mut self, edges: &[Edge], radius: f32, ends: Ends, ink: Ink) {
        let (shape, origin) = self.shape.begin(edges, radius + 1.0);
        let mut reached = Range { start: usize::MAX, end: 0 };
        for &edge in edges {
            let bar = Bar::new(self.simd, edge, radius, self.top);
            // Only a line that is wider than 32 bits can place reaches beyond the room that was made.
            let columns = bar.columns(self.sheet.width.min(origin + shape.len()));
            let columns = columns.start.max(origin)..columns.end;
            if !columns.is_empty() {
                reached = reached.start.min(columns.start)..reached.end.max(columns.end);
            }
            for x in columns {
                let so_far = &mut shape[x - origin];
                *so_far = match ends {
                    Ends::Round => so_far.at_least(bar.coverage(x)),
                    Ends::Butt => (*so_far + bar.butt_coverage(x)).at_most(1.0),
                };
            }
        }
        self.shape.reached = reached;
        self.put_shape(None, ink);
    }
}
