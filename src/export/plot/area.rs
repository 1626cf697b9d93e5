//! Cutting straight pieces to what is inside a shape, or outside it.

use std::sync::Arc;

use crate::math::{Bounds, Point, winding};

/// Edges are passed over this many at a time.
const RUN: usize = 16;
/// A line this near an edge, in canvas units, is on it, and so half shows.
pub const ON_EDGE: f64 = 0.01;

pub type Edge = [Point; 2];

#[inline]
pub fn meet(one: Bounds, other: Bounds) -> bool {
    one.min.x <= other.max.x && other.min.x <= one.max.x && one.min.y <= other.max.y && other.min.y <= one.max.y
}

/// What a closed path holds.
pub struct Region {
    edges: Vec<Edge>,
    runs: Vec<Bounds>,
}

impl Region {
    pub fn new(edges: Vec<Edge>) -> Self {
        let holding = |edges: &[Edge]| Bounds::holding(edges.as_flattened().iter().copied());
        Self { runs: edges.chunks(RUN).map(holding).collect(), edges }
    }

    fn near(&self, bounds: Bounds) -> impl Iterator<Item = &[Edge]> {
        self.edges.chunks(RUN).zip(&self.runs).filter(move |(_, run)| meet(**run, bounds)).map(|(edges, _)| edges)
    }

    fn contains(&self, place: Point) -> bool {
        let row = Bounds { min: place, max: Point { x: f64::INFINITY, ..place } };
        self.near(row).map(|edges| winding(edges, place)).sum::<i32>() != 0
    }
}

/// What all of some clips hold. With none, that is everything.
#[derive(Clone, Default)]
pub struct Area(pub Vec<Arc<Region>>);

impl Area {
    pub fn contains(&self, place: Point) -> bool {
        self.0.iter().all(|region| region.contains(place))
    }

    /// All its edges that meet `bounds`, and some others.
    pub fn edges_near(&self, bounds: Bounds) -> impl Iterator<Item = &Edge> {
        self.0.iter().flat_map(move |region| region.near(bounds)).flatten()
    }
}

/// Adds the parts of a line that are in what `contains` tells of, or on its edge. It must have no other `edges` there.
pub fn cut<'a>(
    [from, to]: Edge,
    edges: impl Iterator<Item = &'a Edge>,
    contains: impl Fn(Point) -> bool,
    parts: &mut Vec<Edge>,
) {
    let crossing = |&[start, end]: &Edge| {
        let slant = (to - from).cross(end - start);
        let [along, across] = [(start - from).cross(end - start) / slant, (start - from).cross(to - from) / slant];
        (along > 0.0 && along < 1.0 && (-1e-9..=1.0 + 1e-9).contains(&across)).then_some(along)
    };
    let mut cuts: Vec<f64> = edges.filter_map(crossing).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    let (aside, mut start) = ((to - from).sideways().with_length(ON_EDGE), from);
    for end in cuts.into_iter().map(|along| from.lerp(to, along)).chain([to]) {
        let middle = start.lerp(end, 0.5);
        if contains(middle + aside) || contains(middle - aside) {
            parts.push([start, end]);
        }
        start = end;
    }
}
