//! The order in which a pen draws its strokes, and which way round.

use super::strokes::Stroke;
use super::tour::{Ends, Tour};
use crate::error::checkpoint;
use crate::math::Point;

/// In millimetres. A stroke whose ends are this near is a loop.
const CLOSED: f64 = 1e-3;

pub fn plan(strokes: Vec<Stroke>) -> Vec<Stroke> {
    let mut strokes = shortened(nearest_first(strokes));
    if turn_loops(&mut strokes) {
        strokes = shortened(strokes);
    }
    strokes
}

/// `entries` are the ends at which the strokes are begun, in order.
fn in_order(mut strokes: Vec<Stroke>, entries: impl Iterator<Item = usize>) -> Vec<Stroke> {
    let begun_at = |end: usize| {
        let mut stroke = std::mem::take(&mut strokes[end / 2]);
        if end % 2 == 1 {
            stroke.reverse();
        }
        stroke
    };
    entries.map(begun_at).collect()
}

fn nearest_first(strokes: Vec<Stroke>) -> Vec<Stroke> {
    let (mut waiting, mut pen) = (Ends::of(&strokes), Point::default());
    let entries = std::iter::from_fn(|| {
        checkpoint();
        let entry = waiting.nearest(pen).next()?;
        waiting.remove(entry);
        waiting.remove(entry ^ 1);
        pen = waiting.places[entry ^ 1];
        Some(entry)
    });
    in_order(strokes, entries)
}

fn shortened(strokes: Vec<Stroke>) -> Vec<Stroke> {
    let mut tour = Tour::new(Ends::of(&strokes));
    tour.shorten();
    in_order(strokes, tour.entries())
}

/// Has each loop begin where that is least out of the pen's way. Says whether there were any.
fn turn_loops(strokes: &mut [Stroke]) -> bool {
    let mut has_loops = false;
    for index in 0..strokes.len() {
        let before = index.checked_sub(1).and_then(|before| strokes[before].last().copied());
        let after = strokes.get(index + 1).map(|stroke| stroke[0]);
        let stroke = &mut strokes[index];
        if stroke.len() < 4 || stroke[0].distance(stroke[stroke.len() - 1]) > CLOSED {
            continue;
        }
        has_loops = true;
        stroke.pop();
        let detour = |&at: &usize| [before, after].iter().flatten().map(|end| end.distance(stroke[at])).sum::<f64>();
        let best = (0..stroke.len()).min_by(|one, other| detour(one).total_cmp(&detour(other))).unwrap_or(0);
        stroke.rotate_left(best);
        stroke.push(stroke[0]);
    }
    has_loops
}
