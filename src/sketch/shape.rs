//! Shapes on their way from a sketch to whatever shows them.

use std::borrow::Cow;

use vello_cpu::kurbo::{self, Affine, BezPath, PathEl, Shape as _};

use super::text::label;
use crate::math::{Bounds, Path, Point, Transform, point};
use crate::sketch::Align;

#[derive(Debug, Clone, Copy)]
pub enum Shape<'a> {
    Line(Point, Point),
    /// A line that goes on from the one `before`, and leaves out what that has covered.
    Step {
        before: Option<Point>,
        from: Point,
        to: Point,
    },
    Path(&'a BezPath),
    /// The same under a transform, which saves a copy.
    Placed(&'a BezPath, &'a Transform),
    Polyline(&'a [Point]),
    Polygon(&'a [Point]),
    Circle(Point, f64),
    Rect(Bounds, f64),
    /// With sharp corners, under a transform that keeps them right angles.
    TurnedRect(Bounds, &'a Transform),
    Text {
        text: &'a str,
        at: Point,
        size: f64,
        align: Align,
    },
}

/// How far, in canvas units, a curve may be from the true shape.
const TOLERANCE: f64 = 0.01;
/// Nothing this far from the canvas can be meant, and flattening it would never end.
const FARTHEST: f64 = 1e7;

impl<'a> Shape<'a> {
    /// The outline, whose numbers may be wild, and the way from that to the canvas.
    pub fn placed(self) -> (Cow<'a, BezPath>, Affine) {
        match self {
            Self::Path(path) => (Cow::Borrowed(path), Affine::IDENTITY),
            Self::Placed(path, place) => (Cow::Borrowed(path), place.0),
            Self::TurnedRect(bounds, place) => (Cow::Owned(Path::rect(bounds).0), place.0),
            _ => (Cow::Owned(self.path()), Affine::IDENTITY),
        }
    }

    /// The outline, which is empty if any of its numbers is wild.
    pub fn path(self) -> BezPath {
        self.path_for(1.0)
    }

    /// The same, smooth enough to be enlarged by `scale`.
    pub fn path_for(self, scale: f64) -> BezPath {
        let mut path = BezPath::new();
        self.trace_into(&mut path, (TOLERANCE / scale).clamp(1e-9, TOLERANCE));
        path
    }

    fn trace_into(self, path: &mut BezPath, tolerance: f64) {
        let near = |at: Point| at.x.abs() < FARTHEST && at.y.abs() < FARTHEST;
        let to_kurbo = Point::to_kurbo;
        let through = |path: &mut BezPath, points: &[Point]| {
            path.move_to(to_kurbo(points[0]));
            points[1..].iter().for_each(|&next| path.line_to(to_kurbo(next)));
        };
        match self {
            Self::Line(from, to) | Self::Step { from, to, .. } if near(from) && near(to) => through(path, &[from, to]),
            Self::Path(own)
                if own.is_finite() && own.control_box().abs().union_pt((0.0, 0.0)).size().max_side() < FARTHEST =>
            {
                path.extend(own);
            }
            Self::Polyline(points) if points.iter().copied().all(near) => through(path, points),
            Self::Polygon(points) if points.iter().copied().all(near) => {
                through(path, points);
                path.close_path();
            }
            Self::Circle(center, radius) if near(center) && radius < FARTHEST => {
                path.extend(kurbo::Circle::new(to_kurbo(center), radius).path_elements(tolerance));
            }
            Self::Rect(bounds, radius) if near(bounds.min) && near(bounds.max) => {
                let rect = kurbo::Rect::from_points(to_kurbo(bounds.min), to_kurbo(bounds.max));
                if radius > 0.0 {
                    path.extend(rect.to_rounded_rect(radius).path_elements(tolerance));
                } else {
                    path.extend(rect.path_elements(tolerance));
                }
            }
            Self::Placed(..) | Self::TurnedRect(..) => {
                let (own, place) = self.placed();
                Shape::Path(&(place * own.into_owned())).trace_into(path, tolerance);
            }
            Self::Text { text, at, size, align } if near(at) && size.abs() < FARTHEST => {
                let width = label::outline(text, path);
                let shift = width * align.share();
                path.apply_affine(Affine::new([size, 0.0, 0.0, size, at.x - shift * size, at.y]));
            }
            _ => {}
        }
    }

    /// The outline as straight pieces, one list of points for each time the pen goes down.
    pub fn flattened(self) -> Vec<Vec<Point>> {
        let mut lines: Vec<Vec<Point>> = Vec::new();
        kurbo::flatten(self.path(), 3.0 * TOLERANCE, |element| match (element, lines.last_mut()) {
            (PathEl::MoveTo(at), _) => lines.push(vec![point(at.x, at.y)]),
            (PathEl::LineTo(at), Some(line)) => line.push(point(at.x, at.y)),
            (PathEl::ClosePath, Some(line)) => line.push(line[0]),
            _ => {}
        });
        lines
    }
}
