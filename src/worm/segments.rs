//! Distances between straight pieces.

use crate::math::Point;

pub type Segment = [Point; 2];

/// Zero if they cross.
#[inline]
pub fn gap_squared([a, b]: Segment, [c, d]: Segment) -> f64 {
    let straddles = |from: Point, to: Point, one: Point, other: Point| {
        (to - from).cross(one - from) * (to - from).cross(other - from) < 0.0
    };
    if straddles(a, b, c, d) && straddles(c, d, a, b) {
        return 0.0;
    }
    let apart = |end: Point, from: Point, to: Point| {
        let offset = end - end.nearest_on(from, to);
        offset.dot(offset)
    };
    apart(a, c, d).min(apart(b, c, d)).min(apart(c, a, b)).min(apart(d, a, b))
}

pub fn edges(polygon: &[Point]) -> impl Iterator<Item = Segment> + Clone {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// By the even-odd rule, so the winding does not matter.
pub fn encloses(polygon: &[Point], place: Point) -> bool {
    let crosses = |&[from, to]: &Segment| {
        (from.y > place.y) != (to.y > place.y) && from.lerp(to, (place.y - from.y) / (to.y - from.y)).x > place.x
    };
    edges(polygon).filter(crosses).count() % 2 == 1
}

/// Where two sides that are not neighbours meet, or where the outline doubles back on itself.
pub fn self_crossing(polygon: &[Point]) -> Option<Point> {
    let sides: Vec<Segment> = edges(polygon).collect();
    (0..sides.len()).find_map(|first| {
        let ([from, corner], [_, to]) = (sides[first], sides[(first + 1) % sides.len()]);
        let folds = (corner - from).cross(to - corner).abs() < 1e-12 && (corner - from).dot(to - corner) < 0.0;
        let mut later = sides[..sides.len() - usize::from(first == 0)].iter().skip(first + 2);
        (folds || later.any(|&side| gap_squared(sides[first], side) < 1e-18)).then_some(corner)
    })
}
