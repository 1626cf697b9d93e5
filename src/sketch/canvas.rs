//! What a sketch draws on.

use std::ops::{Deref, DerefMut};

use super::shape::{Shape, Surface};
use crate::error::checkpoint;
use crate::math::{Bounds, Point};
use crate::sketch::Pen;

/// Which part of a text stands at its position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// A layer to draw on. Its short side is 1080 units, the origin is top left, and y points down.
pub struct Canvas<'a> {
    pub(crate) surface: &'a mut dyn Surface,
    pub(crate) bounds: Bounds,
}

impl Canvas<'_> {
    /// The whole canvas.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline]
    fn mark(&mut self, shape: Shape<'_>, pen: Pen) {
        checkpoint();
        self.surface.mark(shape, pen);
    }

    /// A straight line.
    #[inline]
    pub fn line(&mut self, from: Point, to: Point, pen: Pen) {
        self.mark(Shape::Line(from, to), pen);
    }

    /// One line through all of `points`.
    pub fn polyline(&mut self, points: &[Point], pen: Pen) {
        if points.len() > 1 {
            self.mark(Shape::Polyline(points), pen);
        }
    }

    /// A closed shape with these corners.
    pub fn polygon(&mut self, corners: &[Point], pen: Pen) {
        if corners.len() > 1 {
            self.mark(Shape::Polygon(corners), pen);
        }
    }

    /// A circle.
    pub fn circle(&mut self, center: Point, radius: f64, pen: Pen) {
        if radius > 0.0 {
            self.mark(Shape::Circle(center, radius), pen);
        }
    }

    /// A rectangle.
    pub fn rect(&mut self, bounds: Bounds, pen: Pen) {
        self.rounded_rect(bounds, 0.0, pen);
    }

    /// A rectangle whose corners are rounded with `radius`.
    pub fn rounded_rect(&mut self, bounds: Bounds, radius: f64, pen: Pen) {
        self.mark(Shape::Rect(bounds, radius), pen);
    }

    /// A line of text, `size` units high, standing on `at`.
    pub fn text(&mut self, text: &str, at: Point, size: f64, align: Align, pen: Pen) {
        self.mark(Shape::Text { text, at, size, align }, pen);
    }
}

/// The [`Canvas`] that keeps its marks from frame to frame.
pub struct Paper<'a>(pub(crate) Canvas<'a>);

impl Paper<'_> {
    /// Wipes away every mark.
    pub fn clear(&mut self) {
        self.0.surface.clear();
    }

    /// Takes `amount`, from 0 to 1, of their strength from all marks. Called each frame, it makes trails.
    pub fn fade(&mut self, amount: f64) {
        if amount >= 1.0 {
            self.clear();
        } else if amount > 0.0 {
            self.0.surface.fade(1.0 - amount);
        }
    }
}

impl<'a> Deref for Paper<'a> {
    type Target = Canvas<'a>;
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Paper<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
