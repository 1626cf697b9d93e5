//! `drawingContext`'s shadows. Being blurred, each can be a small picture, and still suit a print.

use image::{GrayImage, Luma, Rgba, RgbaImage, imageops};
use vello_cpu::kurbo::{Affine, Rect};

use super::Layer;
use crate::error::Result;
use crate::math::{Bounds, Point, Transform, point};
use crate::p5::host::{Host, PIXELS_TO_A_MARK};
use crate::p5::marks::{Figure, Mark};
use crate::raster::{Effect, draw_exactly};
use crate::sketch::{Blend, Color, Paint, Pen, Picture};

/// In the small picture's pixels. A wider blur is worked out on a coarser one.
const WIDEST_DEVIATION: f64 = 2.5;

/// In the layer's pixels, whatever the transform.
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
    pub(super) fn cast_shadow(&mut self, mark: &Mark, host: &Host) -> Result<()> {
        let Shadow { color, blur, offset } = self.state.shadow;
        let moved = Mark { place: Affine::translate(offset.to_kurbo().to_vec2()) * mark.place, ..mark.clone() };
        if blur == 0.0 && mark.paint().is_none() {
            return self.put_alone(
                Mark { pen: Pen { color: color.alpha(mark.pen.color.opacity()), ..mark.pen }, ..moved },
                0,
                host,
            );
        }
        let (deviation, size) = (blur / 2.0, self.pixels.size.as_point());
        let (margin, coarseness) = (3.0 * deviation + 1.0, (deviation / WIDEST_DEVIATION).max(1.0));
        let area = moved.reach().intersect(Rect::new(0.0, 0.0, size.x, size.y).inflate(margin, margin));
        if !area.area().is_normal() {
            return Ok(());
        }
        host.may_go_on()?;
        let area = area.inflate(margin, margin).expand();
        let [width, height] = [area.width(), area.height()].map(|side| (side / coarseness).ceil() as u32);
        let place = Affine::translate(area.origin().to_vec2()) * Affine::scale(coarseness);
        let mut shape = RgbaImage::new(width, height);
        let pen = Pen { blend: Blend::Normal, ..mark.pen };
        draw_exactly(&mut shape, Effect::Paint, |canvas| moved.draw(&canvas, place.inverse(), None, &pen));
        let cover = GrayImage::from_fn(width, height, |x, y| Luma([shape.get_pixel(x, y)[3]]));
        let cover = if deviation > 0.1 { imageops::blur(&cover, (deviation / coarseness) as f32) } else { cover };
        let [red, green, blue] = color.rgb;
        let picture = Picture::of(
            RgbaImage::from_fn(width, height, |x, y| Rgba([red, green, blue, cover.get_pixel(x, y)[0]])),
            false,
        );
        let figure = Figure::Rect(Bounds::new(Point::default(), picture.size()));
        let pen = Color::WHITE.alpha(color.opacity()).fill().blend(mark.pen.blend);
        let extras = self.extras(Some(Paint::Picture(picture, Transform::IDENTITY)), Effect::Paint);
        self.put_alone(
            Mark { figure, pen, place, extras },
            8 + width as usize * height as usize / PIXELS_TO_A_MARK,
            host,
        )
    }
}
