//! The colour spaces of `colorMode`. A colour in one is three shares, each from 0 to 1 over its usual range.
//!
//! Scripts read these numbers, so they are worked out with `libm`. The figures are those of CSS Color 4.

use std::f64::consts::TAU;

use crate::params::choices;

choices! {
    pub enum Space {
        Rgb = "rgb",
        Hsb = "hsb",
        Hsl = "hsl",
        Hwb = "hwb",
        Lab = "lab",
        Lch = "lch",
        Oklab = "oklab",
        Oklch = "oklch",
        DisplayP3 = "rgbp3",
    }
}

type Three = [f64; 3];
type Matrix = [Three; 3];

/// Each from linear sRGB.
const TO_CONES: Matrix = [
    [0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9],
    [0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6],
    [0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5],
];
const TO_XYZ: Matrix = [
    [0.436_065_742_8, 0.385_151_468_8, 0.143_078_454_4],
    [0.222_493_191_8, 0.716_887_053_8, 0.060_619_790_5],
    [0.013_923_904_5, 0.097_081_285_7, 0.714_099_358_4],
];
const TO_P3: Matrix = [
    [0.822_461_968_7, 0.177_538_031_3, 0.0],
    [0.033_194_198_9, 0.966_805_801_1, 0.0],
    [0.017_082_630_7, 0.072_397_440_7, 0.910_519_928_6],
];
const CONES_TO_OKLAB: Matrix = [
    [0.210_454_255_3, 0.793_617_785_0, -0.004_072_046_8],
    [1.977_998_495_1, -2.428_592_205_0, 0.450_593_709_9],
    [0.025_904_037_1, 0.782_771_766_2, -0.808_675_766_0],
];
/// D50.
const WHITE: Three = [0.964_295_676_4, 1.0, 0.825_104_602_5];
/// Where Lab's cube root gives way to a straight line.
const KNEE: f64 = 6.0 / 29.0;

fn times(matrix: Matrix, parts: Three) -> Three {
    matrix.map(|row| row[0] * parts[0] + row[1] * parts[1] + row[2] * parts[2])
}

/// What the matrix would turn into these parts.
fn over([one, two, three]: Matrix, parts: Three) -> Three {
    let cross = |a: Three, b: Three| [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    let columns = [cross(two, three), cross(three, one), cross(one, two)];
    let volume = times(columns, one)[0];
    [0, 1, 2].map(|axis| (0..3).map(|row| columns[row][axis] * parts[row]).sum::<f64>() / volume)
}

fn linear(level: f64) -> f64 {
    if level.abs() <= 0.04045 { level / 12.92 } else { libm::pow((level.abs() + 0.055) / 1.055, 2.4).copysign(level) }
}

fn encoded(light: f64) -> f64 {
    if light.abs() <= 0.003_130_8 {
        light * 12.92
    } else {
        (1.055 * libm::pow(light.abs(), 1.0 / 2.4) - 0.055).copysign(light)
    }
}

impl Space {
    /// How far its two axes of colour go, and whether it gives them as a chroma and a hue.
    fn reach(self) -> (f64, bool) {
        match self {
            Self::Lab => (125.0, false),
            Self::Lch => (150.0, true),
            _ => (0.4, self == Self::Oklch),
        }
    }

    /// It may be beyond what a screen shows.
    #[inline]
    pub fn to_rgb(self, shares @ [hue, second, third]: Three) -> Three {
        let (high, spread) = match self {
            Self::Rgb => return shares,
            Self::Hsb => (third, third * second),
            Self::Hsl => {
                let half = second * third.min(1.0 - third);
                (third + half, 2.0 * half)
            }
            Self::Hwb if second + third >= 1.0 => (second / (second + third), 0.0),
            Self::Hwb => (1.0 - third, 1.0 - second - third),
            _ => return self.to_light(shares).map(encoded),
        };
        let channel = |offset: f64| {
            let sixths = (offset + hue * 6.0) % 6.0;
            high - spread * sixths.min(4.0 - sixths).clamp(0.0, 1.0)
        };
        [channel(5.0), channel(3.0), channel(1.0)]
    }

    fn to_light(self, shares @ [lightness, second, third]: Three) -> Three {
        let [a, b] = match self.reach() {
            (most, true) => [libm::cos(TAU * third), libm::sin(TAU * third)].map(|part| part * second * most),
            (most, false) => [second, third].map(|share| (2.0 * share - 1.0) * most),
        };
        match self {
            Self::DisplayP3 => over(TO_P3, shares.map(linear)),
            Self::Oklab | Self::Oklch => {
                over(TO_CONES, over(CONES_TO_OKLAB, [lightness, a, b]).map(|root| root * root * root))
            }
            _ => {
                let middle = (100.0 * lightness + 16.0) / 116.0;
                let cubed =
                    |root: f64| if root > KNEE { root * root * root } else { 3.0 * KNEE * KNEE * (root - 4.0 / 29.0) };
                let parts = [middle + a / 500.0, middle, middle - b / 200.0].map(cubed);
                over(TO_XYZ, [0, 1, 2].map(|axis| parts[axis] * WHITE[axis]))
            }
        }
    }

    pub fn of_rgb(self, rgb @ [red, green, blue]: Three) -> Three {
        let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
        let spread = high - low;
        let sixths = match () {
            () if spread == 0.0 => 0.0,
            () if high == red => ((green - blue) / spread).rem_euclid(6.0),
            () if high == green => 2.0 + (blue - red) / spread,
            () => 4.0 + (red - green) / spread,
        };
        let share_of = |whole: f64| if spread == 0.0 { 0.0 } else { spread / whole };
        match self {
            Self::Rgb => rgb,
            Self::Hsb => [sixths / 6.0, share_of(high), high],
            Self::Hsl => [sixths / 6.0, share_of((high + low).min(2.0 - high - low)), (high + low) / 2.0],
            Self::Hwb => [sixths / 6.0, low, 1.0 - high],
            _ => self.of_light(rgb.map(linear)),
        }
    }

    fn of_light(self, light: Three) -> Three {
        let [lightness, a, b] = match self {
            Self::DisplayP3 => return times(TO_P3, light).map(encoded),
            Self::Oklab | Self::Oklch => times(CONES_TO_OKLAB, times(TO_CONES, light).map(libm::cbrt)),
            _ => {
                let root = |part: f64| {
                    if part > KNEE * KNEE * KNEE { libm::cbrt(part) } else { part / (3.0 * KNEE * KNEE) + 4.0 / 29.0 }
                };
                let [x, y, z] = [0, 1, 2].map(|axis| root(times(TO_XYZ, light)[axis] / WHITE[axis]));
                [1.16 * y - 0.16, 500.0 * (x - y), 200.0 * (y - z)]
            }
        };
        match self.reach() {
            (most, true) => [lightness, libm::hypot(a, b) / most, (libm::atan2(b, a) / TAU).rem_euclid(1.0)],
            (most, false) => [lightness, (a / most + 1.0) / 2.0, (b / most + 1.0) / 2.0],
        }
    }
}
