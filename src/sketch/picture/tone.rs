//! How dark, and how clear, any rectangle of a picture is.

use super::sums::{Histogram, Sums};
use crate::io::Photo;
use crate::math::Bounds;

/// A pixel with less opacity than this is clear.
const CLEAR: u8 = 32;
/// A picture whose tones span less than this is left as flat as it is.
const NARROWEST_STRETCHED: f64 = 0.1;

#[derive(Debug)]
pub struct Tone {
    pub light: Sums,
    /// The darkest and the lightest: of all, and but for a hundredth at each end.
    pub extremes: [f64; 2],
    levels: [f64; 2],
    /// Unless no part is clear.
    pub cover: Option<Sums>,
    pub is_silhouette: bool,
}

impl Tone {
    pub fn new(photo: &Photo) -> Self {
        let light = Sums::new(&photo.light, photo.width);
        let (extremes, most) = (light.histogram.ends(0), light.histogram.ends(light.histogram.total() / 100));
        let levels = [most, extremes].into_iter().find(|[dark, light]| light - dark > NARROWEST_STRETCHED);
        let opacity = photo.opacity.as_ref().filter(|opacity| opacity.iter().any(|&level| level < CLEAR));
        let cover = opacity.map(|opacity| {
            Sums::new(
                &opacity.iter().map(|&level| if level < CLEAR { 0 } else { 255 }).collect::<Vec<_>>(),
                photo.width,
            )
        });
        let is_silhouette = opacity.is_some_and(|opacity| {
            let (mut solid, shown) = (Histogram([0; 256]), opacity.iter().filter(|&&level| level >= CLEAR).count());
            let solid_pixels = photo.light.iter().zip(opacity).filter(|&(_, &level)| level == u8::MAX);
            solid_pixels.for_each(|(&light, _)| solid.0[usize::from(light)] += 1);
            let [dark, light] = solid.ends(solid.total() / 100);
            // Where most pixels are partly clear, that is the picture's shading.
            let is_flat = 2 * solid.total() > shown && light - dark <= NARROWEST_STRETCHED;
            shown > 0 && (is_flat || levels.is_none())
        });
        Self { light, extremes, levels: levels.unwrap_or([0.0, 1.0]), cover, is_silhouette }
    }

    pub fn darkness(&self, frame: Bounds, part: Bounds) -> f64 {
        ((self.levels[1] - self.light.mean(frame, part)) / (self.levels[1] - self.levels[0])).clamp(0.0, 1.0)
    }
}
