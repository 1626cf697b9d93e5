//! Chance, angles, and the functions that would otherwise differ between systems.

use super::value::Bound;
use super::{Function, Reply, Value, bindings};
use crate::p5::desk::Rules;
use crate::p5::host::Host;
use crate::p5::maths::whole_power;

macro_rules! of_one {
    ($($name:ident)*) => { bindings!($(fn $name(_host: &Host, number: f64) -> f64 { libm::$name(number) })*) };
}

/// In place of `Math`'s own.
pub const STANDARD: &[&[Function]] = &[
    of_one!(sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 cbrt),
    bindings!(
        fn random(host: &Host) -> f64 {
            host.maths.standard_random()
        }
        fn atan2(_host: &Host, y: f64, x: f64) -> f64 {
            libm::atan2(y, x)
        }
        fn hypot(_host: &Host, sides: &[Value]) -> f64 {
            sides.iter().map(Value::number).fold(0.0, libm::hypot)
        }
        fn pow(host: &Host, base: f64, power: f64) -> f64 {
            if host.desk.rules != Rules::Old
                && let Some(exact) = whole_power(base, power)
            {
                return exact;
            }
            // Here JavaScript and C differ.
            if base.abs() == 1.0 && !power.is_finite() { f64::NAN } else { libm::pow(base, power) }
        }
    ),
];

/// p5's own.
pub const MATHS: &[Function] = bindings!(
    fn random(host: &Host, one: Option<Bound>, other: Option<f64>) -> Reply {
        let share = host.maths.random();
        Reply::Number(match (one, other) {
            (None, _) => share,
            (Some(Bound::Length(length)), None) => return Reply::Item((share * length) as u32),
            (Some(Bound::Length(_)), Some(_)) => f64::NAN,
            (Some(Bound::Number(most)), None) => share * most,
            (Some(Bound::Number(one)), Some(other)) if one > other => share * (one - other) + other,
            (Some(Bound::Number(one)), Some(other)) => share * (other - one) + one,
        })
    }
    fn random_seed(host: &Host, seed: Option<f64>) {
        host.maths.seed_random(seed);
    }
    fn random_gaussian(host: &Host, mean: f64, deviation: Option<f64>) -> f64 {
        host.maths.gaussian() * deviation.unwrap_or(1.0) + if mean.is_nan() { 0.0 } else { mean }
    }
    fn noise(host: &Host, x: f64, y: Option<f64>, z: Option<f64>) -> f64 {
        host.maths.noise([x, y.unwrap_or(0.0), z.unwrap_or(0.0)])
    }
    fn noise_seed(host: &Host, seed: Option<f64>) {
        host.maths.seed_noise(seed);
    }
    fn noise_detail(host: &Host, octaves: f64, falloff: f64) {
        for (setting, number) in [(&host.maths.octaves, octaves), (&host.maths.falloff, falloff)] {
            setting.update(|old| if number > 0.0 { number } else { old });
        }
    }
    fn sin(host: &Host, angle: f64) -> f64 {
        libm::sin(host.desk.radians(angle))
    }
    fn cos(host: &Host, angle: f64) -> f64 {
        libm::cos(host.desk.radians(angle))
    }
    fn tan(host: &Host, angle: f64) -> f64 {
        libm::tan(host.desk.radians(angle))
    }
    fn asin(host: &Host, sine: f64) -> f64 {
        host.desk.angle(libm::asin(sine))
    }
    fn acos(host: &Host, cosine: f64) -> f64 {
        host.desk.angle(libm::acos(cosine))
    }
    fn atan(host: &Host, tangent: f64) -> f64 {
        host.desk.angle(libm::atan(tangent))
    }
    fn atan2(host: &Host, y: f64, x: f64) -> f64 {
        host.desk.angle(libm::atan2(y, x))
    }
);
