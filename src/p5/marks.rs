//! What a script has drawn, in its own pixels, and how that comes onto the paper.

use std::sync::Arc;

use vello_cpu::kurbo::{self, Affine, BezPath};

use crate::math::{Bounds, Path, Point, Size, Transform};
use crate::raster::Effect;
use crate::sketch::{Blend, Canvas, Clip, Color, MITER_LIMIT, Nib, Paint, Paper, Pen, Shape, WrittenLine};

/// What shows where a canvas is clear.
const PAGE: Color = Color::WHITE;
/// A PDF has to hold them all.
const MOST_REPAINTS_IN_A_BLEED: u32 = 4;
/// Less than half a level.
pub const INVISIBLE: f64 = 1.0 / 512.0;

#[derive(Clone)]
pub enum Figure {
    Line(Point, Point),
    Circle(Point, f64),
    Rect(Bounds),
    Path(Arc<BezPath>),
}

#[derive(Clone)]
pub struct Mark {
    pub figure: Figure,
    pub pen: Pen,
    pub place: Affine,
    /// Most marks have none, and are the smaller for it.
    pub extras: Option<Arc<Extras>>,
}

#[derive(Clone)]
pub struct Extras {
    /// Placed in the figure's coordinates.
    pub paint: Option<Paint>,
    /// In the canvas's pixels.
    pub clip: Option<Arc<Clip>>,
    pub effect: Effect,
    /// What it says, if it is a text.
    pub line: Option<WrittenLine>,
}

pub enum Op {
    Mark(Mark),
    Resize(Size),
    Clear,
    /// The same, for a picture that was made from what was there.
    Repaint {
        is_opaque: bool,
    },
    /// An opaque background.
    Wipe(Color),
    /// A translucent one.
    Wash(Color),
    /// What has just been drawn is pixels that the script made, with this many to a unit.
    Pixels(f64),
}

impl From<BezPath> for Figure {
    fn from(path: BezPath) -> Self {
        Self::Path(path.into())
    }
}

impl Figure {
    pub fn shape(&self) -> Shape<'_> {
        match *self {
            Self::Line(from, to) => Shape::Line(from, to),
            Self::Circle(center, radius) => Shape::Circle(center, radius),
            Self::Rect(bounds) => Shape::Rect(bounds, 0.0),
            Self::Path(ref path) => Shape::Path(path),
        }
    }

    /// With arcs of our own, which are the same on every system.
    pub fn path(&self) -> BezPath {
        match *self {
            Self::Circle(center, radius) => Path::circle(center, radius).0,
            _ => self.shape().path(),
        }
    }
}

impl Mark {
    /// About how much memory it takes, in plain marks.
    pub fn weight(&self) -> usize {
        if let Figure::Path(path) = &self.figure { 1 + path.elements().len() / 3 } else { 1 }
    }

    pub fn effect(&self) -> Effect {
        self.extras.as_ref().map_or(Effect::Paint, |extras| extras.effect)
    }

    pub fn clip(&self) -> Option<&Arc<Clip>> {
        self.extras.as_ref()?.clip.as_ref()
    }

    pub fn paint(&self) -> Option<&Paint> {
        self.extras.as_ref()?.paint.as_ref()
    }

    /// No less than the pixels that it reaches.
    pub fn reach(&self) -> kurbo::Rect {
        let outset = if let Nib::Stroke(weight) = self.pen.nib { f64::from(weight) * MITER_LIMIT / 2.0 } else { 0.0 };
        let own = match self.figure {
            Figure::Line(from, to) | Figure::Rect(Bounds { min: from, max: to }) => {
                kurbo::Rect::from_points(from.to_kurbo(), to.to_kurbo())
            }
            Figure::Circle(center, radius) => {
                kurbo::Rect::from_center_size(center.to_kurbo(), (2.0 * radius, 2.0 * radius))
            }
            Figure::Path(ref path) => path.control_box(),
        };
        self.place.transform_rect_bbox(own.inflate(outset, outset))
    }

    /// Whether it is laid plainly over all of a canvas, as a background is.
    pub fn covers(&self, size: Size) -> bool {
        let [_, lean, slant, ..] = self.place.as_coeffs();
        let inner = kurbo::Rect::new(0.0, 0.0, size.width.into(), size.height.into()).inset(-1e-6);
        matches!(self.figure, Figure::Rect(_))
            && (self.pen.nib, lean, slant) == (Nib::Fill, 0.0, 0.0)
            && self.clip().is_none()
            && self.effect() == Effect::Paint
            && self.reach().contains_rect(inner)
    }

    /// `outer` leads from the script's pixels to the canvas, and `clip` is the mark's own, moved by that.
    #[inline]
    pub fn draw(&self, canvas: &Canvas, outer: Affine, clip: Option<Arc<Clip>>, pen: &Pen) {
        let place = Transform(outer * self.place);
        let paint = self.paint().map(|paint| match paint {
            Paint::Gradient(gradient, own) => Paint::Gradient(gradient.clone(), place.then(*own)),
            Paint::Picture(picture, own) => Paint::Picture(picture.clone(), place.then(*own)),
        });
        let lines = self.extras.as_ref().map_or(&[][..], |extras| extras.line.as_slice());
        canvas.within(clip).transform(place).mark_in_full(self.figure.shape(), pen, paint.as_ref(), lines);
    }
}

/// The script's canvas, as it lies on the paper.
pub struct Screen {
    pub background: Color,
    /// Of the coarsest pixels that show, if any do.
    pub density: Option<f64>,
    /// How much of the background can still show through the washes of other colours.
    unveiled: f64,
    last_wash: [u8; 3],
    /// How many pictures of the canvas lie over each other.
    repaints: u32,
    size: Size,
    clips: MovedClips,
}

impl Default for Screen {
    fn default() -> Self {
        let clips = MovedClips::default();
        Self {
            background: PAGE,
            density: None,
            unveiled: 1.0,
            last_wash: PAGE.rgb,
            repaints: 0,
            size: Size::USUAL,
            clips,
        }
    }
}

/// The last clip, and the same after a transform. Many marks in a row have the same.
#[derive(Default)]
pub struct MovedClips(Option<(Arc<Clip>, Arc<Clip>)>);

impl MovedClips {
    pub fn of(&mut self, mark: &Mark, by: Affine) -> Option<Arc<Clip>> {
        let own = mark.clip()?;
        self.0.take_if(|(last, _)| !Arc::ptr_eq(last, own));
        Some(Arc::clone(&self.0.get_or_insert_with(|| (Arc::clone(own), moved(own, by))).1))
    }
}

fn moved(clip: &Clip, by: Affine) -> Arc<Clip> {
    Clip {
        path: clip.path.clone().transformed(Transform(by)),
        outer: clip.outer.as_ref().map(|outer| moved(outer, by)),
    }
    .into()
}

impl Screen {
    pub fn show(&mut self, ops: &[Op], paper: &mut Paper) {
        let first_seen = ops.iter().rposition(|op| matches!(op, Op::Clear | Op::Wipe(_))).unwrap_or(0);
        let is_repaint = |op: &Op| matches!(op, Op::Repaint { .. });
        let last_repaint = if paper.has_bleed() { 0 } else { ops.iter().rposition(is_repaint).unwrap_or(0) };
        let mut fit = self.fit(paper.bounds());
        for (index, op) in ops.iter().enumerate() {
            match *op {
                Op::Resize(size) => {
                    self.size = size;
                    fit = self.fit(paper.bounds());
                }
                _ if index < first_seen => {}
                Op::Mark(ref mark) if mark.extras.is_none() => mark.draw(paper, fit, None, &mark.pen),
                // A plot needs the lines from before that, but nothing needs the pictures.
                Op::Mark(ref mark) if index < last_repaint && matches!(mark.paint(), Some(Paint::Picture(..))) => {}
                Op::Mark(ref mark) => self.show_with_extras(mark, paper, fit),
                Op::Wipe(color) => {
                    paper.clear();
                    self.repaints = 0;
                    self.start_on(color, paper);
                }
                // Pixels end at the canvas's edge, so a bleed keeps the drawing that they were made from.
                Op::Repaint { is_opaque: true } if paper.has_bleed() && self.repaints < MOST_REPAINTS_IN_A_BLEED => {
                    self.repaints += 1;
                }
                Op::Clear | Op::Repaint { .. } => {
                    if is_repaint(op) {
                        paper.repaint();
                    } else {
                        paper.clear();
                        self.repaints = 0;
                    }
                    // Fading is towards the background. So if a wash is coming, that is its colour, and the page is a mark.
                    let wash =
                        ops[index..].iter().find_map(|op| if let Op::Wash(wash) = op { Some(*wash) } else { None });
                    self.start_on(Color { opacity: 1.0, ..wash.unwrap_or(PAGE) }, paper);
                    if self.background != PAGE {
                        paper.veil(PAGE);
                    }
                }
                Op::Wash(color) => self.wash(color, paper),
                Op::Pixels(density) => self.density = Some(density.min(self.density.unwrap_or(density))),
            }
        }
    }

    fn start_on(&mut self, color: Color, paper: &mut Paper) {
        (self.background, self.unveiled, self.density) = (color, 1.0, None);
        paper.set_background(color);
    }

    /// One of another colour than the background is a mark, until the old background no longer shows.
    fn wash(&mut self, color: Color, paper: &mut Paper) {
        if self.unveiled < INVISIBLE && self.last_wash == color.rgb {
            (self.background, self.unveiled) = (Color { opacity: 1.0, ..color }, 1.0);
            paper.set_background(self.background);
        }
        self.last_wash = color.rgb;
        if color.rgb == self.background.rgb {
            self.unveiled = 1.0 - (1.0 - self.unveiled) * (1.0 - color.opacity());
            paper.fade(color.opacity());
        } else {
            self.unveiled *= 1.0 - color.opacity();
            paper.veil(color);
        }
    }

    fn fit(&self, bounds: Bounds) -> Affine {
        let frame = bounds.fit(self.size.as_point());
        Affine::translate(frame.min.to_kurbo().to_vec2()) * Affine::scale(frame.size().x / f64::from(self.size.width))
    }

    fn show_with_extras(&mut self, mark: &Mark, paper: &Paper, fit: Affine) {
        let clip = self.clips.of(mark, fit);
        let pen = match mark.effect() {
            Effect::Paint | Effect::Atop | Effect::Keep => mark.pen,
            Effect::Erase => {
                Pen { color: PAGE.alpha(mark.pen.color.opacity()), blend: Blend::Normal, ..mark.pen }.unplotted()
            }
        };
        mark.draw(paper, fit, clip, &pen);
    }
}
