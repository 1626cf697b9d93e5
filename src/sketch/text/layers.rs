//! The glyphs of a coloured font, which are stacks of plain ones.

use ttf_parser::colr::{ClipBox, CompositeMode, Paint, Painter};
use ttf_parser::{Face, GlyphId, RgbaColor, Transform};

use crate::sketch::Color;

#[derive(Default)]
struct Stack {
    next: GlyphId,
    layers: Vec<(GlyphId, Color)>,
}

/// Only the first version of the COLR table is followed, which has no gradients, clips or transforms.
impl Painter<'_> for Stack {
    fn outline_glyph(&mut self, glyph: GlyphId) {
        self.next = glyph;
    }

    fn paint(&mut self, paint: Paint<'_>) {
        if let Paint::Solid(RgbaColor { red, green, blue, alpha }) = paint {
            self.layers.push((self.next, Color::from_rgba8([red, green, blue, alpha])));
        }
    }

    fn push_clip(&mut self) {}
    fn push_clip_box(&mut self, _: ClipBox) {}
    fn pop_clip(&mut self) {}
    fn push_layer(&mut self, _: CompositeMode) {}
    fn pop_layer(&mut self) {}
    fn push_transform(&mut self, _: Transform) {}
    fn pop_transform(&mut self) {}
}

/// From the bottom up. A plain glyph has none.
pub fn layers(face: &Face<'_>, glyph: GlyphId) -> Vec<(GlyphId, Color)> {
    let mut stack = Stack::default();
    face.paint_color_glyph(glyph, 0, RgbaColor::new(0, 0, 0, u8::MAX), &mut stack);
    stack.layers
}
