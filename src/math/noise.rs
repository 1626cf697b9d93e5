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
    octaves: u32,
    falloff: f64,
}

impl Noise {
    /// A landscape of its own, drawn from `random`.
    pub fn new(random: &mut Random) -> Self {
        Self { slopes: (0..PERIOD * PERIOD).map(|_| random.direction()).collect(), octaves: 1, falloff: 0.5 }
    }

    /// With finer detail: up to 16 layers, each twice as fine as the last and `falloff` times as strong.
    ///
    /// ```
    /// use wanderbook::{Random, math::Noise, point};
    ///
    /// let smooth = Noise::new(&mut Random::new(7));
    /// let rough = smooth.clone().with_octaves(4, 0.7);
    /// let climb = |noise: &Noise| (0..5000).map(|at| at as f64 / 100.0).map(|x| (noise.at_1d(x + 0.01) - noise.at_1d(x)).abs()).sum::<f64>();
    /// assert!(climb(&rough) > 1.3 * climb(&smooth));
    /// assert!((rough.at_3d(point(0.3, 0.4), 2.0) - rough.at_3d(point(0.3, 0.4), 2.001)).abs() < 0.01);
    /// ```
    #[must_use]
    pub fn with_octaves(self, octaves: u32, falloff: f64) -> Self {
        Self { octaves: octaves.clamp(1, 16), falloff: falloff.abs(), ..self }
    }

    /// Along a line, such as time.
    pub fn at_1d(&self, along: f64) -> f64 {
        // Slantwise, or it would pass through 0 at every whole number.
        self.at(point(0.83 * along + 0.37, 0.557 * along + 0.61))
    }

    /// The height at `place`. It repeats after 64.
    pub fn at(&self, place: Point) -> f64 {
        self.layered(|fineness, shift| self.layer(place * fineness + point(shift, shift), 0, 0.0))
    }

    /// The same at a `depth`. With time as the depth, it is a field that changes.
    pub fn at_3d(&self, place: Point, depth: f64) -> f64 {
        self.layered(|fineness, shift| {
            let (place, depth) = (place * fineness + point(shift, shift), depth * fineness + shift);
            let (level, within) = (depth.floor() as i64, depth - depth.floor());
            blend(self.layer(place, level, within), self.layer(place, level.wrapping_add(1), within - 1.0), within)
        })
    }

    fn layered(&self, layer: impl Fn(f64, f64) -> f64) -> f64 {
        let (mut sum, mut total, mut strength) = (layer(1.0, 0.0), 1.0, 1.0);
        for octave in 1..self.octaves {
            strength *= self.falloff;
            // The shift keeps the layers' grids from lining up.
            sum += strength * layer(f64::from(1 << octave), 7.31 * f64::from(octave));
            total += strength;
        }
        sum / total
    }

    /// The slopes of one `level`, from `above` it.
    #[inline]
    fn layer(&self, place: Point, level: i64, above: f64) -> f64 {
        let corner = point(place.x.floor(), place.y.floor());
        let within = place - corner;
        let height = |right: i64, down: i64| {
            let [x, y] = [(corner.x, right), (corner.y, down)]
                .map(|(whole, more)| (whole as i64).wrapping_add(more) as usize % PERIOD);
            let slope = |table: i64| {
                self.slopes[(y * PERIOD + x).wrapping_add(table.wrapping_mul(1567) as usize) % (PERIOD * PERIOD)]
            };
            let flat = slope(level).dot(within - point(right as f64, down as f64));
            if above == 0.0 { flat } else { flat + slope(level.wrapping_add(1000)).x * above }
        };
        blend(blend(height(0, 0), height(1, 0), within.x), blend(height(0, 1), height(1, 1), within.x), within.y)
    }
}

#[inline]
fn blend(from: f64, to: f64, t: f64) -> f64 {
    from + (to - from) * t * t * t * (t * (6.0 * t - 15.0) + 10.0)
}
