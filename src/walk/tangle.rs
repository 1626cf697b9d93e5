//! Self-avoiding walks that share a lattice and never let go of a site.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::lattice::{Lattice, Pattern, Site};
use crate::{Bounds, Point, Random, point};

/// Each is from about −1 to 1. With all at 0, a walker picks evenly among its free neighbours.
#[derive(Debug, Clone, Copy, Default)]
pub struct Bias {
    pub straight: f64,
    pub curl: f64,
    pub hug: f64,
    /// Towards a place.
    pub follow: Option<(Point, f64)>,
    /// Whether to keep out of closed pockets while there is a larger way on.
    pub foresee: bool,
}

/// A bias of 1 makes a step e to this power times as likely.
const STEEPNESS: f64 = 4.0;

#[derive(Debug, Clone)]
pub struct Page {
    pub lattice: Arc<Lattice>,
    taken: Vec<bool>,
    pub free: usize,
    /// Every site that may still be free, in a random order.
    unvisited: Vec<u32>,
}

impl Page {
    pub fn new(lattice: Lattice, random: &mut Random) -> Self {
        let free = lattice.places.len();
        let mut unvisited: Vec<u32> = (0..free as u32).collect();
        random.shuffle(&mut unvisited);
        Self { lattice: lattice.into(), taken: vec![false; free], free, unvisited }
    }

    pub fn is_free(&self, site: Site) -> bool {
        !self.taken[site]
    }

    pub fn take(&mut self, site: Site) {
        self.free -= usize::from(!std::mem::replace(&mut self.taken[site], true));
    }

    /// Each is as likely as the next.
    pub fn any_free_site(&mut self) -> Option<Site> {
        std::iter::from_fn(|| self.unvisited.pop()).map(|site| site as Site).find(|&site| !self.taken[site])
    }

    pub fn free_neighbours(&self, site: Site) -> impl Iterator<Item = (usize, Site)> + Clone {
        self.lattice.neighbours(site).filter(|&(_, next)| self.is_free(next))
    }

    /// Where a walker goes whose path this is, or `None` if it is trapped.
    pub fn choose(&self, path: &[Site], bias: Bias, random: &mut Random) -> Option<Site> {
        let (here, places) = (*path.last()?, &self.lattice.places);
        let mut options: Vec<(usize, Site)> = self.free_neighbours(here).collect();
        if bias.foresee {
            self.keep_roomiest(&mut options);
        }
        let heading = path
            .iter()
            .rev()
            .nth(1)
            .map_or(Point::default(), |&before| (places[here] - places[before]) / self.lattice.spacing);
        let pull = bias
            .follow
            .and_then(|(place, strength)| Some((place - places[here]).unit()? * strength))
            .unwrap_or_default();
        let liking = heading * bias.straight + heading.sideways() * bias.curl + pull;
        let odds = |&(way, next): &(usize, Site)| {
            libm::exp(
                STEEPNESS * (liking.dot(self.lattice.ways[way]) - bias.hug * self.free_neighbours(next).count() as f64),
            )
        };
        random.weighted(&options.iter().map(odds).collect::<Vec<_>>()).map(|chosen| options[chosen].1)
    }

    /// Floods from all the options in turn, a site at a time, so that this costs only as much as the smaller sides.
    fn keep_roomiest(&self, options: &mut Vec<(usize, Site)>) {
        let mut owners: FxHashMap<Site, usize> =
            options.iter().enumerate().map(|(flood, &(_, site))| (site, flood)).collect();
        let mut fronts: Vec<VecDeque<Site>> = options.iter().map(|&(_, site)| [site].into()).collect();
        // Floods that have met are one region, which goes by the first of them.
        let (mut region, mut sizes): (Vec<usize>, _) = ((0..options.len()).collect(), vec![1; options.len()]);
        loop {
            let size = |of: usize| {
                (0..region.len()).filter(|&flood| region[flood] == of).map(|flood| sizes[flood]).sum::<usize>()
            };
            let Some(largest) = region.iter().map(|&of| size(of)).max() else { return };
            let mut growing = (0..region.len()).filter(|&flood| !fronts[flood].is_empty()).map(|flood| region[flood]);
            let leader = growing.next();
            if leader.is_none_or(|leader| {
                growing.all(|other| other == leader) && region.iter().all(|&of| of == leader || size(of) < size(leader))
            }) {
                let mut roomiest = region.iter().map(|&of| size(of) == largest);
                return options.retain(|_| roomiest.next() == Some(true));
            }
            for flood in 0..fronts.len() {
                for (_, next) in fronts[flood].pop_front().into_iter().flat_map(|site| self.free_neighbours(site)) {
                    let owner = *owners.entry(next).or_insert_with(|| {
                        fronts[flood].push_back(next);
                        sizes[flood] += 1;
                        flood
                    });
                    let (kept, merged) = (region[owner].min(region[flood]), region[owner].max(region[flood]));
                    region.iter_mut().filter(|of| **of == merged).for_each(|of| *of = kept);
                }
            }
        }
    }

    /// The steps to trapping of lone, even walks on a page too large for them to feel its edge.
    pub fn lone_walks(pattern: Pattern, random: &mut Random) -> impl Iterator<Item = usize> {
        let mut page =
            Self::new(Lattice::new(pattern, Bounds::around(Point::default(), point(300.0, 300.0)), 1.0), random);
        let middle = page.lattice.nearest(Point::default(), |_| true);
        std::iter::repeat_with(move || {
            let (mut path, mut next) = (Vec::new(), middle);
            while let Some(site) = next {
                page.taken[site] = true;
                path.push(site);
                next = page.choose(&path, Bias::default(), random);
            }
            path.iter().for_each(|&site| page.taken[site] = false);
            path.len() - 1
        })
    }
}

/// How many walks were trapped at what length.
#[derive(Debug, Clone, Default)]
pub struct Histogram {
    /// The last bin holds all longer walks too.
    bins: [u64; 12],
    pub walks: u64,
    steps: u64,
}

impl Histogram {
    pub const BIN: usize = 20;

    pub fn add(&mut self, steps: usize) {
        self.bins[(steps / Self::BIN).min(self.bins.len() - 1)] += 1;
        (self.walks, self.steps) = (self.walks + 1, self.steps + steps as u64);
    }

    pub fn mean(&self) -> f64 {
        self.steps as f64 / self.walks.max(1) as f64
    }

    pub fn shares(&self) -> [f64; 12] {
        self.bins.map(|count| count as f64 / self.walks.max(1) as f64)
    }

    /// That of lone, even walks. No formula for it is known, so it is sampled once.
    pub fn theory(pattern: Pattern) -> &'static Self {
        static THEORY: [OnceLock<Histogram>; 3] = [const { OnceLock::new() }; 3];
        THEORY[pattern as usize].get_or_init(|| {
            let mut histogram = Self::default();
            Page::lone_walks(pattern, &mut Random::new(0)).take(5000).for_each(|steps| histogram.add(steps));
            histogram
        })
    }
}
