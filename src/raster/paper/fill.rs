//! Fills, by exact area. Each edge notes how it changes the coverage of all to its right, and a running sum does the rest.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::limits::Limits;
use super::queue::{Edge, Ink};
use super::strip::{LANES, Strip, UNREACHED, load, store};
use super::{greater, lesser};

/// Less coverage than this is rounding.
const NOTHING: f32 = 1.0 / 2048.0;

impl Strip {
    /// By the nonzero rule. No edge may go beyond the strip's sides.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, edges: &[Edge], ink: Ink) {
        self.scratch.resize(self.rows * self.stride, -0.0);
        self.note_edges(edges);
        self.put_scratch::<S, true>(simd, ink);
    }

    fn note_edges(&mut self, edges: &[Edge]) {
        let (top, width) = (self.top as f32, self.width as f32);
        for &[from, to] in edges {
            let (winding, upper, lower) = if from[1] < to[1] { (1.0, from, to) } else { (-1.0, to, from) };
            let (start, end) = (upper[1] - top, lesser(lower[1] - top, self.rows as f32));
            let slope = (lower[0] - upper[0]) / greater(lower[1] - upper[1], 1e-9);
            let x_at = |y: f32| lesser(greater(upper[0] + slope * (y - start), 0.0), width);
            let mut y = greater(start, 0.0);
            let (mut row, mut x) = (y as i32, x_at(y));
            while y < end {
                let next_y = lesser((row + 1) as f32, end);
                let next_x = x_at(next_y);
                self.note_crossing(row as usize, lesser(x, next_x), greater(x, next_x), winding * (next_y - y));
                (row, x, y) = (row + 1, next_x, next_y);
            }
        }
    }

    /// An edge goes from `left` to `right` while it goes `down` a share of one row.
    #[inline(always)]
    fn note_crossing(&mut self, y: usize, left: f32, right: f32, down: f32) {
        let (first, last) = (left as i32, right as i32);
        self.reach(y, first as usize..last as usize + 2);
        let (mut carried, steepness) = (0.0, down / greater(right - left, 1e-9));
        let changes = &mut self.scratch[y * self.stride + first as usize..][..(last - first) as usize + 2];
        if first == last {
            carried = down * ((left + right) / 2.0 - first as f32);
            changes[0] += down - carried;
        } else {
            let mut side = first as f32;
            for change in &mut changes[..=(last - first) as usize] {
                let (from, to) = (greater(left, side), lesser(right, side + 1.0));
                let (part, before) = (steepness * (to - from), (from + to) / 2.0 - side);
                *change += std::mem::replace(&mut carried, part * before) + part * (1.0 - before);
                side += 1.0;
            }
        }
        changes[changes.len() - 1] += carried;
    }

    #[inline(always)]
    pub fn reach(&mut self, y: usize, columns: Range<usize>) {
        let [first, beyond] = self.reached[y];
        self.reached[y] = [first.min(columns.start as u32), beyond.max(columns.end as u32)];
    }

    /// Draws the shape in the scratch, and wipes that. It holds coverages, or else their changes, which are `SUMMED`.
    #[inline(always)]
    pub fn put_scratch<S: Simd, const SUMMED: bool>(&mut self, simd: S, ink: Ink) {
        let (source, nothing) = (self.source(simd, ink), f32x8::splat(simd, 0.0));
        for y in 0..self.rows {
            let mut carried = nothing;
            let [first, beyond] = std::mem::replace(&mut self.reached[y], UNREACHED);
            for x in (first as usize..beyond as usize).step_by(LANES) {
                let mut coverage = load(simd, &self.scratch, y * self.stride + x);
                store(nothing, &mut self.scratch, y * self.stride + x);
                if SUMMED {
                    coverage += coverage.shift_elements_right::<1>(0.0);
                    coverage += coverage.shift_elements_right::<2>(0.0);
                    coverage += coverage.shift_elements_right::<4>(0.0);
                    (coverage, carried) = ((coverage + carried).abs(), carried + coverage[LANES - 1]);
                }
                if coverage.simd_gt(NOTHING).any_true() {
                    self.put(x, y, &source, coverage.at_most(1.0) * source.opacity, None);
                }
            }
        }
    }
}
