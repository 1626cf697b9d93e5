//! The palettes that all sketches share: six by name, and any that the user brings.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use crate::error::{Error, Result};
use crate::math::clusters::Rgb;
use crate::math::oklab::{chroma, contrast};
use crate::params::{Choice, Declared, Given, Kind, color_list};
use crate::sketch::Color;

/// The least contrast with the background: that of comfortable text, and that of a shape that must be seen.
const INK_CONTRAST: f64 = 7.0;
const ACCENT_CONTRAST: f64 = 3.0;

/// A background, an ink, an accent and a ramp of colours that suit each other.
///
/// As a parameter, declared with [`choice`](crate::choice), it also takes the user's own colours.
///
/// ```
/// # use wanderbook::{Color, Palette};
/// let own: Palette = "#101820, f2aa4c tomato".parse()?;
/// assert_eq!((own.background(), own.ramp(1.0)), (Color::hex(0x101820), Color::hex(0xff6347)));
/// assert_eq!(own.to_string(), "#101820, #f2aa4c, #ff6347");
/// # Ok::<(), wanderbook::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Palette {
    /// Mint, blue and violet on deep blue.
    Night,
    /// Gold, coral and plum on charcoal.
    Ember,
    /// Sand and sea green on dark teal.
    Lagoon,
    /// Blue-black ink on cream paper.
    Ink,
    /// Print-shop pink, orange and blue on warm white.
    Riso,
    /// Greens and ochre on pale linen.
    Moss,
    /// Someone's own colours, which come from parsing a list of them.
    Own(&'static Swatches),
}

/// The colours of a [`Palette::Own`].
#[derive(Debug, PartialEq, Eq)]
pub struct Swatches {
    background: Rgb,
    ink: Rgb,
    accent: Rgb,
    ramp: &'static [Rgb],
    is_dark: bool,
}

macro_rules! named {
    ($background:literal, $ink:literal, $accent:literal, $($ramp:literal),+) => {
        const {
            let background = Color::hex($background).rgb;
            const RAMP: &[Rgb] = &[$(Color::hex($ramp).rgb),+];
            Swatches { background, ink: Color::hex($ink).rgb, accent: Color::hex($accent).rgb, ramp: RAMP, is_dark: background[1] < 128 }
        }
    };
}

const fn solid(rgb: Rgb) -> Color {
    Color { rgb, opacity: 1.0 }
}

impl Swatches {
    /// The ink is the ramp's colour that stands out most, and the accent its most vivid, each strengthened until it shows.
    fn derived(background: Rgb, ramp: &'static [Rgb]) -> Self {
        let is_dark = contrast(background, Color::WHITE.rgb) > contrast(background, Color::BLACK.rgb);
        let extreme = if is_dark { Color::WHITE } else { Color::BLACK };
        let best = |merit: &dyn Fn(Rgb) -> f64, least: f64| {
            let own =
                ramp.iter().copied().max_by(|&one, &other| merit(one).total_cmp(&merit(other))).map_or(extreme, solid);
            let mut stronger = (0..20).map(|step| own.mix_oklab(extreme, f64::from(step) / 20.0).rgb);
            stronger.find(|&rgb| contrast(rgb, background) >= least).unwrap_or(extreme.rgb)
        };
        let ink = best(&|rgb| contrast(rgb, background), INK_CONTRAST);
        let accent = best(&|rgb| chroma(rgb) * contrast(rgb, background).min(ACCENT_CONTRAST), ACCENT_CONTRAST);
        Self { background, ink, accent, ramp, is_dark }
    }
}

impl Choice for Palette {
    const ALL: &[Self] = &[Self::Night, Self::Ember, Self::Lagoon, Self::Ink, Self::Riso, Self::Moss];
    const NAMES: &[&str] = &["night", "ember", "lagoon", "ink", "riso", "moss"];

    fn name(self) -> &'static str {
        Self::ALL.iter().position(|&named| named == self).map_or("own", |index| Self::NAMES[index])
    }

    fn declared(self) -> Declared<Self> {
        Declared::one(Kind::Palette(Self::NAMES), Given::Text(self.to_string()), |values| {
            values.0.next()?.to_string().parse().ok()
        })
    }
}

/// A name, or a list of colours with the background first.
impl FromStr for Palette {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // Each list is kept for good, once, so that a palette is as cheap to copy as a name.
        static KNOWN: Mutex<BTreeMap<Vec<Rgb>, &'static Swatches>> = Mutex::new(BTreeMap::new());
        if let Some(named) = Self::named(text) {
            return Ok(named);
        }
        let colors = color_list::parse(text)?;
        let keep = |colors: &Vec<Rgb>| &*Box::leak(Swatches::derived(colors[0], colors[1..].to_vec().leak()).into());
        Ok(Self::Own(KNOWN.lock().unwrap_or_else(PoisonError::into_inner).entry(colors).or_insert_with_key(keep)))
    }
}

impl Display for Palette {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(_) => out.write_str(&color_list::text(&self.listed())),
            named => out.write_str(named.name()),
        }
    }
}

impl Palette {
    #[inline]
    const fn swatches(self) -> &'static Swatches {
        match self {
            Self::Night => &named!(0x0e1120, 0xe6e9f7, 0xff6b6b, 0xa8f5cf, 0x4fd1d9, 0x4f8ff0, 0x8a63e8, 0xe062b5),
            Self::Ember => &named!(0x191216, 0xf8ead8, 0x6fdcc0, 0xffe3a1, 0xffb04f, 0xf7704a, 0xd4406a, 0x7d3a8c),
            Self::Lagoon => &named!(0x082226, 0xe3f4ec, 0xff8466, 0xf6edb8, 0xb4e39a, 0x4fc9a6, 0x259fb0, 0x2d6cb0),
            Self::Ink => &named!(0xf4eee0, 0x1c2236, 0xd1432f, 0x161b2e, 0x1f2f58, 0x2c4c86, 0x4574a8, 0x7aa2c0),
            Self::Riso => &named!(0xfaf3e8, 0x2b2543, 0x13a583, 0xf7a823, 0xf56b3d, 0xe8407f, 0x8a45b0, 0x2559b8),
            Self::Moss => &named!(0xeeecdd, 0x24301f, 0xc8452e, 0x1d3b30, 0x2f6045, 0x5f8a45, 0xa5a440, 0xd19a3c),
            Self::Own(swatches) => swatches,
        }
    }

    /// The background, and then the ramp.
    pub(crate) fn listed(self) -> Vec<Rgb> {
        [&[self.swatches().background], self.swatches().ramp].concat()
    }

    /// The colour of the empty canvas.
    pub const fn background(self) -> Color {
        solid(self.swatches().background)
    }

    /// The colour that stands out most from the background, for text and guides.
    pub const fn ink(self) -> Color {
        solid(self.swatches().ink)
    }

    /// A colour for the one thing that must be seen.
    pub const fn accent(self) -> Color {
        solid(self.swatches().accent)
    }

    /// The colour at `along`, from 0 to 1, of the palette's gradient.
    #[inline]
    pub fn ramp(self, along: f64) -> Color {
        let ramp = self.swatches().ramp;
        let place = along.clamp(0.0, 1.0) * (ramp.len() - 1) as f64;
        let stop = place as usize;
        solid(ramp[stop]).mix(solid(ramp[(stop + 1).min(ramp.len() - 1)]), place - stop as f64)
    }

    /// The ramp there and back again, once for each 1 of `along`, so that it never jumps.
    pub fn cycle(self, along: f64) -> Color {
        self.ramp(1.0 - (2.0 * along.rem_euclid(1.0) - 1.0).abs())
    }

    /// Whether the background is dark.
    pub const fn is_dark(self) -> bool {
        self.swatches().is_dark
    }

    /// A colour of this hue, as bright as the background wants it. At `strength` 0 it is the ink.
    pub fn hue(self, degrees: f64, strength: f64) -> Color {
        // At one saturation and value, green would shout down the rest of the wheel.
        let green = libm::cos((degrees - 120.0).to_radians()).max(0.0).powi(2);
        let (saturation, value) = if self.is_dark() {
            (0.7 - 0.18 * green, 1.0 - 0.1 * green)
        } else {
            (0.82 - 0.1 * green, 0.78 - 0.24 * green)
        };
        self.ink().mix(Color::hsv(degrees, saturation, value), strength)
    }
}
