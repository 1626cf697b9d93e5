//! Cutting straight pieces to what is inside a shape, or outside it.

use std::sync::Arc;

use crate::math::{Bounds, Point, winding};

/// Edges are passed over this many at a time.
const RUN: usize = 16;
/// A line this near an edge, in canvas units, is on it, and so half shows.
const ON_EDGE: f64 = 0.01;

pub fn meet(one: Bounds, other: Bounds) -> bool {
    one.min.x <= other.max.x && other.min.x <= one.max.x && one.min.y <= other.max.y && other.min.y <= one.max.y
}

/// What a closed path holds.
pub struct Region {
    edges: Vec<[Point; 2]>,
    runs: Vec<Bounds>,
    pub bounds: Bounds,
}

impl Region {
    pub fn new(edges: Vec<[Point; 2]>) -> Self {
        let holding = |edges: &[[Point; 2]]| Bounds::holding(edges.as_flattened().iter().copied());
        Self { runs: edges.chunks(RUN).map(holding).collect(), bounds: holding(&edges), edges }
    }

    pub fn size(&self) -> usize {
        self.edges.len()
    }

    fn near(&self, bounds: Bounds) -> impl Iterator<Item = &[[Point; 2]]> {
        self.edges.chunks(RUN).zip(&self.runs).filter(move |(_, run)| meet(**run, bounds)).map(|(edges, _)| edges)
    }

    fn contains(&self, place: Point) -> bool {
        let row = Bounds { min: place, max: Point { x: f64::INFINITY, ..place } };
        self.near(row).map(|edges| winding(edges, place)).sum::<i32>() != 0
    }
}

/// What all of some regions hold: a shape and its clips.
#[derive(Clone, Default)]
pub struct Area(pub Vec<Arc<Region>>);

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Inside,
    Outside,
}

impl Area {
    fn contains(&self, place: Point) -> bool {
        self.0.iter().all(|region| region.contains(place))
    }

    /// Adds the parts of a line that are on one `side`.
    pub fn cut(&self, [from, to]: [Point; 2], side: Side, parts: &mut Vec<[Point; 2]>) {
        let crossing = |&[start, end]: &[Point; 2]| {
            let slant = (to - from).cross(end - start);
            let [along, across] = [(start - from).cross(end - start) / slant, (start - from).cross(to - from) / slant];
            (along > 0.0 && along < 1.0 && (-1e-9..=1.0 + 1e-9).contains(&across)).then_some(along)
        };
        let bounds = Bounds::holding([from, to]);
        let mut cuts: Vec<f64> = self
            .0
            .iter()
            .flat_map(|region| region.near(bounds))
            .flatten()
            .filter_map(crossing)
            .chain([0.0, 1.0])
            .collect();
        cuts.sort_by(f64::total_cmp);
        let aside = (to - from).sideways().with_length(ON_EDGE);
        let is_kept = |part: &[Point; 2]| {
            let mut both = [aside, -aside].into_iter().map(|aside| self.contains(part[0].lerp(part[1], 0.5) + aside));
            both.any(|is_inside| is_inside == (side == Side::Inside))
        };
        parts.extend(
            cuts.windows(2)
                .filter(|cut| cut[0] < cut[1])
                .map(|cut| [from.lerp(to, cut[0]), from.lerp(to, cut[1])])
                .filter(is_kept),
        );
    }
}
