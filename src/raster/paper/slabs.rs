//! Rectangles at any angle, filled or with a sharp outline. They are common enough to deserve a quicker way than edges.

use fearless_simd::prelude::*;

use super::lanes::{Limits, between, float, rows};
use super::queue::{Ink, Slab};
use super::sheet::TILE;
use super::strip::Strip;

impl<S: Simd> Strip<S> {
    /// With a `rim`, only so much of it is drawn, inwards from its sides.
    #[inline(always)]
    pub fn slab(&mut self, slab: Slab, rim: Option<f32>, ink: Ink) {
        let Slab { center, axis: [cos, sin], half: [along, aside] } = slab;
        let hole = rim.map(|rim| [along - rim, aside - rim]).filter(|half| half[0] > 0.0 && half[1] > 0.0);
        let down = rows(self.simd) + (0.5 - (center[1] - self.top));
        // Each pair of sides leaves a stretch of a row between them. Level ones leave all of it.
        let [per_cos, per_sin] = [cos, sin].map(|part| 1.0 / if part.abs() < 1e-6 { 1e-6 } else { part });
        let [one_reach, other_reach] = [(along + 0.5) * per_cos.abs(), (aside + 0.5) * per_sin.abs()];
        let (one, other) = (down * (-sin * per_cos), down * (cos * per_sin));
        let (left, right) =
            ((one - one_reach).at_least(other - other_reach), (one + one_reach).at_most(other + other_reach));
        let (is_met, far) = (left.simd_le(right), S::f32s::splat(self.simd, f32::MAX));
        let (left, right) = (is_met.select(left, far).reduce_min(), is_met.select(right, -far).reduce_max());

        let columns = between(center[0] + left, center[0] + right, self.sheet.width);
        let (mut brush, turned) = (self.sheet.brush(ink), [down * sin, down * cos]);
        // Between the sides of an upright one, all columns are alike.
        let inner = if sin == 0.0 { hole.map_or(along, |[along, _]| along) - 1.0 } else { 0.0 };
        let (even, mut x) = (between(center[0] - inner, center[0] + inner, columns.end), columns.start);
        while x < columns.end {
            let across = float(x) + (0.5 - center[0]);
            let (forth, beside) = ((turned[0] + across * cos).abs(), (turned[1] - across * sin).abs());
            let mut coverage = forth.overlap(along) * beside.overlap(aside);
            if let Some([along, aside]) = hole {
                coverage -= forth.overlap(along) * beside.overlap(aside);
            }
            let is_empty = hole.is_some() && coverage.simd_le(0.0).all_true();
            if x >= even.start
                && x + TILE <= even.end
                && x.is_multiple_of(TILE)
                && (is_empty || brush.cover_tile(x, coverage))
            {
                x += TILE;
                continue;
            }
            if !is_empty {
                brush.cover(x, coverage);
            }
            x += 1;
        }
    }
}
