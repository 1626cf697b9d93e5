//! The marks that still show, with steps joined into polylines.

use rustc_hash::FxHashMap;
use vello_cpu::kurbo::BezPath;

use super::MOST_POINTS_IN_A_LINE;
use crate::error::{Result, fail};
use crate::math::Point;
use crate::sketch::{Nib, Pen, Shape, Surface};

/// A mark that has faded to this is within half a level of the background.
const INVISIBLE: f64 = 1.0 / 512.0;
/// A polyline has one colour, so its oldest step may have faded only this far beside its newest.
const EVEN_FADE: f64 = 0.8;
/// A polyline lies at one depth, so one that others have been drawn over is kept short.
const MOST_BURIED_POINTS: usize = 48;

/// About 300 MB of SVG, and a gigabyte of memory.
const MOST_POINTS: usize = 10_000_000;

pub enum Outline {
    /// Lines that were drawn one by one, end to end.
    Steps(Vec<Point>),
    Path(BezPath),
}

pub struct Mark {
    pub outline: Outline,
    pub pen: Pen,
    /// The drawing's `faded` when the mark was begun, and when it was last added to.
    born: [f64; 2],
}

impl Outline {
    pub fn points(&self) -> usize {
        match self {
            Self::Steps(points) => points.len(),
            Self::Path(path) => path.elements().len(),
        }
    }
}

/// Where a pen last stopped.
type End = ([u64; 2], [u8; 3]);

#[derive(Default)]
pub struct Drawing {
    marks: Vec<Mark>,
    ends: FxHashMap<End, usize>,
    /// The logarithm of all the fading so far.
    faded: f64,
    faded_when_pruned: f64,
    points: usize,
    /// Once it is, marks are no longer kept.
    is_too_large: bool,
}

fn end(at: Point, pen: Pen) -> End {
    ([at.x.to_bits(), at.y.to_bits()], pen.color.rgb)
}

impl Drawing {
    /// The marks from the bottom up, each with how much of its strength is left.
    pub fn visible(&self) -> impl Iterator<Item = (&Mark, f64)> {
        let with_strength =
            self.marks.iter().map(|mark| (mark, libm::exp(self.faded - mark.born[0].midpoint(mark.born[1]))));
        with_strength.filter(|&(_, strength)| strength > INVISIBLE)
    }

    pub fn check(&self) -> Result<()> {
        if self.is_too_large {
            let millions = MOST_POINTS / 1_000_000;
            fail!(
                "this drawing is past an SVG's limit of {millions} million points; try fewer frames or walkers, or a PNG"
            );
        }
        Ok(())
    }

    fn prune(&mut self) {
        let gone = self.faded - libm::log(INVISIBLE);
        self.faded_when_pruned = self.faded;
        self.marks.retain(|mark| mark.born[1] < gone);
        self.points = self.marks.iter().map(|mark| mark.outline.points()).sum();
        self.seal();
    }

    /// Lets nothing drawn later slip under what has been drawn.
    pub fn seal(&mut self) {
        self.ends.clear();
    }

    fn step(&mut self, from: Point, to: Point, pen: Pen) {
        let joined = self.ends.remove(&end(from, pen)).filter(|&index| self.extend(index, to, pen));
        let index = joined.unwrap_or_else(|| self.push(Outline::Steps(vec![from, to]), pen));
        self.ends.insert(end(to, pen), index);
    }

    fn extend(&mut self, index: usize, to: Point, pen: Pen) -> bool {
        let on_top = index + 1 == self.marks.len();
        let mark = &mut self.marks[index];
        let Outline::Steps(points) = &mut mark.outline else { return false };
        let is_opaque = pen.color.opacity == 1.0;
        // Going over itself makes a translucent line darker, but not a translucent polyline.
        let retraces = || points.windows(2).any(|pair| pair.contains(&to) && pair.contains(&points[points.len() - 1]));
        let joins = mark.pen == pen
            && self.faded - mark.born[0] > libm::log(EVEN_FADE)
            && (points.len() < MOST_BURIED_POINTS || (on_top && is_opaque && points.len() < MOST_POINTS_IN_A_LINE))
            && (is_opaque || !retraces());
        if joins {
            points.push(to);
            self.points += 1;
            mark.born[1] = self.faded;
        }
        joins
    }

    fn push(&mut self, outline: Outline, pen: Pen) -> usize {
        self.points += outline.points();
        self.marks.push(Mark { outline, pen, born: [self.faded; 2] });
        self.marks.len() - 1
    }
}

impl Surface for Drawing {
    fn mark(&mut self, shape: Shape<'_>, pen: Pen) {
        // The slack keeps a drawing that hovers at the limit from being pruned at every mark.
        if self.points > MOST_POINTS + MOST_POINTS / 8 && !self.is_too_large {
            self.prune();
            self.is_too_large = self.points > MOST_POINTS;
        }
        match (shape, pen.nib) {
            _ if pen.color.opacity == 0.0 || self.is_too_large => {}
            (Shape::Polyline(points), Nib::Stroke(_)) if points.len() > MOST_POINTS_IN_A_LINE => {
                super::in_parts(points).for_each(|part| self.mark(Shape::Polyline(part), pen));
            }
            (Shape::Line(from, to), Nib::Stroke(_)) if from.distance(to).is_finite() => self.step(from, to, pen),
            _ => drop(self.push(Outline::Path(shape.path()), pen)),
        }
    }

    fn clear(&mut self) {
        *self = Self::default();
    }

    fn fade(&mut self, keep: f64) {
        self.faded += libm::log(keep);
        if self.faded - libm::log(INVISIBLE) < self.faded_when_pruned {
            self.prune();
        }
    }
}
