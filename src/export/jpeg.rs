//! Writing a JPEG with a take inside.

use std::io::Write;

use jpeg_encoder::{ColorType, Encoder, PixelDensity, SamplingFactor};

use super::still_file::{Rows, SRGB_PROFILE, StillFile};
use crate::error::{Context, Result};
use crate::math::Size;
use crate::take::embedded::jpeg_comments;

/// It is held whole.
pub const LARGEST: Size = Size { width: 16_384, height: 16_384 };
const QUALITY: u8 = 94;
/// The start marker and the JFIF segment, which must come first.
const HEADING_BYTES: usize = 20;

pub fn write(still: &StillFile, out: &mut dyn Write, draw: impl FnOnce(Rows) -> Result<()>) -> Result<()> {
    let (mut levels, mut file) = (Vec::with_capacity(3 * still.size.area()), Vec::new());
    draw(&mut |pixels| {
        pixels.iter().for_each(|pixel| levels.extend_from_slice(&pixel[..3]));
        Ok(())
    })?;
    let mut encoder = Encoder::new(&mut file, QUALITY);
    // Colour at half size would smear thin lines.
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    if let Some(dpi) = still.dpi {
        encoder.set_density(PixelDensity::dpi(dpi as u16));
    }
    encoder.add_icc_profile(SRGB_PROFILE).context(|| "cannot encode the JPEG")?;
    encoder
        .encode(&levels, still.size.width as u16, still.size.height as u16, ColorType::Rgb)
        .context(|| "cannot encode the JPEG")?;
    let (heading, rest) = file.split_at(HEADING_BYTES);
    Ok([heading, &jpeg_comments(&still.take), rest].into_iter().try_for_each(|part| out.write_all(part))?)
}
