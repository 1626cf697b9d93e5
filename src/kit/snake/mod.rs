//! A snake as one body: round corners, a taper, colour along its length, and eyes.

mod skin;
mod spine;

use self::spine::Spine;
use crate::grid::Cell;
use crate::math::{Point, point};
use crate::sketch::{Canvas, Color, GridView, Palette, Pen};

/// The taper narrows by this many canvas units at a time.
const TAPER_STEP: f64 = 0.4;
const SMALL_BANDS: usize = 6;
/// In joints.
const LONGEST_TAPER: f64 = 14.0;

/// How a [`SnakeFigure`] feels.
///
/// ```
/// use wanderbook::{Palette, kit::Mood, kit::SnakeFigure};
///
/// let asleep = SnakeFigure::new(Palette::Moss, 40.0).mood(Mood::Still);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mood {
    /// In full colour, looking where it goes.
    Lively,
    /// Trapped or dead: pale, with its eyes shut.
    Still,
    /// At its journey's end: in full colour, with its eyes shut.
    Asleep,
}

/// A snake drawn as one body: round corners, a taper, colour along its length, and eyes.
///
/// ```
/// use wanderbook::kit::SnakeFigure;
/// use wanderbook::prelude::*;
///
/// # wanderbook::internals::example(|stage| {
/// let view = GridView::new(Grid::new(4, 4), stage.bounds());
/// let figure = SnakeFigure::new(Palette::Ember, 0.7 * view.cell_size());
/// figure.draw(stage, view, [cell(2, 1), cell(1, 1), cell(1, 2)]);
///
/// let wave: Vec<Point> = (0..40).map(|at| point(20.0 * f64::from(at), 900.0)).collect();
/// figure.tint(0.5).draw_along(stage, &wave);
/// # });
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct SnakeFigure {
    palette: Palette,
    width: f64,
    mood: Mood,
    tint: f64,
    head: Option<Color>,
    bands: f64,
    is_patterned: bool,
}

impl SnakeFigure {
    /// A lively one, `width` across at its thickest.
    pub fn new(palette: Palette, width: f64) -> Self {
        Self {
            palette,
            width: width.max(1.0),
            mood: Mood::Lively,
            tint: 0.0,
            head: None,
            bands: 96.0,
            is_patterned: false,
        }
    }

    /// In another mood.
    pub fn mood(self, mood: Mood) -> Self {
        Self { mood, ..self }
    }

    /// With its colours starting here on the palette's [`cycle`](Palette::cycle), to tell snakes apart.
    pub fn tint(self, tint: f64) -> Self {
        Self { tint, ..self }
    }

    /// With an outline, a shadow, diamonds down its back and a tongue, if it is large enough to show them.
    pub fn patterned(self) -> Self {
        Self { is_patterned: self.width >= 9.0, ..self }
    }

    /// With a colour for the head alone.
    pub fn head(self, color: Color) -> Self {
        Self { head: Some(color), ..self }
    }

    /// In about this many colours, instead of 96. Each costs a stroke.
    pub fn bands(self, bands: u32) -> Self {
        Self { bands: bands.max(1).into(), ..self }
    }

    /// Draws it on the cells of `body`, head first.
    pub fn draw(&self, stage: &mut Canvas, view: GridView, body: impl IntoIterator<Item = Cell>) {
        self.draw_gliding(stage, view, body, None, 1.0);
    }

    /// The same, [`glide`](crate::Frame::glide) of the way through the step in which its tail left `vacated`.
    pub fn draw_gliding(
        &self,
        stage: &mut Canvas,
        view: GridView,
        body: impl IntoIterator<Item = Cell>,
        vacated: Option<Cell>,
        glide: f64,
    ) {
        let joints: Vec<Point> = body.into_iter().chain(vacated).map(|cell| view.center(cell)).collect();
        let last = joints.len().saturating_sub(1) as f64;
        let head = (1.0 - glide).min(last);
        self.draw_between(stage, &joints, head, if vacated.is_some() { last - glide } else { last });
    }

    /// A few plain strokes, for a snake too small to show more.
    pub fn draw_small(&self, stage: &mut Canvas, view: GridView, body: impl IntoIterator<Item = Cell>) {
        let joints: Vec<Point> = body.into_iter().map(|cell| view.center(cell)).collect();
        let each = joints.len().div_ceil(SMALL_BANDS).max(1);
        for start in (0..joints.len()).step_by(each).rev() {
            let mut band = Vec::new();
            joints[start..].iter().take(each + 1).for_each(|&joint| lengthen(&mut band, joint));
            stage.polyline(&band, self.color(start as f64 / joints.len() as f64).stroke(self.width));
        }
    }

    /// Draws it off the grid, through `joints`, head first.
    pub fn draw_along(&self, stage: &mut Canvas, joints: &[Point]) {
        self.draw_between(stage, joints, 0.0, f64::INFINITY);
    }

    /// Draws only the part from `head` to `tail`, which count joints from 0 and may fall between them.
    pub fn draw_between(&self, stage: &mut Canvas, joints: &[Point], head: f64, tail: f64) {
        let Some(last) = joints.len().checked_sub(1) else { return };
        let tail = tail.min(last as f64);
        let (spine, length) = (Spine { joints, head, tail }, tail - head);
        let per_joint = (self.width / 6.0).clamp(1.0, 3.0).floor() * if self.width > 4.0 { 2.0 } else { 1.0 };
        let step = TAPER_STEP * (96.0 / self.bands).sqrt();
        let style = |at: f64| {
            let narrowing = self.narrowing(&spine, at);
            ((self.bands * (at - head) / length.max(3.0)).floor(), self.width - (narrowing / step).floor() * step)
        };
        if self.is_patterned {
            self.draw_outline(stage, &spine);
        }
        let inner = ((head * per_joint).floor() as usize + 1..(tail * per_joint).ceil() as usize).rev();
        let (mut band, mut drawing) = (vec![spine.at(tail)], style(tail));
        for at in inner.map(|sample| sample as f64 / per_joint).chain([head]) {
            let next = spine.at(at);
            lengthen(&mut band, next);
            if style(at) != drawing || at == head {
                let pen = self.color(drawing.0 / self.bands).stroke(drawing.1);
                stage.polyline(&band, if self.is_patterned { pen.unplotted() } else { pen });
                (band, drawing) = (vec![next], style(at));
            }
        }
        let facing = (spine.at(head) - spine.at((head + 0.6).min(tail))).unit().unwrap_or(point(1.0, 0.0));
        if self.is_patterned {
            self.draw_diamonds(stage, &spine);
            self.draw_patterned_head(stage, spine.at(head), facing);
        } else {
            self.draw_head(stage, spine.at(head), facing);
        }
    }

    /// How much less than its full width it is at a place.
    fn narrowing(&self, spine: &Spine, at: f64) -> f64 {
        let length = spine.tail - spine.head;
        let taper = ((spine.tail - at) / (0.8 * length).clamp(1e-9, LONGEST_TAPER)).min(1.0);
        let thinnest = 1.0 - (0.2 * length).min(if self.is_patterned { 0.9 } else { 0.68 });
        self.width * (1.0 - thinnest) * (1.0 - taper).powi(2)
    }

    fn color(&self, along: f64) -> Color {
        let color = self.palette.cycle(self.tint + along / 2.0);
        if self.mood == Mood::Still { color.mix(self.palette.background(), 0.4) } else { color }
    }

    fn draw_head(&self, stage: &mut Canvas, at: Point, facing: Point) {
        let radius = 0.56 * self.width;
        stage.circle(at, radius, self.head.unwrap_or(self.color(0.0)).fill());
        if self.width >= 7.0 {
            self.draw_eyes(stage, at, facing, radius);
        }
    }

    fn draw_eyes(&self, stage: &mut Canvas, at: Point, facing: Point, radius: f64) {
        let role = |pen: Pen| if self.is_patterned { pen } else { pen.unplotted() };
        let (white, pupil) = (Color::hex(0xfffdf6), Color::hex(0x161b2e));
        for side in [-1.0, 1.0] {
            let eye = at + (facing * 0.25 + facing.sideways() * 0.47 * side) * radius;
            stage.circle(eye, 0.32 * radius, role(white.fill()));
            let lid = facing.sideways() * 0.18 * radius;
            match self.mood {
                Mood::Lively => stage.circle(eye + facing * 0.1 * radius, 0.18 * radius, role(pupil.fill())),
                Mood::Still | Mood::Asleep => stage.line(eye - lid, eye + lid, role(pupil.stroke(0.12 * radius))),
            }
        }
    }
}

/// Adds a point to a line. A straight run needs only its ends.
fn lengthen(line: &mut Vec<Point>, next: Point) {
    if let [.., before, last] = line[..]
        && (last - before).cross(next - last).abs() < 1e-9
    {
        line.pop();
    }
    line.push(next);
}
