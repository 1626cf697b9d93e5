//! Reading and changing a layer's pixels.

use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::{Layer, Role, allowed, whole};
use crate::error::{Context, Result, fail};
use crate::math::{Point, Size};
use crate::p5::filter;
use crate::p5::pixels::{Area, Reading, Shown};
use crate::raster::Pixel;
use crate::sketch::scaled;

impl Layer {
    pub fn size_in_pixels(&self) -> Size {
        self.pixels.size
    }

    pub fn as_image(&mut self) -> Result<&RgbaImage> {
        self.pixels()?.image()
    }

    pub fn as_png(&mut self) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        self.as_image()?
            .write_with_encoder(image::codecs::png::PngEncoder::new(&mut png))
            .context(|| "cannot make a PNG")?;
        Ok(png)
    }

    /// `at` is in units.
    pub fn read_pixel(&mut self, at: Point) -> Result<Pixel> {
        let whole = |place: f64| if place.is_finite() { (place * self.density()).floor() as i64 } else { -1 };
        let (x, y) = (whole(at.x), whole(at.y));
        self.pixels()?.pixel(x, y)
    }

    fn area(&self, at: Point, sides: Point) -> Result<Area> {
        let size = allowed(&self.desk, sides)?;
        let [left, top] = [at.x, at.y].map(|place| place.floor().clamp(-1e9, 1e9) as i64);
        Ok([left, top, size.width.into(), size.height.into()])
    }

    /// Both are in pixels.
    pub fn read(&mut self, at: Point, sides: Point) -> Result<RgbaImage> {
        let area = self.area(at, sides)?;
        Ok(self.pixels()?.crop(area)?.into_owned())
    }

    pub fn write(&mut self, at: Point, sides: Point, bytes: &[u8]) -> Result<()> {
        let area @ [left, top, width, height] = self.area(at, sides)?;
        let mut part = RgbaImage::new(width as u32, height as u32);
        let length = bytes.len().min(part.len());
        (*part)[..length].copy_from_slice(&bytes[..length]);
        if area == self.pixels.whole() {
            self.pixels.replace(part);
        } else {
            imageops::replace(self.pixels()?.image_mut()?, &part, left, top);
        }
        self.show_pixels()
    }

    /// An empty one with its density.
    fn another(&self, sides: Point) -> Result<Self> {
        let role = if self.role == Role::Image { Role::Image } else { Role::Buffer };
        let mut other = Self::new(&self.desk, sides, role, Reading::Expected, Some(self))?;
        other.is_of_canvas = self.is_of_canvas;
        Ok(other)
    }

    /// Both are in units.
    pub fn crop(&mut self, at: Point, sides: Point) -> Result<Self> {
        let mut part = self.another(sides)?;
        part.pixels.replace(self.read(at * self.density(), part.pixels.size.as_point())?);
        Ok(part)
    }

    fn stretched_to(&mut self, size: Size) -> Result<RgbaImage> {
        Ok(imageops::resize(self.as_image()?, size.width, size.height, FilterType::Triangle))
    }

    pub fn stretched(&mut self, sides: Point) -> Result<Self> {
        let mut other = self.another(sides)?;
        other.pixels.replace(self.stretched_to(other.pixels.size)?);
        Ok(other)
    }

    /// Keeps its pixels, and has so many of them make a unit.
    pub fn remeasure(&mut self, density: f64) {
        (self.size, self.pixels.density) = (whole(self.pixels.size.as_point() / density), density);
    }

    /// Without a mask, it is its own.
    pub fn mask(&mut self, mask: Option<&mut Self>) -> Result<()> {
        let size = self.pixels.size;
        let mask = mask.unwrap_or(self).stretched_to(size)?;
        for (pixel, through) in self.pixels()?.image_mut()?.pixels_mut().zip(mask.pixels()) {
            pixel[3] = scaled(pixel[3], through[3]);
        }
        Ok(())
    }

    pub fn filter(&mut self, name: &str, amount: Option<f64>) -> Result<()> {
        self.desk.may_go_on()?;
        let stretch = self.density() / self.own_density;
        filter::apply(self.pixels()?.image_mut()?, name, amount, stretch)?;
        self.show_pixels()
    }

    /// One frame of a file.
    pub fn show_frame(&mut self, frame: Option<&Shown>) -> Result<()> {
        let Some(shown) = frame.filter(|shown| shown.picture.size() == self.pixels.size.as_point()) else {
            fail!("this picture has no such frame of its present size")
        };
        self.pixels.share(shown.clone());
        Ok(())
    }
}
