//! Writing a PNG with a take inside, a few rows at a time.

use std::io::{self, Write};

use super::paper_size::MILLIMETRES_PER_INCH;
use crate::error::Result;
use crate::math::Size;
use crate::raster::Pixel;
use crate::take::embedded::png_chunk;

pub struct Png {
    pub size: Size,
    pub dpi: Option<u32>,
    /// The take's text.
    pub take: String,
    pub has_alpha: bool,
}

/// Takes whole rows of the picture, from the top.
pub type Rows<'a> = &'a mut dyn FnMut(&[Pixel]) -> Result<()>;

impl Png {
    pub fn write(&self, out: &mut dyn Write, draw: impl FnOnce(Rows) -> Result<()>) -> Result<()> {
        let mut encoder = png::Encoder::new(out, self.size.width, self.size.height);
        encoder.set_color(if self.has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        encoder.set_pixel_dims(self.dpi.map(|dpi| {
            let per_metre = (f64::from(dpi) * 1000.0 / MILLIMETRES_PER_INCH).round() as u32;
            png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }
        }));
        let mut writer = encoder.write_header().map_err(io::Error::from)?;
        let (kind, take) = png_chunk(&self.take);
        writer.write_chunk(kind, &take).map_err(io::Error::from)?;

        let mut stream = writer.stream_writer_with_size(1 << 16).map_err(io::Error::from)?;
        let width = self.size.width as usize;
        // One spare byte lets each pixel be copied whole, over the alpha of the one before.
        let mut row = vec![0; 3 * width + 1];
        draw(&mut |pixels: &[Pixel]| {
            if self.has_alpha {
                return Ok(stream.write_all(pixels.as_flattened())?);
            }
            pixels.chunks_exact(width).try_for_each(|source| {
                source.iter().enumerate().for_each(|(x, pixel)| row[3 * x..3 * x + 4].copy_from_slice(pixel));
                Ok(stream.write_all(&row[..3 * width])?)
            })
        })?;
        stream.finish().map_err(io::Error::from)?;
        Ok(writer.finish().map_err(io::Error::from)?)
    }
}
