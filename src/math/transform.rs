//! Moving, turning, scaling and shearing.

use vello_cpu::kurbo::{self, Affine};

use super::{Point, point};

/// A change of coordinates. As in p5, each step acts within those before it.
///
/// ```
/// use wanderbook::{Transform, point};
///
/// let doubled_then_moved = Transform::IDENTITY.translate(point(10.0, 0.0)).scale(2.0);
/// assert_eq!(doubled_then_moved.apply(point(1.0, 1.0)), point(12.0, 2.0));
/// assert_eq!(doubled_then_moved.inverse().apply(point(12.0, 2.0)), point(1.0, 1.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[must_use]
pub struct Transform(pub(crate) Affine);

impl Transform {
    /// It leaves everything where it is.
    pub const IDENTITY: Self = Self(Affine::IDENTITY);

    /// From the six numbers of p5's `applyMatrix`: x becomes `a x + c y + e`, and y becomes `b x + d y + f`.
    pub const fn matrix(numbers: [f64; 6]) -> Self {
        Self(Affine::new(numbers))
    }

    /// `inner` within this.
    pub fn then(self, inner: Self) -> Self {
        Self(self.0 * inner.0)
    }

    /// Moves the origin.
    pub fn translate(self, by: Point) -> Self {
        self.then(Self::matrix([1.0, 0.0, 0.0, 1.0, by.x, by.y]))
    }

    /// Turns clockwise about the origin.
    pub fn rotate(self, radians: f64) -> Self {
        let Point { x, y } = Point::from_angle(radians);
        self.then(Self::matrix([x, y, -y, x, 0.0, 0.0]))
    }

    /// Enlarges from the origin.
    pub fn scale(self, factor: f64) -> Self {
        self.stretch(factor, factor)
    }

    /// The same by a factor each way. A negative one mirrors.
    pub fn stretch(self, across: f64, down: f64) -> Self {
        self.then(Self::matrix([across, 0.0, 0.0, down, 0.0, 0.0]))
    }

    /// Leans upright lines by one angle and level lines by the other, in radians.
    pub fn shear(self, across: f64, down: f64) -> Self {
        self.then(Self::matrix([1.0, libm::tan(down), libm::tan(across), 1.0, 0.0, 0.0]))
    }

    /// Where it takes a place.
    #[inline]
    pub fn apply(self, place: Point) -> Point {
        Point::from_kurbo(self.0 * place.to_kurbo())
    }

    /// The way back. If this one flattens everything onto a line there is none, and its places are not numbers.
    pub fn inverse(self) -> Self {
        Self(self.0.inverse())
    }

    /// How much it enlarges, if that is the same in every direction.
    pub(crate) fn even_scale(self) -> Option<f64> {
        let [a, b, c, d, ..] = self.0.as_coeffs();
        let (across, down) = (point(a, b), point(c, d));
        let unevenness = (across.dot(across) - down.dot(down)).abs() + across.dot(down).abs();
        (unevenness <= 1e-9 * across.dot(across)).then(|| across.length())
    }

    /// The most that it enlarges in any direction, or a little more.
    pub(crate) fn greatest_scale(self) -> f64 {
        self.even_scale().unwrap_or_else(|| self.0.as_coeffs()[..4].iter().map(|part| part * part).sum::<f64>().sqrt())
    }
}

impl Point {
    #[inline]
    pub(crate) fn to_kurbo(self) -> kurbo::Point {
        kurbo::Point::new(self.x, self.y)
    }

    #[inline]
    pub(crate) fn from_kurbo(place: kurbo::Point) -> Self {
        point(place.x, place.y)
    }
}
