//! From straight pieces to strokes: as few as there can be, unless they are to be short.

use rustc_hash::FxHashMap;

use super::area::Edge;
use super::pieces::{Key, key};
use crate::error::checkpoint;
use crate::math::Point;

/// Where the pen goes, from coming down to going up.
pub type Stroke = Vec<Point>;

/// In millimetres. The pen stays down across a smaller gap.
const BRIDGED: f64 = 0.05;

pub fn length(stroke: &[Point]) -> f64 {
    stroke.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The pieces that are still to be drawn, by where they end.
struct Undrawn<'a> {
    pieces: &'a [Edge],
    is_drawn: Vec<bool>,
    /// With how many of those are not drawn.
    meeting: FxHashMap<Key, (Vec<usize>, usize)>,
}

impl Undrawn<'_> {
    /// Draws a piece that ends here, and returns its other end.
    fn go_on_from(&mut self, at: Point) -> Option<Point> {
        let (pieces, _) = self.meeting.get_mut(&key(at))?;
        let index = std::iter::from_fn(|| pieces.pop()).find(|&index| !self.is_drawn[index])?;
        self.is_drawn[index] = true;
        let [one, other] = self.pieces[index];
        for end in [one, other] {
            self.meeting.entry(key(end)).and_modify(|(_, left)| *left -= 1);
        }
        Some(if key(one) == key(at) { other } else { one })
    }

    /// The same stroke, going round each loop that it touches on its way. Only loops may be left.
    fn with_loops(&mut self, mut ahead: Stroke) -> Stroke {
        let mut behind = Vec::with_capacity(ahead.len());
        while let Some(&at) = ahead.last() {
            checkpoint();
            match self.go_on_from(at) {
                Some(next) => ahead.push(next),
                None => behind.extend(ahead.pop()),
            }
        }
        behind
    }
}

pub fn end_to_end(pieces: &[Edge]) -> Vec<Stroke> {
    let mut undrawn = Undrawn { pieces, is_drawn: vec![false; pieces.len()], meeting: FxHashMap::default() };
    for (index, ends) in pieces.iter().enumerate() {
        checkpoint();
        for &end in ends {
            let (meeting, left) = undrawn.meeting.entry(key(end)).or_default();
            meeting.push(index);
            *left += 1;
        }
    }
    // A stroke has to end where an odd number of pieces meet, so starting there wastes none.
    let mut open: Vec<Stroke> = Vec::new();
    for &start in pieces.as_flattened() {
        checkpoint();
        if !undrawn.meeting[&key(start)].1.is_multiple_of(2) {
            open.push(std::iter::successors(Some(start), |&at| undrawn.go_on_from(at)).collect());
        }
    }
    let mut strokes: Vec<Stroke> = open.into_iter().map(|stroke| undrawn.with_loops(stroke)).collect();
    for (index, ends) in pieces.iter().enumerate() {
        if !undrawn.is_drawn[index] {
            strokes.push(undrawn.with_loops(vec![ends[0]]));
        }
    }
    strokes
}

/// Makes one of any that follow each other with next to no gap.
pub fn bridge(strokes: &mut Vec<Stroke>) {
    strokes.dedup_by(|next, last| {
        let gap = last[last.len() - 1].distance(next[0]);
        if gap <= BRIDGED {
            last.extend(&next[usize::from(gap < 1e-3)..]);
        }
        gap <= BRIDGED
    });
}

/// End to end, and none longer than `longest`.
pub fn split(stroke: &[Point], longest: f64) -> Vec<Stroke> {
    let (mut parts, mut part, mut left) = (Vec::new(), vec![stroke[0]], longest);
    for pair in stroke.windows(2) {
        let mut from = pair[0];
        while from.distance(pair[1]) > left + 1e-6 {
            from = from + (pair[1] - from).with_length(left);
            part.push(from);
            parts.push(std::mem::replace(&mut part, vec![from]));
            left = longest;
        }
        left -= from.distance(pair[1]);
        part.push(pair[1]);
    }
    parts.push(part);
    parts
}
