//! Writing a PNG with a take inside, a few rows at a time.

use std::io::{self, Write};

use super::paper_size::MILLIMETRES_PER_INCH;
use super::still_file::{Rows, StillFile};
use crate::error::Result;
use crate::raster::Pixel;
use crate::take::embedded::png_chunk;

pub fn write(file: &StillFile, out: &mut dyn Write, draw: impl FnOnce(Rows) -> Result<()>) -> Result<()> {
    let mut encoder = png::Encoder::new(out, file.size.width, file.size.height);
    encoder.set_color(if file.has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    encoder.set_pixel_dims(file.dpi.map(|dpi| {
        let per_metre = (f64::from(dpi) * 1000.0 / MILLIMETRES_PER_INCH).round() as u32;
        png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }
    }));
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    let (kind, take) = png_chunk(&file.take);
    writer.write_chunk(kind, &take).map_err(io::Error::from)?;

    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(io::Error::from)?;
    let width = file.size.width as usize;
    // One spare byte lets each pixel be copied whole, over the alpha of the one before.
    let mut row = vec![0; 3 * width + 1];
    draw(&mut |pixels: &[Pixel]| {
        if file.has_alpha {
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
