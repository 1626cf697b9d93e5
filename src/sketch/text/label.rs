//! One line in our own font, letter after letter. It is far quicker than shaping, and is what stored takes were set with.

use std::sync::LazyLock;

use ttf_parser::Face;
use vello_cpu::kurbo::{Affine, BezPath};

use super::font::{BUILT_IN, Tracer};

static FACE: LazyLock<Face<'static>> = LazyLock::new(|| Face::parse(BUILT_IN, 0).expect("the embedded font is whole"));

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
