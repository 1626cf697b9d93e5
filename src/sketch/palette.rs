//! The named palettes that all sketches share.

use crate::params::choices;
use crate::sketch::Color;

choices! {
    /// A background, an ink, an accent and a ramp of colours that suit each other.
    #[non_exhaustive]
    pub enum Palette {
        /// Mint, blue and violet on deep blue.
        Night = "night",
        /// Gold, coral and plum on charcoal.
        Ember = "ember",
        /// Sand and sea green on dark teal.
        Lagoon = "lagoon",
        /// Blue-black ink on cream paper.
        Ink = "ink",
        /// Print-shop pink, orange and blue on warm white.
        Riso = "riso",
        /// Greens and ochre on pale linen.
        Moss = "moss",
    }
}

struct Swatches {
    background: u32,
    ink: u32,
    accent: u32,
    ramp: [u32; 5],
}

impl Palette {
    const fn swatches(self) -> Swatches {
        let (background, ink, accent, ramp) = match self {
            Self::Night => (0x0e1120, 0xe6e9f7, 0xff6b6b, [0xa8f5cf, 0x4fd1d9, 0x4f8ff0, 0x8a63e8, 0xe062b5]),
            Self::Ember => (0x191216, 0xf8ead8, 0x6fdcc0, [0xffe3a1, 0xffb04f, 0xf7704a, 0xd4406a, 0x7d3a8c]),
            Self::Lagoon => (0x082226, 0xe3f4ec, 0xff8466, [0xf6edb8, 0xb4e39a, 0x4fc9a6, 0x259fb0, 0x2d6cb0]),
            Self::Ink => (0xf4eee0, 0x1c2236, 0xd1432f, [0x161b2e, 0x1f2f58, 0x2c4c86, 0x4574a8, 0x7aa2c0]),
            Self::Riso => (0xfaf3e8, 0x2b2543, 0x13a583, [0xf7a823, 0xf56b3d, 0xe8407f, 0x8a45b0, 0x2559b8]),
            Self::Moss => (0xeeecdd, 0x24301f, 0xc8452e, [0x1d3b30, 0x2f6045, 0x5f8a45, 0xa5a440, 0xd19a3c]),
        };
        Swatches { background, ink, accent, ramp }
    }

    /// The colour of the empty canvas.
    pub const fn background(self) -> Color {
        Color::hex(self.swatches().background)
    }

    /// The colour that stands out most from the background, for text and guides.
    pub const fn ink(self) -> Color {
        Color::hex(self.swatches().ink)
    }

    /// A colour unlike the ramp, for the one thing that must be seen.
    pub const fn accent(self) -> Color {
        Color::hex(self.swatches().accent)
    }

    /// The colour at `along`, from 0 to 1, of the palette's gradient.
    #[inline]
    pub fn ramp(self, along: f64) -> Color {
        let ramp = self.swatches().ramp;
        let place = along.clamp(0.0, 1.0) * (ramp.len() - 1) as f64;
        let stop = (place as usize).min(ramp.len() - 2);
        Color::hex(ramp[stop]).mix(Color::hex(ramp[stop + 1]), place - stop as f64)
    }

    /// The ramp there and back again, once for each 1 of `along`, so that it never jumps.
    pub fn cycle(self, along: f64) -> Color {
        self.ramp(1.0 - (2.0 * along.rem_euclid(1.0) - 1.0).abs())
    }

    /// Whether the background is dark.
    pub const fn is_dark(self) -> bool {
        self.background().rgb[1] < 128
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
