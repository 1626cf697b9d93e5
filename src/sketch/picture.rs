//! A picture, ready to say how dark any rectangle of it is.

use std::sync::Arc;

use crate::error::Result;
use crate::io::{Disk, MEGABYTE, Photo};
use crate::math::{Bounds, Point, point};
use crate::params::{Asset, load};

const LONGEST_READ: u32 = 32_768;
/// A picture is shrunk to this. No line is fine enough to show more.
const LONGEST_KEPT: usize = 1536;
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
        self.0.as_deref().map_or(point(1.0, 1.0), Tone::size)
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
    pub fn darkness(&self, frame: Bounds, part: Bounds) -> f64 {
        self.0.as_ref().map_or(0.0, |tone| tone.darkness(frame, part))
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

#[derive(Debug)]
struct Tone {
    size: [usize; 2],
    /// The sum of the lightness above and left of each corner of a pixel.
    sums: Vec<u32>,
    /// The darkest and the lightest: of all, and but for a hundredth at each end.
    extremes: [f64; 2],
    levels: [f64; 2],
}

impl Tone {
    fn new(photo: &Photo) -> Self {
        let shrink = photo.width.max(photo.height).div_ceil(LONGEST_KEPT);
        let size = [photo.width, photo.height].map(|side| side.div_ceil(shrink));
        let (mut sums, mut counts) = (vec![0; (size[0] + 1) * (size[1] + 1)], [0; 256]);
        for (y, rows) in photo.light.chunks(photo.width * shrink).enumerate() {
            let mut in_row = 0;
            for x in 0..size[0] {
                let pixels = rows.chunks(photo.width).flat_map(|row| row[x * shrink..].iter().take(shrink));
                let (sum, count) = pixels.fold((0, 0), |(sum, count), &light| (sum + u32::from(light), count + 1));
                counts[(sum / count) as usize] += 1;
                in_row += sum / count;
                sums[(y + 1) * (size[0] + 1) + x + 1] = sums[y * (size[0] + 1) + x + 1] + in_row;
            }
        }
        let (area, ranked) = (size[0] * size[1], |rank: usize| {
            (0..=255_u8).find(|&level| counts[..=level.into()].iter().sum::<usize>() > rank)
        });
        let ends =
            |skipped: usize| [skipped, area - 1 - skipped].map(|rank| f64::from(ranked(rank).unwrap_or(255)) / 255.0);
        let levels = [ends(area / 100), ends(0)].into_iter().find(|[dark, light]| light - dark > NARROWEST_STRETCHED);
        Self { size, sums, extremes: ends(0), levels: levels.unwrap_or([0.0, 1.0]) }
    }

    fn size(&self) -> Point {
        point(self.size[0] as f64, self.size[1] as f64)
    }

    fn darkness(&self, frame: Bounds, part: Bounds) -> f64 {
        let pixels = |low: f64, high: f64, side: usize| {
            let first = ((low + 0.5) as usize).min(side - 1);
            (first, ((high + 0.5) as usize).clamp(first + 1, side))
        };
        let [min, max] = [part.min, part.max].map(|corner| (corner - frame.min) * (self.size().x / frame.size().x));
        let ((left, right), (top, bottom)) = (pixels(min.x, max.x, self.size[0]), pixels(min.y, max.y, self.size[1]));
        let sum = |x: usize, y: usize| self.sums[y * (self.size[0] + 1) + x];
        let light = f64::from(sum(right, bottom) + sum(left, top) - sum(left, bottom) - sum(right, top))
            / (255 * (right - left) * (bottom - top)) as f64;
        ((self.levels[1] - light) / (self.levels[1] - self.levels[0])).clamp(0.0, 1.0)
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
    Photo { width: SIDE as usize, height: SIDE as usize, light: pixels.collect() }
}

impl Asset for Picture {
    const NOUN: &str = "picture";
    const MAX_BYTES: u64 = 256 * MEGABYTE;
    const ENDINGS: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp"];

    fn names() -> Vec<&'static str> {
        vec!["none", "spheres"]
    }

    fn built_in(name: &str) -> Result<Self> {
        Ok(Self((name == "spheres").then(|| Tone::new(&spheres()).into())))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Some(Tone::new(&Photo::decode(bytes, LONGEST_READ)?).into())))
    }
}
