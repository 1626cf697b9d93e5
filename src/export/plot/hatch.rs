//! The lines that stand for a filled shape's colour.

use std::f64::consts::PI;

use super::area::Edge;
use crate::math::clusters::unlikeness;
use crate::math::{Bounds, Point, oklab};
use crate::sketch::Color;

/// A fill with less tone than this is left as paper.
const PALEST: f64 = 0.06;
const ANGLES: f64 = 6.0;

/// Even lines over the whole canvas, so that those of two shapes in one colour run on.
#[derive(Clone, Copy)]
pub struct Hatch {
    along: Point,
    pub spacing: f64,
}

impl Hatch {
    /// Lines that are `closest` apart for the strongest colours, and further for those more like the `background`.
    pub fn of(color: Color, background: Color, closest: f64) -> Option<Self> {
        let [own, ground] = [color, background].map(|color| oklab::lab(color.rgb));
        let tone = (unlikeness(own, ground).sqrt() / ground[0].max(1.0 - ground[0])).min(1.0) * color.opacity();
        // Neighbours of different colours are told apart by their slant.
        let hue = if oklab::chroma(color.rgb) < 0.03 { 0.0 } else { libm::atan2(own[2], own[1]) / (2.0 * PI) };
        let along = Point::from_angle(PI * ((hue * ANGLES).round() / ANGLES - 0.25));
        (tone >= PALEST).then_some(Self { along, spacing: closest / tone })
    }

    /// What is in `bounds` of each line, with that line's number.
    pub fn within(self, bounds: Bounds) -> impl Iterator<Item = (i32, Edge)> {
        let (across, reach) = (self.along.sideways(), bounds.size().length() / 2.0);
        let middle = bounds.center().dot(across);
        let numbers =
            ((middle - reach) / self.spacing).ceil() as i32..=((middle + reach) / self.spacing).floor() as i32;
        numbers.filter_map(move |number| {
            let through = bounds.center() + across * (f64::from(number) * self.spacing - middle);
            Some((number, bounds.clip(through - self.along * reach, through + self.along * reach)?.into()))
        })
    }
}
