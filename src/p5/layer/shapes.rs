//! The shapes that take one call.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::Layer;
use super::style::Anchor;
use super::vertices::{curve_through, tamed};
use crate::error::Result;
use crate::math::{Bounds, Path, Point, point};
use crate::p5::desk::Rules;
use crate::p5::marks::Figure;
use crate::sketch::{Cap, Nib};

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

impl Layer {
    /// Unlike a rectangle, it does not go backwards from its corner if its size is negative.
    #[inline]
    fn ellipse_bounds(&self, at: Point, sides: Point) -> Option<Bounds> {
        let is_unsigned = self.state.ellipse_mode == Anchor::Corner && self.desk.rules != Rules::Old;
        upright(
            self.state.ellipse_mode.bounds(at, if is_unsigned { point(sides.x.abs(), sides.y.abs()) } else { sides }),
        )
    }

    #[inline]
    pub fn ellipse(&mut self, at: Point, sides: Point) -> Result<()> {
        let Some(bounds) = self.ellipse_bounds(at, sides) else { return Ok(()) };
        let radii = bounds.size() / 2.0;
        let figure = match radii {
            Point { x: 0.0, y: 0.0 } => return Ok(()),
            _ if (radii.x - radii.y).abs() < 1e-9 => Figure::Circle(bounds.center(), radii.x),
            _ => Path::ellipse(bounds.center(), radii).0.into(),
        };
        self.draw(figure)
    }

    /// The radii of its corners go round from the top left. One that is left out is as the one before.
    #[inline]
    pub fn rect(&mut self, at: Point, sides: Point, radii: [Option<f64>; 4]) -> Result<()> {
        let Some(bounds) = upright(self.state.rect_mode.bounds(at, sides)) else { return Ok(()) };
        let bounds @ Bounds { min, max } = Bounds { min: tamed(bounds.min), max: tamed(bounds.max) };
        let Some(mut radius) = radii[0] else { return self.draw(Figure::Rect(bounds)) };
        let corners =
            [(min, 1.0, 1.0), (point(max.x, min.y), -1.0, 1.0), (max, -1.0, -1.0), (point(min.x, max.y), 1.0, -1.0)];
        let mut path = Path::new();
        for (index, (corner, right, down)) in corners.into_iter().enumerate() {
            radius = radii[index].unwrap_or(radius);
            let (fitted, from) =
                (radius.max(0.0).min(bounds.size().x.min(bounds.size().y) / 2.0), PI + FRAC_PI_2 * index as f64);
            let center = corner + point(right, down) * fitted;
            path = if fitted > 0.0 {
                path.arc(center, point(fitted, fitted), from, from + FRAC_PI_2)
            } else {
                path.line_to(corner)
            };
        }
        self.draw(path.close().0.into())
    }

    /// The angles are in radians.
    pub fn arc(&mut self, at: Point, sides: Point, [start, stop]: [f64; 2], mode: &str) -> Result<()> {
        let bounds = self.ellipse_bounds(at, sides);
        let Some(bounds) = bounds.filter(|_| start != stop && (start + stop).is_finite()) else {
            return Ok(());
        };
        let (center, radii, sweep) = (bounds.center(), bounds.size() / 2.0, (stop - start).rem_euclid(TAU));
        if sweep.min(TAU - sweep) < SAME_ANGLE {
            return self.ellipse(at, sides);
        }
        // The angles are those seen from the centre, and not those of the circle that was squashed.
        let [from, to] = [start, stop].map(|angle| libm::atan2(radii.x * libm::sin(angle), radii.y * libm::cos(angle)));
        let rim = Path::new().arc(center, radii, from, from + (to - from).rem_euclid(TAU));
        let (slice, chord) = (rim.clone().line_to(center).close(), rim.clone().close());
        let (inside, edge) = match mode {
            "pie" => (slice.clone(), slice),
            "chord" => (chord.clone(), chord),
            "open" => (chord, rim),
            _ => (slice, rim),
        };
        if self.clipping.is_some() {
            return self.draw(inside.0.into());
        }
        self.fill(&inside.0.into())?;
        self.outline(edge.0.into())
    }

    #[inline]
    pub fn dot(&mut self, at: Point) -> Result<()> {
        if !(self.state.stroke.is_used && is_finite(at) && self.state.weight > 0.0) {
            return Ok(());
        }
        let weight = f64::from(self.state.weight);
        // In p5.js 2 it is a line of next to no length.
        let dot = match self.state.cap {
            Cap::Butt if self.desk.is_second() => return Ok(()),
            Cap::Square if self.desk.is_second() => Figure::Rect(Bounds::around(at, point(weight, weight))),
            _ => Figure::Circle(at, weight / 2.0),
        };
        if self.clipping.is_some() {
            return self.draw(dot);
        }
        self.put(self.mark(dot, &self.state.stroke, Nib::Fill))
    }

    #[inline]
    pub fn line(&mut self, from: Point, to: Point) -> Result<()> {
        if !(is_finite(from) && is_finite(to)) || self.clipping.is_some() {
            return Ok(());
        }
        self.outline(Figure::Line(from, to))
    }

    pub fn polygon(&mut self, corners: &[Point]) -> Result<()> {
        let corners: Vec<Point> = corners.iter().copied().filter(|&at| is_finite(at)).map(tamed).collect();
        self.draw(Path::polygon(&corners).0.into())
    }

    pub fn bezier(&mut self, [from, pull, then, to]: [Point; 4]) -> Result<()> {
        self.draw(Path::new().move_to(from).bezier_to(pull, then, to).0.into())
    }

    /// From the second point to the third.
    pub fn curve(&mut self, points: [Point; 4]) -> Result<()> {
        if !self.state.stroke.is_used {
            return Ok(());
        }
        self.draw(curve_through(&points, self.state.curving.tightness).0.into())
    }
}
