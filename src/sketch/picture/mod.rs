//! A picture, ready to say how dark any rectangle of it is.

mod sums;

use std::sync::Arc;

use self::sums::{Histogram, Sums};
use crate::error::Result;
use crate::io::{Disk, MEGABYTE, Photo};
use crate::math::{Bounds, Point, point};
use crate::params::{Asset, Bytes, load};

const LONGEST_READ: u32 = 32_768;
/// A pixel with less opacity than this is clear.
const CLEAR: u8 = 32;
/// Anything lighter than this is paper.
const BLANK: f64 = 0.96;
/// A picture whose tones span less than this is left as flat as it is.
const NARROWEST_STRETCHED: f64 = 0.1;

/// A picture as a parameter: `none`, `spheres`, or the user's own file. Declare it with [`file`](crate::file()).
///
/// ```
/// use wanderbook::{Bounds, Picture, point};
///
/// let picture = Picture::open("spheres")?;
/// let frame = Bounds::new(point(0.0, 0.0), point(1000.0, 1000.0)).fit(picture.size());
/// let darkness = |x, y| picture.darkness(frame, Bounds::around(point(x, y), point(10.0, 10.0)));
/// assert!(darkness(700.0, 600.0) > 0.5 && darkness(20.0, 20.0) == 0.0);
/// # Ok::<(), wanderbook::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Picture(Option<Arc<Tone>>);

impl Picture {
    /// `none`, `spheres`, or the path of a file. A sketch must not call this, but declare a parameter.
    pub fn open(name: &str) -> Result<Self> {
        load(name, &Disk)
    }

    /// Whether the user chose `none`, which is one white pixel.
    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// Its width and height, in the pixels that were kept of it.
    pub fn size(&self) -> Point {
        self.0.as_deref().map_or(point(1.0, 1.0), |tone| tone.light.size())
    }

    /// Whether all of it is nearly white.
    pub fn is_white(&self) -> bool {
        self.0.as_ref().is_none_or(|tone| tone.extremes[0] > BLANK)
    }

    /// Whether all of it is nearly black.
    pub fn is_black(&self) -> bool {
        self.0.as_ref().is_some_and(|tone| tone.extremes[1] < 1.0 - BLANK)
    }

    /// How dark `part` is when the picture fills `frame`: from 0 for its lightest tones to 1 for its darkest.
    ///
    /// What is clear counts as white.
    pub fn darkness(&self, frame: Bounds, part: Bounds) -> f64 {
        self.0.as_ref().map_or(0.0, |tone| tone.darkness(frame, part))
    }

    /// How much of `part` is not clear when the picture fills `frame`, from 0 to 1.
    pub fn cover(&self, frame: Bounds, part: Bounds) -> f64 {
        self.0.as_ref().and_then(|tone| tone.cover.as_ref()).map_or(1.0, |cover| cover.mean(frame, part))
    }

    /// Whether it is a shape in one tone on a clear ground, as many logos are.
    pub fn is_silhouette(&self) -> bool {
        self.0.as_ref().is_some_and(|tone| tone.is_silhouette)
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

#[derive(Debug)]
struct Tone {
    light: Sums,
    /// The darkest and the lightest: of all, and but for a hundredth at each end.
    extremes: [f64; 2],
    levels: [f64; 2],
    /// Unless no part is clear.
    cover: Option<Sums>,
    is_silhouette: bool,
}

impl Tone {
    fn new(photo: &Photo) -> Self {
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

    fn darkness(&self, frame: Bounds, part: Bounds) -> f64 {
        ((self.levels[1] - self.light.mean(frame, part)) / (self.levels[1] - self.levels[0])).clamp(0.0, 1.0)
    }
}

/// Three balls on a table, lit from the top left, so that there is a picture to try without a file.
fn spheres() -> Photo {
    const SIDE: u32 = 512;
    const BALLS: [(Point, f64); 3] = [(point(0.24, 0.76), 0.14), (point(0.8, 0.74), 0.1), (point(0.52, 0.4), 0.33)];
    let light = |at: Point| {
        let on_ball = BALLS.iter().map(|&(middle, radius)| (at - middle) / radius).find(|offset| offset.length() < 1.0);
        let shadow = |&(middle, radius): &(Point, f64)| {
            let offset = (at - middle) / radius - point(0.4, 0.95);
            (0.1 + 0.55 * (offset.x * offset.x + 9.0 * offset.y * offset.y)).min(1.0)
        };
        on_ball.map_or_else(
            || BALLS.iter().map(shadow).product(),
            |offset| 0.12 + 0.7 * (offset.dot(point(-0.55, -0.6)) + 0.58 * (1.0 - offset.dot(offset)).sqrt()),
        )
    };
    let pixels = (0..SIDE * SIDE)
        .map(|index| (255.0 * light(point((index % SIDE).into(), (index / SIDE).into()) / SIDE.into())) as u8);
    Photo { width: SIDE as usize, height: SIDE as usize, light: pixels.collect(), opacity: None }
}

impl Asset for Picture {
    const NOUN: &str = "picture";
    const MAX_BYTES: u64 = 256 * MEGABYTE;
    const ENDINGS: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff"];

    fn names() -> Vec<&'static str> {
        vec!["none", "spheres"]
    }

    fn built_in(name: &str) -> Result<Self> {
        Ok(Self((name == "spheres").then(|| Tone::new(&spheres()).into())))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Some(Tone::new(&Photo::decode(bytes, LONGEST_READ)?).into())))
    }

    fn shareable(bytes: &[u8]) -> Result<Option<Bytes>> {
        Photo::without_metadata(bytes).map(Some)
    }
}
