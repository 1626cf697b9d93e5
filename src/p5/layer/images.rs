//! Drawing one layer on another.

use std::sync::Arc;

use vello_cpu::kurbo::{self, Affine};

use super::layout::{Across, Down};
use super::style::State;
use super::{Layer, Method, Role};
use crate::error::Result;
use crate::math::{Bounds, Path, Point, Transform, point};
use crate::p5::call::{Call, Reply};
use crate::p5::host::PIXELS_TO_A_MARK;
use crate::p5::marks::{Extras, Figure, Mark};
use crate::p5::pixels::Pixels;
use crate::params::Choice;
use crate::raster::Effect;
use crate::sketch::{Blend, Clip, Color, Paint};

impl Layer {
    /// Does something with the pixels of the first argument, which may be this very layer.
    fn with_source<T>(&mut self, call: &Call, work: impl FnOnce(&mut Pixels) -> Result<T>) -> Result<T> {
        match call.layer(0)?.try_borrow_mut() {
            Ok(mut other) => work(&mut other.pixels),
            Err(_) => work(&mut self.pixels),
        }
    }

    fn image(&mut self, call: &Call) -> Result<Reply> {
        let whole = self.with_source(call, |pixels| Ok(pixels.size.as_point()))?;
        let or = |index: usize, usual: Point| {
            let [x, y] =
                [index, index + 1].map(|index| call.maybe(index).filter(|number| *number != 0.0 && !number.is_nan()));
            point(x.unwrap_or(usual.x), y.unwrap_or(usual.y))
        };
        let mut frame = self.state.image_mode.bounds(call.point(1), or(3, whole));
        let wanted = or(7, whole);
        let mut part = Bounds::new(or(5, Point::default()), point(wanted.x.min(whole.x), wanted.y.min(whole.y)));
        let aligned = |outer: Bounds, shape: Point| {
            let size = outer.fit(shape).size();
            let across = Across::named(&call.text(10)).unwrap_or(Across::Center).share();
            let down = Down::named(&call.text(11)).unwrap_or(Down::Center).share();
            Bounds::new(outer.min + point((outer.size().x - size.x) * across, (outer.size().y - size.y) * down), size)
        };
        match call.text(9).as_str() {
            "contain" => frame = aligned(frame, part.size()),
            "cover" => part = aligned(part, frame.size()),
            _ => {}
        }
        self.draw_part(call, part, frame, self.state.tint)
    }

    /// `part` of the first argument, in `frame`. Neither is mirrored by a negative size.
    fn draw_part(&mut self, call: &Call, part: Bounds, frame: Bounds, tint: Color) -> Result<Reply> {
        if ![part, frame].iter().all(|bounds| bounds.size().x.is_normal() && bounds.size().y.is_normal()) {
            return Ok(Reply::This);
        }
        let [part, frame] = [part, frame].map(|bounds| Bounds::holding([bounds.min, bounds.max]));
        let place = Transform::IDENTITY
            .translate(frame.min)
            .stretch(frame.size().x / part.size().x, frame.size().y / part.size().y)
            .translate(-part.min);
        let whole = self.with_source(call, |pixels| Ok(Bounds::new(Point::default(), pixels.size.as_point())))?;
        let State { opacity, blend, is_smooth, .. } = self.state;
        let effect = if self.state.fill.erasing.is_some() { Effect::Erase } else { self.state.effect };

        let is_plain = (tint, opacity, blend, effect) == (Color::WHITE, 1.0, Blend::Normal, Effect::Paint)
            && !self.state.replaces
            && !self.state.shadow.shows()
            && self.state.blur == 0.0;
        if is_plain && is_smooth && part == whole && self.replay(call, place.0, whole)? {
            return Ok(Reply::This);
        }
        let [min, max] = [part.min, part.max].map(|corner| whole.clamp(point(corner.x.round(), corner.y.round())));
        let max = whole.clamp(point(max.x.max(min.x + 1.0), max.y.max(min.y + 1.0)));
        let area = [min.x, min.y, max.x - min.x, max.y - min.y].map(|side| side as i64);
        if area[2] * area[3] == 0 || part.max.x <= 0.0 || part.max.y <= 0.0 {
            return Ok(Reply::This);
        }
        let (shown, is_new) = self.with_source(call, |pixels| pixels.shown(area, !is_smooth))?;
        let target = Bounds { min: place.apply(whole.clamp(part.min)), max: place.apply(whole.clamp(part.max)) };
        let stretch = Transform::IDENTITY
            .translate(target.min)
            .stretch(target.size().x / area[2] as f64, target.size().y / area[3] as f64);
        let extras = self.extras(Some(Paint::Picture(shown.picture, stretch)), effect);
        let mark = Mark {
            figure: Figure::Rect(target),
            pen: tint.alpha(opacity.into()).fill().blend(blend),
            place: self.state.place,
            extras,
        };
        if shown.is_opaque
            && self.state.blur == 0.0
            && blend == Blend::Normal
            && mark.pen.color.opacity == 1.0
            && mark.covers(self.pixels.size)
        {
            self.cover(call.host);
        }
        if is_new {
            call.host.may_go_on()?;
        }
        let weight = if is_new { (area[2] * area[3]) as usize / PIXELS_TO_A_MARK } else { 0 };
        self.put_weighing(mark, weight, call.host).map(Reply::from)
    }

    /// Draws a buffer as the marks that it was made of, which stay sharp in a print. Returns whether that could be done.
    fn replay(&mut self, call: &Call, place: Affine, whole: Bounds) -> Result<bool> {
        let place = self.state.place * place;
        let Some(source) =
            call.layer(0)?.try_borrow().ok().filter(|source| source.role == Role::Buffer).and_then(|source| {
                let (marks, weight) = source.pixels.as_marks()?;
                let is_simple = |mark: &Mark| {
                    mark.pen.blend == Blend::Normal && mark.clip().is_none() && mark.effect() == Effect::Paint
                };
                // A buffer that is enlarged is meant to be blurred.
                let is_enlarged = place.as_coeffs()[..4].iter().any(|factor| factor.abs() > 1.01);
                let left = call
                    .host
                    .replay_left
                    .get()
                    .checked_sub(weight)
                    .filter(|_| !is_enlarged && marks.iter().all(is_simple))?;
                call.host.replay_left.set(left);
                Some(marks.to_vec())
            })
        else {
            return Ok(false);
        };
        let edge = Mark { figure: Figure::Rect(whole), pen: Color::WHITE.fill(), place, extras: None };
        let fills_canvas = edge.covers(self.pixels.size);
        let inside = kurbo::Rect::new(0.0, 0.0, whole.max.x, whole.max.y);
        let frame =
            Arc::new(Clip { path: Path::rect(whole).transformed(Transform(place)), outer: self.state.clip.clone() });
        for mark in source {
            let is_inside = fills_canvas || inside.contains_rect(mark.reach());
            let clip = if is_inside { self.state.clip.clone() } else { Some(Arc::clone(&frame)) };
            let extras = (clip.is_some() || mark.paint().is_some())
                .then(|| Extras { paint: mark.paint().cloned(), clip, effect: Effect::Paint }.into());
            self.put(Mark { place: place * mark.place, extras, ..mark }, call.host)?;
        }
        Ok(true)
    }
}

pub const METHODS: &[Method] = &[
    ("image", Layer::image),
    // A picture, its part, the frame, and a blend mode if any.
    ("_copy", |layer, call| {
        let [part, frame] = [1, 5].map(|index| Bounds::new(call.point(index), call.point(index + 2)));
        let before = layer.state.clone();
        let drawn = call
            .value(9)
            .map_or(Ok(()), |_| layer.state.set_blend(&call.text(9)))
            .and_then(|()| layer.draw_part(call, part, frame, Color::WHITE));
        layer.state = before;
        drawn
    }),
];
