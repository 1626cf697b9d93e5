//! Where marks go. They arrive in canvas units, with every transform and dash already applied.

use std::sync::Arc;

use vello_cpu::kurbo::{self, BezPath, Stroke, StrokeOpts};

use super::{Cap, Color, Gradient, Join, Nib, Pen, Picture, Shape};
use crate::math::{Path, Point, Transform};

/// As in a browser.
pub const MITER_LIMIT: f64 = 10.0;

/// Receives marks as they are drawn, so that no frame is too large to hold.
pub trait Surface {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>);

    /// What is behind the marks that follow, for them to blend with.
    fn background(&mut self, _color: Color) {}

    fn clear(&mut self) {}

    /// All marks are about to give way to a picture that was made from them, as when a script adds grain.
    fn repaint(&mut self) {
        self.clear();
    }

    /// Whether it shows what is drawn beyond the canvas, on every side.
    fn has_bleed(&self) -> bool {
        false
    }

    /// Every mark so far keeps this share of its strength.
    fn fade(&mut self, _keep: f64) {}

    /// A mark is about to cover everything, and let only this share of it through.
    fn veil(&mut self, _keep: f64) {}

    /// Whether it will show a hint's words in some way of its own. If not, they are drawn.
    fn takes_hint(&mut self, _words: &HintWords) -> bool {
        false
    }
}

/// What the user might do next.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HintWords {
    pub usual: String,
    pub by_touch: String,
}

/// A stage that sets a hint's words aside.
pub struct LiftingHints<'a> {
    pub stage: &'a mut dyn Surface,
    pub hint: &'a mut Option<HintWords>,
}

impl Surface for LiftingHints<'_> {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        self.stage.mark(shape, style);
    }

    /// There is room for one.
    fn takes_hint(&mut self, words: &HintWords) -> bool {
        self.hint.get_or_insert_with(|| words.clone()) == words
    }
}

pub struct Unseen;

impl Surface for Unseen {
    fn mark(&mut self, _: Shape<'_>, _: &Style<'_>) {}
}

#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub pen: &'a Pen,
    /// In place of the pen's colour. That still gives the opacity, and tints a picture.
    pub paint: Option<&'a Paint>,
    pub clip: Option<&'a Arc<Clip>>,
    /// The transform of a stroke whose width differs with its direction. Its weight is from before that.
    pub stretch: Option<&'a Transform>,
    /// What it says, if it is the outline of a text.
    pub writing: Option<&'a Writing<'a>>,
}

pub struct Writing<'a> {
    pub lines: &'a [WrittenLine],
    /// From their coordinates to the canvas.
    pub place: Transform,
}

#[derive(Clone)]
pub struct WrittenLine {
    pub words: String,
    /// Its left end, on its baseline.
    pub start: Point,
    pub size: f64,
    pub width: f64,
}

/// Each has the way from its own coordinates to the canvas. A picture's are its pixels.
#[derive(Debug, Clone, PartialEq)]
pub enum Paint {
    Gradient(Gradient, Transform),
    Picture(Picture, Transform),
}

/// Only what is inside the path shows, and inside any `outer` one.
#[derive(Debug, PartialEq)]
pub struct Clip {
    pub path: Path,
    pub outer: Option<Arc<Clip>>,
}

impl Clip {
    /// From the innermost out.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        std::iter::successors(Some(self), |clip| clip.outer.as_deref()).map(|clip| &clip.path)
    }
}

impl Style<'_> {
    /// Whether it is only a pen.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.paint.is_none() && self.clip.is_none() && self.stretch.is_none()
    }

    /// The shape whose fill is this mark, to within `tolerance` canvas units.
    pub fn area_of(&self, mut path: BezPath, tolerance: f64) -> BezPath {
        let Some(stroke) = self.pen.stroke() else { return path };
        let Some(stretch) = self.stretch else {
            return kurbo::stroke(&path, &stroke, &StrokeOpts::default(), tolerance);
        };
        path.apply_affine(stretch.inverse().0);
        stretch.0 * kurbo::stroke(&path, &stroke, &StrokeOpts::default(), tolerance / stretch.greatest_scale())
    }
}

impl Pen {
    pub(crate) fn stroke(&self) -> Option<Stroke> {
        let Nib::Stroke(weight) = self.nib else { return None };
        let cap = match self.cap {
            Cap::Round => kurbo::Cap::Round,
            Cap::Butt => kurbo::Cap::Butt,
            Cap::Square => kurbo::Cap::Square,
        };
        let join = match self.join {
            Join::Round => kurbo::Join::Round,
            Join::Miter => kurbo::Join::Miter,
            Join::Bevel => kurbo::Join::Bevel,
        };
        Some(Stroke::new(weight.min(1e5).into()).with_caps(cap).with_join(join).with_miter_limit(MITER_LIMIT))
    }
}
