//! What the canvas sends to the paper.
//!
//! The paper has the page behind it, where a canvas has nothing. So a mark that depends on what is clear cannot be sent as it
//! is, and the canvas is then shown as its pixels, until backgrounds have covered it.

use vello_cpu::kurbo::Affine;

use super::{Layer, Role};
use crate::error::Result;
use crate::p5::desk::PIXELS_TO_A_MARK;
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
    pub(super) fn show(&mut self, mark: Mark, background: Option<Color>) -> Result<()> {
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
            self.pixels()?;
            self.showing = Showing {
                clearness: if mark.effect() == Effect::Paint { self.showing.clearness } else { 1.0 },
                way: Way::StalePixels,
            };
        }
        match background {
            Some(color) if color.opacity == 1.0 => {
                self.showing.way = Way::Marks;
                self.desk.send(Op::Wipe(color));
            }
            _ if self.showing.way != Way::Marks => self.showing.way = Way::StalePixels,
            Some(color) if color.opacity > 0.0 => self.desk.send(Op::Wash(color)),
            Some(_) => {}
            None => self.desk.send(Op::Mark(mark)),
        }
        Ok(())
    }

    /// An opaque picture is about to cover everything.
    pub(super) fn cover(&mut self, is_of_canvas: bool) {
        self.pixels.clear();
        self.showing = Showing { clearness: 0.0, way: Way::Marks };
        if self.role == Role::Canvas {
            self.desk.send(if is_of_canvas { Op::Repaint { is_opaque: true } } else { Op::Clear });
        }
    }

    /// After its pixels have been changed by hand.
    pub(super) fn show_pixels(&mut self) -> Result<()> {
        if self.role != Role::Canvas {
            return Ok(());
        }
        self.desk.charge(self.pixels.size.area() / PIXELS_TO_A_MARK)?;
        let (whole, is_blocky) = (self.pixels.whole(), !self.state.is_smooth);
        let (shown, _) = self.pixels()?.shown(whole, is_blocky)?;
        if shown.is_opaque || self.showing.clearness < INVISIBLE {
            // Pixels that were set by hand may have made it clear again. Washes only ever come near to opaque.
            self.showing =
                Showing { clearness: f64::from(!shown.is_opaque && self.showing.way == Way::Marks), way: Way::Marks };
        }
        let extras = Extras {
            paint: Some(Paint::Picture(shown.picture, self.to_pixels().inverse())),
            clip: None,
            effect: Effect::Paint,
            line: None,
        };
        self.desk.send(Op::Repaint { is_opaque: shown.is_opaque });
        self.desk.send(Op::Mark(Mark {
            figure: Figure::Rect(self.bounds()),
            pen: Color::WHITE.fill(),
            place: Affine::IDENTITY,
            extras: Some(extras.into()),
        }));
        self.note_pixels(self.density());
        Ok(())
    }

    /// So that an export can say when it enlarges them. Those that are meant to be seen as blocks need no word.
    pub(super) fn note_pixels(&self, density: f64) {
        if self.role == Role::Canvas && self.state.is_smooth {
            self.desk.send(Op::Pixels(density));
        }
    }

    pub fn end_frame(&mut self) -> Result<()> {
        if self.showing.way == Way::StalePixels {
            self.showing.way = Way::Pixels;
            self.show_pixels()?;
        }
        Ok(())
    }
}
