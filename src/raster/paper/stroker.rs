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
        (self.edge)(self.at + before, to + after);
        (self.edge)(to - after, self.at - before);
        (self.at, self.headings) = (to, Some((first, heading)));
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
        let (pieces, mut last) = (curve.pieces(self.stroke.tolerance), first);
        for piece in 1..=pieces {
            let share = f64::from(piece) / f64::from(pieces);
            let (next, velocity) =
                if piece == pieces { (to, to - then) } else { (curve.at(share), curve.velocity(share)) };
            let Some(heading) = direction(velocity).or_else(|| direction(next - self.at)) else { continue };
            // In a tighter turn than this, the inner side would run backwards and cut a hole.
            let (swing, run) = (self.side(heading - last), next - self.at);
            if heading.dot(last) > GENTLE && swing.dot(swing) <= run.dot(run) {
                self.advance(next, heading);
            } else {
                self.line(next, Join::Round);
                self.face(heading, Join::Round);
            }
            last = heading;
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
