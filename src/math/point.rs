//! Points, with arithmetic that gives the same bits on every machine.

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
