//! Self-avoiding walks that share a lattice and never let go of a site.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lattice::{Lattice, Pattern, Site};
use crate::error::checkpoint;
use crate::math::{Bounds, Point, Random, point};

/// What a walker in a [`Tangle`] likes. Strengths run from about −1 to 1, and the default likes nothing.
///
/// ```
/// let spirals = wanderbook::walk::Bias::default().curl(1.0).hug(0.2).foresee(true);
/// ```
#[derive(Debug, Clone, Copy, Default)]
#[must_use]
pub struct Bias {
    straight: f64,
    curl: f64,
    hug: f64,
    follow: Option<(Point, f64)>,
    foresee: bool,
}

impl Bias {
    /// Going straight on.
    pub fn straight(self, strength: f64) -> Self {
        Self { straight: strength, ..self }
    }

    /// Turning right, or below 0 left.
    pub fn curl(self, strength: f64) -> Self {
        Self { curl: strength, ..self }
    }

    /// Keeping beside what is taken.
    pub fn hug(self, strength: f64) -> Self {
        Self { hug: strength, ..self }
    }

    /// Going towards a place.
    pub fn follow(self, place: Point, strength: f64) -> Self {
        Self { follow: Some((place, strength)), ..self }
    }

    /// Whether it keeps out of closed pockets while there is a larger way on.
    pub fn foresee(self, foresee: bool) -> Self {
        Self { foresee, ..self }
    }
}

/// A bias of 1 makes a step e to this power times as likely.
const STEEPNESS: f64 = 4.0;

/// A [`Lattice`] on which self-avoiding walks take sites and never let go. A walk is just its list of sites.
///
/// ```
/// use wanderbook::walk::{Bias, Lattice, Pattern, Tangle};
/// use wanderbook::{Bounds, Random, point};
///
/// let (room, mut random) = (Bounds::new(point(0.0, 0.0), point(200.0, 200.0)), Random::new(7));
/// let mut tangle = Tangle::new(Lattice::new(Pattern::Triangular, room, 10.0), &mut random);
/// while let Some(start) = tangle.any_free_site() {
///     let mut path = vec![start];
///     tangle.take(start);
///     while let Some(next) = tangle.choose(&path, Bias::default().curl(0.5), &mut random) {
///         tangle.take(next);
///         path.push(next);
///     }
/// }
/// assert_eq!(tangle.free_count(), 0);
/// ```
#[derive(Debug, Clone)]
pub struct Tangle {
    lattice: Arc<Lattice>,
    taken: Vec<bool>,
    free: usize,
    /// Every site that may still be free, in a random order.
    unvisited: Vec<Site>,
}

impl Tangle {
    /// With every site free.
    pub fn new(lattice: Lattice, random: &mut Random) -> Self {
        let mut unvisited: Vec<Site> = lattice.sites().collect();
        random.shuffle(&mut unvisited);
        Self { lattice: lattice.into(), taken: vec![false; unvisited.len()], free: unvisited.len(), unvisited }
    }

    /// The sites and their places.
    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// Whether no walk has taken it.
    pub fn is_free(&self, site: Site) -> bool {
        !self.taken[site.index()]
    }

    /// How many sites are free.
    pub fn free_count(&self) -> usize {
        self.free
    }

    /// Keeps all walks off a site from now on.
    pub fn take(&mut self, site: Site) {
        self.free -= usize::from(!std::mem::replace(&mut self.taken[site.index()], true));
    }

    /// A free site, each as likely as the next. It stays the answer until it is taken.
    pub fn any_free_site(&mut self) -> Option<Site> {
        while self.unvisited.pop_if(|site| self.taken[site.index()]).is_some() {}
        self.unvisited.last().copied()
    }

    /// The free site nearest to `place`. It looks at them all, so it suits a click, not every step.
    pub fn nearest_free_site(&self, place: Point) -> Option<Site> {
        self.lattice.nearest_of(self.lattice.sites().filter(|&site| self.is_free(site)), place)
    }

    /// The free sites one step away.
    pub fn free_neighbours(&self, site: Site) -> impl Iterator<Item = Site> + Clone {
        self.lattice.neighbours(site).filter(|&next| self.is_free(next))
    }

    /// Where a walker goes next whose path this is, or `None` if it is trapped. The site is not yet taken.
    pub fn choose(&self, path: &[Site], bias: Bias, random: &mut Random) -> Option<Site> {
        checkpoint();
        let (here, lattice) = (*path.last()?, &self.lattice);
        let mut options: Vec<(usize, Site)> = lattice.ways_from(here).filter(|&(_, next)| self.is_free(next)).collect();
        if bias.foresee {
            self.keep_roomiest(&mut options);
        }
        let heading = path
            .iter()
            .rev()
            .nth(1)
            .map_or(Point::default(), |&before| (lattice.place(here) - lattice.place(before)) / lattice.spacing());
        let pull = bias
            .follow
            .and_then(|(place, strength)| Some((place - lattice.place(here)).unit()? * strength))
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
            checkpoint();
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
                for next in fronts[flood].pop_front().into_iter().flat_map(|site| self.free_neighbours(site)) {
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
}

/// The steps that one lone, unbiased walk after another takes before it is trapped, far from any edge.
///
/// ```
/// use wanderbook::{Random, walk::Pattern, walk::trapping_lengths};
///
/// let steps: usize = trapping_lengths(Pattern::Square, &mut Random::new(7)).take(2000).sum();
/// assert!((steps as f64 / 2000.0 - 70.76).abs() < 4.0);
/// ```
pub fn trapping_lengths(pattern: Pattern, random: &mut Random) -> impl Iterator<Item = usize> {
    let room = Bounds::around(Point::default(), point(300.0, 300.0));
    let mut tangle = Tangle::new(Lattice::new(pattern, room, 1.0), random);
    let middle = tangle.lattice.nearest(room.center());
    std::iter::repeat_with(move || {
        let (mut path, mut next) = (Vec::new(), middle);
        while let Some(site) = next {
            tangle.taken[site.index()] = true;
            path.push(site);
            next = tangle.choose(&path, Bias::default(), random);
        }
        path.iter().for_each(|&site| tangle.taken[site.index()] = false);
        path.len() - 1
    })
}
