//! What filled shapes do in a plot: they hide what is beneath them, and may be hatched.

use std::f64::consts::PI;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::area::{Area, Side};
use crate::error::checkpoint;
use crate::math::clusters::unlikeness;
use crate::math::{Bounds, Point, oklab};
use crate::sketch::Color;

/// A fill with less tone than this is left as paper.
const PALEST_HATCHED: f64 = 0.15;
/// Beneath this many fills, another is hardly ever to be seen.
const DEEPEST_LOOK: usize = 32;
const HATCH_ANGLES: f64 = 6.0;

pub struct Fill {
    pub area: Area,
    /// Within the canvas.
    pub bounds: Bounds,
    pub color: Color,
    pub hides: bool,
    pub is_hatched: bool,
    /// Its place among all marks.
    pub order: u64,
    /// The drawing's `faded` when it was drawn.
    pub born: f64,
}

impl Fill {
    /// Lines that are `closest` apart for the strongest colours, and further for those more like the `background`.
    pub fn hatching(&self, closest: f64, background: Color) -> impl Iterator<Item = [Point; 2]> {
        let [own, ground] = [self.color, background].map(|color| oklab::lab(color.rgb));
        let tone = (unlikeness(own, ground).sqrt() / ground[0].max(1.0 - ground[0])).min(1.0) * self.color.opacity();
        // Neighbours of different colours are told apart by their slant.
        let hue = if oklab::chroma(self.color.rgb) < 0.03 { 0.0 } else { libm::atan2(own[2], own[1]) / (2.0 * PI) };
        let along = Point::from_angle(PI * ((hue * HATCH_ANGLES).round() / HATCH_ANGLES - 0.25));
        let (across, spacing, reach) = (along.sideways(), closest / tone, self.bounds.size().length() / 2.0);
        let middle = self.bounds.center().dot(across);
        let lines = ((middle - reach) / spacing).ceil() as i64..=((middle + reach) / spacing).floor() as i64;
        (self.is_hatched && tone >= PALEST_HATCHED).then_some(lines).into_iter().flatten().flat_map(move |line| {
            checkpoint();
            let (through, mut parts) = (self.bounds.center() + across * (line as f64 * spacing - middle), Vec::new());
            if let Some((from, to)) = self.bounds.clip(through - along * reach, through + along * reach) {
                self.area.cut([from, to], Side::Inside, &mut parts);
            }
            parts
        })
    }
}

/// The fills that hide, by where and when they were drawn.
pub struct Covers<'a>(RTree<GeomWithData<Rectangle<[f64; 3]>, &'a Fill>>);

fn corners(bounds: Bounds, first: f64, last: f64) -> AABB<[f64; 3]> {
    AABB::from_corners([bounds.min.x, bounds.min.y, first], [bounds.max.x, bounds.max.y, last])
}

impl<'a> Covers<'a> {
    pub fn new(fills: &'a [Fill]) -> Self {
        let placed =
            |fill: &'a Fill| GeomWithData::new(corners(fill.bounds, fill.order as f64, fill.order as f64).into(), fill);
        Self(RTree::bulk_load(fills.iter().filter(|fill| fill.hides).map(placed).collect()))
    }

    /// What shows of a line that was drawn at this `order`.
    pub fn uncovered(&self, ends: [Point; 2], order: u64) -> Vec<[Point; 2]> {
        let mut parts = vec![ends];
        for cover in self.0.locate_in_envelope_intersecting(corners(Bounds::holding(ends), order as f64 + 0.5, 1e18)) {
            checkpoint();
            std::mem::take(&mut parts)
                .into_iter()
                .for_each(|part| cover.data.area.cut(part, Side::Outside, &mut parts));
            if parts.is_empty() {
                break;
            }
        }
        parts
    }

    /// Where the edge of a `blank` fill, drawn at this `order`, bounds an earlier one of another colour; with that colour.
    pub fn bounded(&self, ends: [Point; 2], blank: Color, order: u64) -> Vec<([Point; 2], Color)> {
        let near = self.0.locate_in_envelope_intersecting(corners(Bounds::holding(ends), -1.0, order as f64 - 0.5));
        let mut near: Vec<&Fill> = near.map(|cover| cover.data).collect();
        near.sort_unstable_by_key(|fill| fill.order);
        let within = |fill: &Fill| {
            let mut parts = Vec::new();
            fill.area.cut(ends, Side::Inside, &mut parts);
            parts
                .into_iter()
                .flat_map(|part| self.uncovered(part, fill.order))
                .map(|part| (part, fill.color))
                .collect::<Vec<_>>()
        };
        near.into_iter().rev().take(DEEPEST_LOOK).filter(|fill| fill.color.rgb != blank.rgb).flat_map(within).collect()
    }
}
