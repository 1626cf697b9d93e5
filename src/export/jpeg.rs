//! Writing a JPEG with a take inside.

use std::io::Write;

use jpeg_encoder::{ColorType, Encoder, PixelDensity, SamplingFactor};

use super::png::Rows;
use crate::error::{Context, Result};
use crate::math::Size;
use crate::take::embedded::jpeg_comments;

/// It is held whole.
pub const LARGEST: Size = Size { width: 16_384, height: 16_384 };
const QUALITY: u8 = 94;
/// The start marker and the JFIF segment, which must come first.
const HEADING_BYTES: usize = 20;

pub struct Jpeg {
    pub size: Size,
    pub dpi: Option<u32>,
    /// The take's text.
    pub take: String,
}

impl Jpeg {
    pub fn write(&self, out: &mut dyn Write, draw: impl FnOnce(Rows) -> Result<()>) -> Result<()> {
        let (mut levels, mut file) = (Vec::with_capacity(3 * self.size.area()), Vec::new());
        draw(&mut |pixels| {
            pixels.iter().for_each(|pixel| levels.extend_from_slice(&pixel[..3]));
            Ok(())
        })?;
        let mut encoder = Encoder::new(&mut file, QUALITY);
        // Colour at half size would smear thin lines.
        encoder.set_sampling_factor(SamplingFactor::F_1_1);
        self.dpi.into_iter().for_each(|dpi| encoder.set_density(PixelDensity::dpi(dpi as u16)));
        encoder
            .encode(&levels, self.size.width as u16, self.size.height as u16, ColorType::Rgb)
            .context(|| "cannot encode the JPEG")?;
        let (heading, rest) = file.split_at(HEADING_BYTES);
        Ok([heading, &jpeg_comments(&self.take), rest].into_iter().try_for_each(|part| out.write_all(part))?)
    }
}
