//! A canvas, a graphics buffer or an image, and p5's functions that draw on one.

mod blur;
mod clipping;
pub mod field;
mod glow;
mod images;
pub mod layout;
pub mod lettering;
pub mod paths;
mod pictures;
mod shapes;
mod showing;
mod splines;
pub mod style;
pub mod text;
pub mod vertices;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use vello_cpu::kurbo::{self, Affine, ParamCurveArclen};

use self::clipping::Clipping;
pub use self::images::{Fit, Placing};
use self::showing::Showing;
use self::style::{Ink, Shading, State};
use self::vertices::Vertices;
use super::assets::LONGEST_SIDE;
use super::desk::{Desk, Lesson, PIXELS_TO_A_MARK, Rules};
use super::marks::{Extras, Figure, Mark, Op};
use super::pixels::{Pixels, Reading};
use crate::error::{Result, fail};
use crate::math::{Bounds, Point, Size, Transform, dash};
use crate::raster::Effect;
use crate::sketch::{Blend, Color, Join, Nib, Paint, Pen, WrittenLine};

const MOST_PIXELS: usize = 64 << 20;
/// Of all layers together: a gigabyte.
const MOST_LIVE_PIXELS: usize = 256 << 20;
const MOST_DASHES: f64 = 1e5;
/// In plain marks: what it costs to show a buffer's background again.
const WASH: usize = 100;

pub type SharedLayer = Rc<RefCell<Layer>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The one that is seen.
    Canvas,
    /// A graphics buffer, or a part that has been copied from one or from the canvas.
    Buffer,
    /// One whose pixels are a file's, or are counted out by the script. `--density` cannot give it more.
    Image,
}

pub struct Layer {
    pub desk: Rc<Desk>,
    role: Role,
    /// In the script's units.
    pub size: Size,
    pixels: Pixels,
    /// The density that the script believes in. A browser measures shadows and blurs in those pixels.
    own_density: f64,
    pub state: State,
    saved: Vec<State>,
    vertices: Vertices,
    clipping: Option<Clipping>,
    showing: Showing,
    /// While it is being written.
    line: Option<WrittenLine>,
    /// Whether it is the canvas, or its pixels were copied from that.
    is_of_canvas: bool,
}

impl Drop for Layer {
    fn drop(&mut self) {
        self.desk.live_pixels.update(|live| live - self.pixels.size.area());
    }
}

fn whole(sides: Point) -> Size {
    Size { width: (sides.x as u32).max(1), height: (sides.y as u32).max(1) }
}

fn is_too_large(size: Size) -> bool {
    size.width.max(size.height) > LONGEST_SIDE || size.area() > MOST_PIXELS
}

/// A size in whole pixels, if there is room for it.
fn allowed(desk: &Desk, sides: Point) -> Result<Size> {
    desk.may_go_on()?;
    let size = whole(sides);
    if is_too_large(size) {
        fail!("{size} is too large: the limit is {LONGEST_SIDE} a side and {} million pixels", MOST_PIXELS / 1_000_000);
    }
    if desk.live_pixels.get() + size.area() > MOST_LIVE_PIXELS {
        desk.wants_room.set(true);
        fail!(
            "the sketch has run out of memory for pictures: the limit is {} million pixels in all",
            MOST_LIVE_PIXELS / 1_000_000
        );
    }
    Ok(size)
}

impl Layer {
    /// It has the density of the one that it is `like`, and otherwise the usual.
    pub fn new(desk: &Rc<Desk>, sides: Point, role: Role, reading: Reading, like: Option<&Self>) -> Result<Self> {
        let mut layer = Self {
            desk: Rc::clone(desk),
            role,
            size: whole(sides),
            pixels: Pixels::new(Size { width: 0, height: 0 }, reading, desk.manner()),
            own_density: like.map_or(1.0, |like| like.own_density),
            state: State::default(),
            saved: Vec::new(),
            vertices: Vertices::default(),
            clipping: None,
            showing: Showing::default(),
            line: None,
            is_of_canvas: role == Role::Canvas,
        };
        let usual = desk.forced_density.filter(|_| role != Role::Image).unwrap_or(1.0);
        layer.resize(sides, like.map_or(usual, Self::density))?;
        Ok(layer)
    }

    pub fn density(&self) -> f64 {
        self.pixels.density
    }

    /// A script that asks for 1 or less counts on it. Any other has shown that it can take what `--density` gives.
    pub fn set_density(&mut self, asked: f64) -> Result<()> {
        let forced = self.desk.forced_density.filter(|&forced| forced != asked);
        if forced.is_some() && asked <= 1.0 && self.role == Role::Canvas {
            self.desk.warn(
                "--density has no effect, since the sketch counts on this `pixelDensity`; give it a larger canvas",
            );
        }
        self.resize(self.size.as_point(), forced.filter(|_| asked > 1.0).unwrap_or(asked))?;
        self.own_density = if self.desk.forced_density == Some(asked) { 1.0 } else { asked };
        Ok(())
    }

    /// It is then clear.
    pub fn resize(&mut self, sides: Point, wanted_density: f64) -> Result<()> {
        let (size, mut density) = (whole(sides), wanted_density);
        while density > 1.0 && is_too_large(whole(size.as_point() * density)) {
            density = (density.ceil() - 1.0).min(LONGEST_SIDE.into());
        }
        let pixels = allowed(&self.desk, size.as_point() * density)?;
        if density != wanted_density {
            let most = MOST_PIXELS / 1_000_000;
            self.desk.warn(&format!("the density is only {density}, since a picture may have {most} million pixels"));
        }
        self.desk.live_pixels.update(|live| live + pixels.area() - self.pixels.size.area());
        (self.size, self.pixels.size, self.pixels.density) = (size, pixels, density);
        (self.state.place, self.state.clip) = (Affine::IDENTITY, None);
        if self.role == Role::Canvas {
            self.desk.send(Op::Resize(size));
        }
        self.clear();
        Ok(())
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(Point::default(), self.size.as_point())
    }

    /// To read or to change.
    fn pixels(&mut self) -> Result<&mut Pixels> {
        match self.desk.rules {
            _ if self.pixels.expect_reading() => Ok(&mut self.pixels),
            Rules::Old => fail!(
                "the canvas was not kept for reading, since nothing in the code seemed to read it; call `loadPixels()` in `setup`"
            ),
            Rules::First | Rules::Second => self.desk.learn(Lesson::ReadsCanvas),
        }
    }

    pub fn clear(&mut self) {
        self.pixels.clear();
        if self.role == Role::Canvas {
            self.showing = Showing::default();
            self.desk.send(Op::Clear);
        }
    }

    pub fn background(&mut self, color: Color) -> Result<()> {
        let ink = Ink { color, shading: None, erasing: None, ..self.state.fill };
        self.put(Mark { place: Affine::IDENTITY, ..self.mark(Figure::Rect(self.bounds()), &ink, Nib::Fill) })
    }

    /// Its fill, and then its outline.
    #[inline]
    fn draw(&mut self, figure: Figure) -> Result<()> {
        if let Some(clipping) = &mut self.clipping {
            return clipping.add(&figure, self.state.place, &self.desk);
        }
        self.fill(&figure)?;
        self.outline(figure)
    }

    #[inline]
    fn fill(&mut self, figure: &Figure) -> Result<()> {
        if !self.state.fill.is_used {
            return Ok(());
        }
        self.put(self.mark(figure.clone(), &self.state.fill, Nib::Fill))
    }

    #[inline]
    fn outline(&mut self, figure: Figure) -> Result<()> {
        if !self.state.stroke.is_used {
            return Ok(());
        }
        let has_corners = !matches!(figure, Figure::Line(..) | Figure::Circle(..));
        let figure = self
            .state
            .dashes
            .as_ref()
            .and_then(|pattern| dashed(&figure, pattern, self.state.dash_offset, self.desk.rules))
            .unwrap_or(figure);
        let mut mark = self.mark(figure, &self.state.stroke, Nib::Stroke(self.state.weight));
        // Round pens are drawn more quickly.
        mark.pen.join = if has_corners { self.state.join } else { Join::Round };
        self.put(mark)
    }

    #[inline]
    fn mark(&self, figure: Figure, ink: &Ink, nib: Nib) -> Mark {
        let State { place, cap, blend, opacity, .. } = self.state;
        let effect = if ink.erasing.is_some() { Effect::Erase } else { self.state.effect };
        let shading = ink.shading.as_ref().filter(|_| ink.erasing.is_none());
        let color = ink.erasing.unwrap_or(if shading.is_some() { Color::WHITE } else { ink.color });
        let pen = Pen { nib, cap, blend, ..Color { opacity: color.opacity * opacity, ..color }.fill() };
        let mut mark = Mark { figure, pen, place, extras: None };
        let paint = shading.map(|shading| match shading {
            Shading::Gradient(gradient) => Paint::Gradient(gradient.clone(), Transform::IDENTITY),
            Shading::Field(field) => field.paint(&mark, self.bounds(), self.density()),
        });
        mark.extras = self.extras(paint, effect);
        mark
    }

    #[inline]
    fn extras(&self, paint: Option<Paint>, effect: Effect) -> Option<Arc<Extras>> {
        let is_plain = paint.is_none() && self.state.clip.is_none() && effect == Effect::Paint && self.line.is_none();
        (!is_plain).then(|| Extras { paint, clip: self.state.clip.clone(), effect, line: self.line.clone() }.into())
    }

    #[inline]
    fn put(&mut self, mark: Mark) -> Result<()> {
        let made = if let Some(Paint::Picture(picture, _)) = mark.paint() { picture.size() } else { Point::default() };
        self.put_weighing(mark, (made.x * made.y) as usize / PIXELS_TO_A_MARK)
    }

    /// `more` is the weight of a picture that was made for it.
    #[inline]
    fn put_weighing(&mut self, mark: Mark, more: usize) -> Result<()> {
        if self.state.shadow.shows() && mark.effect() == Effect::Paint && !mark.covers(self.size) {
            self.cast_shadow(&mark)?;
        }
        if self.state.blur > 0.0 {
            return self.put_blurred(&mark, self.state.blur, None);
        }
        self.put_alone(mark, more)
    }

    /// With no shadow.
    #[inline]
    fn put_alone(&mut self, mut mark: Mark, more: usize) -> Result<()> {
        self.desk.charge(mark.weight() + more)?;
        if self.state.replaces {
            self.clear();
        }
        let covers = mark.extras.is_none() && mark.covers(self.size);
        // There is nothing to blend with on a clear canvas, though the paper would show the page there.
        if covers && self.pixels.is_clear() {
            mark.pen.blend = Blend::Normal;
        }
        let background = Some(mark.pen.color).filter(|_| covers && mark.pen.blend == Blend::Normal);
        if background.is_some_and(|color| color.opacity == 1.0) {
            self.pixels.clear();
        }
        let wash = if covers && self.role != Role::Canvas && self.desk.rules != Rules::Old { WASH } else { 0 };
        self.pixels.add(&mark, more + wash);
        match self.role {
            Role::Buffer | Role::Image => self.desk.replay_left.update(|left| left + mark.weight() + wash),
            Role::Canvas => self.show(mark, background)?,
        }
        Ok(())
    }
}

/// `None` if there would be too many to see.
fn dashed(figure: &Figure, pattern: &[f64], offset: f64, rules: Rules) -> Option<Figure> {
    if rules != Rules::Old {
        return dash(&figure.path(), pattern, offset, MOST_DASHES).map(Figure::from);
    }
    // An older take may read the pixels, and so needs them exactly where they were.
    let (path, period) = (figure.path(), pattern.iter().sum::<f64>());
    let length: f64 = path.segments().map(|part| part.arclen(1.0)).sum();
    (length / period * (pattern.len() as f64) < MOST_DASHES)
        .then(|| kurbo::dash(path.iter(), offset.rem_euclid(period), pattern).collect::<kurbo::BezPath>().into())
}
