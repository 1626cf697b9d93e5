//! What the user has painted in, and painted out.

use std::sync::Arc;

use crate::math::Point;
use crate::sketch::Button;

/// In one stroke, however fine the brush.
const MOST_DABS: f64 = 1e5;

/// A shape made with a round brush: the left button paints in, and any other paints out.
///
/// ```
/// use wanderbook::{Button, kit::Paint, point};
///
/// let mut paint = Paint::default();
/// paint.stroke(point(100.0, 100.0), point(400.0, 100.0), 30.0, Button::Left);
/// paint.stroke(point(300.0, 100.0), point(300.0, 100.0), 30.0, Button::Right);
/// assert_eq!([200.0, 300.0, 900.0].map(|x| paint.at(point(x, 100.0))), [Some(true), Some(false), None]);
/// ```
#[derive(Debug, Clone, Default)]
pub struct Paint {
    /// Each dab's middle, radius and button, in order.
    dabs: Arc<Vec<(Point, f64, Button)>>,
}

impl Paint {
    /// Adds what [`Input::stroke`](crate::Input::stroke) gave, with a brush of this radius.
    pub fn stroke(&mut self, from: Point, to: Point, radius: f64, button: Button) {
        let (dabs, count) =
            (Arc::make_mut(&mut self.dabs), (4.0 * from.distance(to) / radius).ceil().clamp(1.0, MOST_DABS));
        for at in (1..=count as u32).map(|dab| from.lerp(to, f64::from(dab) / count)) {
            if dabs.last().is_none_or(|&(last, _, pressed)| pressed != button || last.distance(at) > radius / 8.0) {
                dabs.push((at, radius, button));
            }
        }
    }

    /// Whether anything has been painted in, even if it was painted out again.
    pub fn has_any_in(&self) -> bool {
        self.dabs.iter().any(|&(_, _, button)| button == Button::Left)
    }

    /// Whether the last dab here painted in, or out, if there was one.
    pub fn at(&self, place: Point) -> Option<bool> {
        let covers =
            |&&(middle, radius, _): &&(Point, f64, Button)| (middle - place).dot(middle - place) < radius * radius;
        self.dabs.iter().rev().find(covers).map(|&(_, _, button)| button == Button::Left)
    }
}
