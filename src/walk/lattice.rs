//! Points in a regular pattern, and which are beside which.

use std::f64::consts::TAU;

use crate::math::{Bounds, Point, point};
use crate::params::choices;

choices! {
    /// How the sites of a [`Lattice`] are laid out.
    ///
    /// ```
    /// assert_eq!(wanderbook::walk::Pattern::Square.mean_trapping_length(), 70.76);
    /// ```
    #[non_exhaustive]
    pub enum Pattern {
        /// Each site has four neighbours.
        Square = "square",
        /// Each has six.
        Triangular = "triangular",
        /// Each has three.
        Honeycomb = "honeycomb",
    }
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

/// One point of a [`Lattice`]. It means nothing to another lattice.
///
/// ```
/// use wanderbook::walk::{Lattice, Pattern};
/// use wanderbook::{Bounds, point};
///
/// let lattice = Lattice::new(Pattern::Square, Bounds::new(point(0.0, 0.0), point(100.0, 100.0)), 10.0);
/// let mut visits = vec![0; lattice.sites().len()];
/// let site = lattice.nearest(point(21.0, 39.0)).unwrap();
/// visits[site.index()] += 1;
/// assert_eq!(lattice.place(site), point(20.0, 40.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site(u32);

impl Site {
    /// Its place among [`Lattice::sites`], for keeping something about each.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

const NONE: u32 = u32::MAX;
const MOST_SITES: f64 = 4e6;

/// Points in a regular [`Pattern`], and which are beside which.
///
/// ```
/// use wanderbook::walk::{Lattice, Pattern};
/// use wanderbook::{Bounds, point};
///
/// let room = Bounds::new(point(0.0, 0.0), point(1080.0, 1080.0));
/// let lattice = Lattice::new(Pattern::Honeycomb, room, 20.0);
/// let middle = lattice.nearest(room.center()).unwrap();
/// assert_eq!(lattice.neighbours(middle).count(), 3);
/// ```
#[derive(Debug, Clone)]
pub struct Lattice {
    spacing: f64,
    places: Vec<Point>,
    /// The ways to step, clockwise from the right, at length 1.
    pub(super) ways: Vec<Point>,
    neighbours: Vec<[u32; 6]>,
}

impl Lattice {
    /// Fills `room`, with a site in its middle. If `spacing` would make over four million sites, it is widened.
    pub fn new(pattern: Pattern, room: Bounds, spacing: f64) -> Self {
        let Point { x: width, y: height } = room.size();
        let spacing = spacing.max((width * height / MOST_SITES).sqrt()).max(width.max(height) / MOST_SITES);
        // A triangular lattice is a square one sheared, and a honeycomb is that with a third of its sites gone.
        let (steps, down): (&[(i32, i32)], Point) = match pattern {
            Pattern::Square => (&[(1, 0), (0, 1), (-1, 0), (0, -1)], point(0.0, 1.0)),
            _ => (&[(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)], point(0.5, 0.75_f64.sqrt())),
        };
        let half = room.size() / 2.0 / spacing;
        let (rows, cols) = ((half.y / down.y).max(0.0) as i32 + 1, half.x.max(0.0) as i32 + 3);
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
        Self { spacing, places, ways, neighbours: coordinates.iter().map(around).collect() }
    }

    /// How far it is from a site to its neighbours.
    pub fn spacing(&self) -> f64 {
        self.spacing
    }

    /// Every site, row by row.
    pub fn sites(&self) -> impl ExactSizeIterator<Item = Site> + Clone + use<> {
        (0..self.places.len() as u32).map(Site)
    }

    /// Where a site is.
    #[inline]
    pub fn place(&self, site: Site) -> Point {
        self.places[site.index()]
    }

    /// The sites one step away, clockwise from the right.
    pub fn neighbours(&self, site: Site) -> impl Iterator<Item = Site> + Clone {
        self.ways_from(site).map(|(_, next)| next)
    }

    /// The site nearest to `place`, unless there are none. It looks at them all, so it suits a click, not every step.
    pub fn nearest(&self, place: Point) -> Option<Site> {
        self.nearest_of(self.sites(), place)
    }

    pub(super) fn nearest_of(&self, sites: impl Iterator<Item = Site>, place: Point) -> Option<Site> {
        sites.min_by(|&a, &b| self.place(a).distance(place).total_cmp(&self.place(b).distance(place)))
    }

    /// Each neighbour, with the index of the way to it.
    #[inline]
    pub(super) fn ways_from(&self, site: Site) -> impl Iterator<Item = (usize, Site)> + Clone {
        let ways = self.neighbours[site.index()].iter().enumerate();
        ways.filter(|&(_, &next)| next != NONE).map(|(way, &next)| (way, Site(next)))
    }
}
