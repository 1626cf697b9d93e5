//! Outlines of any shape. Their arcs and flattening are our own, since `kurbo`'s use the platform's trigonometry.

use std::f64::consts::{FRAC_PI_4, TAU};

use vello_cpu::kurbo::{self, BezPath, PathEl};

use super::{Bounds, Cubic, Point, Transform, point};

/// How far, in its own units, a path's straight pieces may be from its curves.
const TOLERANCE: f64 = 0.02;
const MOST_POINTS: f64 = 1e7;

/// One or more lines of straight and curved parts, to draw, to clip by, or to ask about.
///
/// ```
/// use wanderbook::{Path, point};
///
/// let ring = Path::circle(point(0.0, 0.0), 100.0).with_hole(&Path::circle(point(0.0, 0.0), 50.0));
/// assert!(ring.contains(point(75.0, 0.0)) && !ring.contains(point(25.0, 0.0)));
///
/// let corner = Path::new().move_to(point(0.0, 0.0)).line_to(point(10.0, 0.0)).line_to(point(10.0, 9.0));
/// assert_eq!(corner.points(5.0), [point(0.0, 0.0), point(5.0, 0.0), point(10.0, 0.0), point(10.0, 5.0)]);
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
#[must_use]
pub struct Path(pub(crate) BezPath);

impl Path {
    /// With nothing in it yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Straight from each place to the next.
    pub fn polyline(points: &[Point]) -> Self {
        points.iter().fold(Self(BezPath::with_capacity(points.len() + 1)), |path, &next| path.line_to(next))
    }

    /// The same, and back to the first.
    pub fn polygon(corners: &[Point]) -> Self {
        Self::polyline(corners).close()
    }

    /// A rectangle.
    pub fn rect(Bounds { min, max }: Bounds) -> Self {
        Self::polygon(&[min, point(max.x, min.y), max, point(min.x, max.y)])
    }

    /// A circle.
    pub fn circle(center: Point, radius: f64) -> Self {
        Self::ellipse(center, point(radius, radius))
    }

    /// An ellipse with these two radii.
    pub fn ellipse(center: Point, radii: Point) -> Self {
        Self::new().arc(center, radii, 0.0, TAU).close()
    }

    /// A smooth line through all of `points`: a Catmull-Rom spline. If the last is the first, it closes smoothly.
    pub fn curve(points: &[Point]) -> Self {
        let [first, .., last] = *points else { return Self::new() };
        let (end, is_loop) = (points.len() - 1, first == last && points.len() > 3);
        let heading = |at: usize| match at {
            _ if is_loop => (points[(at + 1) % end] - points[(at + end - 1) % end]) / 6.0,
            _ => (points[end.min(at + 1)] - points[at.saturating_sub(1)]) / 6.0,
        };
        let path = (1..=end).fold(Self::new().move_to(first), |path, at| {
            path.bezier_to(points[at - 1] + heading(at - 1), points[at] - heading(at), points[at])
        });
        if is_loop { path.close() } else { path }
    }

    /// Lifts the pen, and starts another line here.
    pub fn move_to(mut self, to: Point) -> Self {
        self.0.move_to(to.to_kurbo());
        self
    }

    /// Goes on straight. Like the curves, it starts a line if none is under way.
    pub fn line_to(self, to: Point) -> Self {
        if self.is_under_way() { self.with(PathEl::LineTo(to.to_kurbo())) } else { self.move_to(to) }
    }

    /// Goes on in a curve that is pulled towards one place.
    pub fn quadratic_to(self, pull: Point, to: Point) -> Self {
        self.started_at(pull).with(PathEl::QuadTo(pull.to_kurbo(), to.to_kurbo()))
    }

    /// Goes on in a curve that is pulled towards one place and then another.
    pub fn bezier_to(self, pull: Point, then: Point, to: Point) -> Self {
        self.started_at(pull).with(PathEl::CurveTo(pull.to_kurbo(), then.to_kurbo(), to.to_kurbo()))
    }

    /// Goes straight to an ellipse, and round it between two angles, in radians: clockwise, if `to` is the greater.
    pub fn arc(self, center: Point, radii: Point, from: f64, to: f64) -> Self {
        let sweep = (to - from).clamp(-TAU, TAU);
        let parts = (sweep.abs() / FRAC_PI_4).ceil();
        let reach = 4.0 / 3.0 * libm::tan(sweep / parts / 4.0);
        let direction = |part: u32| Point::from_angle(from + sweep * f64::from(part) / parts.max(1.0));
        let place = |unit: Point| center + point(unit.x * radii.x, unit.y * radii.y);
        (1..=parts as u32).fold(self.line_to(place(direction(0))), |path, part| {
            let (start, end) = (direction(part - 1), direction(part));
            path.bezier_to(place(start + start.sideways() * reach), place(end - end.sideways() * reach), place(end))
        })
    }

    /// Goes straight back to where this line began, and ends it.
    pub fn close(self) -> Self {
        if self.is_under_way() { self.with(PathEl::ClosePath) } else { self }
    }

    /// Both paths as one.
    pub fn and(mut self, other: &Self) -> Self {
        self.0.extend(&other.0);
        self
    }

    /// With a part inside it left out, whichever way round the two were drawn.
    pub fn with_hole(self, hole: &Self) -> Self {
        if self.area() * hole.area() > 0.0 { self.and(&Self(hole.0.reverse_subpaths())) } else { self.and(hole) }
    }

    /// Moved, turned or scaled.
    pub fn transformed(mut self, transform: Transform) -> Self {
        self.0.apply_affine(transform.0);
        self
    }

    /// As straight pieces: a list of places for each line. A closed one ends where it began.
    pub fn outlines(&self) -> Vec<Vec<Point>> {
        let mut lines: Vec<Vec<Point>> = Vec::new();
        flatten(&self.0, Point::from_kurbo, TOLERANCE, |starts_line, at| match lines.last_mut() {
            Some(line) if !starts_line => line.push(at),
            _ => lines.push(vec![at]),
        });
        lines
    }

    /// Places along it, `spacing` apart.
    pub fn points(&self, spacing: f64) -> Vec<Point> {
        let (lines, mut points) = (self.outlines(), Vec::new());
        let length: f64 = lines.iter().flat_map(|line| line.windows(2)).map(|piece| piece[0].distance(piece[1])).sum();
        let spacing = spacing.max(length / MOST_POINTS);
        for line in lines.iter().filter(|_| length.is_finite()) {
            let mut ahead = 0.0;
            for piece in line.windows(2) {
                let length = piece[0].distance(piece[1]);
                while ahead < length {
                    points.push(piece[0].lerp(piece[1], ahead / length));
                    ahead += spacing;
                }
                ahead -= length;
            }
        }
        points
    }

    /// Whether a fill would cover this place.
    pub fn contains(&self, place: Point) -> bool {
        winding(&self.edges(), place) != 0
    }

    /// The least rectangle that holds it.
    pub fn bounds(&self) -> Bounds {
        Bounds::holding(self.outlines().into_iter().flatten())
    }

    /// The straight edges of its fill.
    pub(crate) fn edges(&self) -> Vec<[Point; 2]> {
        let closed = |line: Vec<Point>| (0..line.len()).map(move |at| [line[at], line[(at + 1) % line.len()]]);
        self.outlines().into_iter().flat_map(closed).collect()
    }

    /// It is negative if drawn anticlockwise.
    fn area(&self) -> f64 {
        self.edges().iter().map(|[from, to]| from.cross(*to)).sum::<f64>() / 2.0
    }

    fn is_under_way(&self) -> bool {
        self.0.elements().last().is_some_and(|last| *last != PathEl::ClosePath)
    }

    fn started_at(self, start: Point) -> Self {
        if self.is_under_way() { self } else { self.move_to(start) }
    }

    fn with(mut self, element: PathEl) -> Self {
        self.0.push(element);
        self
    }
}

/// By the nonzero rule.
/// How many times they go round a place. Only those to its right count.
pub(crate) fn winding(edges: &[[Point; 2]], place: Point) -> i32 {
    let turn =
        |&[from, to]: &[Point; 2]| match (from.y <= place.y, to.y <= place.y, (to - from).cross(place - from) > 0.0) {
            (true, false, true) => 1,
            (false, true, false) => -1,
            _ => 0,
        };
    edges.iter().map(turn).sum()
}

/// Visits the corners of a path's straight pieces, and says of each whether it starts a line. `place` moves it first.
#[inline]
pub(crate) fn flatten(
    path: &BezPath,
    place: impl Fn(kurbo::Point) -> Point,
    tolerance: f64,
    mut visit: impl FnMut(bool, Point),
) {
    let (mut start, mut at) = (Point::default(), Point::default());
    for element in path.elements() {
        let (curve, to) = match *element {
            PathEl::MoveTo(to) | PathEl::LineTo(to) => (None, place(to)),
            PathEl::QuadTo(pull, to) => {
                let (pull, to) = (place(pull), place(to));
                // Most curves of a small letter are as good as straight.
                let bend = at - pull * 2.0 + to;
                ((bend.dot(bend) > 15.0 * tolerance * tolerance).then(|| Cubic::quadratic(at, pull, to)), to)
            }
            PathEl::CurveTo(pull, then, to) => (Some(Cubic([at, place(pull), place(then), place(to)])), place(to)),
            PathEl::ClosePath => (None, start),
        };
        if let Some(curve) = curve {
            let pieces = curve.pieces(tolerance);
            let each = 1.0 / f64::from(pieces);
            (1..pieces).for_each(|piece| visit(false, curve.at(f64::from(piece) * each)));
        }
        let starts_line = matches!(element, PathEl::MoveTo(_));
        visit(starts_line, to);
        (start, at) = (if starts_line { to } else { start }, to);
    }
}
