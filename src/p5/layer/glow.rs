//! A shape's opacity under a Gaussian blur. A circle's and a rectangle's are worked out, and need no drawing.

use std::f64::consts::{FRAC_PI_2, SQRT_2, TAU};

use image::{Rgba, RgbaImage};
use vello_cpu::kurbo::{Affine, Rect};

use crate::math::{Point, Transform};
use crate::p5::marks::{Figure, Mark};
use crate::sketch::{Color, Gradient, Nib, Spread};

/// In deviations: how far a blur shows.
const REACH: f64 = 3.0;
const STOPS: usize = 16;
const CHORDS: usize = 6;

/// How much of a blur falls between two places, which are in deviations from its middle.
fn between(from: f64, to: f64) -> f64 {
    f64::from(libm::erff((to / SQRT_2) as f32) - libm::erff((from / SQRT_2) as f32)) / 2.0
}

/// A blurred disc's opacity at any distance from its centre, as a sum over its chords. All is in deviations.
fn disc(radius: f64) -> impl Fn(f64) -> f64 {
    let widest = radius.min(REACH + 1.0);
    // They crowd towards the rim, where their lengths change fastest.
    let chords: [(f64, f64); CHORDS] = std::array::from_fn(|chord| {
        let Point { x: spacing, y: aside } =
            Point::from_angle((chord as f64 + 0.5) / CHORDS as f64 * FRAC_PI_2) * widest;
        let weight = 2.0 * FRAC_PI_2 / CHORDS as f64 * spacing * libm::exp(-aside * aside / 2.0) / TAU.sqrt();
        ((radius * radius - aside * aside).sqrt(), weight)
    });
    move |distance| chords.iter().map(|(half, weight)| weight * between(distance - half, distance + half)).sum()
}

/// A plain circle's shadow, or its outline's, as a gradient. In the layer's units.
pub fn of_circle(mark: &Mark, deviation: f64, color: Color) -> Option<(Figure, Gradient)> {
    let (Figure::Circle(center, radius), None) = (&mark.figure, mark.paint()) else { return None };
    let place = Transform(mark.place);
    let (center, scale) = (place.apply(*center), place.even_scale()? / deviation);
    let half_width = if let Nib::Stroke(weight) = mark.pen.nib { Some(f64::from(weight) / 2.0) } else { None };
    let outer = (radius + half_width.unwrap_or(0.0)) * scale;
    let inner = half_width.map_or(0.0, |half| (radius - half).max(0.0) * scale);
    let (nearest, farthest) = ((if inner > 0.0 { inner } else { outer } - REACH).max(0.0), outer + REACH);
    // A wider ring would need more stops.
    if !(farthest - nearest < 3.0 * REACH && farthest < 1e4) {
        return None;
    }
    let (whole, hole) = (disc(outer), (inner > 0.0).then(|| disc(inner)));
    let stop = |number: usize| {
        let distance = nearest + (farthest - nearest) * number as f64 / STOPS as f64;
        let opacity = whole(distance) - hole.as_ref().map_or(0.0, |hole| hole(distance));
        (distance / farthest, color.alpha(opacity.clamp(0.0, 1.0) * mark.pen.color.opacity()))
    };
    let gradient =
        Gradient { spread: Spread::Radial(center, farthest * deviation), stops: (0..=STOPS).map(stop).collect() };
    Some((Figure::Circle(center, farthest * deviation), gradient))
}

/// Of a plain and upright one that is filled. `onto` leads from the layer to the picture, whose pixels `deviation` is in.
pub fn of_rect(mark: &Mark, onto: Affine, [width, height]: [u32; 2], deviation: f64) -> Option<RgbaImage> {
    let (Figure::Rect(bounds), Nib::Fill, None, [_, 0.0, 0.0, ..]) =
        (&mark.figure, mark.pen.nib, mark.paint(), mark.place.as_coeffs())
    else {
        return None;
    };
    let rect = (onto * mark.place).transform_rect_bbox(Rect::from_points(bounds.min.to_kurbo(), bounds.max.to_kurbo()));
    let along = |from: f64, to: f64, pixels: u32| -> Vec<f64> {
        let middles = (0..pixels).map(|pixel| f64::from(pixel) + 0.5);
        middles.map(|middle| between((from - middle) / deviation, (to - middle) / deviation)).collect()
    };
    let (across, down) = (along(rect.x0, rect.x1, width), along(rect.y0, rect.y1, height));
    let full = 255.0 * mark.pen.color.opacity();
    Some(RgbaImage::from_fn(width, height, |x, y| {
        Rgba([0, 0, 0, (across[x as usize] * down[y as usize] * full + 0.5) as u8])
    }))
}

/// Of whatever a picture shows. Its margins must be clear, and its colours are left as they are.
pub fn of_any(mut picture: RgbaImage, deviation: f64) -> RgbaImage {
    let (width, reach) = (picture.width() as usize, (REACH * deviation).ceil() as i32);
    let weight = |offset: i32| libm::exp(-(f64::from(offset) / deviation).powi(2) / 2.0) as f32;
    let weights: Vec<f32> = (-reach..=reach).map(weight).collect();
    let total: f32 = weights.iter().sum();
    let mut levels: Vec<f32> = picture.pixels().map(|pixel| pixel[3].into()).collect();
    // Along the rows and then the columns. Each is a sum of shifted copies.
    for stride in [1, width] {
        let mut sums = vec![0.0; levels.len()];
        for (offset, weight) in (-reach..).zip(&weights) {
            let (shift, share) = ((offset.unsigned_abs() as usize * stride).min(levels.len()), weight / total);
            let (to, from) =
                if offset < 0 { (&mut sums[shift..], &levels[..]) } else { (&mut sums[..], &levels[shift..]) };
            to.iter_mut().zip(from).for_each(|(sum, level)| *sum += share * level);
        }
        levels = sums;
    }
    picture.pixels_mut().zip(levels).for_each(|(pixel, level)| pixel[3] = (level + 0.5) as u8);
    picture
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Bounds, point};

    /// At a place, by adding up the blurs of many small squares.
    fn truth(at: Point, deviation: f64, is_inside: impl Fn(Point) -> bool) -> f64 {
        let offsets =
            (0..160_000).map(|step| point(f64::from(step % 400) - 199.5, f64::from(step / 400) - 199.5) / 50.0);
        let inside = offsets.filter(|&offset| is_inside(at + offset * deviation));
        inside.map(|offset| (-offset.dot(offset) / 2.0).exp()).sum::<f64>() / (2500.0 * TAU)
    }

    #[test]
    fn each_is_a_gaussian_blur() {
        let middle = point(30.0, 30.0);
        let mark = |figure, pen| Mark { figure, pen, place: Affine::IDENTITY, extras: None };
        for (radius, weight) in [(1.0, 0.0), (6.0, 0.0), (200.0, 0.0), (20.0, 2.0), (2.0, 6.0)] {
            let pen = if weight > 0.0 { Color::WHITE.stroke(weight) } else { Color::WHITE.fill() };
            let (_, gradient) = of_circle(&mark(Figure::Circle(middle, radius), pen), 3.0, Color::BLACK).unwrap();
            let is_inside = |at: Point| {
                let beyond = at.distance(middle) - radius;
                beyond < weight / 2.0 && (weight == 0.0 || beyond > -weight / 2.0)
            };
            for at in [-9.0, -1.0, 0.0, 2.0, 7.0].map(|beyond| middle + point(radius + beyond, 0.0)) {
                assert!(
                    (gradient.color_at(at).opacity() - truth(at, 3.0, is_inside)).abs() < 0.015,
                    "{radius} at {at:?}"
                );
            }
        }
        let rect = Bounds::around(middle, point(20.0, 8.0));
        let sharp = RgbaImage::from_fn(60, 60, |x, y| {
            Rgba([0, 0, 0, 255 * u8::from(rect.contains(point(f64::from(x) + 0.5, f64::from(y) + 0.5)))])
        });
        let worked_out =
            of_rect(&mark(Figure::Rect(rect), Color::WHITE.fill()), Affine::IDENTITY, [60, 60], 2.5).unwrap();
        for picture in [worked_out, of_any(sharp, 2.5)] {
            for (x, y) in [(30, 30), (19, 30), (41, 35), (30, 22), (5, 5)] {
                let known = truth(point(f64::from(x) + 0.5, f64::from(y) + 0.5), 2.5, |at| rect.contains(at));
                assert!((f64::from(picture.get_pixel(x, y)[3]) / 255.0 - known).abs() < 0.015, "{x}, {y}");
            }
        }
    }
}
