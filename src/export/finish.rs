//! What an export leaves out of the picture in the window.

use crate::error::Result;
use crate::raster::{CLEAR, Pixel, opaque};
use crate::sketch::{Color, Role, Shape, Style, Surface};
use crate::take::{Player, Take};

/// Hints are always left out.
#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct Finish {
    /// No guides.
    pub bare: bool,
    /// No background.
    pub transparent: bool,
    /// On every side. A rendering sets it.
    #[serde(skip)]
    pub has_bleed: bool,
}

impl Finish {
    pub fn background(self, player: &Player) -> Pixel {
        if self.transparent { CLEAR } else { opaque(player.sketch.background()) }
    }

    /// What is round the canvas, in a picture of another shape.
    pub fn padding(self, player: &Player) -> Pixel {
        if self.transparent { CLEAR } else { opaque(player.darkened(player.sketch.background())) }
    }

    pub fn advance(self, player: &mut Player, take: &Take, papers: &mut [&mut dyn Surface]) -> Result<()> {
        player.advance(take, &mut Sieve(self, papers))
    }

    pub fn draw(self, player: &Player, stage: &mut dyn Surface) -> Result<()> {
        player.draw(&mut Sieve(self, &mut [stage]))
    }
}

/// Passes on what is kept, to several surfaces.
struct Sieve<'a, 'b>(Finish, &'a mut [&'b mut dyn Surface]);

impl Surface for Sieve<'_, '_> {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        let is_kept = match style.pen.role {
            Role::Art | Role::Unplotted => true,
            Role::Veil => !self.0.transparent,
            Role::Guide => !self.0.bare,
            Role::Hint => false,
        };
        if is_kept {
            self.1.iter_mut().for_each(|surface| surface.mark(shape, style));
        }
    }

    fn background(&mut self, color: Color) {
        self.1.iter_mut().for_each(|surface| surface.background(color));
    }

    fn clear(&mut self) {
        self.1.iter_mut().for_each(|surface| surface.clear());
    }

    fn has_bleed(&self) -> bool {
        self.0.has_bleed
    }

    fn repaint(&mut self) {
        self.1.iter_mut().for_each(|surface| surface.repaint());
    }

    fn veil(&mut self, keep: f64) {
        if self.0.transparent {
            return self.fade(keep);
        }
        self.1.iter_mut().for_each(|surface| surface.veil(keep));
    }

    fn fade(&mut self, keep: f64) {
        self.1.iter_mut().for_each(|surface| surface.fade(keep));
    }
}
