//! Sharing a drawing's colours out among a few pens.

use std::collections::BTreeMap;

use super::segments::Segment;
use crate::math::clusters::{Rgb, clusters, nearest};
use crate::math::oklab::lab;
use crate::sketch::Color;

/// A pen has the very colour that makes up this much of its work, if one does.
const MAIN_SHARE: f64 = 0.35;

/// Gives every segment the colour of its pen, and returns the pens, lightest first so that dark ink lies on top.
pub fn share_out(segments: &mut [Segment], most_pens: usize) -> Vec<Color> {
    let mut lengths: BTreeMap<Rgb, f64> = BTreeMap::new();
    for segment in segments.iter() {
        *lengths.entry(segment.color.rgb).or_default() += segment.ends[0].distance(segment.ends[1]);
    }
    let means = clusters(&lengths, most_pens);
    let centres: Vec<_> = means.iter().map(|&(rgb, _)| lab(rgb)).collect();
    let mut pens: Vec<Rgb> = means.iter().map(|&(rgb, _)| rgb).collect();
    // The mean of yellow and green is a colour that nobody chose.
    for (&rgb, &length) in &lengths {
        let pen = nearest(&centres, lab(rgb));
        pens[pen] = if length > MAIN_SHARE * means[pen].1 { rgb } else { pens[pen] };
    }
    let own: BTreeMap<Rgb, Rgb> = lengths.into_keys().map(|rgb| (rgb, pens[nearest(&centres, lab(rgb))])).collect();
    segments.iter_mut().for_each(|segment| segment.color.rgb = own[&segment.color.rgb]);
    pens.into_iter().map(|rgb| Color { rgb, opacity: 1.0 }).collect()
}
