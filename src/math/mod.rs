//! Arithmetic that gives the same bits on every machine.
//!
//! `f64::sin` and its kin differ in their last digit from one system to the next, which is enough to send a walker
//! another way. These do not. `+`, `-`, `*`, `/`, `sqrt`, `floor` and `round` are the same everywhere already.
//!
//! ```
//! use wanderbook::math;
//!
//! assert_eq!(math::sin(1.0), 0.8414709848078965);
//! assert_eq!(math::pow(2.0, 10.0), 1024.0);
//! ```

mod bounds;
pub(crate) mod clusters;
mod cubic;
mod dashes;
mod ease;
mod noise;
pub(crate) mod oklab;
mod path;
mod point;
mod random;
mod size;
pub(crate) mod time;
mod transform;

pub use self::bounds::Bounds;
pub(crate) use self::cubic::Cubic;
pub(crate) use self::dashes::dash;
pub use self::ease::Ease;
pub use self::noise::Noise;
pub use self::path::Path;
pub(crate) use self::path::{flatten, winding};
pub use self::point::{Point, point};
pub use self::random::Random;
pub(crate) use self::random::{fresh_seed, seed_from, seed_warning};
pub(crate) use self::size::Size;
pub use self::transform::Transform;

use std::ops::Range;

pub(crate) const FRAMES_PER_SECOND: u64 = 60;

/// The number `share` of the way from `from` to `to`.
#[inline]
pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// The number that is as far through `to` as `number` is through `from`. Either range may run backwards.
///
/// ```
/// assert_eq!(wanderbook::math::map(2.0, 0.0..8.0, 100.0..20.0), 80.0);
/// ```
#[inline]
pub fn map(number: f64, from: Range<f64>, to: Range<f64>) -> f64 {
    lerp(to.start, to.end, (number - from.start) / (from.end - from.start))
}

/// The place `share` of the way along a Bézier curve.
#[inline]
pub fn bezier(from: Point, pull: Point, then: Point, to: Point, share: f64) -> Point {
    let [start, middle, end] = [from.lerp(pull, share), pull.lerp(then, share), then.lerp(to, share)];
    start.lerp(middle, share).lerp(middle.lerp(end, share), share)
}

/// The sine.
#[inline]
pub fn sin(radians: f64) -> f64 {
    libm::sin(radians)
}

/// The cosine.
#[inline]
pub fn cos(radians: f64) -> f64 {
    libm::cos(radians)
}

/// The tangent.
#[inline]
pub fn tan(radians: f64) -> f64 {
    libm::tan(radians)
}

/// The angle, in radians, that has this sine.
#[inline]
pub fn asin(sine: f64) -> f64 {
    libm::asin(sine)
}

/// The angle, in radians, that has this cosine.
#[inline]
pub fn acos(cosine: f64) -> f64 {
    libm::acos(cosine)
}

/// The angle of the step `x` to the right and `y` down, in radians from −π to π.
#[inline]
pub fn atan2(y: f64, x: f64) -> f64 {
    libm::atan2(y, x)
}

/// e to this power.
#[inline]
pub fn exp(power: f64) -> f64 {
    libm::exp(power)
}

/// The natural logarithm.
#[inline]
pub fn ln(number: f64) -> f64 {
    libm::log(number)
}

/// `base` to this power.
#[inline]
pub fn pow(base: f64, power: f64) -> f64 {
    libm::pow(base, power)
}
