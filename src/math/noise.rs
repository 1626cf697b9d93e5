//! Randomness that changes smoothly from place to place.

use super::{Point, Random, point};

const PERIOD: usize = 64;

/// Gradient noise: smooth hills about 1 apart, between about −0.7 and 0.7.
///
/// ```
/// use wanderbook::{Random, math::Noise, point};
///
/// let noise = Noise::new(&mut Random::new(7));
/// assert!((noise.at(point(3.50, 1.2)) - noise.at(point(3.51, 1.2))).abs() < 0.03);
/// ```
#[derive(Debug, Clone)]
pub struct Noise {
    slopes: std::sync::Arc<[Point]>,
}

impl Noise {
    /// A landscape of its own, drawn from `random`.
    pub fn new(random: &mut Random) -> Self {
        Self { slopes: (0..PERIOD * PERIOD).map(|_| random.direction()).collect() }
    }

    /// The height at `place`. It repeats after 64.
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
