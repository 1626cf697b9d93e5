//! A walker's line.

use super::{Canvas, Pen, Shape};
use crate::math::Point;

/// One even line that grows by a step at a time, across frames.
///
/// Translucent [`line`](Canvas::line)s laid end to end overlap in beads, and where they are drawn over and over they
/// brighten small pictures more than large ones. A trail on the paper does neither.
///
/// ```
/// use wanderbook::{Color, Trail, point};
///
/// # wanderbook::internals::example(|paper| {
/// let mut trail = Trail::new(point(100.0, 100.0));
/// for _ in 0..10 {
///     trail.line_to(paper, trail.at() + point(8.0, 3.0), Color::WHITE.alpha(0.3).stroke(12.0));
/// }
/// assert_eq!(trail.at(), point(180.0, 130.0));
/// # });
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Trail {
    at: Point,
    before: Option<Point>,
}

impl Trail {
    /// It starts here. To jump, make a new one.
    #[inline]
    pub fn new(at: Point) -> Self {
        Self { at, before: None }
    }

    /// Where it has got to.
    #[inline]
    pub fn at(&self) -> Point {
        self.at
    }

    /// Draws on to a place.
    #[inline]
    pub fn line_to(&mut self, paper: &Canvas, to: Point, pen: Pen) {
        if to != self.at {
            paper.mark(Shape::Step { before: self.before, from: self.at, to }, &pen);
            *self = Self { at: to, before: Some(self.at) };
        }
    }
}
