//! Steps that keep to no grid.

use crate::{Point, Random, point};

/// Each part is from the bell curve, and the root mean square of the length is 1.
pub fn gaussian_step(random: &mut Random) -> Point {
    point(random.gaussian(), random.gaussian()) * std::f64::consts::FRAC_1_SQRT_2
}

/// At least 1 long, and longer than x with probability x to the power of −`alpha`. Nothing cuts the tail off.
pub fn levy_step(alpha: f64, random: &mut Random) -> Point {
    random.direction() * libm::pow(1.0 - random.unit(), -1.0 / alpha)
}

const PERIOD: usize = 64;

/// Gradient noise: smooth hills about 1 apart, between about −0.7 and 0.7.
#[derive(Debug, Clone)]
pub struct Noise {
    slopes: std::sync::Arc<[Point]>,
}

impl Noise {
    pub fn new(random: &mut Random) -> Self {
        Self { slopes: (0..PERIOD * PERIOD).map(|_| random.direction()).collect() }
    }

    pub fn at(&self, place: Point) -> f64 {
        let corner = point(place.x.floor(), place.y.floor());
        let within = place - corner;
        let height = |right: i64, down: i64| {
            let (x, y) = ((corner.x as i64 + right) as usize % PERIOD, (corner.y as i64 + down) as usize % PERIOD);
            self.slopes[y * PERIOD + x].dot(within - point(right as f64, down as f64))
        };
        let blend = |from: f64, to: f64, t: f64| from + (to - from) * t * t * t * (t * (6.0 * t - 15.0) + 10.0);
        blend(blend(height(0, 0), height(1, 0), within.x), blend(height(0, 1), height(1, 1), within.x), within.y)
    }
}
