//! The line round a tree of blocks, and what can be done to it afterwards.

use std::ops::Range;

use super::plan::Fill;
use super::tree::Forest;
use crate::error::checkpoint;
use crate::math::{Point, Random};

impl Fill {
    /// One line for each part of the shape that hangs together. Other randomness gives other lines.
    pub fn lines(&self, random: &mut Random) -> Vec<Vec<Point>> {
        let forest = self.forest(random);
        forest.roots.iter().map(|&root| self.round(&forest, root as usize)).collect()
    }

    /// The two ends, clockwise, of one side of a block's loop.
    fn side(&self, block: usize, way: usize) -> [Point; 2] {
        let bounds = self.bounds(self.blocks[block].corner, self.blocks[block].side);
        [way, (way + 1) % 4].map(|corner| bounds.at([0.25, 0.75, 0.75, 0.25][corner], [0.25, 0.25, 0.75, 0.75][corner]))
    }

    fn round(&self, forest: &Forest, root: usize) -> Vec<Point> {
        let (mut line, mut block, mut way) = (Vec::new(), root, 0);
        let mut add = |next: Point| {
            if line.last().is_none_or(|last: &Point| last.distance(next) > 1e-6) {
                line.push(next);
            }
        };
        loop {
            checkpoint();
            let own = self.side(block, way);
            add(own[0]);
            if forest.bridges[block] & 1 << way != 0 {
                (block, way) = (self.blocks[block].beside[way] as usize, (way + 2) % 4);
                let other = self.side(block, way);
                add(gap(own, other)[0]);
                add(gap(other, own)[1]);
            }
            way = (way + 1) % 4;
            if (block, way) == (root, 0) {
                break;
            }
        }
        // The last bridge may come down on the start, or just beside it.
        if line[0].distance(line[line.len() - 1]) < 0.49 * self.unit {
            line.pop();
        }
        line
    }
}

/// The part of a side that a bridge to the `facing` side opens: as wide as the shorter, and as near as can be.
fn gap([from, to]: [Point; 2], facing: [Point; 2]) -> [Point; 2] {
    let (length, width) = (from.distance(to), facing[0].distance(facing[1]));
    if width > length - 1e-6 {
        return [from, to];
    }
    let start = ((facing[1] - from).dot(to - from) / length).clamp(0.0, length - width);
    [from.lerp(to, start / length), from.lerp(to, (start + width) / length)]
}

/// Some `points` of a line, with their corners rounded by `rounding`, from 0 to 1.
///
/// It runs from half way to the first of them to half way past the last, so that parts drawn one by one join up.
///
/// ```
/// use wanderbook::{point, walk::round_corners};
///
/// let line = [point(0.0, 0.0), point(10.0, 0.0), point(10.0, 10.0)];
/// let curve = round_corners(&line, 0..line.len(), 1.0);
/// assert!(curve.len() > 3 && !curve.contains(&line[1]));
/// ```
pub fn round_corners(line: &[Point], points: Range<usize>, rounding: f64) -> Vec<Point> {
    let points = points.start..points.end.min(line.len());
    if points.is_empty() {
        return Vec::new();
    }
    let around = |at: usize| [line[at.saturating_sub(1)], line[at], line[(at + 1).min(line.len() - 1)]];
    let mut curve = vec![line[points.start].lerp(around(points.start)[0], 0.5)];
    for [before, corner, after] in points.clone().map(around) {
        let (back, on) = (before - corner, after - corner);
        if back.cross(on).abs() < 1e-9 {
            continue;
        }
        let reach = 0.5 * rounding * back.length().min(on.length());
        let (from, to) = (corner + back * (reach / back.length()), corner + on * (reach / on.length()));
        let pieces = (2.0 * reach.sqrt()).ceil().clamp(1.0, 12.0) as u32;
        curve.extend(
            (0..=pieces)
                .map(|piece| f64::from(piece) / f64::from(pieces))
                .map(|share| from.lerp(corner, share).lerp(corner.lerp(to, share), share)),
        );
    }
    curve.push(line[points.end - 1].lerp(around(points.end - 1)[2], 0.5));
    curve
}

/// Makes an evenly spaced line writhe: one end joins a point beside it, and the loop that this makes is cut open.
///
/// ```
/// use wanderbook::walk::{Fill, backbite};
/// use wanderbook::{Bounds, Random, point};
///
/// let mut random = Random::new(7);
/// let before = Fill::even(Bounds::new(point(0.0, 0.0), point(8.0, 8.0)), 1.0, |_| true).lines(&mut random).remove(0);
/// let mut after = before.clone();
/// (0..20).for_each(|_| backbite(&mut after, &mut random));
/// assert!(after != before && before.iter().all(|at| after.contains(at)));
/// ```
pub fn backbite(line: &mut [Point], random: &mut Random) {
    checkpoint();
    let [first, second, ..] = *line else { return };
    let (spacing, last) = (first.distance(second), line.len() - 1);
    let end = if random.chance(0.5) { 0 } else { last };
    let beside: Vec<usize> =
        (0..=last).filter(|&at| at.abs_diff(end) > 1 && line[at].distance(line[end]) < 1.2 * spacing).collect();
    match random.pick(&beside) {
        Some(bitten) if end == 0 => line[..bitten].reverse(),
        Some(bitten) => line[bitten + 1..].reverse(),
        None => {}
    }
}
