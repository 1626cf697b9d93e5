//! Numbers, points and paths as SVG writes them.

use std::fmt::{self, Display};

use vello_cpu::kurbo::{BezPath, PathEl};

use crate::math::{Point, Transform, point};

/// A number with no more digits than show.
pub struct Short(pub f64);

impl Display for Short {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 1000.0).round() / 1000.0 + 0.0).fmt(out)
    }
}

/// The value of a polyline's `points`.
pub struct Points<'a>(pub &'a [Point]);

impl Display for Points<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut spaced = self.0.iter().zip([""].into_iter().chain(std::iter::repeat(" ")));
        spaced.try_for_each(|(at, space)| write!(out, "{space}{},{}", Short(at.x), Short(at.y)))
    }
}

pub struct Curves<'a>(pub &'a BezPath);

impl Display for Curves<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.elements().iter().try_for_each(|element| {
            let (command, places) = match *element {
                PathEl::MoveTo(to) => ('M', vec![to]),
                PathEl::LineTo(to) => ('L', vec![to]),
                PathEl::QuadTo(by, to) => ('Q', vec![by, to]),
                PathEl::CurveTo(by, then, to) => ('C', vec![by, then, to]),
                PathEl::ClosePath => ('Z', vec![]),
            };
            write!(out, "{command}{}", Points(&places.iter().map(|at| point(at.x, at.y)).collect::<Vec<_>>()))
        })
    }
}

pub struct Matrix(pub Transform);

impl Display for Matrix {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d, e, f] = self.0.0.as_coeffs().map(|number| number as f32);
        write!(out, "matrix({a} {b} {c} {d} {e} {f})")
    }
}
