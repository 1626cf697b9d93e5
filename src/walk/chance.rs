//! The law of a walker that tries right, left, down and up.

use crate::{Point, Random, choices, point};

choices! {
    pub enum Mode { Cascade = "cascade", Weighted = "weighted" }
}

choices! {
    pub enum Move { Right = "right", Left = "left", Down = "down", Up = "up", Stay = "stay" }
}

impl Move {
    #[inline]
    pub fn offset(self) -> Point {
        [point(1.0, 0.0), point(-1.0, 0.0), point(0.0, 1.0), point(0.0, -1.0), point(0.0, 0.0)][self as usize]
    }
}

/// A drift weaker than this is rounding.
const NO_DRIFT: f64 = 1e-9;
/// A calm blue.
const HUE_OF_NO_DRIFT: f64 = 215.0;

/// How likely each [`Move`] is, in their order.
#[derive(Debug, Clone, Copy)]
pub struct Law {
    /// The chance of each of the first four moves or any before it.
    up_to: [f64; 4],
}

impl Law {
    /// `chances` are those of right, left, down and up.
    pub fn new(mode: Mode, chances: [f64; 4]) -> Self {
        let (total, mut so_far) = (chances.iter().sum::<f64>(), 0.0);
        let up_to = chances.map(|chance| {
            match mode {
                // A branch gets its own roll, but only if every branch before it has failed.
                Mode::Cascade => so_far += (1.0 - so_far) * chance,
                Mode::Weighted if total > 0.0 => so_far += chance / total,
                Mode::Weighted => {}
            }
            so_far
        });
        Self { up_to }
    }

    pub fn probabilities(self) -> [f64; 5] {
        let [right, left, down, up] = self.up_to;
        [right, left - right, down - left, up - down, (1.0 - up).max(0.0)]
    }

    /// One roll against the whole law, which has the cascade's odds without its branches.
    #[inline]
    pub fn roll(&self, random: &mut Random) -> Move {
        let roll = random.unit();
        let passed = self.up_to.iter().filter(|&&threshold| roll >= threshold).count();
        [Move::Right, Move::Left, Move::Down, Move::Up, Move::Stay][passed]
    }

    /// The mean step.
    pub fn drift(self) -> Point {
        let [right, left, down, up, _] = self.probabilities();
        point(right - left, down - up)
    }

    /// The drift's place on the colour wheel, in degrees: right is red, left is cyan.
    pub fn hue(self) -> f64 {
        if self.drift().length() < NO_DRIFT {
            HUE_OF_NO_DRIFT
        } else {
            (self.drift().angle().to_degrees() + 360.0) % 360.0
        }
    }
}
