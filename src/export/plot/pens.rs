//! Sharing a drawing's colours out among a few pens, by k-means.

use std::collections::BTreeMap;

use super::segments::Segment;
use crate::sketch::Color;

const ROUNDS: usize = 20;

type Rgb = [u8; 3];

fn difference(one: Rgb, other: Rgb) -> u32 {
    (0..3).map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2)).sum()
}

fn nearest(pens: &[Rgb], color: Rgb) -> Rgb {
    pens.iter().copied().min_by_key(|&pen| difference(pen, color)).unwrap_or(color)
}

/// Gives every segment the colour of its pen, and returns the pens, lightest first so that dark ink lies on top.
pub fn share_out(segments: &mut [Segment], most_pens: usize) -> Vec<Color> {
    let mut lengths: BTreeMap<Rgb, f64> = BTreeMap::new();
    for segment in segments.iter() {
        *lengths.entry(segment.color.rgb).or_default() += segment.ends[0].distance(segment.ends[1]);
    }
    // Each new pen starts at the colour that the others serve worst.
    let mut pens: Vec<Rgb> = Vec::new();
    while pens.len() < most_pens.min(lengths.len()) {
        pens.extend(lengths.keys().copied().max_by_key(|&color| difference(nearest(&pens, color), color)));
    }
    for _ in 0..ROUNDS {
        let mut sums: BTreeMap<Rgb, ([f64; 3], f64)> = BTreeMap::new();
        for (&color, &length) in &lengths {
            let (sum, total) = sums.entry(nearest(&pens, color)).or_default();
            sum.iter_mut().zip(color).for_each(|(sum, level)| *sum += f64::from(level) * length);
            *total += length;
        }
        pens = sums.values().map(|(sum, total)| sum.map(|sum| (sum / total).round() as u8)).collect();
    }
    pens.sort_by_key(|&pen| (difference(pen, [255; 3]), pen));
    pens.dedup();
    segments.iter_mut().for_each(|segment| segment.color.rgb = nearest(&pens, segment.color.rgb));
    pens.into_iter().map(|rgb| Color { rgb, opacity: 1.0 }).collect()
}
