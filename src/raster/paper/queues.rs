//! A queue for each strip, and the edges of a shape as they are shared out among them. All is in pixels.

use std::ops::Range;

use vello_cpu::kurbo::{Affine, BezPath};

use super::lanes::{greater, lesser};
use super::queue::{Job, Place, Queue};
use crate::math::{Bounds, Point, Size, flatten, point};

/// What a job or an edge costs beside its pixels.
pub const OVERHEAD: f64 = 200.0;
/// Finding edges keeps the sketch's thread busy, so they count for more, to give the others something to do meanwhile.
const EDGE: f64 = 2000.0;
/// A shape with a corner further away than this cannot be meant.
const FARTHEST: f64 = 1e9;

pub struct Queues {
    pub all: Vec<Queue>,
    /// About how many pixels they have to draw.
    pub work: f64,
    view: Bounds,
    /// A strip has two to the power of this many rows.
    halvings: u32,
    /// The first strip that has edges which no job has claimed yet, and the one after the last.
    open: [usize; 2],
    /// How far left and right those go.
    across: [f64; 2],
    is_wild: bool,
    /// Room for a path's corners, and for where each of its lines ends among them.
    corners: (Vec<Point>, Vec<usize>),
}

const NONE_OPEN: [usize; 2] = [usize::MAX, 0];

#[inline]
pub fn narrow(at: Point) -> Place {
    [at.x as f32, at.y as f32]
}

impl Queues {
    pub fn new(size: Size, strip_rows: usize) -> Self {
        Self {
            all: (0..(size.height as usize).div_ceil(strip_rows)).map(|_| Queue::default()).collect(),
            work: 0.0,
            view: Bounds::new(Point::default(), size.as_point()),
            halvings: strip_rows.ilog2(),
            open: NONE_OPEN,
            across: [f64::MAX, 0.0],
            is_wild: false,
            corners: Default::default(),
        }
    }

    /// The strips from one height to another.
    #[inline]
    pub fn between(&self, top: f64, bottom: f64) -> Range<usize> {
        let strip = |y: f64| (y as u32 >> self.halvings) as usize;
        strip(top)..(strip(bottom) + 1).min(self.all.len())
    }

    /// The part of a line that can reach the view.
    #[inline]
    pub fn within_reach(&self, from: Point, to: Point, radius: f64) -> Option<(Point, Point)> {
        self.view.inset(-radius - 0.5).clip(from, to)
    }

    /// The strips that a line of this radius touches.
    #[inline]
    fn along(&mut self, from: Point, to: Point, radius: f64) -> Range<usize> {
        let (reach, run) = (radius + 0.5, to - from);
        self.work += OVERHEAD + (run.x.abs() + run.y.abs() + 2.0 * reach) * 2.0 * reach;
        self.between(lesser(from.y, to.y) - reach, greater(from.y, to.y) + reach)
    }

    #[inline]
    pub fn push(&mut self, from: Point, to: Point, radius: f64, job: impl Fn() -> Job) {
        for strip in self.along(from, to, radius) {
            self.all[strip].jobs.push(job());
        }
    }

    #[inline]
    fn edge(&mut self, from: Point, to: Point, strips: Range<usize>) {
        self.work += EDGE;
        self.open = [self.open[0].min(strips.start), self.open[1].max(strips.end)];
        for strip in strips {
            self.all[strip].edges.push([narrow(from), narrow(to)]);
        }
    }

    #[inline]
    pub fn stroke_edge(&mut self, from: Point, to: Point, radius: f64) {
        if let Some((from, to)) = self.within_reach(from, to, radius) {
            let strips = self.along(from, to, radius);
            self.edge(from, to, strips);
        }
    }

    /// `place` leads from the path to the pixels.
    pub fn fill_path(&mut self, path: &BezPath, place: Affine, tolerance: f64) {
        let (mut corners, mut starts) = std::mem::take(&mut self.corners);
        flatten(
            path,
            |at| Point::from_kurbo(place * at),
            tolerance,
            |starts_line, corner| {
                starts.extend(starts_line.then_some(corners.len()));
                corners.push(corner);
            },
        );
        starts.push(corners.len());
        starts.windows(2).for_each(|line| self.fill_polygon(&corners[line[0]..line[1]]));
        corners.clear();
        starts.clear();
        self.corners = (corners, starts);
    }

    /// The same as each of its edges in turn, but quicker.
    fn fill_polygon(&mut self, corners: &[Point]) {
        let (last, mut sum) = (corners[corners.len() - 1], Point::default());
        let (mut min, mut max) = (last, last);
        for &corner in corners {
            min = point(lesser(min.x, corner.x), lesser(min.y, corner.y));
            max = point(greater(max.x, corner.x), greater(max.y, corner.y));
            sum += corner;
        }
        if !(sum.x + sum.y >= 0.0 && self.view.contains(min) && self.view.contains(max) && max.y < self.view.max.y) {
            return corners
                .iter()
                .scan(last, |from, &to| Some((std::mem::replace(from, to), to)))
                .for_each(|(from, to)| self.fill_edge(from, to));
        }
        let strips = self.between(min.y, max.y);
        self.open = [self.open[0].min(strips.start), self.open[1].max(strips.end)];
        self.across = [lesser(self.across[0], min.x), greater(self.across[1], max.x)];
        self.work += EDGE * corners.len() as f64;
        if strips.len() == 1 {
            let edges = corners.array_windows().map(|&[from, to]| [narrow(from), narrow(to)]);
            self.all[strips.start].edges.extend(edges.chain([[narrow(last), narrow(corners[0])]]));
            return;
        }
        let strip_of = |corner: Point| (corner.y as i32 >> self.halvings) as usize;
        let (mut from, mut before) = (narrow(last), strip_of(last));
        for &corner in corners {
            let (to, strip) = (narrow(corner), strip_of(corner));
            self.all[strip].edges.push([from, to]);
            if strip != before {
                let others = if strip < before { strip + 1..before + 1 } else { before..strip };
                self.all[others].iter_mut().for_each(|queue| queue.edges.push([from, to]));
            }
            (from, before) = (to, strip);
        }
    }

    #[inline]
    pub fn fill_edge(&mut self, from: Point, to: Point) {
        if self.view.contains(from) && self.view.contains(to) {
            self.fill_edge_within(from, to);
        } else {
            self.fill_edge_beyond(from, to);
        }
    }

    #[inline]
    fn fill_edge_within(&mut self, from: Point, to: Point) {
        self.across = [lesser(self.across[0], to.x), greater(self.across[1], to.x)];
        if from.y != to.y {
            self.edge(from, to, self.between(lesser(from.y, to.y), greater(from.y, to.y)));
        }
    }

    /// What is above or below the view is dropped, and what is beside it is pressed against its side.
    #[inline(never)]
    fn fill_edge_beyond(&mut self, from: Point, to: Point) {
        self.is_wild |= ![from.x, from.y, to.x, to.y].iter().all(|number| number.abs() < FARTHEST);
        let (view, rows) = (self.view, Bounds { min: point(f64::MIN, 0.0), max: point(f64::MAX, self.view.max.y) });
        let Some((from, to)) = rows.clip(from, to) else { return };
        let crossing = |x: f64| if from.x == to.x { 0.0 } else { ((x - from.x) / (to.x - from.x)).clamp(0.0, 1.0) };
        let (left, right) = (crossing(0.0), crossing(view.max.x));
        let corners = [0.0, left.min(right), left.max(right), 1.0].map(|share| view.clamp(from.lerp(to, share)));
        corners.windows(2).for_each(|piece| self.fill_edge_within(piece[0], piece[1]));
    }

    /// Ends a shape. `own` is given each strip's number and queue, and its edges there. Returns those strips.
    #[inline]
    pub fn claim(&mut self, mut own: impl FnMut(usize, &mut Queue, Range<u32>)) -> Range<usize> {
        let [start, end] = std::mem::replace(&mut self.open, NONE_OPEN);
        let [left, right] = std::mem::replace(&mut self.across, [f64::MAX, 0.0]);
        let is_wild = std::mem::take(&mut self.is_wild);
        self.work += greater(right - left, 0.0) * (end.saturating_sub(start) << self.halvings) as f64;
        for strip in start..end {
            let queue = &mut self.all[strip];
            if is_wild {
                queue.edges.truncate(queue.claimed as usize);
            }
            let edges = std::mem::replace(&mut queue.claimed, queue.edges.len() as u32)..queue.claimed;
            own(strip, queue, edges);
        }
        start..end
    }
}
