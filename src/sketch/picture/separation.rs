//! A picture as a few inks, as a printer would part it.

use std::collections::BTreeMap;

use image::imageops::thumbnail;

use super::Picture;
use super::sums::Sums;
use crate::math::clusters::{clusters, unlikeness};
use crate::math::{Bounds, oklab};
use crate::sketch::Color;

const LONGEST_SIDE: u32 = 384;
/// In Oklab. Inks that are nearer than this would pass for one.
const LEAST_DIFFERENCE: f64 = 0.05;
/// What takes less of the light than this needs no ink.
const PAPER: f64 = 0.05;
/// How much an ink takes of the light that it takes most of.
const DEPTH: f64 = 0.9;
/// The most of an ink that one unit of darkness can need, as yellow does.
const MOST_SHARE: f64 = 4.0;

/// The few inks that together make a picture's colours on white paper, and how much of each is where.
///
/// ```
/// use wanderbook::{Bounds, Color, Picture, kit::Separation, point};
///
/// let flag = Picture::from_fn(64, 64, |x, _| if x < 32 { Color::hex(0xffb0b0) } else { Color::hex(0x2020a0) });
/// let parted = Separation::new(&flag, 2).expect("it has two colours");
/// let (frame, left) = (Bounds::new(point(0.0, 0.0), point(2.0, 2.0)), Bounds::new(point(0.0, 0.0), point(1.0, 2.0)));
/// assert!(parted.inks()[0].red() > 200 && parted.share(0, frame, left) > 0.9 && parted.share(1, frame, left) < 0.1);
/// ```
#[derive(Debug)]
pub struct Separation {
    inks: Vec<Color>,
    shares: Vec<Sums>,
}

/// How much of the red, green and blue light a colour takes.
fn taken(rgb: [u8; 3]) -> [f64; 3] {
    rgb.map(|level| 1.0 - f64::from(level) / 255.0)
}

fn dot(one: [f64; 3], other: [f64; 3]) -> f64 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

impl Separation {
    /// `None` if the picture has not this many clearly different hues, as a grey one has not.
    pub fn new(picture: &Picture, inks: usize) -> Option<Self> {
        let colors = picture.colors()?;
        let shrink = colors.width().max(colors.height()).div_ceil(LONGEST_SIDE);
        let small = thumbnail(colors, colors.width().div_ceil(shrink), colors.height().div_ceil(shrink));
        let pixels: Vec<_> = small
            .pixels()
            .map(|pixel| taken([pixel[0], pixel[1], pixel[2]]).map(|part| part * f64::from(pixel[3]) / 255.0))
            .collect();
        // Pink is a little red ink, so each colour counts as its deepest self.
        let mut deepest = BTreeMap::new();
        for pixel in pixels.iter().filter(|pixel| pixel.iter().any(|&part| part > PAPER)) {
            let most = pixel.iter().copied().fold(0.0, f64::max);
            *deepest.entry(pixel.map(|part| (255.0 * (1.0 - DEPTH * part / most)) as u8 | 3)).or_default() +=
                most * most;
        }
        let found: Vec<_> = clusters(&deepest, inks).into_iter().map(|(rgb, _)| rgb).collect();
        let differs = |index: usize| {
            found[..index]
                .iter()
                .all(|&other| unlikeness(oklab::lab(found[index]), oklab::lab(other)).sqrt() > LEAST_DIFFERENCE)
        };
        if found.len() < inks || !(0..inks).all(differs) {
            return None;
        }
        let takes: Vec<_> = found.iter().copied().map(taken).collect();
        let mut levels = vec![Vec::with_capacity(pixels.len()); inks];
        for pixel in pixels {
            let darkness = dot(pixel, [0.21, 0.72, 0.07]).max(0.03);
            for (levels, amount) in levels.iter_mut().zip(amounts(&takes, pixel)) {
                levels.push((255.0 * amount / darkness / MOST_SHARE + 0.5) as u8);
            }
        }
        let shares = levels.iter().map(|levels| Sums::new(levels, small.width() as usize)).collect();
        Some(Self { inks: found.into_iter().map(|rgb| Color { rgb, opacity: 1.0 }).collect(), shares })
    }

    /// Lightest first.
    pub fn inks(&self) -> &[Color] {
        &self.inks
    }

    /// How much of `part` one of the inks must cover for each unit of darkness there, when the picture fills `frame`.
    pub fn share(&self, ink: usize, frame: Bounds, part: Bounds) -> f64 {
        self.shares.get(ink).map_or(0.0, |shares| MOST_SHARE * shares.mean(frame, part))
    }
}

/// How much of each ink comes nearest to taking the `wanted` light: least squares, improved one ink at a time.
fn amounts(inks: &[[f64; 3]], mut wanted: [f64; 3]) -> Vec<f64> {
    let mut amounts = vec![0.0; inks.len()];
    for _ in 0..24 {
        for (amount, &ink) in amounts.iter_mut().zip(inks).rev() {
            let change = (dot(wanted, ink) / dot(ink, ink)).max(-*amount);
            *amount += change;
            wanted = std::array::from_fn(|channel| wanted[channel] - change * ink[channel]);
        }
    }
    amounts
}
