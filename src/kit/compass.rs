//! A direction in a word.

use crate::math::Point;

/// The nearest of `north`, `east`, `south` and `west`, for a [trait](crate::Traits). North is up.
///
/// ```
/// use wanderbook::{kit::compass, point};
///
/// assert_eq!(compass(point(3.0, 1.0)), "east");
/// assert_eq!(compass(point(1.0, -3.0)), "north");
/// ```
pub fn compass(way: Point) -> &'static str {
    if way.x.abs() >= way.y.abs() {
        if way.x < 0.0 { "west" } else { "east" }
    } else if way.y < 0.0 {
        "north"
    } else {
        "south"
    }
}
