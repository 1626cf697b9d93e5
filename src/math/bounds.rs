//! Rectangles.

use super::{Point, point};

/// An upright rectangle.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Bounds {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Bounds {
    /// The rectangle of this size with its top left corner at `corner`.
    pub fn new(corner: Point, size: Point) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// The rectangle of this size with its middle at `center`.
    pub fn around(center: Point, size: Point) -> Self {
        Self::new(center - size / 2.0, size)
    }

    /// The least that holds all of `places`.
    pub fn holding(places: impl IntoIterator<Item = Point>) -> Self {
        let grown = |all: Self, one: Self| Self {
            min: point(all.min.x.min(one.min.x), all.min.y.min(one.min.y)),
            max: point(all.max.x.max(one.max.x), all.max.y.max(one.max.y)),
        };
        places.into_iter().map(|at| Self { min: at, max: at }).reduce(grown).unwrap_or_default()
    }

    /// Width as `x` and height as `y`.
    #[inline]
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Point {
        self.min.lerp(self.max, 0.5)
    }

    /// The place at these fractions of the width and height.
    pub fn at(self, across: f64, down: f64) -> Point {
        self.min + point(self.size().x * across, self.size().y * down)
    }

    /// Smaller by `margin` on every side.
    pub fn inset(self, margin: f64) -> Self {
        Self { min: self.min + point(margin, margin), max: self.max - point(margin, margin) }
    }

    /// The largest centred rectangle inside this one that has the proportions of `shape`.
    pub fn fit(self, shape: Point) -> Self {
        Self::around(self.center(), shape * (self.size().x / shape.x).min(self.size().y / shape.y))
    }

    /// Whether `place` is inside or on the edge.
    #[inline]
    pub fn contains(self, place: Point) -> bool {
        place.x >= self.min.x && place.x <= self.max.x && place.y >= self.min.y && place.y <= self.max.y
    }

    /// The nearest place inside.
    pub fn clamp(self, place: Point) -> Point {
        point(place.x.max(self.min.x).min(self.max.x), place.y.max(self.min.y).min(self.max.y))
    }

    /// How far up `place` is: 0 at the bottom or below, 1 at the top or above.
    pub fn height_of(self, place: Point) -> f64 {
        ((self.max.y - place.y) / self.size().y).clamp(0.0, 1.0)
    }

    /// The part of a straight line that lies inside.
    pub(crate) fn clip(self, from: Point, to: Point) -> Option<(Point, Point)> {
        if self.contains(from) && self.contains(to) {
            return Some((from, to));
        }
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (start, run, low, high) in
            [(from.x, to.x - from.x, self.min.x, self.max.x), (from.y, to.y - from.y, self.min.y, self.max.y)]
        {
            if !run.is_finite() || (run == 0.0 && !(low..=high).contains(&start)) {
                return None;
            }
            if run != 0.0 {
                let (one, other) = ((low - start) / run, (high - start) / run);
                (enter, leave) = (enter.max(one.min(other)), leave.min(one.max(other)));
            }
        }
        (enter <= leave).then(|| (from.lerp(to, enter), from.lerp(to, leave)))
    }
}
