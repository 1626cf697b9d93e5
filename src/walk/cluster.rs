//! Diffusion-limited aggregation: walkers that stick where they touch.

use std::f64::consts::PI;

use crate::error::checkpoint;
use crate::math::{Bounds, Point, Random, point};

const NONE: u32 = u32::MAX;
/// The finest cells are this many spacings wide, and at most this many to a side.
const CELL: f64 = 2.5;
const MOST_CELLS: f64 = 4096.0;
/// In spacings: a walker this near sticks. Steps that shrink with the gap would never quite close it.
const TOUCH: f64 = 1.1;
/// A walker that has not stuck after this many steps is given up.
const MOST_STEPS: usize = 100_000;

/// One that has stuck, in a [`Cluster`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Where it is.
    pub at: Point,
    /// The place among the particles of the one that it stuck to, unless it was planted.
    pub parent: Option<usize>,
}

/// Particles that grow in branches, like frost, as random walkers stick to them.
///
/// A walker far from them all takes one long step in any direction, which is just what many short ones would come to.
///
/// ```
/// use wanderbook::{Bounds, Random, point, walk::Cluster};
///
/// let (mut cluster, mut random) = (Cluster::new(Bounds::around(point(0.0, 0.0), point(500.0, 500.0)), 2.0), Random::new(7));
/// cluster.plant(point(0.0, 0.0));
/// for _ in 0..300 {
///     let stuck = cluster.walk_from(cluster.far_place(&mut random), &mut random).unwrap();
///     assert!((stuck.at.distance(cluster.particles()[stuck.parent.unwrap()].at) - 2.0).abs() < 1e-9);
/// }
/// ```
#[derive(Debug, Clone)]
pub struct Cluster {
    room: Bounds,
    spacing: f64,
    particles: Vec<Particle>,
    /// A circle round them all.
    center: Point,
    radius: f64,
    /// From the finest up, each with cells twice as wide as the last.
    levels: Vec<Level>,
    /// For each of the finest cells its newest particle, and for each particle the one before it there.
    newest: Vec<u32>,
    earlier: Vec<u32>,
}

/// Which cells have a particle in or beside them. From any other, a step of one cell is safe.
#[derive(Debug, Clone)]
struct Level {
    cell: f64,
    origin: Point,
    size: [usize; 2],
    is_near: Vec<bool>,
}

impl Level {
    /// Two cells of margin put every cell that is beside the room inside.
    fn new(room: Bounds, cell: f64) -> Self {
        let size = [room.size().x, room.size().y].map(|side| (side / cell) as usize + 5);
        Self { cell, origin: room.min - point(2.0 * cell, 2.0 * cell), size, is_near: vec![false; size[0] * size[1]] }
    }

    /// A place beyond the margin counts as in it.
    fn index(&self, at: Point) -> usize {
        let within = (at - self.origin) / self.cell;
        (within.y as usize).min(self.size[1] - 1) * self.size[0] + (within.x as usize).min(self.size[0] - 1)
    }

    fn around(&self, at: Point) -> impl Iterator<Item = usize> + use<> {
        let (index, width, area) = (self.index(at), self.size[0], self.is_near.len());
        let rows = [index.wrapping_sub(width), index, index + width].into_iter();
        rows.flat_map(|row| [row.wrapping_sub(1), row, row.wrapping_add(1)]).filter(move |&cell| cell < area)
    }
}

impl Cluster {
    /// An empty one, whose particles will be `spacing` apart and stay in `room`.
    pub fn new(room: Bounds, spacing: f64) -> Self {
        let longest = room.size().x.max(room.size().y).max(1e-9);
        let spacing = spacing.max(longest / MOST_CELLS / CELL);
        let cells =
            std::iter::successors(Some(CELL * spacing), |cell| Some(2.0 * cell).filter(|&cell| cell < longest / 2.0));
        let levels: Vec<Level> = cells.map(|cell| Level::new(room, cell)).collect();
        let newest = vec![NONE; levels[0].is_near.len()];
        Self {
            room,
            spacing,
            particles: Vec::new(),
            center: room.center(),
            radius: 0.0,
            levels,
            newest,
            earlier: Vec::new(),
        }
    }

    /// In the order that they came.
    pub fn particles(&self) -> &[Particle] {
        &self.particles
    }

    /// Adds one for others to stick to. `None` if the place is outside the room.
    pub fn plant(&mut self, at: Point) -> Option<Particle> {
        self.add(Particle { at, parent: None })
    }

    /// A place at which a walker from very far away might first come near.
    pub fn far_place(&self, random: &mut Random) -> Point {
        self.center + random.direction() * self.rim()
    }

    /// Lets one walk until it sticks. `None` if that is outside the room, or there is nothing to stick to.
    pub fn walk_from(&mut self, mut at: Point, random: &mut Random) -> Option<Particle> {
        self.particles.first()?;
        checkpoint();
        let mut level = 0;
        for _ in 0..MOST_STEPS {
            if at.distance(self.center) > self.rim() + self.spacing {
                at = self.back_to_rim(at, random);
            }
            let is_clear = |level: usize| self.levels.get(level).is_some_and(|level| !level.is_near[level.index(at)]);
            while is_clear(level + 1) {
                level += 1;
            }
            while level > 0 && !is_clear(level) {
                level -= 1;
            }
            let nearest = if is_clear(level) { None } else { self.nearest(at) };
            let gap = nearest.map_or(f64::MAX, |(_, gap)| gap).min(self.levels[level].cell);
            if let Some((parent, _)) = nearest.filter(|_| gap < TOUCH * self.spacing) {
                let from = self.particles[parent].at;
                return self.add(Particle { at: from + (at - from).unit()? * self.spacing, parent: Some(parent) });
            }
            at += random.direction() * (gap - self.spacing);
        }
        None
    }

    fn rim(&self) -> f64 {
        self.radius + 3.0 * self.spacing
    }

    /// Where a walk from outside first meets the rim, drawn from Poisson's kernel.
    fn back_to_rim(&self, at: Point, random: &mut Random) -> Point {
        let (away, rim) = (at - self.center, self.rim());
        let turn =
            2.0 * libm::atan((away.length() - rim) / (away.length() + rim) * libm::tan(PI * (random.unit() - 0.5)));
        self.center + away.with_length(rim).rotate(turn)
    }

    /// Of those in and beside the finest cell, with its distance.
    fn nearest(&self, at: Point) -> Option<(usize, f64)> {
        let mut best = (NONE, f64::MAX);
        for cell in self.levels[0].around(at) {
            let mut next = self.newest[cell];
            while let Some(particle) = self.particles.get(next as usize) {
                let square = (particle.at - at).dot(particle.at - at);
                best = if square < best.1 { (next, square) } else { best };
                next = self.earlier[next as usize];
            }
        }
        (best.0 != NONE).then(|| (best.0 as usize, best.1.sqrt()))
    }

    fn add(&mut self, particle: Particle) -> Option<Particle> {
        if !self.room.contains(particle.at) {
            return None;
        }
        if self.particles.is_empty() {
            self.center = particle.at;
        }
        // The circle moves towards a particle beyond it, so that it grows as little as it can.
        let beyond = (particle.at.distance(self.center) - self.radius).max(0.0);
        self.center += (particle.at - self.center).with_length(beyond / 2.0);
        self.radius += beyond / 2.0;
        for level in &mut self.levels {
            level.around(particle.at).for_each(|cell| level.is_near[cell] = true);
        }
        let newest = &mut self.newest[self.levels[0].index(particle.at)];
        self.earlier.push(std::mem::replace(newest, self.particles.len() as u32));
        self.particles.push(particle);
        Some(particle)
    }
}
