//! The few colours that best stand for many, by k-means in Oklab.

use std::collections::BTreeMap;

use super::oklab;

const ROUNDS: usize = 20;

pub type Rgb = [u8; 3];

/// The square of the distance between two colours in Oklab.
pub fn unlikeness(one: [f64; 3], other: [f64; 3]) -> f64 {
    (0..3).map(|axis| (one[axis] - other[axis]) * (one[axis] - other[axis])).sum()
}

/// Which of `centres` is most like `color`, all in Oklab.
pub fn nearest(centres: &[[f64; 3]], color: [f64; 3]) -> usize {
    let by_likeness =
        |&one: &usize, &other: &usize| unlikeness(centres[one], color).total_cmp(&unlikeness(centres[other], color));
    (0..centres.len()).min_by(by_likeness).unwrap_or(0)
}

/// At most `most` different colours, lightest first, each with the weight of those that it stands for.
pub fn clusters(weights: &BTreeMap<Rgb, f64>, most: usize) -> Vec<(Rgb, f64)> {
    let colors: Vec<_> = weights
        .iter()
        .filter(|(_, weight)| **weight > 0.0)
        .map(|(&rgb, &weight)| (rgb, oklab::lab(rgb), weight))
        .collect();
    // Each new one starts at the colour that the others serve worst.
    let mut centres: Vec<[f64; 3]> = Vec::new();
    while centres.len() < most.min(colors.len()) {
        let need = |&(_, lab, weight): &(Rgb, [f64; 3], f64)| {
            weight.sqrt() * centres.get(nearest(&centres, lab)).map_or(1.0, |&centre| unlikeness(centre, lab))
        };
        centres.extend(colors.iter().max_by(|one, other| need(one).total_cmp(&need(other))).map(|color| color.1));
    }
    let mut found = Vec::new();
    for _ in 0..ROUNDS {
        let mut sums = vec![([0.0; 3], 0.0); centres.len()];
        for &(rgb, lab, weight) in &colors {
            let (sum, total) = &mut sums[nearest(&centres, lab)];
            sum.iter_mut().zip(rgb).for_each(|(sum, level)| *sum += f64::from(level) * weight);
            *total += weight;
        }
        sums.retain(|&(_, total)| total > 0.0);
        found = sums.into_iter().map(|(sum, total)| (sum.map(|sum| (sum / total).round() as u8), total)).collect();
        centres = found.iter().map(|&(rgb, _)| oklab::lab(rgb)).collect();
    }
    found.sort_by(|one, other| oklab::lab(other.0)[0].total_cmp(&oklab::lab(one.0)[0]));
    found.dedup_by_key(|&mut (rgb, _)| rgb);
    found
}
