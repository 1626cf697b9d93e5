//! What a sketch draws on.

mod marking;
mod shapes;

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::{Clip, Color, HintWords, Pen, Role, Surface};
use crate::math::{Bounds, Path, Point, Transform};

/// A layer to draw on. Its short side is 1080 units, the origin is top left, and y points down.
///
/// [`translate`](Self::translate), [`rotate`](Self::rotate), [`clip`](Self::clip) and their kin leave it as it is, and
/// return another view of the same layer. So there is nothing to undo, and no `push` to forget the `pop` of.
///
/// ```
/// # use wanderbook::prelude::*;
/// # wanderbook::internals::example(|stage| {
/// let turned = stage.translate(point(540.0, 540.0)).rotate(0.3);
/// turned.rect(Bounds::around(point(0.0, 0.0), point(200.0, 200.0)), Color::WHITE.fill());
/// assert_eq!(turned.to_canvas(point(0.0, 0.0)), point(540.0, 540.0));
/// # });
/// ```
pub struct Canvas<'a> {
    surface: &'a RefCell<&'a mut dyn Surface>,
    bounds: Bounds,
    transform: Option<Transform>,
    clip: Option<Arc<Clip>>,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(surface: &'a RefCell<&'a mut dyn Surface>, bounds: Bounds) -> Self {
        Self { surface, bounds, transform: None, clip: None }
    }

    pub(crate) fn on<T>(surface: &mut dyn Surface, bounds: Bounds, draw: impl FnOnce(Canvas<'_>) -> T) -> T {
        let surface = RefCell::new(surface as &mut dyn Surface);
        draw(Canvas::new(&surface, bounds))
    }

    /// Whether the words will be shown in some other way, and so need not be drawn.
    pub(crate) fn offer_hint(&self, words: &HintWords) -> bool {
        self.surface.borrow_mut().takes_hint(words)
    }

    /// The whole canvas, whatever the transform.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// With the origin moved.
    #[must_use = "it is the returned canvas that is moved"]
    pub fn translate(&self, by: Point) -> Self {
        self.transform(Transform::IDENTITY.translate(by))
    }

    /// Turned clockwise about the origin.
    #[must_use = "it is the returned canvas that is turned"]
    pub fn rotate(&self, radians: f64) -> Self {
        self.transform(Transform::IDENTITY.rotate(radians))
    }

    /// Enlarged from the origin, the widths of lines too.
    #[must_use = "it is the returned canvas that is scaled"]
    pub fn scale(&self, factor: f64) -> Self {
        self.stretch(factor, factor)
    }

    /// The same by a factor each way. A negative one mirrors.
    #[must_use = "it is the returned canvas that is stretched"]
    pub fn stretch(&self, across: f64, down: f64) -> Self {
        self.transform(Transform::IDENTITY.stretch(across, down))
    }

    /// With upright lines leaning by one angle and level lines by the other, in radians.
    #[must_use = "it is the returned canvas that is sheared"]
    pub fn shear(&self, across: f64, down: f64) -> Self {
        self.transform(Transform::IDENTITY.shear(across, down))
    }

    /// With any change of coordinates.
    #[must_use = "it is the returned canvas that is transformed"]
    pub fn transform(&self, inner: Transform) -> Self {
        let transform = Some(self.transform.map_or(inner, |outer| outer.then(inner)));
        Self { transform, clip: self.clip.clone(), ..*self }
    }

    /// Showing only what is inside `path`.
    #[must_use = "it is the returned canvas that is clipped"]
    pub fn clip(&self, path: &Path) -> Self {
        let path = Path(super::Shape::Path(&path.clone().transformed(self.transform.unwrap_or_default()).0).path());
        Self { clip: Some(Clip { path, outer: self.clip.clone() }.into()), ..*self }
    }

    /// Showing only what is inside a clip that is in canvas units already.
    pub(crate) fn within(&self, clip: Option<Arc<Clip>>) -> Self {
        Self { clip, ..*self }
    }

    /// Where on the canvas a place in these coordinates is.
    pub fn to_canvas(&self, place: Point) -> Point {
        self.transform.unwrap_or_default().apply(place)
    }

    /// The other way, as for the pointer.
    pub fn from_canvas(&self, place: Point) -> Point {
        self.transform.unwrap_or_default().inverse().apply(place)
    }
}

/// The [`Canvas`] that keeps its marks from frame to frame.
pub struct Paper<'a>(pub(crate) Canvas<'a>);

impl Paper<'_> {
    /// The background changes, in the middle of a frame.
    pub(crate) fn set_background(&mut self, color: Color) {
        self.0.surface.borrow_mut().background(color);
    }

    /// Covers everything with a colour, which need not be the background's.
    pub(crate) fn veil(&mut self, color: Color) {
        if color.opacity < 1.0 {
            self.0.surface.borrow_mut().veil(1.0 - color.opacity());
        }
        self.rect(self.bounds.inset(-self.bounds.size().x), Pen { role: Role::Veil, ..color.fill() });
    }

    pub(crate) fn has_bleed(&self) -> bool {
        self.0.surface.borrow().has_bleed()
    }

    /// Wipes away every mark, for a picture that was made from them. A plot keeps them.
    pub(crate) fn repaint(&mut self) {
        self.0.surface.borrow_mut().repaint();
    }

    /// Wipes away every mark.
    pub fn clear(&mut self) {
        self.0.surface.borrow_mut().clear();
    }

    /// Takes `amount`, from 0 to 1, of their strength from all marks. Called each frame, it makes trails.
    pub fn fade(&mut self, amount: f64) {
        if amount >= 1.0 {
            self.clear();
        } else if amount > 0.0 {
            self.0.surface.borrow_mut().fade(1.0 - amount);
        }
    }
}

impl<'a> Deref for Paper<'a> {
    type Target = Canvas<'a>;
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Paper<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
