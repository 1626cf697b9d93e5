//! What a patterned snake has more than a plain one. A plot draws these lines, and none of its colours.

use super::spine::Spine;
use super::{Mood, SnakeFigure};
use crate::math::{Path, Point, point};
use crate::sketch::{Canvas, Color};

/// The outline's width, as a share of the body's.
const RIM: f64 = 0.06;
/// From one diamond to the next, as a share of the body's width.
const DIAMOND_PITCH: f64 = 0.9;

impl SnakeFigure {
    fn dark(&self) -> Color {
        if self.palette.is_dark() { self.palette.background().mix(Color::BLACK, 0.3) } else { self.palette.ink() }
    }

    fn radius(&self, spine: &Spine, at: f64) -> f64 {
        (self.width - self.narrowing(spine, at)) / 2.0
    }

    pub(super) fn draw_outline(&self, stage: &mut Canvas, spine: &Spine) {
        let samples = ((spine.tail - spine.head) * (self.width / 3.0).clamp(4.0, 12.0)).ceil().max(1.0);
        let side = |way: f64| {
            (0..=samples as usize).map(move |sample| {
                let at = spine.head + (spine.tail - spine.head) * sample as f64 / samples;
                spine.at(at) + spine.facing(at).sideways() * way * (self.radius(spine, at) + RIM * self.width)
            })
        };
        let tip =
            spine.at(spine.tail) - spine.facing(spine.tail) * 2.0 * (self.radius(spine, spine.tail) + RIM * self.width);
        let outline: Vec<Point> = side(1.0).chain([tip]).chain(side(-1.0).rev()).collect();
        let shadow = self.dark().alpha(if self.palette.is_dark() { 0.5 } else { 0.14 });
        stage.translate(point(0.1, 0.16) * self.width).polygon(&outline, shadow.fill().unplotted());
        stage.polygon(&outline, self.dark().fill());
    }

    pub(super) fn draw_diamonds(&self, stage: &mut Canvas, spine: &Spine) {
        let Some(step) = spine.joints.get(..2).map(|pair| pair[0].distance(pair[1])).filter(|&step| step > 0.0) else {
            return;
        };
        let (pitch, length) = (DIAMOND_PITCH * self.width / step, spine.tail - spine.head);
        let beside = |at: f64, share: f64| spine.at(at) + spine.facing(at).sideways() * share * self.radius(spine, at);
        for at in (1..(length / pitch) as usize).map(|count| spine.head + count as f64 * pitch) {
            let color = self.color((at - spine.head) / length.max(3.0));
            // Its sides bend with the body.
            let diamond = |size: f64| {
                [(-1.0, 0.0), (-0.5, 0.5), (0.0, 1.0), (0.5, 0.5), (1.0, 0.0), (0.5, -0.5), (0.0, -1.0), (-0.5, -0.5)]
                    .map(|(along, aside)| beside(at + 0.5 * size * pitch * along, 0.74 * size * aside))
            };
            stage.polygon(&diamond(0.96), color.mix(self.dark(), 0.55).fill());
            stage.polygon(&diamond(0.42), color.mix(Color::WHITE, 0.6).fill().unplotted());
        }
    }

    pub(super) fn draw_patterned_head(&self, stage: &mut Canvas, at: Point, facing: Point) {
        let (color, radius) = (self.head.unwrap_or(self.color(0.0)), 0.62 * self.width);
        let turned = stage.translate(at).rotate(facing.angle()).scale(radius);
        if self.mood == Mood::Lively {
            let tongue = self.palette.accent().stroke(0.12);
            turned.polyline(&[point(1.2, 0.0), point(1.7, 0.0), point(1.95, 0.2)], tongue);
            turned.line(point(1.7, 0.0), point(1.95, -0.2), tongue);
        }
        let skull = Path::new()
            .move_to(point(-1.0, 0.0))
            .bezier_to(point(-1.0, -1.35), point(1.3, -1.1), point(1.35, 0.0))
            .bezier_to(point(1.3, 1.1), point(-1.0, 1.35), point(-1.0, 0.0));
        turned.path(&skull, color.fill().outlined(self.dark(), RIM / 0.62));
        self.draw_eyes(stage, at, facing, radius);
    }
}
