//! A canvas, a graphics buffer or an image, and p5's functions that draw on one.

mod blur;
mod clipping;
mod context;
mod images;
mod layout;
mod pictures;
mod shapes;
mod showing;
mod style;
mod text;
mod transforms;
mod vertices;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use vello_cpu::kurbo::{self, Affine, ParamCurveArclen};

use self::clipping::Clipping;
pub use self::pictures::PICTURE_NATIVES;
use self::showing::Showing;
use self::style::{Ink, State};
pub use self::text::FONT_NATIVES;
use self::vertices::Vertices;
use super::assets::LONGEST_SIDE;
use super::call::{Call, Reply, SharedLayer};
use super::color::Scales;
use super::host::Host;
use super::marks::{Extras, Figure, Mark, Op};
use super::pixels::{Pixels, Reading};
use crate::error::{Result, fail};
use crate::math::{Bounds, Point, Size, Transform};
use crate::raster::Effect;
use crate::sketch::{Blend, Color, Join, Nib, Paint, Pen};

const MOST_PIXELS: usize = 64 << 20;
/// Of all layers together: a gigabyte.
const MOST_LIVE_PIXELS: usize = 256 << 20;
const MOST_DASHES: f64 = 1e5;

pub type Method = (&'static str, fn(&mut Layer, &Call) -> Result<Reply>);

pub const METHODS: &[&[Method]] = &[
    style::METHODS,
    transforms::METHODS,
    shapes::METHODS,
    vertices::METHODS,
    clipping::METHODS,
    text::METHODS,
    images::METHODS,
    context::METHODS,
    showing::METHODS,
];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The one that is seen.
    Canvas,
    Buffer,
}

pub struct Layer {
    role: Role,
    pub pixels: Pixels,
    state: State,
    saved: Vec<State>,
    /// `push` does not save these, but for the mode.
    scales: Scales,
    vertices: Vertices,
    clipping: Option<Clipping>,
    showing: Showing,
    live_pixels: Rc<Cell<usize>>,
}

impl Drop for Layer {
    fn drop(&mut self) {
        self.live_pixels.set(self.live_pixels.get() - self.pixels.size.area());
    }
}

/// A size in whole pixels, if there is room for it.
fn allowed(call: &Call, sides: Point) -> Result<Size> {
    call.host.may_go_on()?;
    let size = Size { width: (sides.x as u32).max(1), height: (sides.y as u32).max(1) };
    if size.width.max(size.height) > LONGEST_SIDE || size.area() > MOST_PIXELS {
        fail!("{size} is too large: the limit is {LONGEST_SIDE} a side and {} million pixels", MOST_PIXELS / 1_000_000);
    }
    let has_room = || call.host.live_pixels.get() + size.area() <= MOST_LIVE_PIXELS;
    if !has_room() {
        call.ctx().run_gc();
    }
    if !has_room() {
        fail!(
            "the sketch has run out of memory for pictures: the limit is {} million pixels in all",
            MOST_LIVE_PIXELS / 1_000_000
        );
    }
    Ok(size)
}

impl Layer {
    pub fn shared(call: &Call, sides: Point, role: Role) -> Result<SharedLayer> {
        let reading = if role == Role::Buffer || call.host.program.may_read_canvas() {
            Reading::Expected
        } else {
            Reading::Unlikely
        };
        let mut layer = Self {
            role,
            pixels: Pixels::new(Size { width: 0, height: 0 }, reading),
            state: State::default(),
            saved: Vec::new(),
            scales: Scales::default(),
            vertices: Vertices::default(),
            clipping: None,
            showing: Showing::default(),
            live_pixels: Rc::clone(&call.host.live_pixels),
        };
        layer.resize(allowed(call, sides)?, call.host);
        Ok(Rc::new(RefCell::new(layer)))
    }

    /// It is then clear.
    fn resize(&mut self, size: Size, host: &Host) {
        self.live_pixels.set(self.live_pixels.get() + size.area() - self.pixels.size.area());
        self.pixels.size = size;
        (self.state.place, self.state.clip) = (Affine::IDENTITY, None);
        if self.role == Role::Canvas {
            host.send(Op::Resize(size));
        }
        self.clear(host);
    }

    fn bounds(&self) -> Bounds {
        Bounds::new(Point::default(), self.pixels.size.as_point())
    }

    fn clear(&mut self, host: &Host) {
        self.pixels.clear();
        if self.role == Role::Canvas {
            self.showing = Showing::default();
            host.send(Op::Clear);
        }
    }

    /// Its fill, and then its outline.
    #[inline]
    fn draw(&mut self, figure: Figure, host: &Host) -> Result<Reply> {
        if let Some(clipping) = &mut self.clipping {
            return clipping.add(&figure, self.state.place, host).map(Reply::from);
        }
        self.fill(&figure, host)?;
        self.outline(figure, host).map(Reply::from)
    }

    #[inline]
    fn fill(&mut self, figure: &Figure, host: &Host) -> Result<()> {
        if !self.state.fill.is_used {
            return Ok(());
        }
        self.put(self.mark(figure.clone(), &self.state.fill, Nib::Fill), host)
    }

    #[inline]
    fn outline(&mut self, figure: Figure, host: &Host) -> Result<()> {
        if !self.state.stroke.is_used {
            return Ok(());
        }
        let has_corners = !matches!(figure, Figure::Line(..) | Figure::Circle(..));
        let figure = self
            .state
            .dashes
            .as_ref()
            .and_then(|pattern| dashed(&figure, pattern, self.state.dash_offset))
            .unwrap_or(figure);
        let mut mark = self.mark(figure, &self.state.stroke, Nib::Stroke(self.state.weight));
        // Round pens are drawn more quickly.
        mark.pen.join = if has_corners { self.state.join } else { Join::Round };
        self.put(mark, host)
    }

    #[inline]
    fn mark(&self, figure: Figure, ink: &Ink, nib: Nib) -> Mark {
        let State { place, cap, blend, opacity, .. } = self.state;
        let effect = if ink.erasing.is_some() { Effect::Erase } else { self.state.effect };
        let paint = ink
            .gradient
            .as_ref()
            .filter(|_| ink.erasing.is_none())
            .map(|gradient| Paint::Gradient(gradient.clone(), Transform::IDENTITY));
        let color = ink.erasing.unwrap_or(if paint.is_some() { Color::WHITE } else { ink.color });
        let pen = Pen { nib, cap, blend, ..Color { opacity: color.opacity * opacity, ..color }.fill() };
        Mark { figure, pen, place, extras: self.extras(paint, effect) }
    }

    #[inline]
    fn extras(&self, paint: Option<Paint>, effect: Effect) -> Option<Arc<Extras>> {
        let is_plain = paint.is_none() && self.state.clip.is_none() && effect == Effect::Paint;
        (!is_plain).then(|| Extras { paint, clip: self.state.clip.clone(), effect }.into())
    }

    #[inline]
    fn put(&mut self, mark: Mark, host: &Host) -> Result<()> {
        self.put_weighing(mark, 0, host)
    }

    /// `more` is the weight of a picture that was made for it.
    #[inline]
    fn put_weighing(&mut self, mark: Mark, more: usize, host: &Host) -> Result<()> {
        if self.state.shadow.shows() && mark.effect() == Effect::Paint && !mark.covers(self.pixels.size) {
            self.cast_shadow(&mark, host)?;
        }
        if self.state.blur > 0.0 {
            return self.put_blurred(&mark, self.state.blur, None, host);
        }
        self.put_alone(mark, more, host)
    }

    /// With no shadow.
    #[inline]
    fn put_alone(&mut self, mut mark: Mark, more: usize, host: &Host) -> Result<()> {
        host.charge(mark.weight() + more)?;
        if self.state.replaces {
            self.clear(host);
        }
        let covers = mark.extras.is_none() && mark.covers(self.pixels.size);
        // There is nothing to blend with on a clear canvas, though the paper would show the page there.
        if covers && self.pixels.is_clear() {
            mark.pen.blend = Blend::Normal;
        }
        let background = Some(mark.pen.color).filter(|_| covers && mark.pen.blend == Blend::Normal);
        if background.is_some_and(|color| color.opacity == 1.0) {
            self.pixels.clear();
        }
        self.pixels.add(&mark, more);
        match self.role {
            Role::Buffer => host.replay_left.set(host.replay_left.get() + mark.weight()),
            Role::Canvas => self.show(mark, background, host)?,
        }
        Ok(())
    }
}

/// `None` if there would be too many to see.
fn dashed(figure: &Figure, pattern: &[f64], offset: f64) -> Option<Figure> {
    let (path, period) = (figure.path(), pattern.iter().sum::<f64>());
    let length: f64 = path.segments().map(|part| part.arclen(1.0)).sum();
    (length / period * (pattern.len() as f64) < MOST_DASHES)
        .then(|| kurbo::dash(path.iter(), offset.rem_euclid(period), pattern).collect::<kurbo::BezPath>().into())
}
