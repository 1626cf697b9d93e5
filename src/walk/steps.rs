//! Steps that keep to no grid.

use std::f64::consts::TAU;

use crate::math::{Noise, Point, Random, point};

/// A step whose two parts are from the bell curve. The root mean square of its length is 1.
///
/// ```
/// use wanderbook::{Random, walk::gaussian_step};
///
/// let mut random = Random::new(7);
/// let mean_square = (0..10_000).map(|_| gaussian_step(&mut random).length().powi(2)).sum::<f64>() / 10_000.0;
/// assert!((mean_square - 1.0).abs() < 0.05);
/// ```
pub fn gaussian_step(random: &mut Random) -> Point {
    point(random.gaussian(), random.gaussian()) * std::f64::consts::FRAC_1_SQRT_2
}

/// A step of a Lévy flight: mostly short, and now and then a leap. The lower `alpha`, the more leaps.
///
/// It is at least 1 long, and longer than x with probability x to the power of −`alpha`. Nothing cuts the tail off.
///
/// ```
/// use wanderbook::{Random, walk::levy_step};
///
/// let mut random = Random::new(7);
/// let leaps = (0..10_000).filter(|_| levy_step(1.0, &mut random).length() > 10.0).count();
/// assert!((900..1100).contains(&leaps));
/// ```
pub fn levy_step(alpha: f64, random: &mut Random) -> Point {
    random.direction() * libm::pow(1.0 - random.unit(), -1.0 / alpha)
}

/// A step of length 1 whose direction is the height of `noise` at `place`, so that neighbours go the same way.
///
/// From a valley to a peak, the direction goes round about `turns` times.
///
/// ```
/// use wanderbook::{Random, math::Noise, point, walk::noise_step};
///
/// let (noise, mut at) = (Noise::new(&mut Random::new(7)), point(500.0, 500.0));
/// for _ in 0..100 {
///     at += noise_step(&noise, at / 400.0, 1.0) * 3.0; // hills 400 apart, steps of 3
/// }
/// assert!(at.distance(point(500.0, 500.0)) > 100.0);
/// ```
pub fn noise_step(noise: &Noise, place: Point, turns: f64) -> Point {
    Point::from_angle(TAU * turns * noise.at(place))
}
