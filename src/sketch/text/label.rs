//! One line in our own font, letter after letter. It is far quicker than shaping, and is what stored takes were set with.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};
use vello_cpu::kurbo::{Affine, BezPath};

use super::font::{BUILT_IN, Tracer};

static FACE: LazyLock<Face<'static>> = LazyLock::new(|| Face::parse(BUILT_IN, 0).expect("the embedded font is whole"));

/// Each with how far it takes the line on, at size 1.
fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f64)> {
    text.chars().map(|letter| {
        let glyph = FACE.glyph_index(if letter.is_whitespace() { ' ' } else { letter }).unwrap_or_default();
        (glyph, f64::from(FACE.glyph_hor_advance(glyph).unwrap_or(0)) * scale())
    })
}

fn scale() -> f64 {
    1.0 / f64::from(FACE.units_per_em())
}

/// At size 1.
pub fn width(text: &str) -> f64 {
    glyphs(text).map(|(_, advance)| advance).sum()
}

/// Adds `text` to `path` at size 1, starting at the origin on its baseline, and returns its width.
pub fn outline(text: &str, path: &mut BezPath) -> f64 {
    let mut width = 0.0;
    for (glyph, advance) in glyphs(text) {
        FACE.outline_glyph(glyph, &mut Tracer { path, place: Affine::new([scale(), 0.0, 0.0, -scale(), width, 0.0]) });
        width += advance;
    }
    width
}
