//! Finding out whether a sketch draws anything in the bleed, from a small picture of it.

use super::camera::Camera;
use super::finish::Finish;
use super::framing::Framing;
use crate::error::Result;
use crate::math::Size;
use crate::take::Player;

/// How many pixels wide the bleed is to be.
const WANTED_WIDTH: f64 = 6.0;
const LONGEST_SIDES: [f64; 2] = [200.0, 2000.0];

pub struct BleedWatch {
    pub camera: Camera,
    size: Size,
    /// How many pixels from the edge are looked at. A line along the trim itself does not count.
    depth: usize,
}

impl BleedWatch {
    pub fn new(framing: Framing, finish: Finish) -> Result<Self> {
        let trim = framing.trim.size();
        let longest = (WANTED_WIDTH * trim.x.max(trim.y) / framing.bleed).clamp(LONGEST_SIDES[0], LONGEST_SIDES[1]);
        let trim = Size { width: longest as u32, height: longest as u32 }.fit(trim);
        let pixels = framing.in_pixels(trim)?;
        let depth = ((pixels.size.width - trim.width) as usize / 4).max(1);
        Ok(Self { camera: Camera::new(pixels, Finish { transparent: false, ..finish }), size: pixels.size, depth })
    }

    pub fn warnings(&mut self, player: &Player) -> Result<Vec<String>> {
        let (width, height, depth) = (self.size.width as usize, self.size.height as usize, self.depth);
        let (background, picture) = (player.sketch.background().rgb, self.camera.picture(player)?);
        let sides = [
            ("top", 0..width, 0..depth),
            ("right", width - depth..width, 0..height),
            ("bottom", 0..width, height - depth..height),
            ("left", 0..depth, 0..height),
        ];
        let mut empty = Vec::new();
        for (side, columns, rows) in sides {
            let mut pixels = rows.flat_map(|row| &picture[row * width..][columns.clone()]);
            if pixels.all(|pixel| pixel.iter().zip(background).all(|(own, level)| own.abs_diff(level) <= 1)) {
                empty.push(side);
            }
        }
        let place = match &empty[..] {
            [] => None,
            [_, _, _, _] => Some(String::new()),
            [only] => Some(format!(" at the {only}")),
            [some @ .., last] => Some(format!(" at the {} and {last}", some.join(", "))),
        };
        let mut warnings = Vec::from_iter(
            place.map(|place| format!("the sketch draws nothing in the bleed{place}, so only its background is there")),
        );
        if player.sketch.density().is_some() {
            warnings.push("the sketch's pixels end at its canvas, so the bleed has none of their grain or filters; look at its edge".into());
        }
        Ok(warnings)
    }
}
