//! Sharing a drawing's colours out among a few pens.

use std::collections::BTreeMap;

use super::segments::Segment;
use crate::math::clusters::{Rgb, clusters, nearest};
use crate::math::oklab::lab;
use crate::sketch::Color;

/// Gives every segment the colour of its pen, and returns the pens, lightest first so that dark ink lies on top.
pub fn share_out(segments: &mut [Segment], most_pens: usize) -> Vec<Color> {
    let mut lengths: BTreeMap<Rgb, f64> = BTreeMap::new();
    for segment in segments.iter() {
        *lengths.entry(segment.color.rgb).or_default() += segment.ends[0].distance(segment.ends[1]);
    }
    let pens: Vec<Rgb> = clusters(&lengths, most_pens).into_iter().map(|(rgb, _)| rgb).collect();
    let centres: Vec<_> = pens.iter().copied().map(lab).collect();
    let own: BTreeMap<Rgb, Rgb> = lengths.into_keys().map(|rgb| (rgb, pens[nearest(&centres, lab(rgb))])).collect();
    segments.iter_mut().for_each(|segment| segment.color.rgb = own[&segment.color.rgb]);
    pens.into_iter().map(|rgb| Color { rgb, opacity: 1.0 }).collect()
}
