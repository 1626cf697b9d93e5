//! The blend modes, as the W3C's Compositing and Blending defines them.

use fearless_simd::prelude::*;

use super::lanes::Limits;
use crate::sketch::Blend;

/// The colour that, laid over `behind` in the usual way, gives what blending `color` would. Levels are from 0 to 255.
#[inline(always)]
pub fn blended<S: Simd>(blend: Blend, behind: [S::f32s; 3], color: [S::f32s; 3], opacity: S::f32s) -> [S::f32s; 3] {
    [
        level::<S>(blend, behind[0], color[0], opacity),
        level::<S>(blend, behind[1], color[1], opacity),
        level::<S>(blend, behind[2], color[2], opacity),
    ]
}

#[inline(always)]
fn level<S: Simd>(blend: Blend, behind: S::f32s, color: S::f32s, opacity: S::f32s) -> S::f32s {
    let product = behind * color * (1.0 / 255.0);
    match blend {
        Blend::Normal => color,
        Blend::Add => behind + color.at_most((-behind + 255.0) / opacity.at_least(1e-6)),
        Blend::Multiply => product,
        Blend::Screen => behind + color - product,
        Blend::Lightest => behind.at_least(color),
        Blend::Darkest => behind.at_most(color),
        Blend::Difference => (behind - color).abs(),
        Blend::Exclusion => behind + color - product * 2.0,
        Blend::Dodge => (behind * 255.0 / (-color + 255.0).at_least(1e-3)).at_most(255.0),
        Blend::Burn => -((-behind + 255.0) * 255.0 / color.at_least(1e-3)).at_most(255.0) + 255.0,
        Blend::SoftLight => {
            let (base, lean) = (behind * (1.0 / 255.0), color * 2.0 - 255.0);
            let lifted = base.simd_le(0.25).select(((base * 16.0 - 12.0) * base + 4.0) * base, base.sqrt());
            behind + lean * lean.simd_le(0.0).select(base - base * base, lifted - base)
        }
        Blend::Overlay | Blend::HardLight => {
            let is_dark = if blend == Blend::Overlay { behind } else { color }.simd_le(127.5);
            is_dark.select(product * 2.0, (behind + color - product) * 2.0 - 255.0)
        }
    }
}
