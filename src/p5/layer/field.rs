//! The fills that our rasterisers and formats do not have. Each is worked out as a picture, for each shape.

use std::f64::consts::TAU;

use image::{Rgba, RgbaImage};
use vello_cpu::kurbo::{Affine, Rect};

use crate::math::{Bounds, Point, Transform, point};
use crate::p5::marks::Mark;
use crate::raster::Pixel;
use crate::sketch::{Gradient, Paint, Picture};

/// Each gradient runs from 0 to 1 along x.
pub enum Field {
    /// Round a centre, from an angle.
    Conic(Point, f64, Gradient),
    /// From one circle to another with a different centre.
    Circles([(Point, f64); 2], Gradient),
    /// A picture, over and over.
    Pattern(RgbaImage),
}

impl Field {
    fn at(&self, place: Point) -> Pixel {
        let along = |gradient: &Gradient, share: f64| gradient.color_at(point(share, 0.0)).to_rgba8();
        match self {
            Self::Conic(center, from, gradient) => {
                along(gradient, ((libm::atan2(place.y - center.y, place.x - center.x) - from) / TAU).rem_euclid(1.0))
            }
            Self::Circles(circles, gradient) => {
                last_circle_through(place, circles).map_or([0; 4], |share| along(gradient, share))
            }
            Self::Pattern(tile) => {
                let within = |at: f64, side: u32| (at.rem_euclid(side.into()) as u32).min(side - 1);
                tile.get_pixel(within(place.x, tile.width()), within(place.y, tile.height())).0
            }
        }
    }

    /// For as much of the mark as is on its layer.
    #[cold]
    pub fn paint(&self, mark: &Mark, layer: Bounds, density: f64) -> Paint {
        let area = mark.reach().intersect(Rect::new(0.0, 0.0, layer.max.x, layer.max.y)).expand();
        let [width, height] = [area.width(), area.height()].map(|side| ((side * density).ceil() as u32).max(1));
        let place =
            Transform(mark.place.inverse() * Affine::translate(area.origin().to_vec2()) * Affine::scale(1.0 / density));
        let pixel = |x: u32, y: u32| Rgba(self.at(place.apply(point(f64::from(x) + 0.5, f64::from(y) + 0.5))));
        Paint::Picture(Picture::of(RgbaImage::from_fn(width, height, pixel), false), place)
    }
}

/// Of the circles that lead from the one to the other and beyond: how far along it is.
fn last_circle_through(place: Point, &[(start, radius), (end, end_radius)]: &[(Point, f64); 2]) -> Option<f64> {
    let (way, growth, offset) = (end - start, end_radius - radius, place - start);
    let (a, b, c) =
        (way.dot(way) - growth * growth, offset.dot(way) + radius * growth, offset.dot(offset) - radius * radius);
    let root = (b * b - a * c).sqrt();
    let shares = if a == 0.0 { [c / (2.0 * b); 2] } else { [(b + root) / a, (b - root) / a] };
    shares.into_iter().filter(|share| radius + share * growth >= 0.0).reduce(f64::max)
}
