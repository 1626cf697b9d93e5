//! Which part of each pixel a trail has covered.
//!
//! Coverage is usually taken for opacity, so a line over a third of a pixel fills all of it if drawn often enough. That
//! makes small pictures brighter than large ones, and beats against the pixels. Here it fills only its third.

use fearless_simd::prelude::*;

use super::lanes::{Limits, between, float, greater, lesser, rows};
use super::queue::Ink;
use super::sheet::Brush;
use super::strip::Strip;

/// Sample n is in column n of a pixel's 32, and in row 13 n, wrapped. These are the samples above each row.
const ABOVE: [u32; 33] = {
    let (mut above, mut sample) = ([0; 33], 0);
    while sample < 32 {
        let mut row = sample * 13 % 32 + 1;
        while row <= 32 {
            above[row] |= 1 << sample;
            row += 1;
        }
        sample += 1;
    }
    above
};
/// A pixel with less ink than this has forgotten its samples.
const FADED: f32 = 1.0 / 256.0;
/// One with this much more than its samples could hold has other marks' ink, which may be anywhere in it.
const UNEXPLAINED: f32 = 0.08;

/// A rectangle in a strip: its left and right, and its top and bottom.
#[derive(Clone, Copy)]
pub struct Patch(pub [[f32; 2]; 2]);

/// A strip's samples, while a patch is drawn.
pub struct Sampled<'a, S: Simd> {
    kept: &'a mut [S::u32s],
    sides: [f32; 2],
    /// In each row, those between its top and its bottom.
    down: S::u32s,
}

#[inline(always)]
fn left_of(edge: f32, x: usize) -> u32 {
    let count = (lesser(greater(edge - float(x), 0.0), 1.0) * 32.0 + 0.5) as i32;
    ((1_u64 << count) - 1) as u32
}

#[inline(always)]
fn above<S: Simd>(simd: S, edge: f32) -> S::u32s {
    let edge = lesser(greater(edge, 0.0), float(S::u32s::LEN));
    let row = (edge as i32) as f32;
    let part = S::u32s::splat(simd, ABOVE[((edge - row) * 32.0 + 0.5) as i32 as usize]);
    let beside = rows(simd).simd_lt(row).select(S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, 0));
    rows(simd).simd_eq(row).select(part, beside)
}

#[inline(always)]
fn count<S: Simd>(samples: S::u32s) -> S::f32s {
    samples.count_ones().cast_signed().to_float()
}

impl<'a, S: Simd> Sampled<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, Patch([sides, [top, bottom]]): Patch, kept: &'a mut Vec<S::u32s>, width: usize) -> Self {
        if kept.is_empty() {
            kept.resize(width, S::u32s::splat(simd, u32::MAX));
        }
        Self { kept, sides, down: above(simd, bottom) & !above(simd, top) }
    }

    /// Takes a pixel's ink to lie evenly on its samples, so that only those which a mark shares are drawn over.
    #[inline(always)]
    pub fn put(&mut self, brush: &mut Brush<'_, S>, x: usize, amount: S::f32s) {
        let own = self.down & (left_of(self.sides[1], x) & !left_of(self.sides[0], x));
        let (simd, kept, alpha) = (amount.token(), &mut self.kept[x], brush.coverage(x));
        let old = alpha.simd_lt(FADED).select(S::u32s::splat(simd, 0), *kept);
        let (covered, whole) = (count::<S>(old) * (1.0 / 32.0), S::f32s::splat(simd, 1.0));
        let (is_mixed, is_missed) = (alpha.simd_gt(covered + UNEXPLAINED), own.simd_eq(0));
        // Rows that the mark does not reach stay as they are, so that it does not matter how many a strip has.
        let new = is_mixed.select(S::u32s::splat(simd, u32::MAX), old | own);
        *kept = (is_missed & amount.simd_le(0.0)).select(*kept, new);
        // A sliver between the samples counts as sharing them all.
        let (shared, all) = (is_missed.select(whole, count::<S>(old & own)), count::<S>(own).at_least(1.0));
        let crowding = is_mixed.select(whole, shared / (all * covered.at_least(alpha).at_least(1.0 / 32.0)));
        brush.put(x, amount, Some(crowding));
    }
}

impl<S: Simd> Strip<S> {
    #[inline(always)]
    pub fn thin_step(&mut self, [[left, right], [top, bottom]]: [[f32; 2]; 2], ink: Ink) {
        let (top, bottom, width) = (top - self.top, bottom - self.top, self.sheet.width);
        let mut sampled = Sampled::new(self.simd, Patch([[left, right], [top, bottom]]), &mut self.samples, width);
        let mut brush = self.sheet.brush(ink);
        let down = ((-rows(self.simd) + bottom).share() - (-rows(self.simd) + top).share()) * brush.opacity;
        for x in between(left - 0.5, right + 0.5, width) {
            let left_of = |edge: f32| lesser(greater(edge - float(x), 0.0), 1.0);
            sampled.put(&mut brush, x, down * (left_of(right) - left_of(left)));
        }
    }
}
