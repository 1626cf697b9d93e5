//! Points, with arithmetic that gives the same bits on every machine.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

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

    /// The same as [`angle`](Self::angle), by p5's name.
    pub fn heading(self) -> f64 {
        self.angle()
    }

    /// Turned clockwise about the origin.
    ///
    /// ```
    /// use wanderbook::point;
    ///
    /// let mut velocity = point(3.0, 4.0);
    /// velocity *= 2.0;
    /// assert_eq!(velocity.limit(5.0), point(3.0, 4.0));
    /// assert_eq!(velocity.with_length(20.0), point(12.0, 16.0));
    /// assert!((velocity.angle_to(velocity.rotate(0.5)) - 0.5).abs() < 1e-12);
    /// assert_eq!(velocity.reflect(point(0.0, -2.0)), point(6.0, -8.0));
    /// ```
    #[must_use]
    pub fn rotate(self, radians: f64) -> Self {
        let turn = Self::from_angle(radians);
        self * turn.x + self.sideways() * turn.y
    }

    /// Shortened, if it is longer than `most`.
    #[must_use]
    pub fn limit(self, most: f64) -> Self {
        if self.length() > most { self.with_length(most) } else { self }
    }

    /// In the same direction, with this length. Nothing stays nothing.
    #[must_use]
    pub fn with_length(self, length: f64) -> Self {
        self.unit().map_or(Self::default(), |unit| unit * length)
    }

    /// The turn from its direction to `other`'s, in radians from −π to π. Clockwise is positive.
    pub fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other), self.dot(other))
    }

    /// Bounced off a wall that faces along `normal`.
    #[must_use]
    pub fn reflect(self, normal: Self) -> Self {
        normal.unit().map_or(self, |normal| self - normal * (2.0 * self.dot(normal)))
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

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f64> for Point {
    #[inline]
    fn mul_assign(&mut self, factor: f64) {
        *self = *self * factor;
    }
}

impl DivAssign<f64> for Point {
    #[inline]
    fn div_assign(&mut self, divisor: f64) {
        *self = *self / divisor;
    }
}

impl std::iter::Sum for Point {
    fn sum<Points: Iterator<Item = Self>>(points: Points) -> Self {
        points.fold(Self::default(), Add::add)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}
