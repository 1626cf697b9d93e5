//! Text as outlines of the one embedded font.

use std::sync::LazyLock;

use ttf_parser::{Face, OutlineBuilder};
use vello_cpu::kurbo::{Affine, BezPath, Point};

pub const FONT: &[u8] = include_bytes!("../../fonts/Comfortaa-Bold.ttf");

static FACE: LazyLock<Face<'static>> = LazyLock::new(|| Face::parse(FONT, 0).expect("the embedded font is whole"));

/// Adds `text` to `path` at size 1, starting at the origin on its baseline, and returns its width.
pub fn outline(text: &str, path: &mut BezPath) -> f64 {
    let scale = 1.0 / f64::from(FACE.units_per_em());
    let mut width = 0.0;
    for letter in text.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter }) {
        let glyph = FACE.glyph_index(letter).unwrap_or_default();
        FACE.outline_glyph(glyph, &mut Tracer { path, place: Affine::new([scale, 0.0, 0.0, -scale, width, 0.0]) });
        width += f64::from(FACE.glyph_hor_advance(glyph).unwrap_or(0)) * scale;
    }
    width
}

/// The first letter of `text` that the font cannot draw.
pub fn missing_letter(text: &str) -> Option<char> {
    text.chars().find(|&letter| !letter.is_whitespace() && FACE.glyph_index(letter).is_none())
}

struct Tracer<'a> {
    path: &'a mut BezPath,
    place: Affine,
}

impl Tracer<'_> {
    fn at(&self, x: f32, y: f32) -> Point {
        self.place * Point::new(x.into(), y.into())
    }
}

impl OutlineBuilder for Tracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(x1, y1), self.at(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(x1, y1), self.at(x2, y2), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
