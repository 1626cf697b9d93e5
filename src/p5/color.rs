//! Colours as p5 reads them.

use super::spaces::Space;
use crate::params::{Choice, css_color};
use crate::sketch::Color;

/// Red, green, blue and alpha, from 0 to 1. A part may be no number.
pub type Rgba = [f64; 4];

/// The numbers that mean none and all of each part.
pub type Ranges = [[f64; 2]; 4];

/// What `colorMode` sets. Each space remembers its own ranges.
#[derive(Clone)]
pub struct Scales {
    pub space: Space,
    pub ranges: [Ranges; Space::ALL.len()],
}

impl Default for Scales {
    fn default() -> Self {
        let up_to = |maxes: [f64; 4]| maxes.map(|max| [0.0, max]);
        let ranges = std::array::from_fn(|index| match Space::ALL[index] {
            Space::Rgb | Space::DisplayP3 => up_to([255.0; 4]),
            Space::Hsb | Space::Hsl | Space::Hwb => up_to([360.0, 100.0, 100.0, 1.0]),
            Space::Lab | Space::Oklab => [[0.0, 100.0], [-125.0, 125.0], [-125.0, 125.0], [0.0, 1.0]],
            Space::Lch | Space::Oklch => up_to([100.0, 150.0, 360.0, 1.0]),
        });
        Self { space: Space::Rgb, ranges }
    }
}

impl Scales {
    /// From `count` numbers, of which any may be left out: the shares in the space, and the alpha.
    #[inline]
    pub fn shares(&self, count: usize, number: impl Fn(usize) -> Option<f64>) -> [f64; 4] {
        let share = |index: usize, part: usize| {
            let [low, high] = self.ranges[self.space as usize][part];
            number(index).map(|number| ((number - low) / (high - low)).clamp(0.0, 1.0))
        };
        let needed = |index: usize, part: usize| share(index, part).unwrap_or(f64::NAN);
        if count > 2 {
            return [needed(0, 0), needed(1, 1), needed(2, 2), share(3, 3).unwrap_or(1.0)];
        }
        let (grey, alpha) = (needed(0, 2), share(1, 3).unwrap_or(1.0));
        // p5.js 2 takes a grey in these two as a hundred times too light, and pictures made there depend on it.
        let too_light = || (100.0 * needed(0, 0)).min(1.0);
        match self.space {
            Space::Rgb | Space::DisplayP3 => [grey, grey, grey, alpha],
            Space::Hsb | Space::Hsl => [0.0, 0.0, grey, alpha],
            Space::Hwb => [0.0, grey, 1.0 - grey, alpha],
            Space::Lab => [needed(0, 0), 0.5, 0.5, alpha],
            Space::Lch => [needed(0, 0), 0.0, 0.0, alpha],
            Space::Oklab => [too_light(), 0.5, 0.5, alpha],
            Space::Oklch => [too_light(), 0.0, 0.0, alpha],
        }
    }
}

#[inline]
pub fn to_rgba(space: Space, [one, two, three, alpha]: [f64; 4]) -> Rgba {
    let [red, green, blue] = space.to_rgb([one, two, three]);
    [red, green, blue, alpha]
}

pub fn of_rgba(space: Space, [red, green, blue, alpha]: Rgba) -> [f64; 4] {
    let [one, two, three] = space.of_rgb([red, green, blue]);
    [one, two, three, alpha]
}

pub fn of_text(text: &str) -> Option<Rgba> {
    let text = text.trim().to_lowercase();
    let hsb = || {
        let parts = text.strip_prefix("hsb")?.trim_start_matches('a').strip_prefix('(')?.strip_suffix(')')?.split(',');
        let parts: Vec<f64> =
            parts.map(|part| part.trim().trim_end_matches('%').parse().ok()).collect::<Option<_>>()?;
        let [hue, saturation, brightness, ref alpha @ ..] = parts[..] else { return None };
        let shares = [hue / 360.0, saturation / 100.0, brightness / 100.0, alpha.first().copied().unwrap_or(1.0)];
        Some(to_rgba(Space::Hsb, shares.map(|share| share.clamp(0.0, 1.0))))
    };
    let is_bare_hex = text.bytes().all(|digit| digit.is_ascii_hexdigit());
    hsb().or_else(|| css_color::parse_exactly(&text).filter(|_| !is_bare_hex))
}

/// As p5.js 1 mixes. Hue goes the shorter way round.
pub fn mix(space: Space, from: Rgba, to: Rgba, amount: f64) -> Rgba {
    let has_hue = space != Space::Rgb;
    let rounded = |color: Rgba| if has_hue { color } else { color.map(|part| (part * 255.0).round() / 255.0) };
    let ([from, mut to], amount) = ([from, to].map(|color| of_rgba(space, rounded(color))), amount.clamp(0.0, 1.0));
    if has_hue && (to[0] - from[0]).abs() > 0.5 {
        to[0] -= (to[0] - from[0]).signum();
    }
    let mut mixed = [0, 1, 2, 3].map(|index| amount * (to[index] - from[index]) + from[index]);
    if has_hue {
        mixed[0] = mixed[0].rem_euclid(1.0);
    }
    to_rgba(space, mixed)
}

/// A browser keeps its last colour if it is given one with no number in it.
#[inline]
pub fn to_color(rgba @ [red, green, blue, alpha]: Rgba) -> Option<Color> {
    let level = |part: f64| (part * 255.0 + 0.5) as u8;
    rgba.iter()
        .all(|part| !part.is_nan())
        .then(|| Color { rgb: [red, green, blue].map(level), opacity: alpha.clamp(0.0, 1.0) as f32 })
}
