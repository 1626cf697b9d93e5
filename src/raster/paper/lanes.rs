//! Working on a strip's column of pixels at once. Each row is one lane of the processor's widest vector.
//!
//! All that takes a vector must be inlined, closures too, to get the processor's best instructions.

use std::ops::Range;

use fearless_simd::prelude::*;

/// On any processor.
pub const MOST_LANES: usize = 16;

/// WebAssembly's own `max` and `min` take many instructions, to treat NaN strictly.
pub trait Limits<S: Simd>: SimdFloat<S, Element = f32> + ExtractToken<S = S> {
    #[inline(always)]
    fn at_least(self, least: impl SimdInto<Self, S>) -> Self {
        let least = least.simd_into(self.token());
        if cfg!(target_family = "wasm") { self.simd_lt(least).select(least, self) } else { self.max(least) }
    }

    #[inline(always)]
    fn at_most(self, most: impl SimdInto<Self, S>) -> Self {
        let most = most.simd_into(self.token());
        if cfg!(target_family = "wasm") { most.simd_lt(self).select(most, self) } else { self.min(most) }
    }

    /// From 0 to 1.
    #[inline(always)]
    fn share(self) -> Self {
        self.at_least(0.0).at_most(1.0)
    }

    /// How much of a pixel's width a band covers whose middle is this far away.
    #[inline(always)]
    fn overlap(self, half_width: f32) -> Self {
        let near_side = (-self + (half_width + 0.5)).share();
        if half_width >= 0.5 { near_side } else { near_side - (-self + (0.5 - half_width)).at_least(0.0) }
    }
}

impl<S: Simd, Floats: SimdFloat<S, Element = f32> + ExtractToken<S = S>> Limits<S> for Floats {}

/// One instruction, where `min` takes several to deal with numbers that are none.
#[inline(always)]
pub fn lesser<T: PartialOrd>(one: T, other: T) -> T {
    if one < other { one } else { other }
}

#[inline(always)]
pub fn greater<T: PartialOrd>(one: T, other: T) -> T {
    if one > other { one } else { other }
}

/// The top of each row.
#[inline(always)]
pub fn rows<S: Simd>(simd: S) -> S::f32s {
    const TOPS: [f32; MOST_LANES] =
        [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0];
    S::f32s::from_slice(simd, &TOPS[..S::f32s::LEN])
}

/// By way of 32 bits, which is quicker.
#[inline(always)]
pub fn float(pixels: usize) -> f32 {
    pixels as i32 as f32
}

/// The pixels, of `count`, whose middles are between two places.
#[inline(always)]
pub fn between(low: f32, high: f32, count: usize) -> Range<usize> {
    ((low + 0.5) as i32).max(0) as usize..(((high + 0.5) as i32).max(0) as usize).min(count)
}

/// Red, green, blue and alpha, each from 0 to 255.
#[inline(always)]
pub fn unpacked<S: Simd>(pixels: S::u32s) -> [S::f32s; 4] {
    [
        (pixels & 0xff).cast_signed().to_float(),
        (pixels >> 8 & 0xff).cast_signed().to_float(),
        (pixels >> 16 & 0xff).cast_signed().to_float(),
        (pixels >> 24).cast_signed().to_float(),
    ]
}

/// The same, from premultiplied levels.
#[inline(always)]
pub fn straightened<S: Simd>([red, green, blue, alpha]: [S::f32s; 4]) -> [S::f32s; 4] {
    let plain = S::f32s::splat(alpha.token(), 255.0) / alpha.at_least(1e-3);
    [red * plain, green * plain, blue * plain, alpha]
}
