//! Shapes that become a mask, between `beginClip` and `endClip`.

use vello_cpu::kurbo::{Affine, Shape};

use super::Layer;
use crate::error::{Result, fail};
use crate::math::Path;
use crate::p5::desk::Desk;
use crate::p5::marks::Figure;
use crate::sketch::Clip;

/// Each mark is cut by every clip that it is within.
const MOST_NESTED: usize = 256;

pub struct Clipping {
    path: Path,
    is_inverted: bool,
}

impl Clipping {
    /// All go the same way round, so that none cuts a hole in another.
    pub fn add(&mut self, figure: &Figure, place: Affine, desk: &Desk) -> Result<()> {
        let path = place * figure.path();
        desk.charge(path.elements().len())?;
        if path.is_finite() {
            self.path.0.extend(if path.area() < 0.0 { path.reverse_subpaths() } else { path });
        }
        Ok(())
    }
}

impl Layer {
    /// `path` is in the layer's units.
    pub fn clip_to(&mut self, path: Path) -> Result<()> {
        let outer = self.state.clip.clone();
        // A sketch that clips in every frame, and never pops, repeats itself.
        if outer.iter().flat_map(|clip| clip.paths()).any(|known| *known == path) {
            return Ok(());
        }
        if outer.iter().flat_map(|clip| clip.paths()).count() == MOST_NESTED {
            fail!("too many clips within each other: the limit is {MOST_NESTED}; put `push` and `pop` round each");
        }
        self.state.clip = Some(Clip { path, outer }.into());
        Ok(())
    }

    pub fn begin_clip(&mut self, is_inverted: bool) {
        self.clipping = Some(Clipping { path: Path::new(), is_inverted });
    }

    pub fn end_clip(&mut self) -> Result<()> {
        match self.clipping.take() {
            None => fail!("`endClip` has no `beginClip`"),
            Some(Clipping { path, is_inverted: false }) => self.clip_to(path),
            Some(Clipping { path, is_inverted: true }) => {
                self.clip_to(Path::rect(self.bounds().inset(-1.0)).with_hole(&path))
            }
        }
    }
}
