//! Colours, and the pens made from them.

/// An sRGB colour with an opacity.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Color {
    pub(crate) rgb: [u8; 3],
    pub(crate) opacity: f32,
}

impl Color {
    /// The colour that CSS writes as `#rrggbb`, given as `0xrrggbb`.
    pub const fn hex(code: u32) -> Self {
        Self { rgb: [(code >> 16) as u8, (code >> 8) as u8, code as u8], opacity: 1.0 }
    }

    /// A colour from its hue in degrees, which wraps, and its saturation and value, from 0 to 1.
    ///
    /// ```
    /// # use wanderbook::Color;
    /// assert_eq!(Color::hsv(-240.0, 2.0, 1.0), Color::hex(0x00ff00));
    /// ```
    pub fn hsv(hue: f64, saturation: f64, value: f64) -> Self {
        // `hsv` panics outside its ranges.
        let hue = if hue.is_finite() { hue.rem_euclid(360.0) } else { 0.0 };
        let (red, green, blue) = hsv::hsv_to_rgb(hue, share(saturation), share(value));
        Self { rgb: [red, green, blue], opacity: 1.0 }
    }

    /// This colour, letting through what is behind it: 0 is invisible and 1 is unchanged.
    #[inline]
    pub fn alpha(self, opacity: f64) -> Self {
        Self { opacity: self.opacity * share(opacity) as f32, ..self }
    }

    /// The colour `amount` of the way to `other`.
    pub fn mix(self, other: Self, amount: f64) -> Self {
        let blend = |from: f32, to: f32| from + (to - from) * share(amount) as f32;
        Self {
            rgb: std::array::from_fn(|at| (blend(self.rgb[at].into(), other.rgb[at].into()) + 0.5) as u8),
            opacity: blend(self.opacity, other.opacity),
        }
    }

    /// A pen that draws lines `weight` units wide, with round ends and corners.
    #[inline]
    pub fn stroke(self, weight: f64) -> Pen {
        Pen { color: self, nib: Nib::Stroke(weight.max(0.0) as f32), role: Role::Art }
    }

    /// A pen that fills shapes.
    pub fn fill(self) -> Pen {
        Pen { color: self, nib: Nib::Fill, role: Role::Art }
    }

    /// Red, green and blue, from 0 to 255.
    pub fn to_rgb8(self) -> [u8; 3] {
        self.rgb
    }

    /// From 0, invisible, to 1, opaque.
    pub fn opacity(self) -> f64 {
        self.opacity.into()
    }

    pub(crate) fn css(self) -> String {
        let [red, green, blue] = self.rgb;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

#[inline]
fn share(amount: f64) -> f64 {
    if amount > 0.0 { amount.min(1.0) } else { 0.0 }
}

/// How a shape is drawn. Get one from [`Color::stroke`] or [`Color::fill`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    pub(crate) color: Color,
    pub(crate) nib: Nib,
    pub(crate) role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Nib {
    Fill,
    Stroke(f32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Art,
    Guide,
}

impl Pen {
    /// Marks what this pen draws as an aid, like a grid or a caption, which a plotter leaves out.
    pub fn guide(self) -> Self {
        Self { role: Role::Guide, ..self }
    }
}
