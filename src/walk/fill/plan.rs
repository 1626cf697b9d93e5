//! A shape as square blocks, and which of them can be bridged.

use super::tree::{Flow, Grain};
use crate::error::checkpoint;
use crate::grid::{Cell, Direction, Grid, cell};
use crate::math::{Bounds, Point, point};

pub(super) const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
pub(super) struct Block {
    /// Both in the smallest blocks.
    pub corner: Cell,
    pub side: i32,
    /// By [`Direction`]: the block that a bridge could go to.
    pub beside: [u32; 4],
}

/// A shape that is ready to be filled by one line, which goes everywhere in it and never touches itself.
///
/// ```
/// use wanderbook::walk::{Fill, Flow};
/// use wanderbook::{Bounds, Random, point};
///
/// let room = Bounds::new(point(0.0, 0.0), point(1080.0, 1080.0));
/// let disc = Fill::even(room, 12.0, |at| at.distance(room.center()) < 400.0).with_grain(Flow::Rings, 0.6);
/// let lines = disc.lines(&mut Random::new(7));
/// assert_eq!(lines.len(), 1);
/// assert!(lines[0].windows(2).all(|step| (step[0].distance(step[1]) - 12.0).abs() < 1e-9));
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Fill {
    pub(super) grain: Grain,
    pub(super) blocks: Vec<Block>,
    pub(super) grid: Grid,
    pub(super) origin: Point,
    /// The side of the smallest block, which is twice the line's spacing there.
    pub(super) unit: f64,
}

impl Fill {
    /// The part of `room` that `is_inside`, for a line that keeps `spacing` from itself.
    ///
    /// The shape is sampled every two spacings, row by row, and at most 2,048 times along a side.
    pub fn even(room: Bounds, spacing: f64, mut is_inside: impl FnMut(Point) -> bool) -> Self {
        let mut blocks = Self::over(room, 2.0 * spacing, 1);
        for corner in blocks.grid.cells() {
            checkpoint();
            if is_inside(blocks.bounds(corner, 1).center()) {
                blocks.blocks.push(Block { corner, side: 1, beside: [NONE; 4] });
            }
        }
        blocks.introduce()
    }

    /// All of `room`, for a line that is as dense in each part as its `darkness`, from 0 to 1, asks.
    ///
    /// The spacing is `finest`, doubled as often as stays within `coarsest`.
    ///
    /// ```
    /// # use wanderbook::{Bounds, Random, point, walk::Fill};
    /// let room = Bounds::new(point(0.0, 0.0), point(512.0, 512.0));
    /// let dusk = Fill::shaded(room, 2.0, 16.0, |part| part.center().y / 512.0);
    /// let line = &dusk.lines(&mut Random::new(7))[0];
    /// assert!(line.iter().filter(|at| at.y > 256.0).count() > line.len() * 2 / 3);
    /// ```
    pub fn shaded(room: Bounds, finest: f64, coarsest: f64, darkness: impl Fn(Bounds) -> f64) -> Self {
        Self::shaded_within(room, finest, coarsest, darkness, |_| 1.0)
    }

    /// The same for a shape. `cover` says how much of each part belongs to it, from 0 to 1.
    ///
    /// ```
    /// # use wanderbook::{Bounds, Random, point, walk::Fill};
    /// let room = Bounds::new(point(0.0, 0.0), point(512.0, 512.0));
    /// let left = |part: Bounds| ((200.0 - part.min.x) / part.size().x).clamp(0.0, 1.0);
    /// let lines = Fill::shaded_within(room, 2.0, 16.0, |_| 0.3, left).lines(&mut Random::new(7));
    /// assert!(lines.concat().iter().all(|at| at.x < 200.0));
    /// ```
    pub fn shaded_within(
        room: Bounds,
        finest: f64,
        coarsest: f64,
        darkness: impl Fn(Bounds) -> f64,
        cover: impl Fn(Bounds) -> f64,
    ) -> Self {
        let largest = largest_side(room, finest, coarsest);
        let mut blocks = Self::over(room, 2.0 * finest, largest);
        let mut waiting: Vec<(Cell, i32)> = blocks
            .grid
            .cells()
            .filter(|at| at.x % largest == 0 && at.y % largest == 0)
            .map(|at| (at, largest))
            .collect();
        while let Some((corner, side)) = waiting.pop() {
            let quarters = quarters(corner, side).map(|corner| (corner, side / 2));
            let wants_quartering = || {
                // A dark corner counts too, or thin lines in the picture would be lost.
                let darkest =
                    quarters.iter().map(|&(corner, side)| darkness(blocks.bounds(corner, side))).fold(0.0, f64::max);
                let dark = darkness(blocks.bounds(corner, side)).max(0.8 * darkest);
                // Quartering doubles the density, so tones in between are dithered, evenly, by the R2 sequence.
                let dither =
                    (0.754_877_666 * f64::from(corner.x / side) + 0.569_840_291 * f64::from(corner.y / side)).fract();
                f64::from(side) * (dark + (1.0 - dark) / f64::from(largest)) > 1.15 + 0.7 * dither
            };
            checkpoint();
            let cover = cover(blocks.bounds(corner, side));
            if side > 1 && cover > 0.0 && (cover < 1.0 || wants_quartering()) {
                waiting.extend(quarters)
            } else if cover >= 0.5 {
                blocks.blocks.push(Block { corner, side, beside: [NONE; 4] })
            }
        }
        blocks.introduce()
    }

    /// The line's spacing at any place in the shape.
    pub fn spacings(&self) -> impl Fn(Point) -> f64 {
        let owners = self.owners();
        move |place| {
            let within = (place - self.origin) / self.unit;
            let cell = cell(
                (within.x as i32).clamp(0, self.grid.cols() - 1),
                (within.y as i32).clamp(0, self.grid.rows() - 1),
            );
            self.blocks.get(owners[self.grid.index(cell)] as usize).map_or(1.0, |block| block.side.into()) * self.unit
                / 2.0
        }
    }

    /// Has the line run with a `flow`. At `strength` 0 it has no liking, and at 1 it rarely goes against it.
    pub fn with_grain(self, flow: Flow, strength: f64) -> Self {
        Self { grain: Grain { flow, strength: if strength > 0.0 { strength.min(1.0) } else { 0.0 } }, ..self }
    }

    pub(super) fn over(room: Bounds, unit: f64, multiple: i32) -> Self {
        let count =
            |length: f64| ((length / unit + 1e-9) as i32).clamp(multiple, Grid::LONGEST_SIDE) / multiple * multiple;
        let grid = Grid::new(count(room.size().x), count(room.size().y));
        Self {
            grain: Grain { flow: Flow::Rings, strength: 0.0 },
            blocks: Vec::new(),
            grid,
            origin: room.center() - point(grid.cols().into(), grid.rows().into()) * unit / 2.0,
            unit,
        }
    }

    pub(super) fn bounds(&self, corner: Cell, side: i32) -> Bounds {
        Bounds::new(
            self.origin + point(corner.x.into(), corner.y.into()) * self.unit,
            point(1.0, 1.0) * f64::from(side) * self.unit,
        )
    }

    /// For each of the smallest blocks, the block that it is in.
    fn owners(&self) -> Vec<u32> {
        let mut owners = vec![NONE; self.grid.area()];
        for (index, &Block { corner, side, .. }) in (0..).zip(&self.blocks) {
            (corner.y..corner.y + side)
                .for_each(|y| owners[self.grid.index(cell(corner.x, y))..][..side as usize].fill(index));
        }
        owners
    }

    /// Each side is paired with the block at its middle, if that is no larger. That connects any rectangle.
    pub(super) fn introduce(mut self) -> Self {
        let owners = self.owners();
        for index in 0..self.blocks.len() {
            let Block { corner: Cell { x, y }, side, .. } = self.blocks[index];
            let beyond = [
                cell(x + side / 2, y - 1),
                cell(x + side, y + side / 2),
                cell(x + (side - 1) / 2, y + side),
                cell(x - 1, y + (side - 1) / 2),
            ];
            for (direction, beyond) in
                Direction::ALL.into_iter().zip(beyond).filter(|&(_, beyond)| self.grid.contains(beyond))
            {
                let other = owners[self.grid.index(beyond)];
                if self.blocks.get(other as usize).is_some_and(|other| other.side <= side) {
                    self.blocks[index].beside[direction as usize] = other;
                    self.blocks[other as usize].beside[direction.opposite() as usize] = index as u32;
                }
            }
        }
        self
    }
}

/// In the smallest blocks. A picture is cut to whole blocks, so they must be small beside it.
pub(super) fn largest_side(room: Bounds, finest: f64, coarsest: f64) -> i32 {
    1 << ((coarsest.min(room.size().x.min(room.size().y) / 16.0) / finest + 1e-9) as u32).clamp(1, 1024).ilog2()
}

pub(super) fn quarters(corner: Cell, side: i32) -> [Cell; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| cell(corner.x + x * side / 2, corner.y + y * side / 2))
}
