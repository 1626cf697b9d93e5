//! Fills, by exact area. Each edge notes how it changes the coverage of all to its right, and a running sum does the rest.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::queue::{Edge, Ink};
use super::strip::{LANES, Source, Strip, load, store};

/// Less coverage than this is rounding.
const NOTHING: f32 = 1.0 / 2048.0;

#[inline(always)]
fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

#[inline(always)]
fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

impl Strip {
    /// By the nonzero rule. No edge may go beyond the strip's sides.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, edges: &[Edge], ink: Ink) {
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
        let changes = &mut self.scratch[y * self.stride..];
        let mut note = |column: i32, from: f32, to: f32, down: f32| {
            let before = (from + to) / 2.0 - column as f32;
            let pair = &mut changes[column as usize..][..2];
            (pair[0], pair[1]) = (pair[0] + down * (1.0 - before), pair[1] + down * before);
        };
        if first == last {
            return note(first, left, right, down);
        }
        let steepness = down / (right - left);
        for column in first..last + 1 {
            let (from, to) = (greater(left, column as f32), lesser(right, (column + 1) as f32));
            note(column, from, to, steepness * (to - from));
        }
    }

    #[inline(always)]
    pub fn reach(&mut self, y: usize, columns: Range<usize>) {
        let reached = &mut self.reached[y];
        *reached =
            if reached.end == 0 { columns } else { reached.start.min(columns.start)..reached.end.max(columns.end) };
    }

    /// Draws the shape in the scratch, and wipes that. It holds coverages, or else their changes, which are `SUMMED`.
    #[inline(always)]
    pub fn put_scratch<S: Simd, const SUMMED: bool>(&mut self, simd: S, ink: Ink) {
        let (source, nothing) = (Source::new(simd, ink), f32x8::splat(simd, 0.0));
        for y in 0..self.rows {
            let mut carried = nothing;
            for x in std::mem::take(&mut self.reached[y]).step_by(LANES) {
                let mut coverage = load(simd, &self.scratch, y * self.stride + x);
                store(nothing, &mut self.scratch, y * self.stride + x);
                if SUMMED {
                    coverage += coverage.shift_elements_right::<1>(0.0);
                    coverage += coverage.shift_elements_right::<2>(0.0);
                    coverage += coverage.shift_elements_right::<4>(0.0);
                    (coverage, carried) = ((coverage + carried).abs(), carried + coverage[LANES - 1]);
                }
                if coverage.simd_gt(NOTHING).any_true() {
                    self.put(x, y, &source, coverage.min(1.0) * source.opacity, None);
                }
            }
        }
    }
}
