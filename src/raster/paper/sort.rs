//! From marks to jobs, each in the queues of the strips that it touches.

use std::ops::Range;
use std::sync::Arc;

use vello_cpu::kurbo::{Affine, BezPath};

use super::lanes::{greater, lesser};
use super::queue::{Ends, Ink, Job, Queue, Slab};
use super::queues::{OVERHEAD, Queues, narrow};
use super::shade::Shade;
use super::stroker::Stroke;
use crate::math::{Point, Transform, flatten, point};
use crate::raster::painter::Kept;
use crate::raster::{Manner, View};
use crate::sketch::{Blend, Cap, Clip, Join, Nib, Paint, Picture, Shape, Style};

/// These are all in pixels. A browser's curves are twice as far from true as our quick ones.
const TOLERANCE: f64 = 0.125;
const STORED_TOLERANCE: f64 = 0.05;
const HAIRLINE_RADIUS: f64 = 0.9;
const THIN_RADIUS: f64 = 1.5;
/// A wider curve is quicker to fill than to measure each pixel's distance from.
const WIDE_RADIUS: f64 = 4.0;
/// In 32 bits, anything further away cannot be placed well.
const NEAR: f64 = 1e5;
/// A few milliseconds of drawing, which nothing can interrupt.
const FULL_BATCH: f64 = 2e7;
/// A frame that starts afresh is quickest if each strip is drawn and shown in one go.
const FULL_FRESH_BATCH: f64 = 8.0 * FULL_BATCH;
/// A picture is kept until it is drawn, so its pixels count too.
const KEPT_PIXEL: f64 = 32.0;

pub struct Sorter {
    view: View,
    queues: Queues,
    /// The one that the strips have been told of, and those of them that it leaves anything of.
    clip: Option<(Arc<Clip>, Range<usize>)>,
    /// The last that was drawn.
    picture: Option<Picture>,
}

impl Sorter {
    pub fn new(view: View, strip_rows: usize) -> Self {
        Self { view, queues: Queues::new(view.size, strip_rows), clip: None, picture: None }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.queues.work > FULL_BATCH
    }

    /// The caller must leave them empty.
    pub fn hand_over(&mut self) -> &mut [Queue] {
        self.queues.work = 0.0;
        &mut self.queues.all
    }

    pub fn forget(&mut self) {
        self.queues.all.iter_mut().for_each(Queue::clear);
        (self.queues.work, self.clip) = (FULL_BATCH - FULL_FRESH_BATCH, None);
    }

    pub fn tell_all(&mut self, job: Job) {
        self.queues.work += OVERHEAD * self.queues.all.len() as f64;
        self.queues.all.iter_mut().for_each(|queue| queue.jobs.push(job.clone()));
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
        let (pen, ink) = (style.pen, Ink::from(style.pen));
        if !style.is_plain() {
            return self.fill(shape, style);
        }
        if let Some(slab) = self.as_slab(shape, pen.nib, pen.join) {
            let rim = if let Nib::Stroke(weight) = pen.nib { Some(weight * self.view.scale as f32) } else { None };
            let reach = point(0.0, f64::from(slab.half[0] * slab.axis[1].abs() + slab.half[1] * slab.axis[0].abs()));
            let center = point(slab.center[0].into(), slab.center[1].into());
            self.queues.work += f64::from(4.0 * slab.half[0] * slab.half[1]).min(self.view.size.area() as f64);
            return self.queues.push(center - reach, center + reach, 0.5, || Job::Slab { slab, rim, ink });
        }
        let Nib::Stroke(weight) = pen.nib else { return self.fill(shape, style) };
        let (radius, is_quick) = (f64::from(weight) / 2.0 * self.view.scale, self.view.manner == Manner::Quick);
        match shape {
            Shape::Circle(center, own) if is_quick && self.ring(center, own, radius, ink) => {}
            _ if !pen.is_round() => self.fill(shape, style),
            Shape::Polyline(points) => self.stroke([points], radius, ink),
            // A hairline has no caps, which are all that a dot among dashes has.
            Shape::Path(_) | Shape::Placed(..) if radius < HAIRLINE_RADIUS => self.fill(shape, style),
            _ if !is_quick => self.stroke(shape.flattened().iter().map(Vec::as_slice), radius, ink),
            _ if radius > WIDE_RADIUS => self.fill(shape, style),
            _ => self.stroke_curves(shape, radius, ink),
        }
    }

    /// Says whether it could be drawn as one.
    fn ring(&mut self, center: Point, radius: f64, half_width: f64, ink: Ink) -> bool {
        let (center, radius) = (self.view.pixel(center), radius * self.view.scale);
        let is_ring = radius > half_width + 0.5 && center.length() + radius < NEAR;
        if is_ring {
            let reach = point(0.0, radius);
            self.queues.push(center - reach, center + reach, half_width, || Job::Ring {
                center: narrow(center),
                radius: radius as f32,
                half_width: half_width as f32,
                ink,
            });
        }
        is_ring
    }

    /// The outside of a mark that is a rectangle with sharp corners, if it is near.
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
        (center.length() + half[0] + half[1] < NEAR).then_some(slab)
    }

    #[inline]
    fn line(&mut self, from: Point, to: Point, radius: f64, ink: Ink) {
        let (from, to, radius) = snapped(self.view.pixel(from), self.view.pixel(to), radius * self.view.scale);
        if let Some((from, to)) = self.queues.within_reach(from, to, radius) {
            self.queues.push(from, to, radius, || Job::Line {
                edge: [from, to].map(narrow),
                radius: radius as f32,
                ink,
            });
        }
    }

    #[inline]
    fn step(&mut self, before: Option<Point>, from: Point, to: Point, radius: f64, ink: Ink) {
        let radius = radius * self.view.scale;
        let (before, start, end) =
            (before.map(|before| self.view.pixel(before)), self.view.pixel(from), self.view.pixel(to));
        let is_square = |run: Point| run.x * run.y == 0.0;
        let Some((from, to)) = self.queues.within_reach(start, end, radius) else { return };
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
            self.queues.push(from, to, radius, || Job::ThinStep { patch, ink });
        } else {
            let before = before.filter(|&before| from == start && before.dot(before) < 1e12).map(narrow);
            self.queues.push(from, to, radius, || Job::Step {
                edge: [from, to].map(narrow),
                before,
                radius: radius as f32,
                ink,
            });
        }
    }

    fn stroke<'a>(&mut self, lines: impl IntoIterator<Item = &'a [Point]>, radius: f64, ink: Ink) {
        for pair in lines.into_iter().flat_map(|line| line.windows(2)) {
            self.queues.stroke_edge(self.view.pixel(pair[0]), self.view.pixel(pair[1]), radius);
        }
        self.end_stroke(radius, ink);
    }

    fn stroke_curves(&mut self, shape: Shape<'_>, radius: f64, ink: Ink) {
        let ((path, place), mut at) = (shape.placed(), Point::default());
        let place = self.view.to_pixels() * place;
        flatten(
            &path,
            |at| Point::from_kurbo(place * at),
            TOLERANCE,
            |starts_line, next| {
                if !starts_line {
                    self.queues.stroke_edge(at, next, radius);
                }
                at = next;
            },
        );
        self.end_stroke(radius, ink);
    }

    fn end_stroke(&mut self, radius: f64, ink: Ink) {
        // A hairline can pass through one pixel several times, and each pass counts.
        let (ends, radius) = (if radius < HAIRLINE_RADIUS { Ends::Butt } else { Ends::Round }, radius as f32);
        self.queues.claim(|_, queue, edges| {
            queue.jobs.extend(match queue.edges[edges.start as usize..] {
                [] => None,
                [edge] if ends == Ends::Round => Some(Job::Line { edge, radius, ink }),
                _ => Some(Job::Stroke { edges, radius, ends, ink }),
            });
        });
    }

    /// Any mark, by the edges of its area.
    fn fill(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        let (pen, is_quick) = (style.pen, self.view.manner == Manner::Quick);
        let shade = style.paint.filter(|_| is_quick).and_then(|paint| Shade::new(paint, pen.color, &self.view));
        if (style.paint.is_some() && shade.is_none()) || (style.clip.is_some() && !is_quick) {
            return Kept::new(shape, style, &self.view).into_iter().for_each(|mark| self.paint(mark));
        }
        if let Some(Paint::Picture(picture, _)) = style.paint
            && self.picture.replace(picture.clone()).as_ref() != Some(picture)
        {
            self.queues.work += KEPT_PIXEL * picture.size().x * picture.size().y;
        }
        let open = style.clip.map_or(0..usize::MAX, |clip| self.clip_to(clip));
        match pen.nib {
            Nib::Fill => {
                let (path, place) = shape.placed();
                self.add_edges(&path, place);
            }
            Nib::Stroke(weight) if is_quick && style.stretch.is_none() => {
                let ((path, place), half_width) = (shape.placed(), f64::from(weight).min(NEAR) / 2.0 * self.view.scale);
                let place = self.view.to_pixels() * place;
                Stroke { half_width, cap: pen.cap, join: pen.join, tolerance: TOLERANCE }
                    .trace(path.iter().map(|element| place * element), |from, to| self.queues.fill_edge(from, to));
            }
            Nib::Stroke(_) => {
                self.add_edges(&style.area_of(shape.path(), STORED_TOLERANCE / self.view.scale), Affine::IDENTITY)
            }
        }
        let (shade, is_clipped, ink) = (shade.map(Arc::new), style.clip.is_some(), Ink::from(pen));
        self.queues.claim(|strip, queue, edges| {
            if open.contains(&strip) && !edges.is_empty() {
                let number = shade.as_ref().map(|_| queue.shades.len() as u32);
                queue.shades.extend(shade.clone());
                queue.jobs.push(Job::Fill { edges, shade: number, is_clipped, ink });
            }
        });
    }

    /// `place` leads from the path to the canvas.
    fn add_edges(&mut self, path: &BezPath, place: Affine) {
        let tolerance = if self.view.manner == Manner::Quick { TOLERANCE } else { STORED_TOLERANCE };
        self.queues.fill_path(path, self.view.to_pixels() * place, tolerance);
    }

    /// Returns the strips that it leaves anything of.
    fn clip_to(&mut self, clip: &Arc<Clip>) -> Range<usize> {
        if let Some((_, open)) = self.clip.as_ref().filter(|(last, _)| Arc::ptr_eq(last, clip)) {
            return open.clone();
        }
        let mut open = 0..usize::MAX;
        for (depth, path) in clip.paths().enumerate() {
            self.add_edges(&path.0, Affine::IDENTITY);
            let own =
                self.queues.claim(|_, queue, edges| queue.jobs.push(Job::Clip { edges, is_within_last: depth > 0 }));
            open = open.start.max(own.start)..open.end.min(own.end);
        }
        self.clip = Some((Arc::clone(clip), open.clone()));
        open
    }

    fn paint(&mut self, mark: Kept) {
        let (blend, mark) = (mark.pen.blend, Arc::new(mark));
        self.queues.work += 10.0 * OVERHEAD + (2 * mark.rows.len() * mark.columns.len()) as f64;
        for strip in self.queues.between(mark.rows.start as f64, (mark.rows.end - 1) as f64) {
            let queue = &mut self.queues.all[strip];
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
