//! p5's own random numbers and noise.

use std::cell::{Cell, RefCell};
use std::f64::consts::PI;

/// Noise comes from a table of this many values. A step in y is 16 places on, and one in z 256.
const TABLE: usize = 4096;
const MOST_OCTAVES: f64 = 1000.0;

/// The linear congruential generator of Numerical Recipes.
struct Generator(Cell<u32>);

impl Generator {
    #[inline]
    fn next(&self) -> f64 {
        self.0.set(self.0.get().wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        f64::from(self.0.get()) / 4_294_967_296.0
    }
}

pub struct Maths {
    random: Generator,
    /// `Math.random`.
    second: Generator,
    /// Gaussian numbers come in pairs.
    spare: Cell<Option<f64>>,
    table: RefCell<Vec<f64>>,
    pub octaves: Cell<f64>,
    pub falloff: Cell<f64>,
}

fn table(seed: u32) -> Vec<f64> {
    let generator = Generator(seed.into());
    (0..TABLE).map(|_| generator.next()).collect()
}

/// As JavaScript's `>>> 0`.
fn wrapped(number: f64) -> u32 {
    number.trunc().rem_euclid(4_294_967_296.0) as u32
}

impl Maths {
    pub fn new(seed: u32) -> Self {
        Self {
            random: Generator(seed.into()),
            second: Generator(seed.wrapping_add(1).into()),
            spare: Cell::new(None),
            table: table(seed).into(),
            octaves: Cell::new(4.0),
            falloff: Cell::new(0.5),
        }
    }

    #[inline]
    pub fn random(&self) -> f64 {
        self.random.next()
    }

    #[inline]
    pub fn standard_random(&self) -> f64 {
        self.second.next()
    }

    /// Uses up numbers of `Math.random`.
    pub fn skip(&self, count: u32) {
        (0..count).for_each(|_| _ = self.second.next());
    }

    fn seed_or_any(&self, seed: Option<f64>) -> u32 {
        wrapped(seed.unwrap_or_else(|| self.second.next() * 4_294_967_296.0))
    }

    pub fn seed_random(&self, seed: Option<f64>) {
        self.random.0.set(self.seed_or_any(seed));
        self.spare.set(None);
    }

    pub fn seed_noise(&self, seed: Option<f64>) {
        self.table.replace(table(self.seed_or_any(seed)));
    }

    /// By Marsaglia's polar method.
    pub fn gaussian(&self) -> f64 {
        self.spare.take().unwrap_or_else(|| {
            loop {
                let [x, y] = [(); 2].map(|()| self.random.next() * 2.0 - 1.0);
                let square = x * x + y * y;
                if square < 1.0 {
                    let stretch = (-2.0 * libm::log(square) / square).sqrt();
                    self.spare.set(Some(y * stretch));
                    break x * stretch;
                }
            }
        })
    }

    pub fn noise(&self, place: [f64; 3]) -> f64 {
        let (table, mut place) = (self.table.borrow(), place.map(f64::abs));
        let (mut sum, mut weight) = (0.0, 0.5);
        let between = |from: f64, to: f64, share: f64| from + share * (to - from);
        for _ in 0..self.octaves.get().min(MOST_OCTAVES).ceil() as u32 {
            let [x, y, z] = place.map(|part| part as u64 as usize % TABLE);
            let eased =
                |part: f64| if part == 0.0 { 0.0 } else { 0.5 * (1.0 - libm::cos((part - (part as u64) as f64) * PI)) };
            let [across, down, deep] = place.map(eased);
            let row = |at: usize| between(table[at % TABLE], table[(at + 1) % TABLE], across);
            let sheet = |at: usize| if down == 0.0 { row(at) } else { between(row(at), row(at + 16), down) };
            let corner = x + 16 * y + 256 * z;
            sum += weight * if deep == 0.0 { sheet(corner) } else { between(sheet(corner), sheet(corner + 256), deep) };
            weight *= self.falloff.get();
            place = place.map(|part| 2.0 * part);
        }
        sum
    }
}

/// A whole number to a whole power, rounded once as a browser does, if it is under 2¹²⁸. `libm` may be a digit out, and
/// fxhash's snippet seeds a piece with the last digits of such a power.
pub fn whole_power(base: f64, power: f64) -> Option<f64> {
    let (whole_base, whole_power) = (base as u64, power as u32);
    let are_whole = whole_base as f64 == base && whole_base < u64::MAX && f64::from(whole_power) == power && base > 0.0;
    let exact = u128::from(whole_base).checked_pow(are_whole.then_some(whole_power)?)?;
    // Its 58¹¹ lies exactly between two numbers, and Chromium takes the higher.
    let is_halfway = 128 - exact.leading_zeros() - exact.trailing_zeros() == f64::MANTISSA_DIGITS + 1;
    Some(if is_halfway { exact.saturating_add(1 << exact.trailing_zeros()) } else { exact } as f64)
}
