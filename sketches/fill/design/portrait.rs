//! A picture as one line for each pen.

use wanderbook::kit::{Paint, Separation};
use wanderbook::prelude::*;
use wanderbook::walk::Fill;

use super::{Clear, Design, Line, Separate, Shading};

/// `clarity` compares a place with this share of the picture around it, which is about a face.
const NEIGHBOURHOOD: f64 = 0.14;
/// A line that swells is laid this much closer, so that it has room to.
const SWELLING_ROOM: f64 = 0.5;
/// As shares of the closest spacing.
const WIDTHS: [f64; 2] = [0.1, 0.98];
const WIDTH_STEP: f64 = 0.07;
/// How much of its length a line loses by rounding its corners.
const CUT_CORNERS: f64 = 0.13;

impl Design {
    pub(super) fn portrait(&self, frame: Bounds, paint: &Paint, random: &mut Random) -> Vec<Line> {
        let (pens, finest) = (self.plotter.pens(), self.closest());
        let by_color = pens > 1 && self.separate == Separate::Color && !self.invert;
        let colors = by_color.then(|| Separation::new(&self.image, pens)).flatten();
        let swell = if self.plotter.pen_width() > 0.0 { 0.0 } else { self.swell };
        let cover = |part: Bounds| match self.clear {
            Clear::Bare if paint.at(part.center()) != Some(true) => self.image.cover(frame, part),
            _ => 1.0,
        };
        // Each pen's line goes everywhere, so together they would make the whites grey.
        let coarsest = self.coarsest * (finest / self.finest).max(1.0) * if pens > 1 { 2.0 } else { 1.0 };
        let mut lines = Vec::new();
        for layer in 0..pens {
            let strength = (layer + 1) as f64 / pens as f64;
            let color = colors
                .as_ref()
                .map_or(self.palette.background().mix(self.palette.ink(), strength), |colors| colors.inks()[layer]);
            let amount = |part: Bounds| {
                let dark = paint.at(part.center()).map_or_else(|| self.darkness(frame, part), f64::from);
                match &colors {
                    Some(colors) => dark * colors.share(layer, frame, part),
                    None if pens == 1 => dark,
                    // Each grey has the tones around its own.
                    None => 1.0 - (dark - strength).abs() * pens as f64,
                }
                .clamp(0.0, 1.0)
            };
            let fill = match self.shading {
                Shading::Diffused => {
                    Fill::toned(frame, finest, coarsest, |part| amount(part) * (1.0 + SWELLING_ROOM * swell), cover)
                }
                Shading::Dithered => Fill::shaded_within(
                    frame,
                    finest,
                    coarsest,
                    |part| amount(part) * amount(part).sqrt().sqrt(),
                    cover,
                ),
            };
            let spacing_at = fill.spacings();
            let pen = |&at: &Point| {
                let spacing = spacing_at(at);
                let share = amount(Bounds::around(at, point(spacing, spacing))) * spacing
                    / finest
                    / (1.0 - CUT_CORNERS * self.rounding);
                let swollen = (share.clamp(WIDTHS[0], WIDTHS[1]) / WIDTH_STEP).round() * WIDTH_STEP * finest;
                color.stroke(self.width() + (swollen - self.width()) * swell)
            };
            // Lines lie at multiples of half the spacing, and their corners on its diagonals. Two pens must share neither.
            let shift = point(0.5, 0.309) * finest * (layer as f64 - (pens - 1) as f64 / 2.0) / pens as f64;
            for points in self.walk(fill.clone(), random) {
                let pens = if swell > 0.0 || pens > 1 { points.iter().map(pen).collect() } else { Vec::new() };
                lines.push(Line { points: points.into_iter().map(|at| at + shift).collect(), pens });
            }
        }
        lines
    }

    fn darkness(&self, frame: Bounds, part: Bounds) -> f64 {
        let plain = |part: Bounds| match self.image.darkness(frame, part) {
            _ if self.is_silhouette() => 1.0,
            dark if self.invert => 1.0 - dark,
            dark => dark,
        };
        let (dark, side) = (plain(part), NEIGHBOURHOOD * (frame.size().x * frame.size().y).sqrt());
        // Two boxes make a softer halo than one.
        let near = [0.6, 1.2].map(|scale| plain(Bounds::around(part.center(), point(side, side) * scale)));
        let dark = dark + self.clarity * (dark - near[0].midpoint(near[1]));
        (0.5 + (dark - 0.5) * self.contrast).clamp(0.0, 1.0)
    }
}
