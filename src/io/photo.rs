//! Pictures as people have them, reduced to how light each pixel is.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader};

use crate::error::{Context, Result, catch_panic, fail};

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
        catch_panic(|| Self::read(bytes, longest_side)).unwrap_or_else(|_| fail!("this picture is broken"))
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
        let light = lightness(DynamicImage::from_decoder(decoder).context(broken)?);
        let mut grey = DynamicImage::from(GrayImage::from_raw(width, height, light).expect("each pixel has a level"));
        grey.apply_orientation(orientation);
        Ok(Self { width: grey.width() as usize, height: grey.height() as usize, light: grey.into_bytes() })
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

/// `image` rounds its greys another way, and one level is enough to change the line of a stored take.
fn lightness(image: DynamicImage) -> Vec<u8> {
    let on_paper = |[red, green, blue, alpha]: [u32; 4]| {
        (255 - (255 - ((54 * red + 183 * green + 19 * blue) >> 8)) * alpha / 255) as u8
    };
    if image.color().bytes_per_pixel() > image.color().channel_count() {
        image.into_rgba16().pixels().map(|pixel| on_paper(pixel.0.map(|level| u32::from(level >> 8)))).collect()
    } else {
        image::GenericImageView::pixels(&image).map(|(_, _, pixel)| on_paper(pixel.0.map(u32::from))).collect()
    }
}
