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
    framing: Framing,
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
        Ok(Self {
            camera: Camera::new(pixels, Finish { transparent: false, ..finish }),
            framing,
            size: pixels.size,
            depth,
        })
    }

    pub fn warning(&mut self, player: &Player) -> Result<Option<String>> {
        let (width, height, depth) = (self.size.width as usize, self.size.height as usize, self.depth);
        let (background, picture) = (player.sketch.background().rgb, self.camera.picture(player)?);
        let [across, down] = self.framing.bleeds();
        let sides = [
            ("top", down, 0..width, 0..depth),
            ("right", across, width - depth..width, 0..height),
            ("bottom", down, 0..width, height - depth..height),
            ("left", across, 0..depth, 0..height),
        ];
        let mut empty = Vec::new();
        for (side, bleeds, columns, rows) in sides {
            let mut pixels = rows.flat_map(|row| &picture[row * width..][columns.clone()]);
            if bleeds && pixels.all(|pixel| pixel.iter().zip(background).all(|(own, level)| own.abs_diff(level) <= 1)) {
                empty.push(side);
            }
        }
        let place = match &empty[..] {
            [] => return Ok(None),
            [_, _, _, _] => String::new(),
            [only] => format!(" at the {only}"),
            [some @ .., last] => format!(" at the {} and {last}", some.join(", ")),
        };
        Ok(Some(format!("the sketch draws nothing in the bleed{place}, so only its background is there")))
    }
}
