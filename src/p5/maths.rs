//! p5's own random numbers and noise, and the functions that would otherwise differ between systems.

use std::cell::{Cell, RefCell};
use std::f64::consts::PI;

use super::call::{Call, Reply, member, to_number};
use super::natives::Native;
use crate::error::Result;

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
    octaves: Cell<f64>,
    falloff: Cell<f64>,
    pub in_degrees: Cell<bool>,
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
    /// `used` numbers of `Math.random` are gone already.
    pub fn new(seed: u32, used: u32) -> Self {
        let second = Generator(seed.wrapping_add(1).into());
        (0..used).for_each(|_| _ = second.next());
        Self {
            random: Generator(seed.into()),
            second,
            spare: Cell::new(None),
            table: table(seed).into(),
            octaves: Cell::new(4.0),
            falloff: Cell::new(0.5),
            in_degrees: Cell::new(false),
        }
    }

    #[inline]
    pub fn radians(&self, angle: f64) -> f64 {
        if self.in_degrees.get() { angle * (PI / 180.0) } else { angle }
    }

    fn angle(&self, radians: f64) -> f64 {
        if self.in_degrees.get() { radians * (180.0 / PI) } else { radians }
    }

    /// By Marsaglia's polar method.
    fn gaussian(&self) -> f64 {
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

    fn noise(&self, place: [f64; 3]) -> f64 {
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

#[inline]
fn random(call: &Call) -> Result<Reply> {
    let share = call.host.maths.random.next();
    Ok(match (call.value(0), call.maybe(1)) {
        (None, _) => share.into(),
        (Some(list), None) if list.is_array() => {
            Reply::Item((share * member(&list, "length").map_or(0.0, to_number)) as u32)
        }
        (Some(most), None) => (share * to_number(most)).into(),
        (Some(one), Some(other)) => {
            let one = to_number(one);
            if one > other { share * (one - other) + other } else { share * (other - one) + one }.into()
        }
    })
}

macro_rules! of_one {
    ($($name:literal $function:ident),*) => { &[$(($name, |call| Ok(libm::$function(call.number(0)).into()))),*] };
}

/// In place of `Math`'s own.
pub const STANDARD: [&[Native]; 2] = [
    of_one!(
        "sin" sin, "cos" cos, "tan" tan, "asin" asin, "acos" acos, "atan" atan, "sinh" sinh, "cosh" cosh, "tanh" tanh,
        "asinh" asinh, "acosh" acosh, "atanh" atanh, "exp" exp, "expm1" expm1, "log" log, "log1p" log1p, "log2" log2,
        "log10" log10, "cbrt" cbrt
    ),
    &[
        ("random", |call| Ok(call.host.maths.second.next().into())),
        ("atan2", |call| Ok(libm::atan2(call.number(0), call.number(1)).into())),
        ("hypot", |call| Ok((0..call.count()).map(|index| call.number(index)).fold(0.0, libm::hypot).into())),
        ("pow", |call| {
            let (base, power) = (call.number(0), call.number(1));
            // Here JavaScript and C differ.
            Ok(if base.abs() == 1.0 && !power.is_finite() { f64::NAN } else { libm::pow(base, power) }.into())
        }),
    ],
];

pub const NATIVES: &[Native] = &[
    ("random", random),
    ("randomSeed", |call| {
        let maths = &call.host.maths;
        maths.random.0.set(wrapped(call.maybe(0).unwrap_or_else(|| maths.second.next() * 4_294_967_296.0)));
        maths.spare.set(None);
        Ok(Reply::This)
    }),
    ("randomGaussian", |call| {
        let mean = call.maybe(0).filter(|mean| !mean.is_nan()).unwrap_or(0.0);
        Ok((call.host.maths.gaussian() * call.maybe(1).unwrap_or(1.0) + mean).into())
    }),
    ("noise", |call| {
        Ok(call.host.maths.noise([call.number(0), call.maybe(1).unwrap_or(0.0), call.maybe(2).unwrap_or(0.0)]).into())
    }),
    ("noiseSeed", |call| {
        let maths = &call.host.maths;
        let seed = wrapped(call.maybe(0).unwrap_or_else(|| maths.second.next() * 4_294_967_296.0));
        maths.table.replace(table(seed));
        Ok(Reply::This)
    }),
    ("noiseDetail", |call| {
        for (index, setting) in [&call.host.maths.octaves, &call.host.maths.falloff].into_iter().enumerate() {
            setting.set(call.maybe(index).filter(|number| *number > 0.0).unwrap_or(setting.get()));
        }
        Ok(Reply::This)
    }),
    ("sin", |call| Ok(libm::sin(call.host.maths.radians(call.number(0))).into())),
    ("cos", |call| Ok(libm::cos(call.host.maths.radians(call.number(0))).into())),
    ("tan", |call| Ok(libm::tan(call.host.maths.radians(call.number(0))).into())),
    ("asin", |call| Ok(call.host.maths.angle(libm::asin(call.number(0))).into())),
    ("acos", |call| Ok(call.host.maths.angle(libm::acos(call.number(0))).into())),
    ("atan", |call| Ok(call.host.maths.angle(libm::atan(call.number(0))).into())),
    ("atan2", |call| Ok(call.host.maths.angle(libm::atan2(call.number(0), call.number(1))).into())),
];
