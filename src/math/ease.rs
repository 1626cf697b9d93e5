//! Ways of going from 0 to 1.

use std::f64::consts::TAU;

/// How a movement starts and stops.
///
/// ```
/// use wanderbook::math::{Ease, lerp};
///
/// assert_eq!(lerp(100.0, 200.0, Ease::In.at(0.5)), 112.5);
/// for ease in [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Sine, Ease::Back, Ease::Elastic, Ease::Bounce] {
///     assert_eq!([ease.at(-1.0), ease.at(2.0)], [0.0, 1.0]);
///     assert!((1..=1000).all(|step| (ease.at(step as f64 / 1e3) - ease.at((step - 1) as f64 / 1e3)).abs() < 0.02));
/// }
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    Linear,
    /// It starts slowly.
    In,
    /// It stops slowly.
    Out,
    /// Both.
    InOut,
    /// Both, more gently.
    Sine,
    /// It goes a little too far, and comes back.
    Back,
    /// It shakes about its end, like a spring.
    Elastic,
    /// It falls to its end, and bounces.
    Bounce,
}

impl Ease {
    /// How far it has gone when this share of its time has.
    pub fn at(self, share: f64) -> f64 {
        let (cube, left) = (|number: f64| number * number * number, 1.0 - share);
        match self {
            _ if share <= 0.0 => 0.0,
            _ if share >= 1.0 => 1.0,
            Self::Linear => share,
            Self::In => cube(share),
            Self::Out => 1.0 - cube(left),
            Self::InOut if share < 0.5 => 4.0 * cube(share),
            Self::InOut => 1.0 - 4.0 * cube(left),
            Self::Sine => 0.5 - 0.5 * libm::cos(share * TAU / 2.0),
            Self::Back => 1.0 - left * left * (1.0 - 2.7 * share),
            Self::Elastic => 1.0 - left * libm::exp(-5.0 * share) * libm::cos(3.0 * TAU * share),
            Self::Bounce => 1.0 - (left * left * libm::cos(1.75 * TAU * share * share)).abs().min(1.0),
        }
    }
}
