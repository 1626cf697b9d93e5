//! What was drawn, as plain data.

use super::{Align, Color, Nib, Pen, Role, Shape};
use crate::math::{Bounds, Point};

/// One thing that a sketch drew. A [`Run`](crate::Run) hands them out.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    figure: Figure,
    pub(crate) pen: Pen,
}

/// What a [`Mark`] is of. For any kind that you do not handle, there is [`Mark::outline`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// From one place to another.
    Line(Point, Point),
    /// Through these places.
    Polyline(Vec<Point>),
    /// With these corners.
    Polygon(Vec<Point>),
    /// Its centre and its radius.
    Circle(Point, f64),
    /// Its bounds, and the radius of its corners.
    Rect(Bounds, f64),
    /// Letters.
    #[non_exhaustive]
    Text {
        /// What they say.
        text: String,
        /// Where they stand.
        at: Point,
        /// How high they are.
        size: f64,
        /// Which part of them is at `at`.
        align: Align,
    },
}

impl Mark {
    pub(crate) fn new(shape: Shape<'_>, pen: Pen) -> Self {
        let figure = match shape {
            Shape::Line(from, to) => Figure::Line(from, to),
            Shape::Polyline(points) => Figure::Polyline(points.into()),
            Shape::Polygon(corners) => Figure::Polygon(corners.into()),
            Shape::Circle(center, radius) => Figure::Circle(center, radius),
            Shape::Rect(bounds, radius) => Figure::Rect(bounds, radius),
            Shape::Text { text, at, size, align } => Figure::Text { text: text.into(), at, size, align },
        };
        Self { figure, pen }
    }

    /// What it is of, in canvas units.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    /// Its shape as straight pieces: a list of points for each time the pen goes down. A closed one ends where it began.
    pub fn outline(&self) -> Vec<Vec<Point>> {
        let shape = match self.figure {
            Figure::Line(from, to) => Shape::Line(from, to),
            Figure::Polyline(ref points) => Shape::Polyline(points),
            Figure::Polygon(ref corners) => Shape::Polygon(corners),
            Figure::Circle(center, radius) => Shape::Circle(center, radius),
            Figure::Rect(bounds, radius) => Shape::Rect(bounds, radius),
            Figure::Text { ref text, at, size, align } => Shape::Text { text, at, size, align },
        };
        shape.flattened()
    }

    /// Its colour, with its opacity.
    pub fn color(&self) -> Color {
        self.pen.color
    }

    /// How wide its line is, or `None` if it is filled.
    pub fn weight(&self) -> Option<f64> {
        match self.pen.nib {
            Nib::Stroke(weight) => Some(weight.into()),
            Nib::Fill => None,
        }
    }

    /// Whether it is an aid, like a grid or a caption, which a plot leaves out.
    pub fn is_guide(&self) -> bool {
        self.pen.role == Role::Guide
    }
}
