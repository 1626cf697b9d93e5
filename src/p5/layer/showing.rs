//! What the canvas sends to the paper.
//!
//! The paper has the page behind it, where a canvas has nothing. So a mark that depends on what is clear cannot be sent as it
//! is, and the canvas is then shown as its pixels, until backgrounds have covered it.

use vello_cpu::kurbo::Affine;

use super::{Layer, Method, Role};
use crate::error::Result;
use crate::math::Transform;
use crate::p5::call::Reply;
use crate::p5::host::{Host, PIXELS_TO_A_MARK, lacking};
use crate::p5::marks::{Extras, Figure, INVISIBLE, Mark, Op};
use crate::raster::Effect;
use crate::sketch::{Blend, Color, Paint};

pub struct Showing {
    /// How much of the page may show through.
    clearness: f64,
    way: Way,
}

#[derive(PartialEq)]
enum Way {
    Marks,
    Pixels,
    /// They have changed since they were sent.
    StalePixels,
}

impl Default for Showing {
    fn default() -> Self {
        Self { clearness: 1.0, way: Way::Marks }
    }
}

impl Layer {
    /// `background` is the mark's colour, if it is laid over everything.
    #[inline]
    pub(super) fn show(&mut self, mark: Mark, background: Option<Color>, host: &Host) -> Result<()> {
        let is_opaque = self.showing.clearness < INVISIBLE;
        let is_sendable = match mark.effect() {
            Effect::Paint => is_opaque || matches!(mark.pen.blend, Blend::Normal | Blend::Multiply | Blend::Darkest),
            Effect::Atop => is_opaque,
            Effect::Erase => mark.paint().is_none(),
            Effect::Keep => false,
        };
        if let Some(color) = background {
            self.showing.clearness *= 1.0 - color.opacity();
        } else if !is_sendable {
            if !self.pixels.expect_reading() {
                return lacking(
                    "this blend after so many shapes on a clear canvas; call `background` or `loadPixels` first",
                );
            }
            self.showing = Showing {
                clearness: if mark.effect() == Effect::Paint { self.showing.clearness } else { 1.0 },
                way: Way::StalePixels,
            };
        }
        match background {
            Some(color) if color.opacity == 1.0 => {
                self.showing.way = Way::Marks;
                host.send(Op::Wipe(color));
            }
            _ if self.showing.way != Way::Marks => self.showing.way = Way::StalePixels,
            Some(color) if color.opacity > 0.0 => host.send(Op::Wash(color)),
            Some(_) => {}
            None => host.send(Op::Mark(mark)),
        }
        Ok(())
    }

    /// An opaque picture is about to cover everything.
    pub(super) fn cover(&mut self, host: &Host) {
        self.clear(host);
        self.showing.clearness = 0.0;
    }

    /// After its pixels have been changed by hand.
    pub(super) fn show_pixels(&mut self, host: &Host) -> Result<()> {
        if self.role == Role::Buffer {
            return Ok(());
        }
        host.charge(self.pixels.size.area() / PIXELS_TO_A_MARK)?;
        let (shown, _) = self.pixels.shown(self.pixels.whole(), !self.state.is_smooth)?;
        if shown.is_opaque || self.showing.clearness < INVISIBLE {
            // Pixels that were set by hand may have made it clear again. Washes only ever come near to opaque.
            self.showing =
                Showing { clearness: f64::from(!shown.is_opaque && self.showing.way == Way::Marks), way: Way::Marks };
        }
        let extras = Extras {
            paint: Some(Paint::Picture(shown.picture, Transform::IDENTITY)),
            clip: None,
            effect: Effect::Paint,
        };
        host.send(Op::Clear);
        host.send(Op::Mark(Mark {
            figure: Figure::Rect(self.bounds()),
            pen: Color::WHITE.fill(),
            place: Affine::IDENTITY,
            extras: Some(extras.into()),
        }));
        Ok(())
    }
}

pub const METHODS: &[Method] = &[("_endFrame", |layer, call| {
    if layer.showing.way == Way::StalePixels {
        layer.showing.way = Way::Pixels;
        call.warn("this blends or masks where the canvas is clear, so it has only the canvas's own pixels; start with an opaque `background` for a sharp print");
        layer.show_pixels(call.host)?;
    }
    Ok(Reply::This)
})];
