//! Which part of each pixel a trail has covered.
//!
//! Coverage is usually taken for opacity, so a line over a third of a pixel fills all of it if drawn often enough. That
//! makes small pictures brighter than large ones, and beats against the pixels. Here it fills only its third.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::limits::Limits;
use super::lines::{between, share, sides};
use super::queue::Ink;
use super::strip::{LANES, Source, Strip, load};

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

impl Patch {
    #[inline(always)]
    pub fn samples_across<S: Simd>(self, simd: S, x: usize) -> u32x8<S> {
        left_of(simd, self.0[0][1], x) & !left_of(simd, self.0[0][0], x)
    }

    #[inline(always)]
    pub fn samples_down(self, y: usize) -> u32 {
        let above = |edge: f32| ABOVE[(((edge - y as i32 as f32) * 32.0 + 0.5) as i32).clamp(0, 32) as usize];
        above(self.0[1][1]) & !above(self.0[1][0])
    }
}

#[inline(always)]
fn left_of<S: Simd>(simd: S, edge: f32, x: usize) -> u32x8<S> {
    let count: u32x8<S> = (share(-sides(simd, x) + edge) * 32.0 + 0.5).to_int::<i32x8<S>>().bitcast();
    // In two halves, since a shift by 32 is not defined.
    !(u32x8::splat(simd, u32::MAX) << (count >> 1) << (count - (count >> 1)))
}

#[inline(always)]
fn count<S: Simd>(samples: u32x8<S>) -> f32x8<S> {
    samples.count_ones().bitcast::<i32x8<S>>().to_float()
}

impl Strip {
    #[inline(always)]
    pub fn thin_step<S: Simd>(&mut self, simd: S, [[left, right], [top, bottom]]: [[f32; 2]; 2], ink: Ink) {
        let [top, bottom] = [top, bottom].map(|y| y - self.top as i32 as f32);
        let (patch, source) = (Patch([[left, right], [top, bottom]]), self.source(simd, ink));
        for x in between(left - 0.5, right + 0.5, self.width).step_by(LANES) {
            let across = (share(-sides(simd, x) + right) - share(-sides(simd, x) + left)) * source.opacity;
            let samples = patch.samples_across(simd, x);
            for y in between(top - 0.5, bottom + 0.5, self.rows) {
                let above = |edge: f32| (edge - y as i32 as f32).clamp(0.0, 1.0);
                self.put_sampled(x, y, &source, across * (above(bottom) - above(top)), samples & patch.samples_down(y));
            }
        }
    }

    /// Takes a pixel's ink to lie evenly on its samples, so that only those which a mark shares are drawn over.
    #[inline(always)]
    pub fn put_sampled<S: Simd>(&mut self, x: usize, y: usize, source: &Source<S>, amount: f32x8<S>, own: u32x8<S>) {
        if self.samples.is_empty() {
            self.samples = vec![u32::MAX; self.rows * self.stride];
        }
        let (simd, kept) = (amount.simd, &mut self.samples[y * self.stride + x..][..LANES]);
        let alpha = load(simd, &self.ink, (4 * y + 3) * self.stride + x) * self.strength;
        let old = alpha.simd_lt(FADED).select(u32x8::splat(simd, 0), u32x8::from_slice(simd, kept));
        let (covered, whole) = (count(old) * (1.0 / 32.0), f32x8::splat(simd, 1.0));
        let is_mixed = alpha.simd_gt(covered + UNEXPLAINED);
        is_mixed.select(u32x8::splat(simd, u32::MAX), old | own).store_slice(kept);
        // A sliver between the samples counts as sharing them all.
        let (shared, all) = (own.simd_eq(0).select(whole, count(old & own)), count(own).at_least(1.0));
        let crowding = is_mixed.select(whole, shared / (all * covered.at_least(alpha).at_least(1.0 / 32.0)));
        self.put(x, y, source, amount, Some(crowding));
    }
}
