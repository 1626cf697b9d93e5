//! A picture: its colours, and how dark any rectangle of it is.

mod levels;
mod separation;
mod sums;
mod tone;

use std::fmt::{self, Debug};
use std::sync::{Arc, OnceLock};

use image::{Rgba, RgbaImage};
use vello_cpu::Pixmap;

use self::levels::Levels;
pub use self::levels::{premultiplied, scaled};
pub use self::separation::Separation;
use self::tone::Tone;
use super::Color;
use crate::error::Result;
use crate::io::{Disk, MEGABYTE, Photo, convert};
use crate::math::{Bounds, Point, point};
use crate::params::{Asset, Bytes, load};

const LONGEST_READ: u32 = 32_768;
/// Its colours are shrunk to this: A2 at 300 to the inch, and more.
const LONGEST_DRAWN: u32 = 8192;
/// Anything lighter than this is paper.
const BLANK: f64 = 0.96;

/// A picture to draw or to read. As a parameter, declared with [`file`](crate::file()), it is `none`, `spheres`, or the
/// user's own file.
///
/// ```
/// use wanderbook::{Bounds, Picture, point};
///
/// let picture = Picture::open("spheres")?;
/// let frame = picture.fit(Bounds::new(point(0.0, 0.0), point(1000.0, 1000.0)));
/// let darkness = |x, y| picture.darkness(frame, Bounds::around(point(x, y), point(10.0, 10.0)));
/// assert!(darkness(700.0, 600.0) > 0.5 && darkness(20.0, 20.0) == 0.0);
/// assert!(picture.color_at(frame, point(700.0, 600.0)).red() < 128);
/// # Ok::<(), wanderbook::Error>(())
/// ```
#[derive(Clone)]
pub struct Picture(Option<Arc<Content>>);

/// A file's colours are decoded only if they are asked for, and a made picture's tone likewise.
#[derive(Default)]
struct Content {
    size: Point,
    file: Vec<u8>,
    tone: OnceLock<Tone>,
    colors: OnceLock<RgbaImage>,
    levels: Levels,
    /// Whether it is enlarged without smoothing.
    is_blocky: bool,
}

impl Content {
    fn tone(&self) -> &Tone {
        self.tone.get_or_init(|| Tone::new(&Photo::of(self.colors().clone().into())))
    }

    fn colors(&self) -> &RgbaImage {
        self.colors.get_or_init(|| Photo::colors(&self.file, LONGEST_DRAWN).expect("it decoded when it was read"))
    }
}

impl Picture {
    /// `none`, `spheres`, or the path of a file. A sketch must not call this, but declare a parameter.
    pub fn open(name: &str) -> Result<Self> {
        load(name, &Disk)
    }

    /// Made from the colour of each pixel, by its column and row. Each side is from 1 to 8,192.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, LONGEST_DRAWN));
        Self::of(RgbaImage::from_fn(width, height, |x, y| Rgba(color(x, y).to_rgba8())), false)
    }

    pub(crate) fn of(colors: RgbaImage, is_blocky: bool) -> Self {
        let size = point(colors.width().into(), colors.height().into());
        Self(Some(Content { size, colors: colors.into(), is_blocky, ..Content::default() }.into()))
    }

    pub(crate) fn is_blocky(&self) -> bool {
        self.0.as_ref().is_some_and(|content| content.is_blocky)
    }

    /// Whether the user chose `none`, which draws nothing and reads as one white pixel.
    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> Point {
        self.0.as_ref().map_or(point(1.0, 1.0), |content| content.size)
    }

    /// The largest frame of its shape in the middle of `room`.
    pub fn fit(&self, room: Bounds) -> Bounds {
        room.fit(self.tone().map_or(self.size(), |tone| tone.light.size()))
    }

    /// Its colour at a place, when it fills `frame`. Beyond that, its edge goes on.
    pub fn color_at(&self, frame: Bounds, place: Point) -> Color {
        let (Some(content), within) = (&self.0, place - frame.min) else { return Color::WHITE };
        let (colors, pixel) =
            (content.colors(), |share: f64, side: u32| ((share * f64::from(side)) as u32).min(side - 1));
        let (x, y) =
            (pixel(within.x / frame.size().x, colors.width()), pixel(within.y / frame.size().y, colors.height()));
        Color::from_rgba8(colors.get_pixel(x, y).0)
    }

    /// Whether all of it is nearly white.
    pub fn is_white(&self) -> bool {
        self.tone().is_none_or(|tone| tone.extremes[0] > BLANK)
    }

    /// Whether all of it is nearly black.
    pub fn is_black(&self) -> bool {
        self.tone().is_some_and(|tone| tone.extremes[1] < 1.0 - BLANK)
    }

    /// How dark `part` is when the picture fills `frame`: from 0 for its lightest tones to 1 for its darkest.
    ///
    /// What is clear counts as white.
    pub fn darkness(&self, frame: Bounds, part: Bounds) -> f64 {
        self.tone().map_or(0.0, |tone| tone.darkness(frame, part))
    }

    /// How much of `part` is not clear when the picture fills `frame`, from 0 to 1.
    pub fn cover(&self, frame: Bounds, part: Bounds) -> f64 {
        self.tone().and_then(|tone| tone.cover.as_ref()).map_or(1.0, |cover| cover.mean(frame, part))
    }

    /// Whether it is a shape in one tone on a clear ground, as many logos are.
    pub fn is_silhouette(&self) -> bool {
        self.tone().is_some_and(|tone| tone.is_silhouette)
    }

    fn tone(&self) -> Option<&Tone> {
        self.0.as_deref().map(Content::tone)
    }

    pub(crate) fn colors(&self) -> Option<&RgbaImage> {
        self.0.as_deref().map(Content::colors)
    }

    /// For drawing it about this many pixels wide.
    pub(crate) fn pixmap(&self, width: f64) -> Option<&Arc<Pixmap>> {
        self.0.as_ref().map(|content| content.levels.at_least(width, content.colors()))
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Picture({} by {})", self.size().x, self.size().y)
    }
}

/// Three balls on a table, lit from the top left, so that there is a picture to try without a file.
fn spheres() -> Picture {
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
    Picture::from_fn(SIDE, SIDE, |x, y| Color::grey((255.0 * light(point(x.into(), y.into()) / SIDE.into())) as u8))
}

impl Asset for Picture {
    const NOUN: &str = "picture";
    const MAX_BYTES: u64 = 256 * MEGABYTE;
    const ENDINGS: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff"];

    fn names() -> Vec<&'static str> {
        vec!["none", "spheres"]
    }

    fn built_in(name: &str) -> Result<Self> {
        Ok(if name == "spheres" { spheres() } else { Self(None) })
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let photo = Photo::decode(bytes, LONGEST_READ)?;
        let (size, tone) = (point(photo.width as f64, photo.height as f64), Tone::new(&photo).into());
        Ok(Self(Some(Content { size, file: bytes.to_vec(), tone, ..Content::default() }.into())))
    }

    fn convert(bytes: &[u8]) -> Result<Option<Bytes>> {
        Ok(convert::to_png(bytes)?.map(|png| (png, "png")))
    }

    fn shareable(bytes: &[u8]) -> Result<Option<Bytes>> {
        Photo::without_metadata(bytes).map(Some)
    }
}
