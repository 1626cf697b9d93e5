//! The marks that still show, with steps joined into polylines.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use vello_cpu::kurbo::BezPath;

use super::MOST_POINTS_IN_A_LINE;
use crate::error::{Result, fail};
use crate::math::Point;
use crate::sketch::{Blend, Clip, Nib, Paint, Pen, Shape, Style, Surface};

/// A mark that has faded to this is within half a level of the background.
const INVISIBLE: f64 = 1.0 / 512.0;
/// A polyline has one colour, so its oldest step may have faded only this far beside its newest.
const EVEN_FADE: f64 = 0.8;
/// A polyline lies at one depth, so one that others have been drawn over is kept short.
const MOST_BURIED_POINTS: usize = 48;
/// The beads on a wider translucent line show, and a polyline would have none.
const WIDEST_JOINED: f32 = 8.0;
const MOST_TURNING_POINTS: usize = 8;

/// About 300 MB of SVG, and a gigabyte of memory.
const MOST_POINTS: usize = 10_000_000;

pub enum Outline {
    /// Lines that were drawn one by one, end to end.
    Steps(Vec<Point>),
    /// Part of a translucent trail. Where it was cut, and another part goes on, an end has no cap.
    Trail {
        points: Vec<Point>,
        is_cut: [bool; 2],
    },
    Path(BezPath),
}

pub struct VectorMark {
    pub outline: Outline,
    pub pen: Pen,
    pub paint: Option<Box<Paint>>,
    pub clip: Option<Arc<Clip>>,
    /// The drawing's `faded` when the mark was begun, and when it was last added to.
    born: [f64; 2],
}

impl VectorMark {
    /// Whether, faded, it is just its colour mixed with the background's.
    pub fn fades_by_mixing(&self) -> bool {
        self.pen.blend == Blend::Normal && !matches!(self.paint.as_deref(), Some(Paint::Picture(..)))
    }
}

impl Outline {
    pub fn points(&self) -> usize {
        match self {
            Self::Steps(points) | Self::Trail { points, .. } => points.len(),
            Self::Path(path) => path.elements().len(),
        }
    }
}

/// Where a pen last stopped.
type End = ([u64; 2], [u8; 3]);

#[derive(Default)]
pub struct Drawing {
    marks: Vec<VectorMark>,
    ends: FxHashMap<End, usize>,
    /// By a trail's last step.
    trail_ends: FxHashMap<[u64; 4], usize>,
    /// No mark before this one may be added to.
    sealed: usize,
    /// The logarithm of all the fading so far.
    faded: f64,
    faded_when_pruned: f64,
    /// The logarithm of what the veils so far let through, and for each, how many marks are under it and what that was before it.
    veiled: f64,
    veils: VecDeque<(usize, f64)>,
    points: usize,
    /// Once it is, marks are no longer kept.
    is_too_large: bool,
}

fn end(at: Point, pen: Pen) -> End {
    ([at.x.to_bits(), at.y.to_bits()], pen.color.rgb)
}

impl Drawing {
    /// The marks from the bottom up, each with how much of its strength is left.
    pub fn visible(&self) -> impl Iterator<Item = (&VectorMark, f64)> {
        let with_strength =
            self.marks.iter().map(|mark| (mark, libm::exp(self.faded - mark.born[0].midpoint(mark.born[1]))));
        with_strength.filter(|&(_, strength)| strength > INVISIBLE)
    }

    pub fn check(&self) -> Result<()> {
        if self.is_too_large {
            let millions = MOST_POINTS / 1_000_000;
            fail!(
                "this drawing is past an SVG's or a PDF's limit of {millions} million points; try fewer frames or walkers, or a PNG"
            );
        }
        Ok(())
    }

    fn prune(&mut self) {
        let gone = self.faded - libm::log(INVISIBLE);
        self.faded_when_pruned = self.faded;
        let count = self.marks.len();
        self.marks.retain(|mark| mark.born[1] < gone);
        // The oldest go first, so this errs towards keeping.
        self.veils.iter_mut().for_each(|(first, _)| *first = first.saturating_sub(count - self.marks.len()));
        self.points = self.marks.iter().map(|mark| mark.outline.points()).sum();
        self.ends.clear();
        self.trail_ends.clear();
        self.seal();
    }

    /// Lets nothing drawn later slip under what has been drawn.
    pub fn seal(&mut self) {
        self.sealed = self.marks.len();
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
            && index >= self.sealed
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

    fn trail_step(&mut self, before: Option<Point>, from: Point, to: Point, pen: Pen) {
        let key = |from: Point, to: Point| [from.x, from.y, to.x, to.y].map(f64::to_bits);
        let mut points = vec![from, to];
        if let Some((before, index)) =
            before.and_then(|before| Some((before, self.trail_ends.remove(&key(before, from))?)))
            && let VectorMark { outline: Outline::Trail { points: old, is_cut }, pen: old_pen, born, .. } =
                &mut self.marks[index]
        {
            // Going over itself makes a trail darker, but not a polyline. So one that turns about is kept shorter still.
            let turns = (from - before).dot(to - from) <= 0.0 && before.distance(to) > 1e-9;
            let most = if turns { MOST_TURNING_POINTS } else { MOST_BURIED_POINTS };
            let goes_on = *old_pen == pen
                && index >= self.sealed
                && self.faded - born[0] > libm::log(EVEN_FADE)
                && old.len() < most;
            self.points += 1;
            if goes_on {
                old.push(to);
                born[1] = self.faded;
                self.trail_ends.insert(key(from, to), index);
                return;
            }
            // Half way along a step, two cut ends meet without a notch.
            points[0] = from.lerp(to, 0.5);
            old.push(points[0]);
            is_cut[1] = true;
        }
        let index = self.push(Outline::Trail { points, is_cut: [before.is_some(), false] }, pen);
        self.trail_ends.insert(key(from, to), index);
    }

    fn push(&mut self, outline: Outline, pen: Pen) -> usize {
        self.points += outline.points();
        self.marks.push(VectorMark { outline, pen, paint: None, clip: None, born: [self.faded; 2] });
        self.marks.len() - 1
    }
}

impl Surface for Drawing {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        // The slack keeps a drawing that hovers at the limit from being pruned at every mark.
        if self.points > MOST_POINTS + MOST_POINTS / 8 && !self.is_too_large {
            self.prune();
            self.is_too_large = self.points > MOST_POINTS;
        }
        let pen = *style.pen;
        if self.marks.last().is_some_and(|last| last.pen.blend != pen.blend) {
            self.seal();
        }
        let can_join = |from: Point, to: Point| style.is_plain() && pen.is_round() && from.distance(to).is_finite();
        let is_solid = pen.color.opacity == 1.0 && pen.blend == Blend::Normal;
        match (shape, pen.nib) {
            _ if pen.color.opacity == 0.0 || self.is_too_large => {}
            (Shape::Polyline(points), Nib::Stroke(_)) if points.len() > MOST_POINTS_IN_A_LINE => {
                super::in_parts(points, MOST_POINTS_IN_A_LINE).for_each(|part| self.mark(Shape::Polyline(part), style));
            }
            (Shape::Step { before, from, to }, Nib::Stroke(_)) if can_join(from, to) && !is_solid => {
                self.trail_step(before, from, to, pen);
            }
            (Shape::Line(from, to) | Shape::Step { from, to, .. }, Nib::Stroke(weight))
                if can_join(from, to) && pen.blend == Blend::Normal && (is_solid || weight <= WIDEST_JOINED) =>
            {
                self.step(from, to, pen);
            }
            _ => {
                let index = match style.stretch {
                    None => self.push(Outline::Path(shape.path()), pen),
                    Some(_) => {
                        self.push(Outline::Path(style.area_of(shape.path(), 0.01)), Pen { nib: Nib::Fill, ..pen })
                    }
                };
                (self.marks[index].paint, self.marks[index].clip) =
                    (style.paint.cloned().map(Box::new), style.clip.cloned());
                self.seal();
            }
        }
    }

    fn clear(&mut self) {
        *self = Self::default();
    }

    fn veil(&mut self, keep: f64) {
        self.veils.push_back((self.marks.len(), self.veiled));
        self.veiled += libm::log(keep);
        let hidden = self.veils.partition_point(|&(_, before)| self.veiled - before < libm::log(INVISIBLE));
        // Dropping marks moves all the others, so it waits until they are a good part.
        if let Some(&(gone, _)) = self.veils.range(..hidden).next_back().filter(|(gone, _)| 4 * gone > self.marks.len())
        {
            self.marks.drain(..gone);
            self.veils.drain(..hidden);
            self.veils.iter_mut().for_each(|(first, _)| *first -= gone);
            self.prune();
        }
    }

    fn fade(&mut self, keep: f64) {
        self.faded += libm::log(keep);
        if self.faded - libm::log(INVISIBLE) < self.faded_when_pruned {
            self.prune();
        }
    }
}
