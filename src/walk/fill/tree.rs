//! A random spanning tree of each region, by Wilson's loop-erased walks.

use super::plan::{Block, Fill, NONE};
use crate::error::checkpoint;
use crate::math::{Point, Random, point};
use crate::params::choices;

choices! {
    /// The way that a [`Fill`]'s line likes to run.
    ///
    /// ```
    /// use wanderbook::walk::{Fill, Flow};
    /// use wanderbook::{Bounds, Random, point};
    ///
    /// let fill = Fill::even(Bounds::new(point(0.0, 0.0), point(80.0, 80.0)), 1.0, |_| true);
    /// let line = &fill.with_grain(Flow::Rows, 1.0).lines(&mut Random::new(7))[0];
    /// assert!(line.windows(2).filter(|step| step[0].y == step[1].y).count() > line.len() * 3 / 4);
    /// ```
    #[non_exhaustive]
    pub enum Flow {
        /// Round the middle.
        Rings = "rings",
        /// Out from the middle.
        Rays = "rays",
        /// Across, rising and falling.
        Waves = "waves",
        /// Straight across.
        Rows = "rows",
        /// Straight down.
        Columns = "columns",
    }
}

/// Which way the tree's branches like to run. At `strength` 0 every tree is as likely as any other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grain {
    pub flow: Flow,
    pub strength: f64,
}

/// How many times as likely a step with the grain is as one across it, at full strength.
const STRONGEST: f64 = 60.0;

impl Grain {
    /// The odds of an upright step and of a level one, `from_middle` in halves of the shape's width.
    fn odds(self, from_middle: Point) -> [f32; 2] {
        let along = match self.flow {
            _ if self.strength == 0.0 => return [1.0; 2],
            Flow::Rings => from_middle.sideways(),
            Flow::Rays => from_middle,
            Flow::Waves => point(1.0, 1.6 * libm::sin(4.0 * from_middle.x + 2.5 * from_middle.y)),
            Flow::Rows => point(1.0, 0.0),
            Flow::Columns => point(0.0, 1.0),
        };
        let level = (along.x * along.x - along.y * along.y) / along.dot(along).max(1e-9);
        let odds = libm::pow(STRONGEST, self.strength * (2.0 * level).clamp(-1.0, 1.0) / 2.0);
        [(1.0 / odds) as f32, odds as f32]
    }
}

pub(super) struct Forest {
    /// One block of each region.
    pub roots: Vec<u32>,
    /// For each block, a bit for each direction in which it is bridged.
    pub bridges: Vec<u8>,
}

impl Fill {
    pub(super) fn forest(&self, random: &mut Random) -> Forest {
        let middle = point(self.grid.cols().into(), self.grid.rows().into()) / 2.0;
        let odds = |block: &Block| {
            let centre = point(block.corner.x.into(), block.corner.y.into()) + point(0.5, 0.5) * block.side.into();
            self.grain.odds((centre - middle) / middle.x)
        };
        let odds: Vec<[f32; 2]> = self.blocks.iter().map(odds).collect();
        // A bridge must weigh the same from both ends. Otherwise walks drift, and can circle almost for ever.
        let thresholds = |(block, own): (&Block, &[f32; 2])| {
            let mut sum = 0.0;
            let up_to = [0, 1, 2, 3].map(|way| {
                sum += odds.get(block.beside[way] as usize).map_or(0.0, |other| own[way % 2] + other[way % 2]);
                sum
            });
            [0, 1, 2].map(|way| (up_to[way] / sum * 32768.0) as u16)
        };
        let thresholds: Vec<[u16; 3]> = self.blocks.iter().zip(&odds).map(thresholds).collect();

        let mut forest = Forest { roots: self.roots(), bridges: vec![0; self.blocks.len()] };
        let (mut in_tree, mut left_by) = (vec![false; self.blocks.len()], vec![0_u8; self.blocks.len()]);
        forest.roots.iter().for_each(|&root| in_tree[root as usize] = true);
        for start in 0..self.blocks.len() {
            // Remembering only the last way out of each block is what erases the walk's loops.
            let mut here = start;
            while !in_tree[here] {
                checkpoint();
                let roll = (random.bits() >> 49) as u16;
                left_by[here] = thresholds[here].iter().filter(|&&threshold| roll >= threshold).count() as u8;
                here = self.blocks[here].beside[usize::from(left_by[here])] as usize;
            }
            here = start;
            while !std::mem::replace(&mut in_tree[here], true) {
                let (way, next) = (left_by[here], self.blocks[here].beside[usize::from(left_by[here])] as usize);
                forest.bridges[here] |= 1 << way;
                forest.bridges[next] |= 1 << ((way + 2) % 4);
                here = next;
            }
        }
        forest
    }

    /// From each region, the block half way through a search of it, which walks find sooner than a corner.
    fn roots(&self) -> Vec<u32> {
        let mut seen = vec![false; self.blocks.len()];
        let mut first_sight = |block: u32| block != NONE && !std::mem::replace(&mut seen[block as usize], true);
        let root = |start: u32| {
            let (mut region, mut read) = (first_sight(start).then(|| vec![start])?, 0);
            while let Some(&block) = region.get(read) {
                region.extend(self.blocks[block as usize].beside.into_iter().filter(|&next| first_sight(next)));
                read += 1;
            }
            Some(region[region.len() / 2])
        };
        (0..self.blocks.len() as u32).filter_map(root).collect()
    }
}
