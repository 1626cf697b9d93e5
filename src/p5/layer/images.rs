//! Drawing one layer on another.

use std::sync::Arc;

use vello_cpu::kurbo::{self, Affine};

use super::layout::{Across, Down};
use super::style::State;
use super::{Layer, Role, SharedLayer};
use crate::error::Result;
use crate::math::{Bounds, Path, Point, Transform, point};
use crate::p5::desk::PIXELS_TO_A_MARK;
use crate::p5::marks::{Extras, Figure, Mark};
use crate::params::choices;
use crate::raster::Effect;
use crate::sketch::{Blend, Clip, Color, Paint};

choices! {
    pub enum Fit {
        Contain = "contain",
        Cover = "cover",
    }
}

/// What `image` is told. A number that is left out, or is 0, is the picture's own.
pub struct Placing {
    pub at: Point,
    pub size: [Option<f64>; 2],
    pub part_at: [Option<f64>; 2],
    pub part_size: [Option<f64>; 2],
    pub fit: Option<Fit>,
    pub across: Across,
    pub down: Down,
}

impl Layer {
    /// Does something with a source, which may be this very layer.
    fn with_source<T>(&mut self, source: &SharedLayer, work: impl FnOnce(&mut Self) -> T) -> T {
        match source.try_borrow_mut() {
            Ok(mut other) => work(&mut other),
            Err(_) => work(self),
        }
    }

    /// From its units to its pixels.
    pub(super) fn to_pixels(&self) -> Transform {
        let (pixels, units) = (self.pixels.size.as_point(), self.size.as_point());
        Transform::IDENTITY.stretch(pixels.x / units.x, pixels.y / units.y)
    }

    pub fn image(&mut self, source: &SharedLayer, placing: &Placing) -> Result<()> {
        let whole = self.with_source(source, |source| source.size.as_point());
        let or = |given: [Option<f64>; 2], usual: Point| {
            let [x, y] = given.map(|number| number.filter(|number| *number != 0.0 && !number.is_nan()));
            point(x.unwrap_or(usual.x), y.unwrap_or(usual.y))
        };
        let mut frame = self.state.image_mode.bounds(placing.at, or(placing.size, whole));
        let wanted = or(placing.part_size, whole);
        let mut part =
            Bounds::new(or(placing.part_at, Point::default()), point(wanted.x.min(whole.x), wanted.y.min(whole.y)));
        let aligned = |outer: Bounds, shape: Point| {
            let size = outer.fit(shape).size();
            let spare = outer.size() - size;
            Bounds::new(outer.min + point(spare.x * placing.across.share(), spare.y * placing.down.share()), size)
        };
        match placing.fit {
            Some(Fit::Contain) => frame = aligned(frame, part.size()),
            Some(Fit::Cover) => part = aligned(part, frame.size()),
            None => {}
        }
        self.draw_part(source, part, frame, self.state.tint)
    }

    /// With no tint, and perhaps with another blend.
    pub fn copy(&mut self, source: &SharedLayer, part: Bounds, frame: Bounds, blend: Option<&str>) -> Result<()> {
        let before = self.state.clone();
        let blended = blend.map_or(Ok(()), |name| self.set_blend(name));
        let drawn = blended.and_then(|()| self.draw_part(source, part, frame, Color::WHITE));
        self.state = before;
        drawn
    }

    /// `part` of the source, in `frame`. Neither is mirrored by a negative size.
    fn draw_part(&mut self, source: &SharedLayer, part: Bounds, frame: Bounds, tint: Color) -> Result<()> {
        if ![part, frame].iter().all(|bounds| bounds.size().x.is_normal() && bounds.size().y.is_normal()) {
            return Ok(());
        }
        let [part, frame] = [part, frame].map(|bounds| Bounds::holding([bounds.min, bounds.max]));
        let place = Transform::IDENTITY
            .translate(frame.min)
            .stretch(frame.size().x / part.size().x, frame.size().y / part.size().y)
            .translate(-part.min);
        let (whole, to_pixels, role, density) =
            self.with_source(source, |source| (source.bounds(), source.to_pixels(), source.role, source.density()));
        let State { opacity, blend, is_smooth, .. } = self.state;
        let effect = if self.state.fill.erasing.is_some() { Effect::Erase } else { self.state.effect };

        let is_plain = (tint, opacity, blend, effect) == (Color::WHITE, 1.0, Blend::Normal, Effect::Paint)
            && !self.state.replaces
            && !self.state.shadow.shows()
            && self.state.blur == 0.0;
        if is_plain && is_smooth && part == whole && self.replay(source, place.0, whole)? {
            return Ok(());
        }
        let [part, whole] =
            [part, whole].map(|Bounds { min, max }| Bounds { min: to_pixels.apply(min), max: to_pixels.apply(max) });
        let place = place.then(to_pixels.inverse());
        let [min, max] = [part.min, part.max].map(|corner| whole.clamp(point(corner.x.round(), corner.y.round())));
        let max = whole.clamp(point(max.x.max(min.x + 1.0), max.y.max(min.y + 1.0)));
        let area = [min.x, min.y, max.x - min.x, max.y - min.y].map(|side| side as i64);
        if area[2] * area[3] == 0 || part.max.x <= 0.0 || part.max.y <= 0.0 {
            return Ok(());
        }
        let (shown, is_new) = self.with_source(source, |source| source.pixels()?.shown(area, !is_smooth))?;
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
            && mark.covers(self.size)
        {
            let is_of_canvas = self.with_source(source, |source| source.is_of_canvas);
            self.cover(is_of_canvas);
        }
        if is_new {
            self.desk.may_go_on()?;
        }
        let weight = if is_new { (area[2] * area[3]) as usize / PIXELS_TO_A_MARK } else { 0 };
        self.put_weighing(mark, weight)?;
        if role != Role::Image {
            self.note_pixels(density);
        }
        Ok(())
    }

    /// Draws a buffer as the marks that it was made of, which stay sharp in a print. Returns whether that could be done.
    fn replay(&mut self, source: &SharedLayer, place: Affine, whole: Bounds) -> Result<bool> {
        let place = self.state.place * place;
        let Some(source) = source.try_borrow().ok().filter(|source| source.role != Role::Canvas) else {
            return Ok(false);
        };
        let Some((marks, weight)) = source.pixels.as_marks() else { return Ok(false) };
        let is_simple =
            |mark: &Mark| mark.pen.blend == Blend::Normal && mark.clip().is_none() && mark.effect() == Effect::Paint;
        // A buffer that is enlarged is meant to be blurred.
        let most = 1.01 * (source.own_density / self.own_density).max(1.0);
        let is_enlarged = place.as_coeffs()[..4].iter().any(|factor| factor.abs() > most);
        if weight > self.desk.replay_left.get() || is_enlarged || !marks.iter().all(is_simple) {
            return Ok(false);
        }
        self.desk.replay_left.update(|left| left - weight);
        let edge = Mark { figure: Figure::Rect(whole), pen: Color::WHITE.fill(), place, extras: None };
        let fills_canvas = edge.covers(self.size);
        let inside = kurbo::Rect::new(0.0, 0.0, whole.max.x, whole.max.y);
        let frame =
            Arc::new(Clip { path: Path::rect(whole).transformed(Transform(place)), outer: self.state.clip.clone() });
        for mark in marks.iter().cloned() {
            let is_inside = fills_canvas || inside.contains_rect(mark.reach());
            let clip = if is_inside { self.state.clip.clone() } else { Some(Arc::clone(&frame)) };
            let line = mark.extras.as_ref().and_then(|extras| extras.line.clone());
            let extras = (clip.is_some() || mark.extras.is_some())
                .then(|| Extras { paint: mark.paint().cloned(), clip, effect: Effect::Paint, line }.into());
            self.put_weighing(Mark { place: place * mark.place, extras, ..mark }, 0)?;
        }
        Ok(true)
    }
}
