//! Writing a PNG with a take inside, a few rows at a time.

use std::io::Write;

use super::paper_size::MILLIMETRES_PER_INCH;
use super::raster::Pixel;
use crate::error::{Context, Result};
use crate::files::{Draft, writing};
use crate::take::carried::Chunk;
use crate::take::size::Size;

pub struct Png {
    pub size: Size,
    pub dpi: Option<u32>,
    pub take: Vec<Chunk>,
}

/// Takes whole rows of the picture, from the top.
pub type Rows<'a> = &'a mut dyn FnMut(&[Pixel]) -> Result<()>;

impl Png {
    pub fn write(&self, mut draft: Draft, draw: impl FnOnce(Rows) -> Result<()>) -> Result<()> {
        let path = draft.path().to_owned();
        let failed = || writing(&path);
        let mut encoder = png::Encoder::new(&mut draft, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        encoder.set_pixel_dims(self.dpi.map(|dpi| {
            let per_metre = (f64::from(dpi) * 1000.0 / MILLIMETRES_PER_INCH).round() as u32;
            png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }
        }));
        let mut writer = encoder.write_header().context(failed)?;
        self.take.iter().try_for_each(|chunk| writer.write_chunk(png::chunk::iTXt, chunk)).context(failed)?;

        let mut stream = writer.stream_writer_with_size(1 << 16).context(failed)?;
        let width = self.size.width as usize;
        // One spare byte lets each pixel be copied whole, over the alpha of the one before.
        let mut row = vec![0; 3 * width + 1];
        draw(&mut |pixels: &[Pixel]| {
            pixels.chunks_exact(width).try_for_each(|source| {
                source.iter().enumerate().for_each(|(x, pixel)| row[3 * x..3 * x + 4].copy_from_slice(pixel));
                stream.write_all(&row[..3 * width]).context(failed)
            })
        })?;
        stream.finish().context(failed)?;
        writer.finish().context(failed)?;
        draft.finish()
    }
}
