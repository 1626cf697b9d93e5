//! Points in a regular pattern, and which are beside which.

use std::f64::consts::TAU;

use crate::{Bounds, Point, choices, point};

choices! {
    pub enum Pattern { Square = "square", Triangular = "triangular", Honeycomb = "honeycomb" }
}

impl Pattern {
    /// The mean steps to trapping of a lone walk that picks evenly: OEIS A077483 and A322831.
    pub fn mean_trapping_length(self) -> f64 {
        match self {
            Self::Square => 70.76,
            Self::Triangular => 77.15,
            Self::Honeycomb => 71.13,
        }
    }
}

pub type Site = usize;
const NONE: u32 = u32::MAX;
/// Above this, the spacing is widened to fit.
const MOST_SITES: f64 = 4e6;

#[derive(Debug)]
pub struct Lattice {
    pub pattern: Pattern,
    pub spacing: f64,
    pub places: Vec<Point>,
    /// The ways to step, clockwise from the right, at length 1.
    pub ways: Vec<Point>,
    neighbours: Vec<[u32; 6]>,
}

impl Lattice {
    pub fn new(pattern: Pattern, room: Bounds, spacing: f64) -> Self {
        let spacing = spacing.max((room.size().x * room.size().y / MOST_SITES).sqrt());
        // A triangular lattice is a square one sheared, and a honeycomb is that with a third of its sites gone.
        let (steps, down): (&[(i32, i32)], Point) = match pattern {
            Pattern::Square => (&[(1, 0), (0, 1), (-1, 0), (0, -1)], point(0.0, 1.0)),
            _ => (&[(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)], point(0.5, 0.75_f64.sqrt())),
        };
        let half = room.size() / 2.0 / spacing;
        let (rows, cols) = ((half.y / down.y) as i32 + 1, half.x as i32 + 3);
        let slot = |col: i32, row: i32| {
            ((row + rows + 1) * (2 * cols + 5) + col + (f64::from(row) * down.x) as i32 + cols + 2) as usize
        };
        let (mut sites, mut places, mut coordinates) =
            (vec![NONE; ((2 * rows + 3) * (2 * cols + 5)) as usize], Vec::new(), Vec::new());
        for (col, row) in
            (-rows..=rows).flat_map(|row| (-cols..=cols).map(move |col| (col - (f64::from(row) * down.x) as i32, row)))
        {
            let place = room.center() + (point(col.into(), 0.0) + down * row.into()) * spacing;
            if room.contains(place) && (pattern != Pattern::Honeycomb || (col - row).rem_euclid(3) != 2) {
                sites[slot(col, row)] = places.len() as u32;
                places.push(place);
                coordinates.push((col, row));
            }
        }
        let around = |&(col, row): &(i32, i32)| {
            std::array::from_fn(|way| steps.get(way).map_or(NONE, |step| sites[slot(col + step.0, row + step.1)]))
        };
        let ways = (0..steps.len()).map(|way| Point::from_angle(TAU * way as f64 / steps.len() as f64)).collect();
        Self { pattern, spacing, places, ways, neighbours: coordinates.iter().map(around).collect() }
    }

    /// Each with the index of the way to it.
    #[inline]
    pub fn neighbours(&self, site: Site) -> impl Iterator<Item = (usize, Site)> + Clone {
        self.neighbours[site]
            .iter()
            .enumerate()
            .filter(|&(_, &next)| next != NONE)
            .map(|(way, &next)| (way, next as Site))
    }

    pub fn nearest(&self, place: Point, among: impl Fn(Site) -> bool) -> Option<Site> {
        (0..self.places.len())
            .filter(|&site| among(site))
            .min_by(|&a, &b| self.places[a].distance(place).total_cmp(&self.places[b].distance(place)))
    }
}
