//! Shapes on their way from a sketch to whatever shows them.

use vello_cpu::kurbo::{self, Affine, BezPath, PathEl, Shape as _};

use super::font;
use crate::math::{Bounds, Point, point};
use crate::sketch::{Align, Pen};

#[derive(Debug, Clone, Copy)]
pub enum Shape<'a> {
    Line(Point, Point),
    Polyline(&'a [Point]),
    Polygon(&'a [Point]),
    Circle(Point, f64),
    Rect(Bounds, f64),
    Text { text: &'a str, at: Point, size: f64, align: Align },
}

/// Receives marks as they are drawn, so that no frame is too large to hold.
pub trait Surface {
    fn mark(&mut self, shape: Shape<'_>, pen: Pen);

    fn clear(&mut self) {}

    /// Every mark so far keeps this share of its strength.
    fn fade(&mut self, _keep: f64) {}
}

/// How far, in canvas units, a curve may be from the true shape.
const TOLERANCE: f64 = 0.01;
/// Nothing this far from the canvas can be meant, and flattening it would never end.
const FARTHEST: f64 = 1e7;

impl Shape<'_> {
    /// The outline, which is empty if any of its numbers is wild.
    pub fn path(self) -> BezPath {
        let mut path = BezPath::new();
        self.trace_into(&mut path);
        path
    }

    pub fn trace_into(self, path: &mut BezPath) {
        let near = |at: Point| at.x.abs() < FARTHEST && at.y.abs() < FARTHEST;
        let to_kurbo = |at: Point| kurbo::Point::new(at.x, at.y);
        let through = |path: &mut BezPath, points: &[Point]| {
            path.move_to(to_kurbo(points[0]));
            points[1..].iter().for_each(|&next| path.line_to(to_kurbo(next)));
        };
        path.truncate(0);
        match self {
            Self::Line(from, to) if near(from) && near(to) => through(path, &[from, to]),
            Self::Polyline(points) if points.iter().copied().all(near) => through(path, points),
            Self::Polygon(points) if points.iter().copied().all(near) => {
                through(path, points);
                path.close_path();
            }
            Self::Circle(center, radius) if near(center) && radius < FARTHEST => {
                path.extend(kurbo::Circle::new(to_kurbo(center), radius).path_elements(TOLERANCE));
            }
            Self::Rect(bounds, radius) if near(bounds.min) && near(bounds.max) => {
                let rect = kurbo::Rect::from_points(to_kurbo(bounds.min), to_kurbo(bounds.max));
                if radius > 0.0 {
                    path.extend(rect.to_rounded_rect(radius).path_elements(TOLERANCE));
                } else {
                    path.extend(rect.path_elements(TOLERANCE));
                }
            }
            Self::Text { text, at, size, align } if near(at) && size.abs() < FARTHEST => {
                let width = font::outline(text, path);
                let shift = match align {
                    Align::Left => 0.0,
                    Align::Center => width / 2.0,
                    Align::Right => width,
                };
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
