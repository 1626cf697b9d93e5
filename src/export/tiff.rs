//! Writing a TIFF with a take inside. It loses nothing, and is compressed with Deflate.

use std::io::{Cursor, Write};

use tiff::TiffResult;
use tiff::encoder::{DirectoryEncoder, Rational, TiffEncoder, TiffKindStandard};
use tiff::tags::{CompressionMethod, ExtraSamples, PhotometricInterpretation, Predictor, ResolutionUnit, Tag, Type};

use super::paper_size::SCREEN_DPI;
use super::still_file::{Rows, SRGB_PROFILE, StillFile};
use crate::error::{Context, Result};
use crate::take::embedded::{deflated, xmp_packet};

const ROWS_IN_A_STRIP: u32 = 64;
const XMP: Tag = Tag::Unknown(700);

type Directory<'a, 'b> = DirectoryEncoder<'a, &'b mut Cursor<Vec<u8>>, TiffKindStandard>;

pub fn write(still: &StillFile, out: &mut dyn Write, draw: impl FnOnce(Rows) -> Result<()>) -> Result<()> {
    let (width, channels) = (still.size.width as usize, if still.has_alpha { 4 } else { 3 });
    let (mut strips, mut levels) = (Vec::new(), Vec::new());
    draw(&mut |pixels| {
        for row in pixels.chunks_exact(width) {
            // Each level is told as its difference from the one on its left, which packs far better.
            for (pixel, left) in row.iter().zip([&[0; 4]].into_iter().chain(row)) {
                levels.extend((0..channels).map(|channel| pixel[channel].wrapping_sub(left[channel])));
            }
            if levels.len() == ROWS_IN_A_STRIP as usize * width * channels {
                strips.push(deflated(&std::mem::take(&mut levels)));
            }
        }
        Ok(())
    })?;
    if !levels.is_empty() {
        strips.push(deflated(&levels));
    }
    Ok(out.write_all(&assembled(still, strips, channels).context(|| "cannot encode the TIFF")?)?)
}

fn assembled(still: &StillFile, strips: Vec<Vec<u8>>, channels: usize) -> TiffResult<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file)?;
    let mut directory = encoder.image_directory()?;
    let (mut offsets, mut lengths) = (Vec::<u32>::new(), Vec::<u32>::new());
    for mut strip in strips {
        lengths.push(strip.len().try_into()?);
        // Whatever follows must start at an even place.
        strip.resize(strip.len().next_multiple_of(2), 0);
        offsets.push(directory.write_data(&strip[..])?.try_into()?);
    }
    directory.write_tag(Tag::StripOffsets, &offsets[..])?;
    directory.write_tag(Tag::StripByteCounts, &lengths[..])?;
    describe(still, channels, &mut directory)?;
    directory.finish()?;
    Ok(file.into_inner())
}

fn describe(still: &StillFile, channels: usize, directory: &mut Directory) -> TiffResult<()> {
    directory.write_tag(Tag::ImageWidth, still.size.width)?;
    directory.write_tag(Tag::ImageLength, still.size.height)?;
    directory.write_tag(Tag::RowsPerStrip, ROWS_IN_A_STRIP)?;
    directory.write_tag(Tag::BitsPerSample, &[8_u16; 4][..channels])?;
    directory.write_tag(Tag::SamplesPerPixel, channels as u16)?;
    if still.has_alpha {
        directory.write_tag(Tag::ExtraSamples, ExtraSamples::UnassociatedAlpha.to_u16())?;
    }
    directory.write_tag(Tag::PhotometricInterpretation, PhotometricInterpretation::RGB.to_u16())?;
    directory.write_tag(Tag::Compression, CompressionMethod::Deflate.to_u16())?;
    directory.write_tag(Tag::Predictor, Predictor::Horizontal.to_u16())?;
    directory.write_tag(Tag::ResolutionUnit, ResolutionUnit::Inch.to_u16())?;
    for tag in [Tag::XResolution, Tag::YResolution] {
        directory.write_tag(tag, Rational { n: still.dpi.unwrap_or(SCREEN_DPI), d: 1 })?;
    }
    let profile = directory.write_entry_bytes(Type::UNDEFINED, SRGB_PROFILE)?;
    directory.extend_from(&tiff::Directory::from_iter([(Tag::IccProfile, profile)]));
    let mut packet = xmp_packet(&still.take).into_bytes();
    packet.resize(packet.len().next_multiple_of(4), b' ');
    directory.write_tag(XMP, &packet[..])
}
