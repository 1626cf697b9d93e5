//! Shapes that become a mask, between `beginClip` and `endClip`.

use vello_cpu::kurbo::{Affine, Shape};

use super::{Layer, Method};
use crate::error::{Result, fail};
use crate::math::Path;
use crate::p5::call::Reply;
use crate::p5::host::Host;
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
    pub fn add(&mut self, figure: &Figure, place: Affine, host: &Host) -> Result<()> {
        let path = place * figure.path();
        host.charge(path.elements().len())?;
        if path.is_finite() {
            self.path.0.extend(if path.area() < 0.0 { path.reverse_subpaths() } else { path });
        }
        Ok(())
    }
}

impl Layer {
    /// `path` is in the layer's pixels.
    pub(super) fn clip_to(&mut self, path: Path) -> Result<Reply> {
        let outer = self.state.clip.clone();
        // A sketch that clips in every frame, and never pops, repeats itself.
        if outer.iter().flat_map(|clip| clip.paths()).any(|known| *known == path) {
            return Ok(Reply::This);
        }
        if outer.iter().flat_map(|clip| clip.paths()).count() == MOST_NESTED {
            fail!("too many clips within each other: the limit is {MOST_NESTED}; put `push` and `pop` round each");
        }
        self.state.clip = Some(Clip { path, outer }.into());
        Ok(Reply::This)
    }
}

pub const METHODS: &[Method] = &[
    ("_beginClip", |layer, call| {
        layer.clipping = Some(Clipping { path: Path::new(), is_inverted: call.is_true(0) });
        Ok(Reply::This)
    }),
    ("endClip", |layer, _| match layer.clipping.take() {
        None => fail!("`endClip` has no `beginClip`"),
        Some(Clipping { path, is_inverted: false }) => layer.clip_to(path),
        Some(Clipping { path, is_inverted: true }) => {
            layer.clip_to(Path::rect(layer.bounds().inset(-1.0)).with_hole(&path))
        }
    }),
];
