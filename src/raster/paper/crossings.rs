//! How edges cross a strip. That is worked out for many edges at once, and then noted for all rows at once.

use fearless_simd::prelude::*;

use super::lanes::{Limits, MOST_LANES, float};
use super::queue::Edge;

/// Each lane is the part of one edge that is in the strip, from its left end to its right.
pub struct Crossings<S: Simd> {
    /// The column that it starts in, and how many others it goes right through.
    first: S::i32s,
    passed: S::i32s,
    /// Where it starts, from the left of that column.
    side: S::f32s,
    /// The heights at which it starts, leaves that column, and ends.
    heights: [S::f32s; 3],
    per_down: S::f32s,
    per_across: S::f32s,
    winding: S::f32s,
    /// The first and the last column of them all.
    pub leftmost: f32,
    pub rightmost: f32,
}

impl<S: Simd> Crossings<S> {
    /// There is at least one edge, and no more than there are lanes.
    #[inline(always)]
    pub fn of(simd: S, edges: &[Edge], top: f32) -> Self {
        let mut padded = [edges[0]; MOST_LANES];
        padded[..edges.len()].copy_from_slice(edges);
        let (numbers, lanes) = (padded.as_flattened().as_flattened(), S::f32s::LEN);
        let mut parts = [S::f32s::splat(simd, 0.0); 4];
        for (at, part) in parts.iter_mut().enumerate() {
            *part = S::f32s::from_slice(simd, &numbers[at * lanes..][..lanes]);
        }
        let ((early_x, early_y), (late_x, late_y)) = (parts[0].deinterleave(parts[1]), parts[2].deinterleave(parts[3]));
        let ((from_x, to_x), (from_y, to_y)) = (early_x.deinterleave(late_x), early_y.deinterleave(late_y));

        let (is_reversed, one) = (from_x.simd_gt(to_x), S::f32s::splat(simd, 1.0));
        let (left, right) = (from_x.at_most(to_x), from_x.at_least(to_x));
        let (left_y, right_y) = (is_reversed.select(to_y, from_y) - top, is_reversed.select(from_y, to_y) - top);
        let (across, down) = (right - left, right_y - left_y);
        let (per_down, per_across) = (across / down.abs().at_least(1e-6).copysign(down), down / across.at_least(1e-9));
        let (start_y, end_y) =
            (left_y.at_least(0.0).at_most(float(lanes)), right_y.at_least(0.0).at_most(float(lanes)));
        let start_x = (start_y - left_y).mul_add(per_down, left).at_least(left).at_most(right);
        let end_x = (end_y - left_y).mul_add(per_down, left).at_least(start_x).at_most(right);
        let (first, last) = (start_x.floor(), end_x.floor());
        let side = start_x - first;
        Self {
            first: first.to_int(),
            passed: (last - first - 1.0).at_least(0.0).to_int(),
            side,
            heights: [start_y, first.simd_eq(last).select(end_y, (one - side).mul_add(per_across, start_y)), end_y],
            per_down,
            per_across,
            winding: is_reversed.select(-one, one),
            leftmost: first.reduce_min(),
            rightmost: last.reduce_max(),
        }
    }

    /// Adds how one of them changes each row's coverage. `changes` start at the column `origin`.
    ///
    /// Even the shortest is taken to be in two columns, since that is quicker than guessing wrongly whether it is.
    #[inline(always)]
    pub fn note(&self, lane: usize, tops: S::f32s, changes: &mut [S::f32s], origin: usize) {
        let own = &mut changes[self.first[lane] as usize - origin..][..self.passed[lane] as usize + 3];
        let [first, passed @ .., last, beyond] = own else { return };
        let (start, leaving) = (self.heights[0][lane], self.heights[1][lane]);
        let mut walk = Walk::<S> {
            tops,
            start,
            side: self.side[lane],
            per_down: self.per_down[lane],
            winding: self.winding[lane],
            from: tops.at_least(start).at_most(tops + 1.0),
            carried: S::f32s::splat(tops.token(), 0.0),
        };
        *first += walk.on_to(leaving);
        let mut count = 0.0;
        for change in passed {
            count += 1.0;
            *change += walk.on_to(leaving + count * self.per_across[lane]);
        }
        *last += walk.on_to(self.heights[2][lane]);
        *beyond += walk.carried;
    }
}

/// Along one edge, a column at a time.
struct Walk<S: Simd> {
    tops: S::f32s,
    /// Where the edge starts: its height, and how far that is from the left of this column.
    start: f32,
    side: f32,
    per_down: f32,
    winding: f32,
    /// How far it has come in each row, and what the last column has left for this.
    from: S::f32s,
    carried: S::f32s,
}

impl<S: Simd> Walk<S> {
    /// It leaves this column at a height. Returns the change in it.
    #[inline(always)]
    fn on_to(&mut self, y: f32) -> S::f32s {
        let to = self.tops.at_least(y).at_most(self.tops + 1.0);
        let part = (to - self.from) * self.winding;
        let beyond = part * (to + self.from).mul_add(0.5, -self.start).mul_add(self.per_down, self.side);
        let change = part - beyond + self.carried;
        (self.from, self.carried, self.side) = (to, beyond, self.side - 1.0);
        change
    }
}
