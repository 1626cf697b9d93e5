//! Rectangles at any angle, filled or with a sharp outline. They are common enough to deserve a quicker way than edges.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::lines::{between, overlap, sides};
use super::queue::{Ink, Slab};
use super::strip::{LANES, Strip};

impl Strip {
    /// With a `rim`, only so much of it is drawn, inwards from its sides.
    #[inline(always)]
    pub fn slab<S: Simd>(&mut self, simd: S, slab: Slab, rim: Option<f32>, ink: Ink) {
        let Slab { center, axis: [cos, sin], half: [along, aside] } = slab;
        let (source, middle) = (self.source(simd, ink), center[1] - self.top as i32 as f32);
        let hole = rim.map(|rim| [along - rim, aside - rim]).filter(|half| half[0] > 0.0 && half[1] > 0.0);
        let height = (along + 0.5) * sin.abs() + (aside + 0.5) * cos.abs();
        // Each pair of sides leaves a stretch of a row between them. Level ones leave all of it.
        let [per_cos, per_sin] = [cos, sin].map(|part| 1.0 / if part.abs() < 1e-6 { 1e-6 } else { part });
        let [one_reach, other_reach] = [(along + 0.5) * per_cos.abs(), (aside + 0.5) * per_sin.abs()];
        for y in between(middle - height, middle + height, self.rows) {
            let down = y as i32 as f32 + 0.5 - middle;
            let (one, other) = (center[0] - down * sin * per_cos, center[0] + down * cos * per_sin);
            let (left, right) =
                ((one - one_reach).max(other - other_reach), (one + one_reach).min(other + other_reach));
            for x in between(left, right, self.width).step_by(LANES) {
                let across: f32x8<S> = sides(simd, x) + (0.5 - center[0]);
                let (forth, beside) = ((across * cos + down * sin).abs(), (across * sin - down * cos).abs());
                let mut coverage = overlap(forth, along) * overlap(beside, aside);
                if let Some([along, aside]) = hole {
                    coverage -= overlap(forth, along) * overlap(beside, aside);
                    if coverage.simd_le(0.0).all_true() {
                        continue;
                    }
                }
                self.put(x, y, &source, coverage * source.opacity, None);
            }
        }
    }
}
