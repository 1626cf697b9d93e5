//! The shapes that take one call.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::vertices::{curve_through, tamed};
use super::{Layer, Method};
use crate::error::Result;
use crate::math::{Bounds, Path, Point, point};
use crate::p5::call::{Call, Reply};
use crate::p5::host::lacking;
use crate::p5::marks::Figure;
use crate::sketch::Nib;

/// Angles nearer than this are the same.
const SAME_ANGLE: f64 = 1e-5;

#[inline]
fn is_finite(at: Point) -> bool {
    at.x.is_finite() && at.y.is_finite()
}

/// With its corners in order, if they are numbers.
#[inline]
fn upright(Bounds { min, max }: Bounds) -> Option<Bounds> {
    (is_finite(min) && is_finite(max)).then(|| Bounds::holding([min, max]))
}

/// A width, and a height that may be left out.
#[inline]
fn sides(call: &Call) -> Point {
    let width = call.number(2);
    point(width, call.maybe(3).unwrap_or(width))
}

impl Layer {
    #[inline]
    fn ellipse(&mut self, call: &Call, sides: Point) -> Result<Reply> {
        let Some(bounds) = upright(self.state.ellipse_mode.bounds(call.point(0), sides)) else {
            return Ok(Reply::This);
        };
        let radii = bounds.size() / 2.0;
        let figure = match radii {
            Point { x: 0.0, y: 0.0 } => return Ok(Reply::This),
            _ if (radii.x - radii.y).abs() < 1e-9 => Figure::Circle(bounds.center(), radii.x),
            _ => Path::ellipse(bounds.center(), radii).0.into(),
        };
        self.draw(figure, call.host)
    }

    /// The radii of its corners are the arguments from `first` on. One that is left out is as the one before.
    #[inline]
    fn rect(&mut self, call: &Call, sides: Point, first: usize) -> Result<Reply> {
        let Some(bounds) = upright(self.state.rect_mode.bounds(call.point(0), sides)) else { return Ok(Reply::This) };
        let bounds @ Bounds { min, max } = Bounds { min: tamed(bounds.min), max: tamed(bounds.max) };
        let Some(mut radius) = call.maybe(first) else { return self.draw(Figure::Rect(bounds), call.host) };
        let corners =
            [(min, 1.0, 1.0), (point(max.x, min.y), -1.0, 1.0), (max, -1.0, -1.0), (point(min.x, max.y), 1.0, -1.0)];
        let mut path = Path::new();
        for (index, (corner, right, down)) in corners.into_iter().enumerate() {
            radius = call.maybe(first + index).unwrap_or(radius);
            let (fitted, from) =
                (radius.max(0.0).min(bounds.size().x.min(bounds.size().y) / 2.0), PI + FRAC_PI_2 * index as f64);
            let center = corner + point(right, down) * fitted;
            path = if fitted > 0.0 {
                path.arc(center, point(fitted, fitted), from, from + FRAC_PI_2)
            } else {
                path.line_to(corner)
            };
        }
        self.draw(path.close().0.into(), call.host)
    }

    fn arc(&mut self, call: &Call) -> Result<Reply> {
        let [start, stop] = [4, 5].map(|index| call.host.maths.radians(call.number(index)));
        let bounds = upright(self.state.ellipse_mode.bounds(call.point(0), sides(call)));
        let Some(bounds) = bounds.filter(|_| start != stop && (start + stop).is_finite()) else {
            return Ok(Reply::This);
        };
        let (center, radii, sweep) = (bounds.center(), bounds.size() / 2.0, (stop - start).rem_euclid(TAU));
        if sweep.min(TAU - sweep) < SAME_ANGLE {
            return self.ellipse(call, sides(call));
        }
        // The angles are those seen from the centre, and not those of the circle that was squashed.
        let [from, to] = [start, stop].map(|angle| libm::atan2(radii.x * libm::sin(angle), radii.y * libm::cos(angle)));
        let rim = Path::new().arc(center, radii, from, from + (to - from).rem_euclid(TAU));
        let (slice, chord) = (rim.clone().line_to(center).close(), rim.clone().close());
        let (inside, edge) = match call.text(6).as_str() {
            "pie" => (slice.clone(), slice),
            "chord" => (chord.clone(), chord),
            "open" => (chord, rim),
            _ => (slice, rim),
        };
        if self.clipping.is_some() {
            return self.draw(inside.0.into(), call.host);
        }
        self.fill(&inside.0.into(), call.host)?;
        self.outline(edge.0.into(), call.host).map(Reply::from)
    }

    #[inline]
    pub(super) fn dot(&mut self, at: Point, call: &Call) -> Result<Reply> {
        if !(self.state.stroke.is_used && is_finite(at) && self.state.weight > 0.0) {
            return Ok(Reply::This);
        }
        let dot = Figure::Circle(at, f64::from(self.state.weight) / 2.0);
        if self.clipping.is_some() {
            return self.draw(dot, call.host);
        }
        self.put(self.mark(dot, &self.state.stroke, Nib::Fill), call.host).map(Reply::from)
    }

    #[inline]
    pub(super) fn line(&mut self, from: Point, to: Point, call: &Call) -> Result<Reply> {
        if !(is_finite(from) && is_finite(to)) || self.clipping.is_some() {
            return Ok(Reply::This);
        }
        self.outline(Figure::Line(from, to), call.host).map(Reply::from)
    }

    fn polygon(&mut self, call: &Call, count: usize) -> Result<Reply> {
        let corners: Vec<Point> =
            (0..count).map(|index| call.point(2 * index)).filter(|&at| is_finite(at)).map(tamed).collect();
        self.draw(Path::polygon(&corners).0.into(), call.host)
    }
}

fn four_points(call: &Call) -> Result<[Point; 4]> {
    if call.count() >= 12 {
        return lacking("WebGL, which a curve in three dimensions needs");
    }
    Ok([0, 2, 4, 6].map(|index| call.point(index)))
}

pub const METHODS: &[Method] = &[
    ("point", |layer, call| layer.dot(call.place(), call)),
    ("line", |layer, call| layer.line(call.point(0), call.point(2), call)),
    ("ellipse", |layer, call| layer.ellipse(call, sides(call))),
    ("circle", |layer, call| layer.ellipse(call, point(1.0, 1.0) * call.number(2))),
    ("arc", Layer::arc),
    ("rect", |layer, call| layer.rect(call, sides(call), 4)),
    ("square", |layer, call| layer.rect(call, point(1.0, 1.0) * call.number(2), 3)),
    ("triangle", |layer, call| layer.polygon(call, 3)),
    ("quad", |layer, call| layer.polygon(call, 4)),
    ("bezier", |layer, call| {
        let [from, pull, then, to] = four_points(call)?;
        layer.draw(Path::new().move_to(from).bezier_to(pull, then, to).0.into(), call.host)
    }),
    ("curve", |layer, call| {
        let points = four_points(call)?;
        if !layer.state.stroke.is_used {
            return Ok(Reply::This);
        }
        layer.draw(curve_through(&points, layer.vertices.tightness).0.into(), call.host)
    }),
];
