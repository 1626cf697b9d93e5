//! Our points and colours as nannou's, and back.

use nannou::prelude::{self as theirs, ColorToPacked, Rect, Vec2, vec2};

use crate::math::{Bounds, Point, point};
use crate::sketch::Color;

impl From<Point> for Vec2 {
    fn from(at: Point) -> Self {
        vec2(at.x as f32, at.y as f32)
    }
}

impl From<Vec2> for Point {
    fn from(at: Vec2) -> Self {
        point(at.x.into(), at.y.into())
    }
}

impl From<Color> for theirs::Color {
    fn from(Color { rgb: [red, green, blue], opacity }: Color) -> Self {
        theirs::Srgba { alpha: opacity, ..theirs::Srgba::rgb_u8(red, green, blue) }.into()
    }
}

impl From<theirs::Color> for Color {
    fn from(color: theirs::Color) -> Self {
        let color = color.to_srgba();
        Self { rgb: color.to_u8_array_no_alpha(), opacity: 1.0 }.alpha(color.alpha.into())
    }
}

/// A canvas, as large as fits in part of a nannou window.
///
/// ```
/// use nannou::prelude::{Rect, vec2};
/// use wanderbook::{Bounds, bridge::Viewport, point};
///
/// let canvas = Bounds::new(point(0.0, 0.0), point(1080.0, 1080.0));
/// let viewport = Viewport::new(canvas, Rect::from_w_h(800.0, 540.0));
/// assert_eq!(viewport.to_window(point(0.0, 0.0)), vec2(-270.0, 270.0));
/// assert_eq!(viewport.to_canvas(vec2(0.0, -270.0)), point(540.0, 1080.0));
/// assert_eq!(viewport.scale(), 0.5);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Viewport {
    canvas: Bounds,
    middle: Vec2,
    scale: f32,
}

impl Viewport {
    /// Centres `canvas` in `room`, which may be `app.window_rect()`.
    pub fn new(canvas: Bounds, room: Rect) -> Self {
        Self { canvas, middle: room.xy(), scale: (room.wh() / Vec2::from(canvas.size())).min_element() }
    }

    /// How many of the window's points one canvas unit is.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// What the canvas covers.
    pub fn rect(&self) -> Rect {
        Rect::from_xy_wh(self.middle, Vec2::from(self.canvas.size()) * self.scale)
    }

    /// Where to draw a place on the canvas.
    pub fn to_window(&self, at: Point) -> Vec2 {
        self.middle + Vec2::from(at - self.canvas.center()) * vec2(self.scale, -self.scale)
    }

    /// Where on the canvas a place in the window is, such as `app.mouse()`.
    pub fn to_canvas(&self, at: Vec2) -> Point {
        self.canvas.center() + Point::from((at - self.middle) / vec2(self.scale, -self.scale))
    }
}
