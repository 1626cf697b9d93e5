//! The law of a walker that tries right, left, down and up.

use crate::math::{Point, Random, point};
use crate::params::choices;

choices! {
    /// How four chances become one move.
    ///
    /// ```
    /// use wanderbook::walk::{ChanceLaw, ChanceMode, Move};
    ///
    /// let halves = [0.5; 4];
    /// assert_eq!(ChanceLaw::new(ChanceMode::Cascade, halves).probability(Move::Left), 0.25);
    /// assert_eq!(ChanceLaw::new(ChanceMode::Weighted, halves).probability(Move::Stay), 0.0);
    /// ```
    #[non_exhaustive]
    pub enum ChanceMode {
        /// Right, left, down and up are tried in turn, each with a fresh roll. If all fail, the walker stays.
        Cascade = "cascade",
        /// One roll, with the chances as weights.
        Weighted = "weighted",
        /// One roll, compared with each chance in turn. So 0.25, 0.5, 0.75 and 1 are fair.
        Thresholds = "thresholds",
    }
}

choices! {
    /// What a [`ChanceLaw`] rolls.
    ///
    /// ```
    /// use wanderbook::{point, walk::Move};
    ///
    /// assert_eq!(point(10.0, 10.0) + Move::Up.offset() * 3.0, point(10.0, 7.0));
    /// ```
    pub enum Move {
        /// To the right.
        Right = "right",
        /// To the left.
        Left = "left",
        /// Down the canvas.
        Down = "down",
        /// Up it.
        Up = "up",
        /// Nowhere.
        Stay = "stay",
    }
}

impl Move {
    /// The move as a step of length 1, or 0. `y` points down.
    #[inline]
    pub fn offset(self) -> Point {
        [point(1.0, 0.0), point(-1.0, 0.0), point(0.0, 1.0), point(0.0, -1.0), point(0.0, 0.0)][self as usize]
    }
}

/// A drift weaker than this is rounding.
const NO_DRIFT: f64 = 1e-9;
const HUE_OF_NO_DRIFT: f64 = 215.0;

/// How likely a walker is to go right, left, down or up, and the hue that this gives it.
///
/// ```
/// use wanderbook::walk::{ChanceLaw, ChanceMode, Move};
/// use wanderbook::{Random, point};
///
/// // These look fair, and are not.
/// let law = ChanceLaw::new(ChanceMode::Cascade, [0.25, 0.5, 0.75, 1.0]);
/// assert_eq!(law.probability(Move::Left), 0.375);
/// assert_eq!(law.drift(), point(-0.125, 0.1875));
/// assert_eq!(law.hue().round(), 124.0);
///
/// let (mut random, mut at) = (Random::new(7), point(0.0, 0.0));
/// for _ in 0..1000 {
///     at += law.roll(&mut random).offset();
/// }
/// assert!(at.x < 0.0 && at.y > 0.0);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct ChanceLaw {
    /// The chance of each of the first four moves or any before it.
    up_to: [f64; 4],
}

impl ChanceLaw {
    /// `chances` are those of right, left, down and up. In a cascade, each is from 0 to 1.
    pub fn new(mode: ChanceMode, chances: [f64; 4]) -> Self {
        let chances = chances.map(|chance| chance.max(0.0));
        let (total, mut so_far) = (chances.iter().sum::<f64>(), 0.0);
        let up_to = chances.map(|chance| {
            match mode {
                // A branch gets its own roll, but only if every branch before it has failed.
                ChanceMode::Cascade => so_far += (1.0 - so_far) * chance.min(1.0),
                ChanceMode::Weighted if total > 0.0 => so_far += chance / total,
                ChanceMode::Weighted => {}
                ChanceMode::Thresholds => so_far = f64::max(so_far, chance.min(1.0)),
            }
            so_far
        });
        Self { up_to }
    }

    /// How often this move comes up, from 0 to 1.
    pub fn probability(self, of: Move) -> f64 {
        self.probabilities()[of as usize]
    }

    fn probabilities(self) -> [f64; 5] {
        let [right, left, down, up] = self.up_to;
        [right, left - right, down - left, up - down, (1.0 - up).max(0.0)]
    }

    /// The next move.
    #[inline]
    pub fn roll(&self, random: &mut Random) -> Move {
        // One roll against the whole law has the cascade's odds without its branches.
        let roll = random.unit();
        let passed = self.up_to.iter().filter(|&&threshold| roll >= threshold).count();
        [Move::Right, Move::Left, Move::Down, Move::Up, Move::Stay][passed]
    }

    /// The mean step.
    pub fn drift(self) -> Point {
        let [right, left, down, up, _] = self.probabilities();
        point(right - left, down - up)
    }

    /// The drift's place on the colour wheel, in degrees: right is red, left is cyan, and no drift a calm blue.
    pub fn hue(self) -> f64 {
        if self.drift().length() < NO_DRIFT {
            HUE_OF_NO_DRIFT
        } else {
            (self.drift().angle().to_degrees() + 360.0) % 360.0
        }
    }
}
