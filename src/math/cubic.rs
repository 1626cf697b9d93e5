//! One curve of a path.

use vello_cpu::kurbo::PathEl;

use super::Point;

const MOST_PIECES: f64 = 1000.0;

/// Its start, the two places that it is pulled towards, and its end.
#[derive(Clone, Copy)]
pub struct Cubic(pub [Point; 4]);

impl Cubic {
    /// `None` if the element is not a curve.
    #[inline]
    pub fn of(from: Point, element: PathEl) -> Option<Self> {
        let own = Point::from_kurbo;
        match element {
            PathEl::QuadTo(pull, to) => Some(Self::quadratic(from, own(pull), own(to))),
            PathEl::CurveTo(pull, then, to) => Some(Self([from, own(pull), own(then), own(to)])),
            _ => None,
        }
    }

    #[inline]
    pub fn quadratic(from: Point, pull: Point, to: Point) -> Self {
        Self([from, from.lerp(pull, 2.0 / 3.0), to.lerp(pull, 2.0 / 3.0), to])
    }

    /// How many straight pieces are enough, by Wang's formula.
    #[inline]
    pub fn pieces(self, tolerance: f64) -> u32 {
        let [from, pull, then, to] = self.0;
        let [early, late] = [from - pull * 2.0 + then, pull - then * 2.0 + to];
        let bend = early.dot(early).max(late.dot(late)).sqrt();
        (0.75 * bend / tolerance).sqrt().min(MOST_PIECES) as u32 + 1
    }

    #[inline]
    pub fn at(self, share: f64) -> Point {
        let [from, pull, then, to] = self.0;
        super::bezier(from, pull, then, to, share)
    }

    /// How far it would go in the whole of its time, at the pace that it has here.
    #[inline]
    pub fn velocity(self, share: f64) -> Point {
        let [from, pull, then, to] = self.0;
        let middle = then - pull;
        (pull - from).lerp(middle, share).lerp(middle.lerp(to - then, share), share) * 3.0
    }
}
