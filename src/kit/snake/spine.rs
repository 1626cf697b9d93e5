//! The curve down a snake's middle.

use crate::math::Point;

pub struct Spine<'a> {
    pub joints: &'a [Point],
    pub head: f64,
    pub tail: f64,
}

impl Spine<'_> {
    /// Towards the head.
    pub fn facing(&self, along: f64) -> Point {
        (self.at((along - 0.05).max(self.head)) - self.at((along + 0.05).min(self.tail))).unit().unwrap_or_default()
    }

    pub fn at(&self, along: f64) -> Point {
        let last = self.joints.len() - 1;
        let nearest = (along.round() as usize).min(last);
        let [before, joint, after] =
            [nearest.saturating_sub(1), nearest, last.min(nearest + 1)].map(|at| self.joints[at]);
        let offset = along - nearest as f64;
        let sharp = joint.lerp(if offset < 0.0 { before } else { after }, offset.abs());
        let round = before.lerp(joint, 0.75 + offset / 2.0).lerp(joint.lerp(after, 0.25 + offset / 2.0), offset + 0.5);
        // A corner is sharp under the head and softens behind it, so that the head never jumps.
        sharp.lerp(round, (nearest as f64 - self.head).min(self.tail - nearest as f64).clamp(0.0, 1.0))
    }
}
