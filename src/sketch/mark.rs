//! What was drawn, as plain data.

use std::sync::Arc;

use super::{Align, Blend, Cap, Clip, Color, Gradient, Join, Nib, Paint, Pen, Picture, Role, Shape, Style};
use crate::math::{Bounds, Path, Point, Transform};

/// One thing that a sketch drew. A [`Run`](crate::Run) hands them out.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    figure: Figure,
    pub(crate) pen: Pen,
    paint: Option<Paint>,
    clip: Option<Arc<Clip>>,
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
    /// Any other shape, or one that was transformed or dashed.
    Path(Path),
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
    pub(crate) fn new(shape: Shape<'_>, style: &Style<'_>) -> Self {
        let mut pen = *style.pen;
        let figure = match shape {
            _ if style.stretch.is_some() => {
                pen.nib = Nib::Fill;
                Figure::Path(Path(style.area_of(shape.path(), 0.01)))
            }
            Shape::Line(from, to) | Shape::Step { from, to, .. } => Figure::Line(from, to),
            Shape::Path(_) | Shape::Placed(..) | Shape::TurnedRect(..) => Figure::Path(Path(shape.path())),
            Shape::Polyline(points) => Figure::Polyline(points.into()),
            Shape::Polygon(corners) => Figure::Polygon(corners.into()),
            Shape::Circle(center, radius) => Figure::Circle(center, radius),
            Shape::Rect(bounds, radius) => Figure::Rect(bounds, radius),
            Shape::Text { text, at, size, align } => Figure::Text { text: text.into(), at, size, align },
        };
        Self { figure, pen, paint: style.paint.cloned(), clip: style.clip.cloned() }
    }

    /// What it is of, in canvas units.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    /// Its shape as straight pieces: a list of points for each time the pen goes down. A closed one ends where it began.
    pub fn outline(&self) -> Vec<Vec<Point>> {
        let shape = match self.figure {
            Figure::Line(from, to) => Shape::Line(from, to),
            Figure::Path(ref path) => Shape::Path(&path.0),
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

    /// How its line ends and turns.
    pub fn cap_and_join(&self) -> (Cap, Join) {
        (self.pen.cap, self.pen.join)
    }

    /// How it meets what is behind it.
    pub fn blend(&self) -> Blend {
        self.pen.blend
    }

    /// The gradient that colours it, if one does, with the way from that one's places to the canvas.
    pub fn gradient(&self) -> Option<(&Gradient, Transform)> {
        if let Some(Paint::Gradient(gradient, place)) = &self.paint { Some((gradient, *place)) } else { None }
    }

    /// The picture that it shows, if it does, with the way from that one's pixels to the canvas.
    pub fn picture(&self) -> Option<(&Picture, Transform)> {
        if let Some(Paint::Picture(picture, place)) = &self.paint { Some((picture, *place)) } else { None }
    }

    /// It shows only where it is inside all of these.
    pub fn clips(&self) -> impl Iterator<Item = &Path> {
        self.clip.iter().flat_map(|clip| clip.paths())
    }

    /// Whether a plot leaves it out, as it does a grid, a caption, a hint or a shine.
    pub fn is_guide(&self) -> bool {
        self.pen.role != Role::Art
    }
}
