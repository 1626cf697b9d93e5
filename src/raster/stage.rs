//! The stage as pixels, through `vello_cpu`.

use vello_cpu::color::AlphaColor;
use vello_cpu::kurbo::{Affine, BezPath, Stroke};
use vello_cpu::{PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit};

use super::{Pixel, View};
use crate::sketch::{Color, Nib, Pen, Shape, Surface};

/// Collects marks, and then draws them all at once.
pub struct Stage {
    context: RenderContext,
    resources: Resources,
    place: Affine,
    path: BezPath,
    empty: bool,
}

impl Stage {
    pub fn new(view: View) -> Self {
        Self {
            context: RenderContext::new(view.size.width as u16, view.size.height as u16),
            resources: Resources::new(),
            place: Affine::new([view.scale, 0.0, 0.0, view.scale, view.origin.x, view.origin.y]),
            path: BezPath::new(),
            empty: true,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.empty
    }

    /// Draws the marks over `picture`, which has the view's size, and forgets them.
    pub fn flush_onto(&mut self, picture: &mut [Pixel]) {
        self.flush(picture, None);
    }

    /// The same over a plain `background`, if there is one, whatever the picture held.
    pub fn flush(&mut self, picture: &mut [Pixel], background: Option<Color>) {
        let clear = |Color { rgb: [red, green, blue], .. }| TargetInit::Clear(AlphaColor::from_rgb8(red, green, blue));
        let target = PixmapMut::new(self.context.width(), self.context.height(), picture.as_flattened_mut());
        let settings = RasterizerSettings {
            target_init: background.map_or(TargetInit::SrcOver, clear),
            ..RasterizerSettings::default()
        };
        self.context.flush();
        self.context.render_with(target.expect("the picture has the view's size"), &mut self.resources, settings);
        self.forget();
    }

    pub fn forget(&mut self) {
        self.context.reset();
        self.empty = true;
    }
}

impl Surface for Stage {
    fn mark(&mut self, shape: Shape<'_>, pen: Pen) {
        shape.trace_into(&mut self.path);
        if self.path.elements().is_empty() || pen.color.opacity == 0.0 {
            return;
        }
        let [red, green, blue] = pen.color.rgb;
        self.context.set_transform(self.place);
        self.context.set_paint(AlphaColor::from_rgb8(red, green, blue).with_alpha(pen.color.opacity));
        match pen.nib {
            Nib::Fill => self.context.fill_path(&self.path),
            Nib::Stroke(weight) => {
                self.context.set_stroke(Stroke::new(weight.min(1e5).into()));
                self.context.stroke_path(&self.path);
            }
        }
        self.empty = false;
    }
}
