//! Pictures as people have them, reduced to how light each pixel is.

use std::io::Cursor;

use image::{ColorType, ImageDecoder, ImageFormat, ImageReader};

use crate::error::{Context, Result, fail};
use crate::shield::shielded;

const MOST_PIXELS: u64 = 128_000_000;

/// An upright grey picture. What was transparent is white.
#[derive(Debug, Clone, PartialEq)]
pub struct Photo {
    pub width: usize,
    pub height: usize,
    pub light: Vec<u8>,
}

impl Photo {
    pub fn recognises(bytes: &[u8]) -> bool {
        matches!(
            image::guess_format(bytes),
            Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif | ImageFormat::Bmp)
        )
    }

    pub fn decode(bytes: &[u8], longest_side: u32) -> Result<Self> {
        shielded("picture", || Self::read(bytes, longest_side))
    }

    fn read(bytes: &[u8], longest_side: u32) -> Result<Self> {
        let Some(format) = image::guess_format(bytes).ok().filter(|_| Self::recognises(bytes)) else {
            fail!("this is not a PNG, JPEG, GIF or BMP picture");
        };
        let broken = || "this picture is broken";
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(8 * MOST_PIXELS);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().context(broken)?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > longest_side || u64::from(width) * u64::from(height) > MOST_PIXELS {
            let megapixels = MOST_PIXELS.min(u64::from(longest_side).pow(2)) / 1_000_000;
            fail!(
                "this picture is too large at {width}x{height}; the limit is {longest_side} a side and {megapixels} megapixels"
            );
        }
        if width == 0 || height == 0 || is_cut_short(bytes, format) {
            fail!("this picture is broken: the file is cut short");
        }
        let orientation = decoder.orientation().context(broken)?;
        let (kind, mut bytes) = (decoder.color_type(), vec![0; decoder.total_bytes() as usize]);
        decoder.read_image(&mut bytes).context(broken)?;
        Ok(Self { width: width as usize, height: height as usize, light: lightness(&bytes, kind) }
            .upright(orientation.to_exif()))
    }

    /// EXIF numbers the eight ways that a picture can be stored. From 5 on, its rows are columns.
    fn upright(self, exif: u8) -> Self {
        if exif == 1 {
            return self;
        }
        let (is_sideways, mirror_x, mirror_y) =
            (exif > 4, matches!(exif, 2 | 3 | 7 | 8), matches!(exif, 3 | 4 | 6 | 7));
        let (width, height) = if is_sideways { (self.height, self.width) } else { (self.width, self.height) };
        let stored = |x: usize, y: usize| {
            let (x, y) = if is_sideways { (y, x) } else { (x, y) };
            self.light[if mirror_y { self.height - 1 - y } else { y } * self.width
                + if mirror_x { self.width - 1 - x } else { x }]
        };
        Self { width, height, light: (0..height).flat_map(|y| (0..width).map(move |x| stored(x, y))).collect() }
    }
}

/// The JPEG decoder would fill in a missing part with grey and say nothing.
fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    if format != ImageFormat::Jpeg {
        return false;
    }
    // Skip whole segments up to the first scan, since a thumbnail among them has an end marker of its own.
    let mut rest = &bytes[2..];
    while let &[0xff, marker, high, low, ..] = rest
        && marker != 0xda
    {
        let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}

/// `image` is built unoptimised, to build quickly, so the pixels are converted here.
fn lightness(bytes: &[u8], kind: ColorType) -> Vec<u8> {
    let (channels, has_color, has_alpha) = (usize::from(kind.channel_count()), kind.has_color(), kind.has_alpha());
    let depth = usize::from(kind.bytes_per_pixel()) / channels;
    let high_byte = if cfg!(target_endian = "little") { depth - 1 } else { 0 };
    let on_paper = |pixel: &[u8]| {
        let level = |channel: usize| u32::from(pixel[channel * depth + high_byte]);
        let grey = if has_color { (54 * level(0) + 183 * level(1) + 19 * level(2)) >> 8 } else { level(0) };
        (if has_alpha { 255 - (255 - grey) * level(channels - 1) / 255 } else { grey }) as u8
    };
    bytes.chunks_exact(channels * depth).map(on_paper).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_orientation_agrees_with_the_image_crate() {
        for exif in 1..=8 {
            let mut expected = image::DynamicImage::from(image::GrayImage::from_raw(3, 2, (0..6).collect()).unwrap());
            expected.apply_orientation(image::metadata::Orientation::from_exif(exif).unwrap());
            let ours = Photo { width: 3, height: 2, light: (0..6).collect() }.upright(exif);
            assert_eq!((ours.width as u32, ours.light), (expected.width(), expected.into_bytes()), "{exif}");
        }
    }
}
