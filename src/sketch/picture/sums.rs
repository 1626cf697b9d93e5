//! A grey picture as running sums, so that the mean of any rectangle takes four looks.

use crate::math::{Bounds, Point, point};

/// A picture is shrunk to this. No line is fine enough to show more.
const LONGEST_KEPT: usize = 1536;

#[derive(Debug)]
pub struct Sums {
    size: [usize; 2],
    /// The sum of the levels above and left of each corner of a pixel.
    sums: Vec<u32>,
    pub histogram: Histogram,
}

/// How many pixels have each level.
#[derive(Debug)]
pub struct Histogram(pub [usize; 256]);

impl Histogram {
    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    /// The lowest and the highest level, from 0 to 1, but for `skipped` pixels at each end.
    pub fn ends(&self, skipped: usize) -> [f64; 2] {
        let ranked = |rank: usize| (0..=255_u8).find(|&level| self.0[..=level.into()].iter().sum::<usize>() > rank);
        [skipped, self.total().saturating_sub(1 + skipped)].map(|rank| f64::from(ranked(rank).unwrap_or(255)) / 255.0)
    }
}

impl Sums {
    pub fn new(levels: &[u8], width: usize) -> Self {
        let height = levels.len() / width;
        let shrink = width.max(height).div_ceil(LONGEST_KEPT);
        let size = [width, height].map(|side| side.div_ceil(shrink));
        let (mut sums, mut counts) = (vec![0; (size[0] + 1) * (size[1] + 1)], [0; 256]);
        for (y, rows) in levels.chunks(width * shrink).enumerate() {
            let mut in_row = 0;
            for x in 0..size[0] {
                let pixels = rows.chunks(width).flat_map(|row| row[x * shrink..].iter().take(shrink));
                let (sum, count) = pixels.fold((0, 0), |(sum, count), &level| (sum + u32::from(level), count + 1));
                counts[(sum / count) as usize] += 1;
                in_row += sum / count;
                sums[(y + 1) * (size[0] + 1) + x + 1] = sums[y * (size[0] + 1) + x + 1] + in_row;
            }
        }
        Self { size, sums, histogram: Histogram(counts) }
    }

    pub fn size(&self) -> Point {
        point(self.size[0] as f64, self.size[1] as f64)
    }

    /// Of `part`, from 0 to 1, when the picture fills `frame`.
    pub fn mean(&self, frame: Bounds, part: Bounds) -> f64 {
        let pixels = |low: f64, high: f64, side: usize| {
            let first = ((low + 0.5) as usize).min(side - 1);
            (first, ((high + 0.5) as usize).clamp(first + 1, side))
        };
        let [min, max] = [part.min, part.max].map(|corner| (corner - frame.min) * (self.size().x / frame.size().x));
        let ((left, right), (top, bottom)) = (pixels(min.x, max.x, self.size[0]), pixels(min.y, max.y, self.size[1]));
        let sum = |x: usize, y: usize| self.sums[y * (self.size[0] + 1) + x];
        f64::from(sum(right, bottom) + sum(left, top) - sum(left, bottom) - sum(right, top))
            / (255 * (right - left) * (bottom - top)) as f64
    }
}
