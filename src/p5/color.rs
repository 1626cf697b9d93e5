//! Colours as p5 reads and reports them.

use rquickjs::Value;

use super::call::{Call, member, to_number, to_text};
use crate::error::{Result, fail};
use crate::params::{choices, css_color};
use crate::sketch::Color;

/// Red, green, blue and alpha, from 0 to 1. A part may be no number.
pub type Rgba = [f64; 4];

choices! {
    pub enum Mode {
        Rgb = "rgb",
        Hsb = "hsb",
        Hsl = "hsl",
    }
}

/// What `colorMode` sets. Each mode remembers its own ranges.
#[derive(Clone, Copy)]
pub struct Scales {
    pub mode: Mode,
    pub maxes: [[f64; 4]; 3],
}

impl Default for Scales {
    fn default() -> Self {
        Self { mode: Mode::Rgb, maxes: [[255.0; 4], [360.0, 100.0, 100.0, 1.0], [360.0, 100.0, 100.0, 1.0]] }
    }
}

impl Scales {
    /// From all of a call's arguments.
    #[inline]
    pub fn read(&self, call: &Call) -> Result<Rgba> {
        match call.value(0) {
            Some(first) if first.is_number() || (call.count() > 2 && !first.is_object()) => {
                Ok(self.of_numbers(call.count(), |index| call.maybe(index)))
            }
            None if call.count() > 2 => Ok([f64::NAN; 4]),
            first => self.of_value(first, call),
        }
    }

    pub fn of_value(&self, value: Option<Value<'_>>, call: &Call) -> Result<Rgba> {
        let Some(value) = value else { fail!("a colour is needed here, and this is undefined") };
        if let Some(parts) = member(&value, "_array") {
            return Ok([0, 1, 2, 3].map(|index| member(&parts, index).map_or(f64::NAN, to_number)));
        }
        let count = member(&value, "length").map_or(0, |length| to_number(length) as usize);
        match member(&value, 0) {
            _ if value.is_string() => Ok(of_text(&to_text(value), call)),
            _ if value.is_number() => Ok(self.of_numbers(1, |index| value.as_number().filter(|_| index == 0))),
            Some(only) if count < 3 && only.is_string() => self.of_value(Some(only), call),
            Some(_) => Ok(self.of_numbers(count, |index| member(&value, index as u32).map(to_number))),
            None => fail!("a colour is needed here, and this is {}", value.type_name()),
        }
    }

    #[inline]
    fn of_numbers(&self, count: usize, number: impl Fn(usize) -> Option<f64>) -> Rgba {
        let maxes = &self.maxes[self.mode as usize];
        let share = |index: usize, scale: usize| number(index).map(|number| (number / maxes[scale]).clamp(0.0, 1.0));
        if count < 3 {
            let grey = share(0, 2).unwrap_or(f64::NAN);
            return [grey, grey, grey, share(1, 3).unwrap_or(1.0)];
        }
        let [one, two, three] = [0, 1, 2].map(|index| share(index, index).unwrap_or(f64::NAN));
        self.mode.to_rgba([one, two, three, share(3, 3).unwrap_or(1.0)])
    }
}

fn of_text(text: &str, call: &Call) -> Rgba {
    let text = text.trim().to_lowercase();
    let hsb = || {
        let parts = text.strip_prefix("hsb")?.trim_start_matches('a').strip_prefix('(')?.strip_suffix(')')?.split(',');
        let parts: Vec<f64> =
            parts.map(|part| part.trim().trim_end_matches('%').parse().ok()).collect::<Option<_>>()?;
        let [hue, saturation, brightness, ref alpha @ ..] = parts[..] else { return None };
        let shares = [hue / 360.0, saturation / 100.0, brightness / 100.0, alpha.first().copied().unwrap_or(1.0)];
        Some(Mode::Hsb.to_rgba(shares.map(|share| share.clamp(0.0, 1.0))))
    };
    let is_bare_hex = text.bytes().all(|digit| digit.is_ascii_hexdigit());
    let css = || css_color::parse_exactly(&text).filter(|_| !is_bare_hex);
    hsb().or_else(css).unwrap_or_else(|| {
        call.warn(&format!("`{}` is not a colour, so it is white, as in p5.js", crate::error::excerpt(&text)));
        [1.0; 4]
    })
}

impl Mode {
    /// All from 0 to 1.
    pub fn to_rgba(self, parts @ [hue, saturation, level, alpha]: [f64; 4]) -> Rgba {
        let (high, spread) = match self {
            Self::Rgb => return parts,
            Self::Hsb => (level, level * saturation),
            Self::Hsl => {
                let half = saturation * level.min(1.0 - level);
                (level + half, 2.0 * half)
            }
        };
        let channel = |offset: f64| {
            let sixths = (offset + hue * 6.0) % 6.0;
            high - spread * sixths.min(4.0 - sixths).clamp(0.0, 1.0)
        };
        [channel(5.0), channel(3.0), channel(1.0), alpha]
    }

    pub fn of_rgba(self, parts @ [red, green, blue, alpha]: Rgba) -> [f64; 4] {
        let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
        let spread = high - low;
        let sixths = match () {
            () if spread == 0.0 => 0.0,
            () if high == red => ((green - blue) / spread).rem_euclid(6.0),
            () if high == green => 2.0 + (blue - red) / spread,
            () => 4.0 + (red - green) / spread,
        };
        let over = |whole: f64| if spread == 0.0 { 0.0 } else { spread / whole };
        match self {
            Self::Rgb => parts,
            Self::Hsb => [sixths / 6.0, over(high), high, alpha],
            Self::Hsl => [sixths / 6.0, over((high + low).min(2.0 - high - low)), (high + low) / 2.0, alpha],
        }
    }

    /// Hue goes the shorter way round.
    pub fn mix(self, from: Rgba, to: Rgba, amount: f64) -> Rgba {
        let rounded =
            |color: Rgba| if self == Self::Rgb { color.map(|part| (part * 255.0).round() / 255.0) } else { color };
        let ([from, mut to], amount) = ([from, to].map(|color| self.of_rgba(rounded(color))), amount.clamp(0.0, 1.0));
        if self != Self::Rgb && (to[0] - from[0]).abs() > 0.5 {
            to[0] -= (to[0] - from[0]).signum();
        }
        let mut mixed = [0, 1, 2, 3].map(|index| amount * (to[index] - from[index]) + from[index]);
        if self != Self::Rgb {
            mixed[0] = mixed[0].rem_euclid(1.0);
        }
        self.to_rgba(mixed)
    }
}

/// A browser keeps its last colour if it is given one with no number in it.
#[inline]
pub fn to_color(rgba @ [red, green, blue, alpha]: Rgba) -> Option<Color> {
    let level = |part: f64| (part * 255.0 + 0.5) as u8;
    rgba.iter()
        .all(|part| !part.is_nan())
        .then(|| Color { rgb: [red, green, blue].map(level), opacity: alpha.clamp(0.0, 1.0) as f32 })
}
