//! How a shape is drawn.

use super::Color;
use crate::params::choices;

/// How a shape is drawn. Get one from [`Color::stroke`] or [`Color::fill`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    pub(crate) color: Color,
    pub(crate) nib: Nib,
    pub(crate) role: Role,
    pub(crate) blend: Blend,
    pub(crate) cap: Cap,
    pub(crate) join: Join,
    /// The canvas sees to these two, so no surface meets them. The first is a fill, to go under the line.
    pub(crate) under: Option<Color>,
    pub(crate) dashes: Option<Dashes>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Nib {
    Fill,
    Stroke(f32),
}

/// What a mark is for, which decides where it is left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Art,
    Unplotted,
    /// A wash over everything, which stands in for the background.
    Veil,
    Guide,
    Hint,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Dashes {
    pub on: f32,
    pub off: f32,
    pub shift: f32,
}

/// How a line ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cap {
    /// In a half circle.
    Round,
    /// Cut off at its very end. p5 calls this `SQUARE`.
    Butt,
    /// Cut off half its width beyond. p5 calls this `PROJECT`.
    Square,
}

/// How a line turns a corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Join {
    /// In an arc.
    Round,
    /// In a point, unless that would be over ten times as long as the line is wide.
    Miter,
    /// With the point cut off.
    Bevel,
}

choices! {
    /// How a mark's colour meets what is behind it, the background included. It can be a parameter.
    #[non_exhaustive]
    pub enum Blend {
        /// It covers it.
        Normal = "normal",
        /// Their light adds up, so that marks glow where they gather.
        Add = "add",
        /// They darken each other, as inks do.
        Multiply = "multiply",
        /// They lighten each other, more gently than adding.
        Screen = "screen",
        /// Of red, of green and of blue, the greater stays.
        Lightest = "lightest",
        /// The lesser stays.
        Darkest = "darkest",
        /// The lesser is taken from the greater.
        Difference = "difference",
        /// The same, but paler.
        Exclusion = "exclusion",
        /// It multiplies where it is dark behind, and screens where it is light.
        Overlay = "overlay",
        /// The same, by whether the mark is dark or light.
        HardLight = "hard-light",
        /// The same, more gently.
        SoftLight = "soft-light",
        /// It brightens what is behind by its own lightness.
        Dodge = "dodge",
        /// It darkens what is behind by its own darkness.
        Burn = "burn",
    }
}

impl Color {
    /// A pen that draws lines `weight` units wide, with round ends and corners.
    #[inline]
    pub fn stroke(self, weight: f64) -> Pen {
        Pen { nib: Nib::Stroke(weight.max(0.0) as f32), ..self.fill() }
    }

    /// A pen that fills shapes.
    #[inline]
    pub fn fill(self) -> Pen {
        let (blend, cap, join) = (Blend::Normal, Cap::Round, Join::Round);
        Pen { color: self, nib: Nib::Fill, role: Role::Art, blend, cap, join, under: None, dashes: None }
    }
}

impl Pen {
    /// Marks what this pen draws as an aid, like a grid or a caption, which a plot and `--bare` leave out.
    pub fn guide(self) -> Self {
        Self { role: Role::Guide, ..self }
    }

    /// Marks it as advice to whoever is at the window, like "click here". It is in no export.
    #[must_use]
    pub fn hint(self) -> Self {
        Self { role: Role::Hint, ..self }
    }

    /// Marks it as part of the picture that a pen cannot draw, like a shine or a shadow. Only a plot leaves it out.
    #[must_use]
    pub fn unplotted(self) -> Self {
        Self { role: Role::Unplotted, ..self }
    }

    /// A filling pen that also draws a line round each shape.
    #[must_use]
    pub fn outlined(self, color: Color, weight: f64) -> Self {
        let under = if self.nib == Nib::Fill { Some(self.color) } else { self.under };
        Self { color, nib: color.stroke(weight).nib, under, ..self }
    }

    /// With other ends.
    #[must_use]
    pub fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// With other corners.
    #[must_use]
    pub fn join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Down for `on` units and then up for `off`, over and over. Each dash has the pen's caps, so `on` may be 0 for dots.
    #[must_use]
    pub fn dashed(self, on: f64, off: f64) -> Self {
        Self {
            dashes: (on >= 0.0 && off > 0.0).then_some(Dashes { on: on as f32, off: off as f32, shift: 0.0 }),
            ..self
        }
    }

    /// Starts this far into its dashes, which then march as it changes. Call it after [`dashed`](Self::dashed).
    #[must_use]
    pub fn dash_offset(self, offset: f64) -> Self {
        Self { dashes: self.dashes.map(|dashes| Dashes { shift: offset as f32, ..dashes }), ..self }
    }

    /// With another way of meeting what is behind.
    #[inline]
    #[must_use]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    pub(crate) fn is_round(&self) -> bool {
        self.cap == Cap::Round && self.join == Join::Round
    }
}
