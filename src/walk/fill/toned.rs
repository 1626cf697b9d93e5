//! Choosing blocks so that the length of line in any neighbourhood follows a picture's tone.

use super::plan::{Block, Fill, NONE, largest_side, quarters};
use crate::error::checkpoint;
use crate::grid::Cell;
use crate::math::Bounds;

/// Floyd and Steinberg's shares of an error: for the next block, and for three in the next row.
const SPREAD: [(i32, i32, f64); 4] = [(1, 0, 7.0 / 16.0), (-1, 1, 3.0 / 16.0), (0, 1, 5.0 / 16.0), (1, 1, 1.0 / 16.0)];
/// A quarter that wants this many times the line that it would get is a feature, such as an eye, and is never lost.
const FEATURE: f64 = 2.6;

impl Fill {
    /// Like [`shaded_within`](Self::shaded_within), but truer to the tones.
    ///
    /// Quartering a block doubles its line. What one block then has too much or too little is made up by its neighbours.
    ///
    /// ```
    /// # use wanderbook::{Bounds, Random, point, walk::Fill};
    /// let room = Bounds::new(point(0.0, 0.0), point(512.0, 512.0));
    /// let line = &Fill::toned(room, 2.0, 16.0, |_| 0.3, |_| 1.0).lines(&mut Random::new(7))[0];
    /// let length: f64 = line.windows(2).map(|step| step[0].distance(step[1])).sum();
    /// // It goes three tenths of the way from a line every 16 units to one every 2.
    /// assert!((length / 512.0 / 512.0 / (0.7 / 16.0 + 0.3 / 2.0) - 1.0).abs() < 0.1);
    /// ```
    pub fn toned(
        room: Bounds,
        finest: f64,
        coarsest: f64,
        darkness: impl Fn(Bounds) -> f64,
        cover: impl Fn(Bounds) -> f64,
    ) -> Self {
        let largest = largest_side(room, finest, coarsest);
        let (mut fill, mut side) = (Self::over(room, 2.0 * finest, largest), largest);
        let mut waiting: Vec<Cell> =
            fill.grid.cells().filter(|at| at.x % largest == 0 && at.y % largest == 0).collect();
        while side > 0 {
            let (across, mut smaller) = (fill.grid.cols() / side + 2, Vec::new());
            let mut owed = vec![0.0; (across * (fill.grid.rows() / side + 1)) as usize];
            waiting.sort_unstable_by_key(|at| (at.y, at.x));
            for corner in waiting {
                checkpoint();
                let cover = cover(fill.bounds(corner, side));
                // In lengths of the line that this block has if it stays whole.
                let wanted = |corner: Cell| {
                    let dark = darkness(fill.bounds(corner, side / 2)).clamp(0.0, 1.0);
                    f64::from(side) * (dark + (1.0 - dark) / f64::from(largest))
                };
                let mut is_quartered = side > 1 && cover > 0.0;
                if is_quartered && cover >= 1.0 {
                    let (wants, place) =
                        (quarters(corner, side).map(wanted), corner.y / side * across + corner.x / side + 1);
                    let due = wants.iter().sum::<f64>() / 4.0 + owed[place as usize];
                    is_quartered = due > 1.5 || wants.iter().any(|&want| want > FEATURE);
                    let given =
                        if is_quartered { wants.iter().map(|want| want.max(2.0)).sum::<f64>() / 4.0 } else { 1.0 };
                    for (right, down, share) in SPREAD {
                        owed[(place + down * across + right) as usize] += share * (due - given).clamp(-0.6, 0.6);
                    }
                }
                if is_quartered {
                    smaller.extend(quarters(corner, side));
                } else if cover >= 0.5 {
                    fill.blocks.push(Block { corner, side, beside: [NONE; 4] });
                }
            }
            (waiting, side) = (smaller, side / 2);
        }
        fill.introduce()
    }
}
