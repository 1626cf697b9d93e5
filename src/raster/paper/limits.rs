//! The greater and the lesser of eight numbers at a time. WebAssembly's own take many instructions, to treat NaN strictly.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

pub trait Limits<S: Simd>: Sized {
    fn at_least(self, least: impl SimdInto<Self, S>) -> Self;
    fn at_most(self, most: impl SimdInto<Self, S>) -> Self;
}

impl<S: Simd> Limits<S> for f32x8<S> {
    #[inline(always)]
    fn at_least(self, least: impl SimdInto<Self, S>) -> Self {
        let least = least.simd_into(self.simd);
        if cfg!(target_family = "wasm") { self.simd_lt(least).select(least, self) } else { self.max(least) }
    }

    #[inline(always)]
    fn at_most(self, most: impl SimdInto<Self, S>) -> Self {
        let most = most.simd_into(self.simd);
        if cfg!(target_family = "wasm") { most.simd_lt(self).select(most, self) } else { self.min(most) }
    }
}
