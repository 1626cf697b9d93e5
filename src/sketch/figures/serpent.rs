//! A snake as one body: round corners, a taper, colour along its length, and eyes.

use crate::grid::Cell;
use crate::{Canvas, Color, GridView, Palette, Point, point};

/// The taper narrows by this many canvas units at a time.
const TAPER_STEP: f64 = 0.4;
const SMALL_BANDS: usize = 6;
/// In joints.
const LONGEST_TAPER: f64 = 14.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Lively,
    /// Trapped or dead: pale, with its eyes shut.
    Still,
}

#[derive(Debug, Clone, Copy)]
pub struct Serpent {
    pub palette: Palette,
    pub width: f64,
    pub mood: Mood,
    /// Where on the palette's cycle the head's colour is.
    pub tint: f64,
    /// A colour for the head alone.
    pub head: Option<Color>,
    /// About how many colours the body is drawn in. Each costs a stroke.
    pub bands: f64,
}

impl Serpent {
    pub fn new(palette: Palette, width: f64) -> Self {
        Self { palette, width: width.max(1.0), mood: Mood::Lively, tint: 0.0, head: None, bands: 96.0 }
    }

    /// Draws `body`, head first, `glide` of the way through the step in which its tail left `vacated`.
    pub fn draw_on_grid(
        &self,
        stage: &mut Canvas,
        view: GridView,
        body: impl Iterator<Item = Cell>,
        vacated: Option<Cell>,
        glide: f64,
    ) {
        let joints: Vec<Point> = body.chain(vacated).map(|cell| view.center(cell)).collect();
        let last = joints.len().saturating_sub(1) as f64;
        let head = (1.0 - glide).min(last);
        self.draw(stage, &joints, head, if vacated.is_some() { last - glide } else { last });
    }

    /// A few plain strokes, for a snake too small to show more.
    pub fn draw_small(&self, stage: &mut Canvas, view: GridView, body: impl Iterator<Item = Cell>) {
        let joints: Vec<Point> = body.map(|cell| view.center(cell)).collect();
        let each = joints.len().div_ceil(SMALL_BANDS).max(1);
        for start in (0..joints.len()).step_by(each).rev() {
            let band = &joints[start..joints.len().min(start + each + 1)];
            let turns = |&at: &usize| {
                at == 0 || at + 1 == band.len() || (band[at] - band[at - 1]).cross(band[at + 1] - band[at]).abs() > 1e-9
            };
            let corners: Vec<Point> = (0..band.len()).filter(turns).map(|at| band[at]).collect();
            stage.polyline(&corners, self.color(start as f64 / joints.len() as f64).stroke(self.width));
        }
    }

    /// Draws the part of a line from `head` to `tail`, which count joints and may fall between them.
    pub fn draw(&self, stage: &mut Canvas, joints: &[Point], head: f64, tail: f64) {
        if joints.is_empty() {
            return;
        }
        let (spine, length) = (Spine { joints, head, tail }, tail - head);
        let per_joint = (self.width / 6.0).clamp(1.0, 3.0).floor() * if self.width > 4.0 { 2.0 } else { 1.0 };
        let step = TAPER_STEP * (96.0 / self.bands).sqrt();
        let style = |at: f64| {
            let taper = ((tail - at) / (0.8 * length).clamp(1e-9, LONGEST_TAPER)).min(1.0);
            let thinnest = 1.0 - (0.2 * length).min(0.68);
            let narrowing = self.width * (1.0 - thinnest) * (1.0 - taper).powi(2);
            ((self.bands * (at - head) / length.max(3.0)).floor(), self.width - (narrowing / step).floor() * step)
        };
        let inner = ((head * per_joint).floor() as usize + 1..(tail * per_joint).ceil() as usize).rev();
        let (mut band, mut drawing) = (vec![spine.at(tail)], style(tail));
        for at in inner.map(|sample| sample as f64 / per_joint).chain([head]) {
            let next = spine.at(at);
            if let [.., before, last] = band[..]
                && (last - before).cross(next - last).abs() < 1e-9
            {
                band.pop();
            }
            band.push(next);
            if style(at) != drawing || at == head {
                stage.polyline(&band, self.color(drawing.0 / self.bands).stroke(drawing.1));
                (band, drawing) = (vec![next], style(at));
            }
        }
        let facing = (spine.at(head) - spine.at((head + 0.6).min(tail))).unit();
        self.draw_head(stage, spine.at(head), facing.unwrap_or(point(1.0, 0.0)));
    }

    fn color(&self, along: f64) -> Color {
        let color = self.palette.cycle(self.tint + along / 2.0);
        if self.mood == Mood::Still { color.mix(self.palette.background(), 0.4) } else { color }
    }

    fn draw_head(&self, stage: &mut Canvas, at: Point, facing: Point) {
        let radius = 0.56 * self.width;
        stage.circle(at, radius, self.head.unwrap_or(self.color(0.0)).fill());
        if self.width < 7.0 {
            return;
        }
        let (white, pupil) = (Color::hex(0xfffdf6), Color::hex(0x161b2e));
        for side in [-1.0, 1.0] {
            let eye = at + (facing * 0.25 + facing.sideways() * 0.47 * side) * radius;
            stage.circle(eye, 0.32 * radius, white.fill().guide());
            let lid = facing.sideways() * 0.18 * radius;
            match self.mood {
                Mood::Lively => stage.circle(eye + facing * 0.1 * radius, 0.18 * radius, pupil.fill().guide()),
                Mood::Still => stage.line(eye - lid, eye + lid, pupil.stroke(0.12 * radius).guide()),
            }
        }
    }
}

struct Spine<'a> {
    joints: &'a [Point],
    head: f64,
    tail: f64,
}

impl Spine<'_> {
    fn at(&self, along: f64) -> Point {
        let last = self.joints.len() - 1;
        let nearest = (along.round() as usize).min(last);
        let [before, joint, after] =
            [nearest.saturating_sub(1), nearest, last.min(nearest + 1)].map(|at| self.joints[at]);
        let offset = along - nearest as f64;
        let sharp = joint.lerp(if offset < 0.0 { before } else { after }, offset.abs());
        let round = before.lerp(joint, 0.75 + offset / 2.0).lerp(joint.lerp(after, 0.25 + offset / 2.0), offset + 0.5);
        // A corner is sharp under the head and softens behind it, so that the head never jumps.
        sharp.lerp(round, (nearest as f64 - self.head).min(self.tail - nearest as f64).clamp(0.0, 1.0))
    }
}
