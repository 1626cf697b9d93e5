//! What the user has painted in, and painted out.

use std::sync::Arc;

use crate::{Button, Point};

#[derive(Debug, Clone, Default)]
pub struct Paint {
    /// Each dab's middle, radius and button, in order.
    dabs: Arc<Vec<(Point, f64, Button)>>,
}

impl Paint {
    pub fn stroke(&mut self, from: Point, to: Point, radius: f64, button: Button) {
        let (dabs, count) = (Arc::make_mut(&mut self.dabs), (4.0 * from.distance(to) / radius).ceil().max(1.0));
        for at in (1..=count as u32).map(|dab| from.lerp(to, f64::from(dab) / count)) {
            if dabs.last().is_none_or(|&(last, _, pressed)| pressed != button || last.distance(at) > radius / 8.0) {
                dabs.push((at, radius, button));
            }
        }
    }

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
