//! Walkers draw the same few short lines millions of times, so each one's coverage is worked out once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::coverage::{Bar, Ends, scan};
use crate::math::{Point, Size, point};

/// Ends and widths snap to this fraction of a pixel.
const FINENESS: i32 = 32;
/// No stamp is wider or taller than this many pixels.
const LARGEST: i32 = 32;
const MOST_DOTS: usize = 1 << 20;

/// A level or upright line that fits a stamp, snapped and counted from the corner of its stamp.
#[derive(Clone, Copy)]
pub struct ShortLine {
    pub corner: [i32; 2],
    pub extent: [i32; 2],
    start: [i32; 2],
    run: [i32; 2],
    radius: i32,
}

impl ShortLine {
    #[inline]
    pub fn new(from: Point, to: Point, radius: f64) -> Option<Self> {
        let run = [(to.x - from.x).abs(), (to.y - from.y).abs()];
        let fits = run[0] + run[1] + 2.0 * radius < f64::from(LARGEST - 3) && radius > 0.2;
        if !(fits && (run[0] == 0.0 || run[1] == 0.0) && from.x.abs() + from.y.abs() < 1e6) {
            return None;
        }
        // Adding 1.5 × 2^52 leaves the rounded number in the low bits, far faster than `round`.
        let snap = |pixels: f64| (pixels * f64::from(FINENESS) + 6_755_399_441_055_744.0).to_bits() as i32;
        let lesser = |one: f64, other: f64| if one < other { one } else { other };
        let (start, run, radius) =
            ([lesser(from.x, to.x), lesser(from.y, to.y)].map(snap), run.map(snap), snap(radius));
        let corner = start.map(|start| (start - radius).div_euclid(FINENESS));
        let start = [0, 1].map(|axis| start[axis] - corner[axis] * FINENESS);
        let extent = [0, 1].map(|axis| (start[axis] + run[axis] + radius) / FINENESS + 1);
        Some(Self { corner, extent, start, run, radius })
    }

    #[inline]
    fn key(self) -> u64 {
        let parts = [self.start[0], self.start[1], self.run[0], self.run[1], self.radius];
        parts.into_iter().fold(0, |key, part| key << 12 | part as u64)
    }
}

/// One covered pixel of a stamp.
#[derive(Clone, Copy)]
pub struct Dot {
    /// From the stamp's corner, in a picture of the stamps' width.
    pub offset: u32,
    pub coverage: f32,
}

pub struct Stamps {
    width: u32,
    known: FxHashMap<u64, Range<u32>>,
    dots: Vec<Dot>,
}

impl Stamps {
    pub fn new(width: u32) -> Self {
        Self { width, known: FxHashMap::default(), dots: Vec::new() }
    }

    #[inline]
    pub fn dots(&mut self, line: ShortLine) -> &[Dot] {
        let range = self.known.get(&line.key()).cloned().unwrap_or_else(|| self.learn(line));
        &self.dots[range.start as usize..range.end as usize]
    }

    #[cold]
    fn learn(&mut self, line: ShortLine) -> Range<u32> {
        if self.dots.len() > MOST_DOTS {
            self.dots.clear();
            self.known.clear();
        }
        let pixels = |[x, y]: [i32; 2]| point(x.into(), y.into()) / f64::from(FINENESS);
        let (from, radius) = (pixels(line.start), f64::from(line.radius) / f64::from(FINENESS));
        let size = Size { width: line.extent[0] as u32, height: line.extent[1] as u32 };
        let first = self.dots.len() as u32;
        scan(
            Bar { from, to: from + pixels(line.run), radius, ends: Ends::Round },
            size,
            &mut Vec::new(),
            |y, x, row| {
                let dots =
                    (y as u32 * self.width + x as u32..).zip(row).map(|(offset, &coverage)| Dot { offset, coverage });
                self.dots.extend(dots.filter(|dot| dot.coverage > 0.0));
            },
        );
        self.known.insert(line.key(), first..self.dots.len() as u32);
        first..self.dots.len() as u32
    }
}
