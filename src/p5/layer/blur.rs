//! `drawingContext`'s shadows and blur. Being blurred, each can be a small picture, and still suit a print.

use image::{RgbaImage, imageops};
use vello_cpu::kurbo::{Affine, Rect};

use super::{Layer, glow};
use crate::error::Result;
use crate::math::{Bounds, Point, Transform, point};
use crate::p5::desk::PIXELS_TO_A_MARK;
use crate::p5::marks::{Figure, Mark};
use crate::raster::{Effect, Manner, draw_exactly, straight};
use crate::sketch::{Blend, Color, Paint, Pen, Picture, premultiplied};

/// In the small picture's pixels. A wider blur is worked out on a coarser one.
const WIDEST_DEVIATION: f64 = 2.5;

/// In the pixels that the script believes in, whatever the transform.
#[derive(Clone, Copy)]
pub struct Shadow {
    pub color: Color,
    pub blur: f64,
    pub offset: Point,
}

impl Shadow {
    pub const NONE: Self = Self { color: Color { opacity: 0.0, ..Color::BLACK }, blur: 0.0, offset: point(0.0, 0.0) };

    #[inline]
    pub fn shows(&self) -> bool {
        self.color.opacity > 0.0 && (self.blur > 0.0 || self.offset != Point::default())
    }
}

impl Layer {
    #[cold]
    pub(super) fn cast_shadow(&mut self, mark: &Mark) -> Result<()> {
        let Shadow { color, blur, offset } = self.state.shadow;
        let moved = Mark {
            place: Affine::translate(offset.to_kurbo().to_vec2() / self.own_density) * mark.place,
            ..mark.clone()
        };
        if blur == 0.0 && mark.paint().is_none() {
            return self
                .put_alone(Mark { pen: Pen { color: color.alpha(mark.pen.color.opacity()), ..mark.pen }, ..moved }, 0);
        }
        let is_quick = self.desk.manner() == Manner::Quick;
        match is_quick.then(|| glow::of_circle(&moved, blur / 2.0 / self.own_density, color)).flatten() {
            Some((figure, gradient)) => {
                let pen = Color::WHITE.fill().blend(mark.pen.blend).unplotted();
                let extras = self.extras(Some(Paint::Gradient(gradient, Transform::IDENTITY)), Effect::Paint);
                self.put_alone(Mark { figure, pen, place: Affine::IDENTITY, extras }, 8)
            }
            None => self.put_blurred(&moved, blur / 2.0, Some(color)),
        }
    }

    /// With a `color`, only the mark's shape is kept.
    #[cold]
    pub(super) fn put_blurred(&mut self, mark: &Mark, deviation: f64, color: Option<Color>) -> Result<()> {
        let (deviation, size) = (deviation / self.own_density, self.size.as_point());
        let (margin, coarseness) = (3.0 * deviation + 1.0, (deviation / WIDEST_DEVIATION).max(1.0 / self.density()));
        let area = mark.reach().intersect(Rect::new(0.0, 0.0, size.x, size.y).inflate(margin, margin));
        if !area.area().is_normal() {
            return Ok(());
        }
        self.desk.may_go_on()?;
        let area = area.inflate(margin, margin).expand();
        let [width, height] = [area.width(), area.height()].map(|side| (side / coarseness).ceil() as u32);
        let place = Affine::translate(area.origin().to_vec2()) * Affine::scale(coarseness);
        let (manner, pen) = (self.desk.manner(), Pen { blend: Blend::Normal, ..mark.pen });
        let sharp = || {
            let mut small = RgbaImage::new(width, height);
            draw_exactly(&mut small, Effect::Paint, manner, |canvas| mark.draw(&canvas, place.inverse(), None, &pen));
            small
        };
        let mut small = match color {
            _ if deviation <= 0.1 => sharp(),
            Some(_) if manner == Manner::Quick => {
                let deviation = deviation / coarseness;
                glow::of_rect(mark, place.inverse(), [width, height], deviation)
                    .unwrap_or_else(|| glow::of_any(sharp(), deviation))
            }
            _ => blurred(sharp(), deviation / coarseness),
        };
        color
            .into_iter()
            .for_each(|color| small.pixels_mut().for_each(|pixel| pixel.0[..3].copy_from_slice(&color.rgb)));
        let figure = Figure::Rect(Bounds::new(Point::default(), point(width.into(), height.into())));
        let pen = Color::WHITE.alpha(color.map_or(1.0, Color::opacity)).fill().blend(mark.pen.blend);
        let extras = self.extras(Some(Paint::Picture(Picture::of(small, false), Transform::IDENTITY)), mark.effect());
        self.put_alone(Mark { figure, pen, place, extras }, 8 + width as usize * height as usize / PIXELS_TO_A_MARK)
    }
}

fn blurred(mut picture: RgbaImage, deviation: f64) -> RgbaImage {
    picture.pixels_mut().for_each(|pixel| pixel.0 = premultiplied(pixel.0));
    picture = imageops::blur(&picture, deviation as f32);
    picture.pixels_mut().for_each(|pixel| pixel.0 = straight(pixel.0));
    picture
}
