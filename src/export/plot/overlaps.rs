//! Making sure that nothing is drawn twice.

use super::pieces::{SAME, Segment, key};
use crate::error::checkpoint;

/// Where pieces of one straight line overlap, keeps one; where those of one colour meet, joins them.
pub fn without_overlaps(segments: Vec<Segment>) -> Vec<Segment> {
    let measure = |segment: Segment| {
        checkpoint();
        let [from, to] = segment.ends;
        let direction = (to - from).unit().unwrap_or_default();
        // On a slant, two pens meet only by chance and for a moment, which is not worth breaking a line for.
        let heading = key(direction * 100.0);
        let pen = (!heading.contains(&0)).then_some(segment.color.rgb);
        let line = (heading, (direction.cross(from) / (8.0 * SAME) + 0.37).floor() as i64, pen);
        (line, direction.dot(from)..direction.dot(to), segment)
    };
    let mut measured: Vec<_> = segments.into_iter().map(measure).collect();
    measured.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.start.total_cmp(&b.1.start)));

    let mut kept: Vec<Segment> = Vec::new();
    for line in measured.chunk_by(|a, b| a.0 == b.0) {
        let mut covered = f64::NEG_INFINITY;
        for (_, span, segment) in line {
            match kept.last_mut().filter(|_| span.start <= covered + SAME) {
                Some(_) if span.end <= covered => continue,
                Some(last) if last.color == segment.color => last.ends[1] = segment.ends[1],
                Some(&mut last) => kept.push(Segment { ends: [last.ends[1], segment.ends[1]], ..*segment }),
                None => kept.push(*segment),
            }
            covered = span.end;
        }
    }
    kept
}
