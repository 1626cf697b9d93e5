//! Sharing a drawing's colours out among a few pens.

use std::collections::BTreeMap;

use super::pieces::Segment;
use crate::export::plot_settings::Pens;
use crate::math::clusters::{Rgb, clusters, nearest, unlikeness};
use crate::math::oklab::{chroma, lab};

/// A drawing with more colours than this first has them gathered into so many.
const MOST_CANDIDATES: usize = 48;
/// In choosing pens, a difference in hue counts for this many times one in lightness.
const WEIGHT_OF_HUE: f64 = 2.0;
/// A colour with this chroma is missed twice as much as a grey is.
const NOTICED_CHROMA: f64 = 0.08;
/// So is one that is this much darker than a middle grey.
const NOTICED_DARKNESS: f64 = 0.15;

/// Gives every segment the colour of its pen, and returns the pens in their order.
pub fn share_out(segments: &mut [Segment], pens: &Pens) -> Vec<Rgb> {
    let mut lengths: BTreeMap<Rgb, f64> = BTreeMap::new();
    for segment in segments.iter() {
        *lengths.entry(segment.color.rgb).or_default() += segment.ends[0].distance(segment.ends[1]);
    }
    let (pens, measure): (_, fn(Rgb) -> [f64; 3]) = match pens {
        Pens::Owned(colors) => (colors.clone(), lab),
        Pens::Any(most) => (choose(&lengths, *most), by_hue),
    };
    let centres: Vec<_> = pens.iter().copied().map(measure).collect();
    let own: BTreeMap<Rgb, Rgb> = lengths.into_keys().map(|rgb| (rgb, pens[nearest(&centres, measure(rgb))])).collect();
    segments.iter_mut().for_each(|segment| segment.color.rgb = own[&segment.color.rgb]);
    pens
}

fn by_hue(rgb: Rgb) -> [f64; 3] {
    let [lightness, red, yellow] = lab(rgb);
    [lightness, WEIGHT_OF_HUE * red, WEIGHT_OF_HUE * yellow]
}

/// Drops the colour that would be missed least, until few enough are left. They are never mixed, since the mean of
/// red and tan is a colour that nobody chose. The lightest comes first, so that dark ink lies on top.
fn choose(lengths: &BTreeMap<Rgb, f64>, most: usize) -> Vec<Rgb> {
    let mut pens: Vec<(Rgb, [f64; 3], f64)> =
        clusters(lengths, MOST_CANDIDATES).into_iter().map(|(rgb, length)| (rgb, by_hue(rgb), length)).collect();
    while pens.len() > most {
        let loss = |&(gone, heir): &(usize, usize)| {
            let (rgb, place, length) = pens[gone];
            let (vividness, darkness) = (chroma(rgb) / NOTICED_CHROMA, (0.5 - place[0]).max(0.0) / NOTICED_DARKNESS);
            length.sqrt() * (1.0 + vividness * vividness + darkness * darkness) * unlikeness(place, pens[heir].1)
        };
        let pairs = (0..pens.len()).flat_map(|gone| (0..pens.len()).map(move |heir| (gone, heir)));
        let least = pairs.filter(|(gone, heir)| gone != heir).min_by(|one, other| loss(one).total_cmp(&loss(other)));
        let Some((gone, heir)) = least else { break };
        pens[heir].2 += pens[gone].2;
        pens.remove(gone);
    }
    pens.into_iter().map(|(rgb, ..)| rgb).collect()
}
