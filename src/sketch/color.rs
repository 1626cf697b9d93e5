//! Colours.

use std::fmt::{self, Display};
use std::str::FromStr;

use vello_cpu::color::{Hsl, OpaqueColor};

use crate::error::{Error, Result, excerpt};
use crate::math::oklab;
use crate::params::{Declared, Given, Kind, css_color};

/// An sRGB colour with an opacity.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Color {
    pub(crate) rgb: [u8; 3],
    pub(crate) opacity: f32,
}

impl Color {
    /// Black.
    pub const BLACK: Self = Self::grey(0);
    /// White.
    pub const WHITE: Self = Self::grey(255);

    /// From its red, green and blue.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self { rgb: [red, green, blue], opacity: 1.0 }
    }

    /// From 0, black, to 255, white.
    pub const fn grey(level: u8) -> Self {
        Self::rgb(level, level, level)
    }

    /// From its hue in degrees, which wraps, and its saturation and lightness, from 0 to 1.
    ///
    /// ```
    /// # use wanderbook::Color;
    /// let orange = Color::hsl(30.0, 1.0, 0.6);
    /// assert_eq!(orange, Color::rgb(255, 153, 51));
    /// assert!((orange.hue() - 30.0).abs() < 0.01 && (orange.lightness() - 0.6).abs() < 0.01);
    /// ```
    pub fn hsl(hue: f64, saturation: f64, lightness: f64) -> Self {
        let hue = if hue.is_finite() { hue.rem_euclid(360.0) } else { 0.0 };
        let hsl =
            OpaqueColor::<Hsl>::new([hue, 100.0 * share(saturation), 100.0 * share(lightness)].map(|part| part as f32));
        Self::from_rgba8(hsl.to_rgba8().to_u8_array())
    }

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
    #[inline]
    pub fn mix(self, other: Self, amount: f64) -> Self {
        let blend = |from: f32, to: f32| from + (to - from) * share(amount) as f32;
        Self {
            rgb: std::array::from_fn(|at| (blend(self.rgb[at].into(), other.rgb[at].into()) + 0.5) as u8),
            opacity: blend(self.opacity, other.opacity),
        }
    }

    /// The same through Oklab, which keeps the colours between two bright ones bright.
    ///
    /// ```
    /// # use wanderbook::Color;
    /// assert_eq!(Color::hex(0xff0000).mix_oklab(Color::hex(0x0000ff), 0.5), Color::hex(0x8c53a2));
    /// ```
    pub fn mix_oklab(self, other: Self, amount: f64) -> Self {
        Self { rgb: oklab::mix(self.rgb, other.rgb, share(amount)), ..self.mix(other, amount) }
    }

    /// From 0 to 255.
    pub fn red(self) -> u8 {
        self.rgb[0]
    }

    /// From 0 to 255.
    pub fn green(self) -> u8 {
        self.rgb[1]
    }

    /// From 0 to 255.
    pub fn blue(self) -> u8 {
        self.rgb[2]
    }

    /// In degrees, from 0 up to 360.
    pub fn hue(self) -> f64 {
        self.to_hsl()[0]
    }

    /// As [`hsl`](Self::hsl) takes it, from 0 to 1.
    pub fn saturation(self) -> f64 {
        self.to_hsl()[1] / 100.0
    }

    /// As [`hsl`](Self::hsl) takes it, from 0 to 1.
    pub fn lightness(self) -> f64 {
        self.to_hsl()[2] / 100.0
    }

    /// The value that [`hsv`](Self::hsv) takes, from 0 to 1.
    pub fn brightness(self) -> f64 {
        f64::from(self.rgb.into_iter().fold(0, u8::max)) / 255.0
    }

    fn to_hsl(self) -> [f64; 3] {
        let [red, green, blue] = self.rgb;
        OpaqueColor::from_rgb8(red, green, blue).convert::<Hsl>().components.map(f64::from)
    }

    /// Red, green and blue, from 0 to 255.
    pub fn to_rgb8(self) -> [u8; 3] {
        self.rgb
    }

    /// From 0, invisible, to 1, opaque.
    pub fn opacity(self) -> f64 {
        self.opacity.into()
    }

    pub(crate) fn from_rgba8([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self { rgb: [red, green, blue], opacity: f32::from(alpha) / 255.0 }
    }

    pub(crate) fn to_rgba8(self) -> [u8; 4] {
        [self.rgb[0], self.rgb[1], self.rgb[2], (self.opacity * 255.0 + 0.5) as u8]
    }

    pub(crate) fn css(self) -> String {
        Self { opacity: 1.0, ..self }.to_string()
    }
}

#[inline]
fn share(amount: f64) -> f64 {
    if amount > 0.0 { amount.min(1.0) } else { 0.0 }
}

/// As CSS writes it: `#rrggbb`, or `#rrggbbaa`.
impl Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&css_color::text(self.to_rgba8()))
    }
}

/// Any colour that CSS can write.
///
/// ```
/// # use wanderbook::Color;
/// assert_eq!("Teal".parse(), Ok(Color::rgb(0, 128, 128)));
/// assert_eq!("hsl(30 100% 50% / 0.2)".parse::<Color>()?.to_string(), "#ff800033");
/// # Ok::<(), wanderbook::Error>(())
/// ```
impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        css_color::parse(text)
            .map(Self::from_rgba8)
            .ok_or_else(|| Error::new(format!("`{}` is not a colour", excerpt(text))))
    }
}

/// A colour as a parameter, with a picker in the panel. It is written as in CSS: `#f2aa4c`, `teal`, `rgb(0 128 128)`.
pub fn color(default: Color) -> Declared<Color> {
    Declared::one(Kind::Color, Given::Text(default.to_string()), |values| values.0.next()?.to_string().parse().ok())
}
