//! Pictures as people have them, reduced to how light each pixel is.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader};

use crate::error::{Context, Result, fail};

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
        let light = lightness(DynamicImage::from_decoder(decoder).context(broken)?);
        let Some(grey) = GrayImage::from_raw(width, height, light) else { fail!("{}", broken()) };
        let mut upright = DynamicImage::ImageLuma8(grey);
        upright.apply_orientation(orientation);
        Ok(Self { width: upright.width() as usize, height: upright.height() as usize, light: upright.into_bytes() })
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

fn lightness(image: DynamicImage) -> Vec<u8> {
    let grey =
        |red: u8, green: u8, blue: u8| (54 * u32::from(red) + 183 * u32::from(green) + 19 * u32::from(blue)) >> 8;
    match image {
        DynamicImage::ImageLuma8(pixels) => pixels.into_raw(),
        DynamicImage::ImageRgb8(pixels) => pixels.as_chunks().0.iter().map(|&[r, g, b]| grey(r, g, b) as u8).collect(),
        other => {
            let on_paper = |&[r, g, b, a]: &[u8; 4]| 255 - ((255 - grey(r, g, b)) * u32::from(a) / 255) as u8;
            other.into_rgba8().as_chunks().0.iter().map(on_paper).collect()
        }
    }
}
