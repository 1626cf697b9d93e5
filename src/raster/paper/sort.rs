//! From marks to jobs, each in the queues of the strips that it touches.

use std::ops::Range;
use std::sync::Arc;

use vello_cpu::kurbo::BezPath;

use super::queue::{Ends, Ink, Job, Place, Queue, Slab};
use super::{STRIP_ROWS, greater, lesser};
use crate::math::{Bounds, Point, Transform, flatten, point};
use crate::raster::View;
use crate::raster::painter::Kept;
use crate::sketch::{Blend, Cap, Join, Nib, Shape, Style};

/// These are all in pixels.
const TOLERANCE: f64 = 0.05;
const HAIRLINE_RADIUS: f64 = 0.9;
const THIN_RADIUS: f64 = 1.5;
/// What a job or an edge costs beside its pixels.
const OVERHEAD: f64 = 200.0;
/// Finding edges keeps the sketch's thread busy, so they count for more, to give the others something to do meanwhile.
const EDGE: f64 = 2000.0;
/// A few milliseconds of drawing, which nothing can interrupt.
const FULL_BATCH: f64 = 2e7;

pub struct Sorter {
    view: View,
    queues: Vec<Queue>,
    /// About how many pixels the queues have to draw.
    work: f64,
    /// The strips that have edges which no job has claimed yet.
    open: Range<usize>,
}

#[inline]
fn narrow(at: Point) -> Place {
    [at.x as f32, at.y as f32]
}

impl Sorter {
    pub fn new(view: View) -> Self {
        let queues = (0..(view.size.height as usize).div_ceil(STRIP_ROWS)).map(|_| Queue::default()).collect();
        Self { view, queues, work: 0.0, open: 0..0 }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.work > FULL_BATCH
    }

    /// Swaps its queues for `empty` ones.
    pub fn hand_over(&mut self, empty: &mut Vec<Queue>) {
        std::mem::swap(&mut self.queues, empty);
        self.work = 0.0;
    }

    pub fn forget(&mut self) {
        self.queues.iter_mut().for_each(Queue::clear);
        self.work = 0.0;
    }

    pub fn tell_all(&mut self, job: Job) {
        self.work += OVERHEAD * self.queues.len() as f64;
        self.queues.iter_mut().for_each(|queue| queue.jobs.push(job.clone()));
    }

    #[inline]
    pub fn add(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        let (pen, ink) = (style.pen, Ink::from(style.pen));
        match (shape, pen.nib) {
            _ if pen.nib == Nib::Stroke(0.0) || pen.color.opacity == 0.0 => {}
            _ if !style.is_plain() => self.add_other(shape, style),
            (Shape::Step { before, from, to }, Nib::Stroke(weight)) if pen.is_round() => {
                self.step(before, from, to, f64::from(weight) / 2.0, ink);
            }
            (Shape::Line(from, to), Nib::Stroke(weight)) if pen.cap == Cap::Round => {
                self.line(from, to, f64::from(weight) / 2.0, ink);
            }
            (Shape::Circle(center, radius), Nib::Fill) => self.line(center, center, radius, ink),
            _ => self.add_other(shape, style),
        }
    }

    #[inline(never)]
    fn add_other(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        let ink = Ink::from(style.pen);
        match (shape, style.pen.nib) {
            _ if style.paint.is_some() || style.clip.is_some() => {
                Kept::new(shape, style, &self.view).into_iter().for_each(|mark| self.paint(mark));
            }
            (_, nib)
                if style.stretch.is_none()
                    && let Some(slab) = self.as_slab(shape, nib, style.pen.join) =>
            {
                let rim = if let Nib::Stroke(weight) = nib { Some(weight * self.view.scale as f32) } else { None };
                let reach =
                    point(0.0, f64::from(slab.half[0] * slab.axis[1].abs() + slab.half[1] * slab.axis[0].abs()));
                let center = point(slab.center[0].into(), slab.center[1].into());
                self.work += f64::from(4.0 * slab.half[0] * slab.half[1]).min(self.view.size.area() as f64);
                self.push(center - reach, center + reach, 0.5, || Job::Slab { slab, rim, ink });
            }
            (_, Nib::Stroke(weight)) if style.pen.is_round() && style.stretch.is_none() => {
                let radius = f64::from(weight) / 2.0;
                match shape {
                    Shape::Polyline(points) => self.stroke([points], radius, ink),
                    // A hairline has no caps, which are all that a dot among dashes has.
                    Shape::Path(_) if radius * self.view.scale < HAIRLINE_RADIUS => self.fill_area(shape, style),
                    _ => self.stroke(shape.flattened().iter().map(Vec::as_slice), radius, ink),
                }
            }
            _ => self.fill_area(shape, style),
        }
    }

    /// The outside of a mark that is a rectangle with sharp corners, unless it is too large for 32 bits to place well.
    fn as_slab(&self, shape: Shape<'_>, nib: Nib, join: Join) -> Option<Slab> {
        let (bounds, place) = match shape {
            Shape::Rect(bounds, 0.0) => (bounds, Transform::IDENTITY),
            Shape::TurnedRect(bounds, place) => (bounds, *place),
            _ => return None,
        };
        let outset = match nib {
            Nib::Fill => 0.0,
            Nib::Stroke(weight) if join == Join::Miter && bounds.size().x * bounds.size().y != 0.0 => {
                f64::from(weight) / 2.0
            }
            Nib::Stroke(_) => return None,
        };
        let [cos, sin, ..] = place.0.as_coeffs();
        let (center, scale) = (self.view.pixel(place.apply(bounds.center())), point(cos, sin).length());
        let half = [bounds.size().x, bounds.size().y].map(|side| (side.abs() * scale / 2.0 + outset) * self.view.scale);
        let slab =
            Slab { center: narrow(center), axis: narrow(point(cos, sin) / scale), half: half.map(|half| half as f32) };
        (center.length() + half[0] + half[1] < 1e5).then_some(slab)
    }

    fn fill_area(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        self.fill(&style.area_of(shape.path(), TOLERANCE / self.view.scale), style.pen.into());
    }

    /// The part of a line that can reach the view.
    #[inline]
    fn within_reach(&self, from: Point, to: Point, radius: f64) -> Option<(Point, Point)> {
        Bounds::new(Point::default(), self.view.size.as_point()).inset(-radius - 0.5).clip(from, to)
    }

    /// The strips that a line of this radius touches.
    #[inline]
    fn strips(&mut self, from: Point, to: Point, radius: f64) -> Range<usize> {
        let (reach, run) = (radius + 0.5, to - from);
        let (top, bottom) = (lesser(from.y, to.y), greater(from.y, to.y));
        self.work += OVERHEAD + (run.x.abs() + run.y.abs() + 2.0 * reach) * 2.0 * reach;
        (top - reach) as u32 as usize / STRIP_ROWS
            ..((bottom + reach) as u32 as usize / STRIP_ROWS + 1).min(self.queues.len())
    }

    #[inline]
    fn push(&mut self, from: Point, to: Point, radius: f64, job: impl Fn() -> Job) {
        for strip in self.strips(from, to, radius) {
            self.queues[strip].jobs.push(job());
        }
    }

    #[inline]
    fn line(&mut self, from: Point, to: Point, radius: f64, ink: Ink) {
        let (from, to, radius) = snapped(self.view.pixel(from), self.view.pixel(to), radius * self.view.scale);
        if let Some((from, to)) = self.within_reach(from, to, radius) {
            self.push(from, to, radius, || Job::Line { edge: [from, to].map(narrow), radius: radius as f32, ink });
        }
    }

    #[inline]
    fn step(&mut self, before: Option<Point>, from: Point, to: Point, radius: f64, ink: Ink) {
        let radius = radius * self.view.scale;
        let (before, start, end) =
            (before.map(|before| self.view.pixel(before)), self.view.pixel(from), self.view.pixel(to));
        let is_square = |run: Point| run.x * run.y == 0.0;
        let Some((from, to)) = self.within_reach(start, end, radius) else { return };
        let (run, came) = (to - from, before.map(|before| start - before));
        if came.is_some_and(|came| (came + run).dot(came + run) < 1e-12) {
            return;
        }
        if radius < THIN_RADIUS && is_square(run) && came.is_none_or(|came| is_square(came) && came.dot(run) >= 0.0) {
            // What the last step's square end has covered is left out.
            let behind = if came.is_some() { -radius } else { radius };
            // A walker's direction cannot be predicted, so this has no branch on it.
            let reach = |is_behind: bool| radius + (behind - radius) * f64::from(u8::from(is_behind));
            let span = |from: f64, to: f64| [lesser(from, to) - reach(to > from), greater(from, to) + reach(to < from)];
            let patch = [span(from.x, to.x), span(from.y, to.y)].map(|[low, high]| [low as f32, high as f32]);
            self.push(from, to, radius, || Job::ThinStep { patch, ink });
        } else {
            let before = before.filter(|&before| from == start && before.dot(before) < 1e12).map(narrow);
            self.push(from, to, radius, || Job::Step {
                edge: [from, to].map(narrow),
                before,
                radius: radius as f32,
                ink,
            });
        }
    }

    #[inline]
    fn edge(&mut self, from: Point, to: Point, radius: f64) {
        let strips = self.strips(from, to, radius);
        self.work += EDGE;
        self.open = if self.open.is_empty() {
            strips.clone()
        } else {
            self.open.start.min(strips.start)..self.open.end.max(strips.end)
        };
        strips.for_each(|strip| self.queues[strip].edges.push([from, to].map(narrow)));
    }

    fn claim_edges(&mut self, job: impl Fn(Range<u32>) -> Job) {
        for strip in std::mem::take(&mut self.open) {
            let queue = &mut self.queues[strip];
            let edges = std::mem::replace(&mut queue.claimed, queue.edges.len() as u32)..queue.claimed;
            queue.jobs.extend((!edges.is_empty()).then(|| job(edges)));
        }
    }

    fn stroke<'a>(&mut self, lines: impl IntoIterator<Item = &'a [Point]>, radius: f64, ink: Ink) {
        let radius = radius * self.view.scale;
        for pair in lines.into_iter().flat_map(|line| line.windows(2)) {
            if let Some((from, to)) = self.within_reach(self.view.pixel(pair[0]), self.view.pixel(pair[1]), radius) {
                self.edge(from, to, radius);
            }
        }
        // A hairline can pass through one pixel several times, and each pass counts.
        let ends = if radius < HAIRLINE_RADIUS { Ends::Butt } else { Ends::Round };
        self.claim_edges(|edges| Job::Stroke { edges, radius: radius as f32, ends, ink });
    }

    fn fill(&mut self, path: &BezPath, ink: Ink) {
        let (view, mut start, mut at) = (self.view, Point::default(), Point::default());
        let mut across = [f64::MAX, f64::MIN];
        flatten(path, TOLERANCE / view.scale, |starts_line, next| {
            let next = view.pixel(next);
            self.fill_edge(at, if starts_line { start } else { next });
            (start, at) = (if starts_line { next } else { start }, next);
            across = [lesser(across[0], next.x), greater(across[1], next.x)];
        });
        self.fill_edge(at, start);
        self.work += (across[1] - across[0]).clamp(0.0, view.size.width.into()) * (self.open.len() * STRIP_ROWS) as f64;
        self.claim_edges(|edges| Job::Fill { edges, ink });
    }

    /// What is above or below the view is dropped, and what is beside it is pressed against its side.
    #[inline]
    fn fill_edge(&mut self, from: Point, to: Point) {
        let view = Bounds::new(Point::default(), self.view.size.as_point());
        if from.y == to.y {
            return;
        }
        if view.contains(from) && view.contains(to) {
            return self.edge(from, to, 0.0);
        }
        let rows = Bounds { min: point(f64::MIN, 0.0), max: point(f64::MAX, view.max.y) };
        let Some((from, to)) = rows.clip(from, to) else { return };
        let crossing = |x: f64| if from.x == to.x { 0.0 } else { ((x - from.x) / (to.x - from.x)).clamp(0.0, 1.0) };
        let (left, right) = (crossing(0.0), crossing(view.max.x));
        let corners = [0.0, left.min(right), left.max(right), 1.0].map(|share| view.clamp(from.lerp(to, share)));
        corners.windows(2).for_each(|piece| self.edge(piece[0], piece[1], 0.0));
    }

    fn paint(&mut self, mark: Kept) {
        let (blend, mark) = (mark.pen.blend, Arc::new(mark));
        self.work += 10.0 * OVERHEAD + (2 * mark.rows.len() * mark.columns.len()) as f64;
        for queue in &mut self.queues[mark.rows.start / STRIP_ROWS..mark.rows.end.div_ceil(STRIP_ROWS)] {
            queue.marks.push(Arc::clone(&mark));
            let end = queue.marks.len() as u32;
            match queue.jobs.last_mut() {
                Some(Job::Paint { marks, blend: Blend::Normal }) if blend == Blend::Normal => marks.end = end,
                _ => queue.jobs.push(Job::Paint { marks: end - 1..end, blend }),
            }
        }
    }
}

/// A short level or upright line keeps to 32nds of a pixel, as in every stored picture.
#[inline]
fn snapped(from: Point, to: Point, radius: f64) -> (Point, Point, f64) {
    let run = point((to.x - from.x).abs(), (to.y - from.y).abs());
    if !((run.x == 0.0 || run.y == 0.0) && run.x + run.y + 2.0 * radius < 29.0 && radius > 0.2) {
        return (from, to, radius);
    }
    // Adding 1.5 × 2^47 rounds to 32nds, far faster than `round`.
    let snap = |pixels: f64| (pixels + 211_106_232_532_992.0) - 211_106_232_532_992.0;
    let start = point(snap(from.x.min(to.x)), snap(from.y.min(to.y)));
    (start, start + point(snap(run.x), snap(run.y)), snap(radius))
}
