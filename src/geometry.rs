//! Points and rectangles, with arithmetic that gives the same bits on every machine.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use serde::{Serialize, Serializer};

/// A place, or a step from one place to another. `y` points down.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Point {
    /// Distance to the right.
    pub x: f64,
    /// Distance down.
    pub y: f64,
}

/// Short for `Point { x, y }`.
#[inline]
pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The step of length 1 that points `radians` clockwise from the right.
    pub fn from_angle(radians: f64) -> Self {
        let (y, x) = libm::sincos(radians);
        Self { x, y }
    }

    /// Radians clockwise from the right, from −π to π.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// How long this step is.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// How far it is to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The same direction at length 1, or `None` if this step goes nowhere.
    #[inline]
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-12).then(|| self / length)
    }

    /// The place `share` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive if `other` points clockwise of this.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// This step turned a quarter clockwise.
    #[inline]
    pub fn sideways(self) -> Self {
        point(-self.y, self.x)
    }

    /// The nearest place on the straight line from `from` to `to`.
    #[inline]
    pub(crate) fn nearest_on(self, from: Self, to: Self) -> Self {
        let along = to - from;
        from + along * ((self - from).dot(along) / along.dot(along).max(1e-30)).clamp(0.0, 1.0)
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        point(-self.x, -self.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Point {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        point(self.x / divisor, self.y / divisor)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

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
