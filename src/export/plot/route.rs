//! The order in which a pen draws: long strokes, and each next one the nearest.

use rstar::RTree;
use rstar::primitives::GeomWithData;
use rustc_hash::FxHashMap;

use super::segments::{Key, key};
use crate::error::checkpoint;
use crate::math::Point;

pub fn plan(segments: &[[Point; 2]]) -> Vec<Vec<Point>> {
    nearest_first(strokes(segments))
}

fn strokes(segments: &[[Point; 2]]) -> Vec<Vec<Point>> {
    let mut undrawn: FxHashMap<Key, Vec<usize>> = FxHashMap::default();
    for (index, ends) in segments.iter().enumerate() {
        checkpoint();
        ends.iter().for_each(|&end| undrawn.entry(key(end)).or_default().push(index));
    }
    let mut strokes = Vec::new();
    // A stroke has to end where an odd number of pieces meet, so starting there wastes none.
    for only_odd in [true, false] {
        for &start in segments.as_flattened() {
            checkpoint();
            let left = undrawn[&key(start)].len();
            if left == 0 || (only_odd && left.is_multiple_of(2)) {
                continue;
            }
            let (mut stroke, mut at) = (vec![start], start);
            while let Some(index) = undrawn.get_mut(&key(at)).and_then(Vec::pop) {
                let [one, other] = segments[index];
                at = if key(one) == key(at) { other } else { one };
                undrawn.entry(key(at)).or_default().retain(|&piece| piece != index);
                stroke.push(at);
            }
            strokes.push(stroke);
        }
    }
    strokes
}

fn nearest_first(mut strokes: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let ends = |index: usize, stroke: &[Point]| {
        [stroke[0], stroke[stroke.len() - 1]].map(|at| GeomWithData::new([at.x, at.y], index))
    };
    let mut waiting =
        RTree::bulk_load(strokes.iter().enumerate().flat_map(|(index, stroke)| ends(index, stroke)).collect());
    let mut ordered = Vec::with_capacity(strokes.len());
    let mut pen = [0.0, 0.0];
    while let Some(nearest) = waiting.nearest_neighbor(pen).copied() {
        checkpoint();
        let mut stroke = std::mem::take(&mut strokes[nearest.data]);
        let [mut first, mut last] = ends(nearest.data, &stroke);
        if nearest != first {
            stroke.reverse();
            (first, last) = (last, first);
        }
        waiting.remove(&first);
        waiting.remove(&last);
        pen = *last.geom();
        ordered.push(stroke);
    }
    ordered
}
