//! The edges of a stroke, straight from its path. `kurbo` first fits curves to its sides, which takes far longer.
//!
//! A fill takes its edges in any order. So both sides are given as the pen goes along, one of them backwards.

use vello_cpu::kurbo::PathEl;

use crate::math::{Cubic, Point};
use crate::sketch::{Cap, Join, MITER_LIMIT};

/// How far an arc's straight pieces may be from it, in pixels.
const ARC_TOLERANCE: f64 = 0.08;
/// The cosines of a turn too slight to need a join, and of the most that one piece of a curve may turn.
const SLIGHT: f64 = 0.995;
const GENTLE: f64 = 0.7;
/// A piece that still turns too far after this has a cusp.
const MOST_HALVINGS: u32 = 5;

/// All in pixels.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub half_width: f64,
    pub cap: Cap,
    pub join: Join,
    pub tolerance: f64,
}

struct Stroker<Sink> {
    stroke: Stroke,
    edge: Sink,
    start: Point,
    at: Point,
    /// Those that this line began with, and has now. `None` until it has gone anywhere.
    headings: Option<(Point, Point)>,
    has_part: bool,
}

impl Stroke {
    #[inline]
    pub fn trace(self, path: impl Iterator<Item = PathEl>, edge: impl FnMut(Point, Point)) {
        let origin = Point::default();
        let mut pen = Stroker { stroke: self, edge, start: origin, at: origin, headings: None, has_part: false };
        for element in path {
            pen.has_part |= !matches!(element, PathEl::MoveTo(_));
            match (element, Cubic::of(pen.at, element)) {
                (_, Some(curve)) => pen.curve(curve),
                (PathEl::MoveTo(to), _) => {
                    pen.lift();
                    (pen.start, pen.at) = (Point::from_kurbo(to), Point::from_kurbo(to));
                }
                (PathEl::LineTo(to), _) => pen.line(Point::from_kurbo(to), self.join),
                _ => pen.close(),
            }
        }
        pen.lift();
    }
}

/// `None` if it is too short to have one.
#[inline]
fn direction(run: Point) -> Option<Point> {
    let square = run.dot(run);
    (square > 1e-18).then(|| run * (1.0 / square.sqrt()))
}

impl<Sink: FnMut(Point, Point)> Stroker<Sink> {
    #[inline]
    fn side(&self, heading: Point) -> Point {
        heading.sideways() * self.stroke.half_width
    }

    /// From one offset of the pen's place to another.
    #[inline]
    fn across(&mut self, from: Point, to: Point) {
        (self.edge)(self.at + from, self.at + to);
    }

    /// Goes on to a place, and arrives with a heading.
    #[inline]
    fn advance(&mut self, to: Point, heading: Point) {
        let (first, last) = self.headings.unwrap_or((heading, heading));
        let (before, after) = (self.side(last), self.side(heading));
        let [left, right] = [[self.at + before, to + after], [to - after, self.at - before]];
        // In a tight turn the pen's width swings about a place within it, so many half widths to its left.
        let (ahead, turn) = ((to - self.at).cross(after), before.cross(after));
        if ahead.abs() < turn.abs() {
            let (inner, outer) = if ahead / turn > 0.0 { (left, right) } else { (right, left) };
            (self.edge)(outer[0], outer[1]);
            self.swing_back(inner, self.at + before * (ahead / turn));
        } else {
            (self.edge)(left[0], left[1]);
            (self.edge)(right[0], right[1]);
        }
        (self.at, self.headings) = (to, Some((first, heading)));
    }

    /// A side that runs backwards would cut a hole. So it goes by way of the pivot, and what is beyond that is added.
    #[cold]
    fn swing_back(&mut self, [from, to]: [Point; 2], pivot: Point) {
        for [from, to] in [[from, pivot], [pivot, to], [to, from], [from, pivot], [pivot, to]] {
            (self.edge)(from, to);
        }
    }

    #[inline]
    fn line(&mut self, to: Point, join: Join) {
        if let Some(heading) = direction(to - self.at) {
            self.face(heading, join);
            self.advance(to, heading);
        }
    }

    fn curve(&mut self, curve: Cubic) {
        let Cubic([from, pull, then, to]) = curve;
        let Some(first) = [pull, then, to].into_iter().find_map(|next| direction(next - from)) else { return };
        self.face(first, self.stroke.join);
        let pieces = curve.pieces(self.stroke.tolerance);
        let share = |piece: u32| f64::from(piece) / f64::from(pieces);
        (0..pieces).for_each(|piece| self.follow(&curve, [share(piece), share(piece + 1)], MOST_HALVINGS));
    }

    /// Goes along the part of a curve between two shares of its time. A wide pen needs shorter pieces than the curve does.
    fn follow(&mut self, curve: &Cubic, [start, end]: [f64; 2], halvings: u32) {
        let next = if end == 1.0 { curve.0[3] } else { curve.at(end) };
        let heading = direction(curve.velocity(end)).or_else(|| direction(next - self.at));
        let (Some(heading), Some((_, last))) = (heading, self.headings) else { return };
        let swing = self.side(heading - last);
        // The outer side is then no further from true than the middle is, and a quarter more.
        if heading.dot(last) > GENTLE && swing.dot(swing) <= 2.0 * self.stroke.tolerance * self.stroke.half_width {
            self.advance(next, heading);
        } else if halvings > 0 {
            self.follow(curve, [start, start.midpoint(end)], halvings - 1);
            self.follow(curve, [start.midpoint(end), end], halvings - 1);
        } else {
            self.line(next, Join::Round);
            self.face(heading, Join::Round);
        }
    }

    /// A turn that would not show is made on the way to the next place.
    #[inline]
    fn face(&mut self, heading: Point, join: Join) {
        let Some((_, last)) = self.headings else { return self.headings = Some((heading, heading)) };
        let swing = self.side(heading - last);
        if heading.dot(last) < SLIGHT || swing.dot(swing) > self.stroke.tolerance.powi(2) {
            self.turn(heading, join);
        }
    }

    fn turn(&mut self, heading: Point, join: Join) {
        let Some((first, last)) = self.headings else { return };
        let (before, after, nearness) = (self.side(last), self.side(heading), 1.0 + last.dot(heading));
        let (from, to) = if last.cross(heading) < 0.0 { (before, after) } else { (-after, -before) };
        match join {
            Join::Round => self.arc(from, to),
            Join::Miter if nearness * MITER_LIMIT * MITER_LIMIT >= 2.0 => {
                let tip = (from + to) / nearness;
                self.across(from, tip);
                self.across(tip, to);
            }
            _ => self.across(from, to),
        }
        self.across(-to, Point::default());
        self.across(Point::default(), -from);
        self.headings = Some((first, heading));
    }

    /// Anticlockwise, and no more than half way round.
    fn arc(&mut self, from: Point, to: Point) {
        let (chord, radius) = (to - from, self.stroke.half_width);
        if chord.dot(chord) > radius * (8.0 * ARC_TOLERANCE).min(0.6 * radius) {
            let middle = chord.sideways() * (radius / chord.length());
            self.arc(from, middle);
            self.arc(middle, to);
        } else {
            self.across(from, to);
        }
    }

    fn cap(&mut self, heading: Point) {
        let (side, beyond) = (self.side(heading), heading * self.stroke.half_width);
        match self.stroke.cap {
            Cap::Round => self.arc(side, -side),
            Cap::Butt => self.across(side, -side),
            Cap::Square => {
                self.across(side, side + beyond);
                self.across(side + beyond, beyond - side);
                self.across(beyond - side, -side);
            }
        }
    }

    fn close(&mut self) {
        self.line(self.start, self.stroke.join);
        if let Some((first, _)) = self.headings {
            self.turn(first, self.stroke.join);
        }
        (self.headings, self.has_part) = (None, false);
    }

    /// A line of no length is a dot, if its ends are round.
    fn lift(&mut self) {
        let is_dot = std::mem::take(&mut self.has_part) && self.stroke.cap == Cap::Round;
        let level = Point { x: 1.0, y: 0.0 };
        if let Some((first, last)) = self.headings.take().or(is_dot.then_some((level, level))) {
            self.cap(last);
            self.at = self.start;
            self.cap(-first);
        }
    }
}
