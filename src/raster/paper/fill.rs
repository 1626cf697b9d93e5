//! Fills, by exact area. Each edge notes how it changes the coverage of all to its right, and a running sum does the rest.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::crossings::Crossings;
use super::lanes::{Limits, float, greater, lesser, rows};
use super::queue::{Edge, Ink};
use super::shade::Shade;
use super::sheet::TILE;
use super::strip::Strip;

/// Less coverage than this is rounding.
const NOTHING: f32 = 1.0 / 2048.0;

/// How much of each pixel of a strip a shape covers.
pub struct Coverage<S: Simd> {
    simd: S,
    width: f32,
    /// From the column `left`, so that small shapes all use the same few, which stay in the cache.
    kept: Vec<S::f32s>,
    left: usize,
    /// All the others are zero.
    pub reached: Range<usize>,
}

impl<S: Simd> Coverage<S> {
    pub fn new(simd: S, width: usize) -> Self {
        Self { simd, width: float(width), kept: Vec::new(), left: 0, reached: 0..0 }
    }

    /// Makes room for edges that may be drawn `outset` wider. It must have been wiped. Returns it, and its first column.
    #[inline(always)]
    pub fn begin(&mut self, edges: &[Edge], outset: f32) -> (&mut [S::f32s], usize) {
        let (mut left, mut right) = (f32::MAX, 0.0);
        for [from, to] in edges {
            (left, right) = (lesser(left, lesser(from[0], to[0])), greater(right, greater(from[0], to[0])));
        }
        let column = |x: f32| lesser(greater(x, 0.0), self.width) as i32 as usize;
        self.left = column(lesser(left, right) - outset);
        let needed = column(right + outset) + 3 - self.left;
        if self.kept.len() < needed {
            self.kept.resize(needed, S::f32s::splat(self.simd, 0.0));
        }
        (&mut self.kept, self.left)
    }

    /// Those that it has reached, each with its place.
    #[inline(always)]
    pub fn columns(&mut self) -> impl Iterator<Item = (usize, &mut S::f32s)> {
        let skipped = self.reached.start.saturating_sub(self.left).min(self.kept.len());
        self.reached.clone().zip(&mut self.kept[skipped..])
    }

    /// Those of them that are left of a column.
    #[inline(always)]
    fn within(&self, end: usize) -> &[S::f32s] {
        self.kept
            .get(self.reached.start.saturating_sub(self.left)..self.reached.end.min(end).saturating_sub(self.left))
            .unwrap_or_default()
    }

    #[inline(always)]
    fn at(&self, x: usize) -> S::f32s {
        if self.reached.contains(&x) { self.kept[x - self.left] } else { S::f32s::splat(self.simd, 0.0) }
    }

    #[inline(always)]
    fn wipe(&mut self) {
        let nothing = S::f32s::splat(self.simd, 0.0);
        for (_, column) in self.columns() {
            *column = nothing;
        }
    }

    /// By the nonzero rule. No edge may go beyond the strip's sides.
    #[inline(always)]
    fn fill(&mut self, edges: &[Edge], top: f32) {
        let simd = self.simd;
        let (tops, (changes, origin)) = (rows(simd), self.begin(edges, 0.0));
        let (mut leftmost, mut rightmost) = (f32::MAX, -2.0);
        for some in edges.chunks(S::f32s::LEN) {
            let crossings = Crossings::<S>::of(simd, some, top);
            (leftmost, rightmost) = (lesser(leftmost, crossings.leftmost), greater(rightmost, crossings.rightmost));
            for lane in 0..some.len() {
                crossings.note(lane, tops, changes, origin);
            }
        }
        self.reached = leftmost as usize..(rightmost + 3.0) as usize;
        let mut sum = S::f32s::splat(simd, 0.0);
        for (_, column) in self.columns() {
            sum += *column;
            *column = sum.abs().at_most(1.0);
        }
    }

    #[inline(always)]
    fn cut_to(&mut self, clip: &Self) {
        for (x, column) in self.columns() {
            *column *= clip.at(x);
        }
    }
}

#[inline(always)]
fn are_alike<S: Simd>([first, others @ ..]: &[S::f32s; TILE]) -> bool {
    let mut are_alike = first.simd_eq(*first);
    for other in others {
        are_alike &= first.simd_eq(*other);
    }
    are_alike.all_true()
}

impl<S: Simd> Strip<S> {
    #[inline(always)]
    pub fn fill(&mut self, edges: &[Edge], shade: Option<&Shade>, is_clipped: bool, ink: Ink) {
        self.shape.fill(edges, self.top);
        if is_clipped {
            self.shape.cut_to(&self.clip);
        }
        self.put_shape(shade, ink);
    }

    #[inline(always)]
    pub fn set_clip(&mut self, edges: &[Edge], is_within_last: bool) {
        self.shape.fill(edges, self.top);
        if is_within_last {
            self.shape.cut_to(&self.clip);
        }
        std::mem::swap(&mut self.shape, &mut self.clip);
        self.shape.wipe();
    }

    /// Draws the shape, and wipes it.
    #[inline(always)]
    pub fn put_shape(&mut self, shade: Option<&Shade>, ink: Ink) {
        let (width, nothing) = (self.sheet.width, S::f32s::splat(self.simd, 0.0));
        let mut brush = self.sheet.brush(ink);
        let Some(shade) = shade else {
            let (mut x, mut rest) = (self.shape.reached.start, self.shape.within(width));
            while let [coverage, ..] = *rest {
                let is_even =
                    matches!(rest.first_chunk(), Some(tile) if x.is_multiple_of(TILE) && are_alike::<S>(tile));
                let is_empty = coverage.simd_le(NOTHING).all_true();
                let count = if is_even && (is_empty || brush.cover_tile(x, coverage)) { TILE } else { 1 };
                if count == 1 && !is_empty {
                    brush.cover(x, coverage);
                }
                (x, rest) = (x + count, &rest[count..]);
            }
            return self.shape.wipe();
        };
        let mut colors = shade.in_strip(self.simd, self.shape.reached.start, self.top);
        for (x, column) in self.shape.columns() {
            let coverage = std::mem::replace(column, nothing);
            if coverage.simd_gt(NOTHING).any_true() && x < width {
                let color = colors.at(x);
                if color[3].simd_gt(0.0).any_true() {
                    brush.dip(color);
                    brush.cover(x, coverage);
                }
            }
        }
    }
}
