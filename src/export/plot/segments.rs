//! A drawing as straight pieces, each only once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::clip::Cutter;
use crate::error::{Result, checkpoint, fail};
use crate::math::{Bounds, Point};
use crate::sketch::{Color, Nib, Paint, Role, Shape, Style, Surface};

/// A pen has one strength, so what has faded below this is left out.
const FAINTEST: f64 = 1.0 / 16.0;
/// Places nearer than this, in canvas units, are the same place.
const SAME: f64 = 1.0 / 1024.0;

/// Weeks of plotting, and under two gigabytes of memory.
const MOST_PIECES: usize = 5_000_000;

pub type Key = [i32; 2];

pub fn key(at: Point) -> Key {
    // The offset keeps round coordinates away from the points where rounding could go either way.
    [at.x, at.y].map(|part| (part / SAME + 0.37).floor() as i32)
}

#[derive(Debug, Clone, Copy)]
pub struct Segment {
    /// The one with the lesser key comes first.
    pub ends: [Point; 2],
    pub color: Color,
}

pub struct Segments {
    canvas: Bounds,
    /// With each, what `faded` was when it was last drawn.
    drawn: FxHashMap<[Key; 2], (Segment, f64)>,
    /// The logarithm of all the fading so far.
    faded: f64,
    faded_when_pruned: f64,
    /// Once it is, pieces are no longer kept.
    is_too_large: bool,
    pub has_pictures: bool,
    /// For the last mark's clip, which the next is likely to have too.
    cutter: Option<Cutter>,
}

impl Segments {
    pub fn new(canvas: Bounds) -> Self {
        Self {
            canvas,
            drawn: FxHashMap::default(),
            faded: 0.0,
            faded_when_pruned: 0.0,
            is_too_large: false,
            has_pictures: false,
            cutter: None,
        }
    }

    pub fn check(&self) -> Result<()> {
        if self.is_too_large {
            let millions = MOST_PIECES / 1_000_000;
            fail!(
                "this drawing is past a plot's limit of {millions} million straight pieces; try fewer frames or walkers"
            );
        }
        Ok(())
    }

    pub fn visible(&mut self) -> Vec<Segment> {
        self.prune();
        let mut segments: Vec<Segment> = self.drawn.values().map(|&(segment, _)| segment).collect();
        segments.sort_by_cached_key(|segment| segment.ends.map(key));
        segments
    }

    fn prune(&mut self) {
        let gone = self.faded - libm::log(FAINTEST);
        self.drawn.retain(|_, (_, born)| *born < gone);
        self.faded_when_pruned = self.faded;
    }

    fn add(&mut self, from: Point, to: Point, color: Color) {
        // The slack keeps a drawing that hovers at the limit from being pruned at every mark.
        if self.drawn.len() > MOST_PIECES + MOST_PIECES / 8 && !self.is_too_large {
            self.prune();
            self.is_too_large = self.drawn.len() > MOST_PIECES;
        }
        if self.is_too_large {
            return;
        }
        let Some((from, to)) = self.canvas.clip(from, to).filter(|&(from, to)| key(from) != key(to)) else { return };
        let ends = if key(from) < key(to) { [from, to] } else { [to, from] };
        self.drawn.insert(ends.map(key), (Segment { ends, color: Color { opacity: 1.0, ..color } }, self.faded));
    }
}

impl Surface for Segments {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        self.has_pictures |= matches!(style.paint, Some(Paint::Picture(..)));
        if style.pen.role == Role::Guide
            || style.pen.color.opacity == 0.0
            || matches!(style.paint, Some(Paint::Picture(..)))
        {
            return;
        }
        let known = self.cutter.take().filter(|cutter| style.clip.is_some_and(|clip| Arc::ptr_eq(clip, &cutter.clip)));
        let cutter = known.or_else(|| style.clip.map(Cutter::new));
        let mut add = |from: Point, to: Point| {
            let color = match style.paint {
                Some(Paint::Gradient(gradient, place)) => gradient.color_at(place.inverse().apply(from.lerp(to, 0.5))),
                _ => style.pen.color,
            };
            match &cutter {
                None => self.add(from, to, color),
                Some(cutter) => cutter.parts(from, to).into_iter().for_each(|[from, to]| self.add(from, to, color)),
            }
        };
        match shape {
            Shape::Line(from, to) | Shape::Step { from, to, .. } => add(from, to),
            _ => {
                for mut line in shape.flattened() {
                    // A fill is closed even where its path is not.
                    line.extend(line.first().copied().filter(|_| style.pen.nib == Nib::Fill));
                    line.windows(2).for_each(|pair| add(pair[0], pair[1]));
                }
            }
        }
        self.cutter = cutter;
    }

    fn clear(&mut self) {
        self.drawn.clear();
        (self.is_too_large, self.has_pictures) = (false, false);
    }

    fn veil(&mut self, keep: f64) {
        self.fade(keep);
    }

    fn fade(&mut self, keep: f64) {
        self.faded += libm::log(keep);
        if self.faded - self.faded_when_pruned < libm::log(FAINTEST) {
            self.prune();
        }
    }
}

/// Where pieces of one straight line overlap, keeps one; where those of one colour meet, joins them.
pub fn without_overlaps(segments: Vec<Segment>) -> Vec<Segment> {
    let measure = |segment: Segment| {
        checkpoint();
        let [from, to] = segment.ends;
        let direction = (to - from).unit().unwrap_or_default();
        let line = (key(direction * 100.0), (direction.cross(from) / (8.0 * SAME) + 0.37).floor() as i64);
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
