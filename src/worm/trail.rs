//! A trail is where the head has been and might go, tail first. The body is always its last few points.

use super::RADIUS;
use super::segments::gap_squared;
use super::terrain::Terrain;
use crate::math::{Point, point};

/// The turns that are tried, as shares of the limit, when the one that is wished for is blocked.
const TURNS: [f64; 7] = [0.0, 0.33, -0.33, 0.67, -0.67, 1.0, -1.0];

#[inline]
pub fn head(trail: &[Point]) -> Point {
    trail[trail.len() - 1]
}

#[inline]
pub fn heading(trail: &[Point]) -> Point {
    head(trail) - trail[trail.len() - 2]
}

/// Whether the step to `next` touches nothing, for a body of the trail's last `length` points.
pub fn can_step(terrain: &Terrain, trail: &[Point], length: usize, next: Point) -> bool {
    let (step, body) = ([head(trail), next], &trail[trail.len().saturating_sub(length)..]);
    let centre = step[0].lerp(next, 0.5);
    // The segment behind the head joins the new one, so it is the one before that which must keep clear.
    let mut joint = body.len().saturating_sub(2);
    while joint > 0 {
        // No point of the body can be nearer than this joint by more than the steps between them.
        let spare = body[joint].distance(centre) - (0.5 + 2.0 * RADIUS);
        if spare <= 1.0 && gap_squared([body[joint - 1], body[joint]], step) <= 4.0 * RADIUS * RADIUS + 1e-6 {
            return false;
        }
        joint = joint.saturating_sub((spare as usize).max(1));
    }
    terrain.is_clear(step[0], next)
}

/// The ways that a worm with a turning limit can go.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Steering {
    /// As rotations: the cosine and sine.
    limit: Point,
    turns: [Point; TURNS.len()],
}

#[inline]
fn rotated(step: Point, by: Point) -> Point {
    step * by.x + step.sideways() * by.y
}

impl Steering {
    pub fn new(degrees: f64) -> Self {
        Self {
            limit: Point::from_angle(degrees.to_radians()),
            turns: TURNS.map(|share| Point::from_angle(share * degrees.to_radians())),
        }
    }

    /// The step of length 1 that is nearest to `wish`.
    #[inline]
    pub fn towards(&self, heading: Point, wish: Point) -> Point {
        match wish.unit().unwrap_or(heading) {
            wish if wish.dot(heading) >= self.limit.x => wish,
            wish => rotated(heading, point(self.limit.x, self.limit.y.copysign(heading.cross(wish))))
                .unit()
                .unwrap_or(heading),
        }
    }

    /// That step, and then the other turns, nearest first.
    pub fn options(&self, heading: Point, wish: Point) -> [Point; TURNS.len() + 1] {
        let (best, heading) = (self.towards(heading, wish), heading.unit().unwrap_or(heading));
        let mut options = [best; TURNS.len() + 1];
        options[1..].iter_mut().zip(self.turns).for_each(|(option, turn)| *option = rotated(heading, turn));
        options[1..].sort_unstable_by(|a, b| b.dot(best).total_cmp(&a.dot(best)).then(a.x.total_cmp(&b.x)));
        options
    }
}

/// A place and a heading, coarsely, for telling that a search has been here before at about this depth.
#[inline]
pub fn pose(at: Point, heading: Point, depth: usize) -> u64 {
    let parts = [at.x * 2.0, at.y * 2.0, heading.x * 2.5 + 3.0, heading.y * 2.5 + 3.0, (depth / 24 % 4096) as f64];
    parts.into_iter().fold(0, |key, part| key << 12 | u64::from(part as u16))
}
