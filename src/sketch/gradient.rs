//! Colour that changes from place to place.

use std::sync::Arc;

use super::{Color, Pen};
use crate::math::Point;

/// Colours that run into each other. Beyond its ends, the first and the last go on.
///
/// ```
/// use wanderbook::{Color, Gradient, point};
///
/// let dusk = Gradient::linear(point(0.0, 0.0), point(0.0, 100.0), &[Color::BLACK, Color::WHITE]);
/// assert_eq!(dusk.color_at(point(7.0, 20.0)), Color::grey(51));
/// assert_eq!(dusk.with_stop(0.2, Color::grey(200)).color_at(point(7.0, 10.0)), Color::grey(100));
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Gradient {
    pub(crate) spread: Spread,
    /// In order, from 0 to 1. There is at least one.
    pub(crate) stops: Arc<[(f64, Color)]>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Spread {
    Linear(Point, Point),
    Radial(Point, f64),
}

/// A [`Pen`], or one that draws with a [`Gradient`]. [`Canvas::path`](crate::Canvas::path) takes either.
#[derive(Debug, Clone, PartialEq)]
pub struct Brush {
    pub(crate) pen: Pen,
    pub(crate) gradient: Option<Gradient>,
}

impl From<Pen> for Brush {
    fn from(pen: Pen) -> Self {
        Self { pen, gradient: None }
    }
}

impl Gradient {
    /// Through `colors`, evenly, from one place to another.
    pub fn linear(from: Point, to: Point, colors: &[Color]) -> Self {
        Self::new(Spread::Linear(from, to), colors)
    }

    /// The same from a centre outwards.
    pub fn radial(center: Point, radius: f64, colors: &[Color]) -> Self {
        Self::new(Spread::Radial(center, radius.abs()), colors)
    }

    fn new(spread: Spread, colors: &[Color]) -> Self {
        let clear = [Color::BLACK.alpha(0.0)];
        let (colors, last) = (if colors.is_empty() { &clear } else { colors }, colors.len().max(2) - 1);
        Self { spread, stops: colors.iter().enumerate().map(|(at, &color)| (at as f64 / last as f64, color)).collect() }
    }

    /// With one more colour, `share` of the way along.
    pub fn with_stop(self, share: f64, color: Color) -> Self {
        let (mut stops, share) = (self.stops.to_vec(), if share > 0.0 { share.min(1.0) } else { 0.0 });
        stops.insert(stops.partition_point(|&(at, _)| at <= share), (share, color));
        Self { stops: stops.into(), ..self }
    }

    /// Its colour at a place.
    pub fn color_at(&self, place: Point) -> Color {
        let share = match self.spread {
            Spread::Linear(from, to) => (place - from).dot(to - from) / (to - from).dot(to - from),
            Spread::Radial(center, radius) => place.distance(center) / radius,
        };
        let next = self.stops.partition_point(|&(at, _)| at <= share);
        let [(from, before), (to, after)] = [next.max(1) - 1, next.min(self.stops.len() - 1)].map(|at| self.stops[at]);
        before.mix(after, (share - from) / (to - from))
    }

    /// Fills a path.
    pub fn fill(&self) -> Brush {
        self.through(Color::WHITE.fill())
    }

    /// Draws a path's line.
    pub fn stroke(&self, weight: f64) -> Brush {
        self.through(Color::WHITE.stroke(weight))
    }

    /// Draws as `pen` would, with its opacity and blend, but in these colours. An outlined pen keeps its line's.
    pub fn through(&self, pen: Pen) -> Brush {
        Brush { pen, gradient: Some(self.clone()) }
    }
}
