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
mod noise;
mod point;
mod random;
mod size;

pub use self::bounds::Bounds;
pub use self::noise::Noise;
pub use self::point::{Point, point};
pub use self::random::Random;
pub(crate) use self::random::{fresh_seed, seed_from};
pub(crate) use self::size::Size;

pub(crate) const FRAMES_PER_SECOND: u64 = 60;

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
