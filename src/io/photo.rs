//! Pictures as people have them, and how light and how clear each of their pixels is.

use std::io::Cursor;

use image::codecs::{bmp, gif, jpeg, png, tiff, webp};
use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageResult, RgbaImage};

use super::photo_parts::{bare_jpeg, bare_png, jpeg_heading};
use crate::error::{Context, Result, catch_panic, fail};

const MOST_PIXELS: u64 = 128_000_000;

/// An upright grey picture.
#[derive(Debug, Clone, PartialEq)]
pub struct Photo {
    pub width: usize,
    pub height: usize,
    /// As on white paper.
    pub light: Vec<u8>,
    /// Unless all of it is opaque.
    pub opacity: Option<Vec<u8>>,
}

impl Photo {
    pub fn recognises(bytes: &[u8]) -> bool {
        format_of(bytes).is_some()
    }

    pub fn decode(bytes: &[u8], longest_side: u32) -> Result<Self> {
        unless_broken(|| upright(bytes, longest_side).map(Self::of))
    }

    pub fn of(image: DynamicImage) -> Self {
        let opacity = image.has_alpha().then(|| image.pixels().map(|(_, _, pixel)| pixel[3]).collect::<Vec<_>>());
        let opacity = opacity.filter(|levels| levels.iter().any(|&level| level < u8::MAX));
        Self { width: image.width() as usize, height: image.height() as usize, light: lightness(image), opacity }
    }

    /// Shrunk, if it has a longer side than this.
    pub fn colors(bytes: &[u8], longest_side: u32) -> Result<RgbaImage> {
        let image = upright(bytes, u32::MAX)?;
        let is_too_large = image.width().max(image.height()) > longest_side;
        Ok(if is_too_large { image.thumbnail(longest_side, longest_side) } else { image }.into_rgba8())
    }

    /// The same for a file that has not been decoded before.
    pub fn checked_colors(bytes: &[u8]) -> Result<RgbaImage> {
        unless_broken(|| Self::colors(bytes, u32::MAX))
    }

    /// A file with the same pixels, the same way up, that does not say where, when or by whom it was made; and its ending.
    pub fn without_metadata(bytes: &[u8]) -> Result<(Vec<u8>, &'static str)> {
        unless_broken(|| {
            let orientation = decoder(bytes, u32::MAX)?.orientation().context(broken)?;
            if let Some(jpeg) = bare_jpeg(bytes, orientation) {
                return Ok((jpeg, "jpg"));
            }
            if let Some(png) = bare_png(bytes).filter(|_| orientation == Orientation::NoTransforms) {
                return Ok((png, "png"));
            }
            let (mut image, mut file) = (upright(bytes, u32::MAX)?, Vec::new());
            if is_deep(&image) {
                image = image.into_rgba16().into();
            }
            image.write_with_encoder(png::PngEncoder::new(&mut file)).context(broken)?;
            Ok((file, "png"))
        })
    }
}

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    image::guess_format(bytes).ok().filter(|format| matches!(format, Png | Jpeg | Gif | Bmp | Tiff | WebP))
}

fn broken() -> &'static str {
    "this picture is broken"
}

fn unless_broken<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_panic(read).unwrap_or_else(|_| fail!("{}", broken()))
}

fn upright(bytes: &[u8], longest_side: u32) -> Result<DynamicImage> {
    let mut decoder = decoder(bytes, longest_side)?;
    let orientation = decoder.orientation().context(broken)?;
    let mut image = DynamicImage::from_decoder(decoder).context(broken)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn decoder(bytes: &[u8], longest_side: u32) -> Result<impl ImageDecoder> {
    let Some(format) = format_of(bytes) else { fail!("this is not a PNG, JPEG, WebP, TIFF, GIF or BMP picture") };
    let decoder = decoder_for(format, bytes).context(broken)?;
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
    Ok(decoder)
}

/// `ImageReader` and `write_to` would have us compile every codec that nannou turns on, down to an AV1 encoder.
fn decoder_for(format: ImageFormat, bytes: &[u8]) -> ImageResult<Box<dyn ImageDecoder + '_>> {
    let (file, mut limits) = (Cursor::new(bytes), image::Limits::default());
    // The TIFF decoder holds a picture twice.
    limits.max_alloc = Some(16 * MOST_PIXELS);
    let mut decoder: Box<dyn ImageDecoder> = match format {
        ImageFormat::Jpeg => Box::new(jpeg::JpegDecoder::new(file)?),
        ImageFormat::Gif => Box::new(gif::GifDecoder::new(file)?),
        ImageFormat::Bmp => Box::new(bmp::BmpDecoder::new(file)?),
        ImageFormat::Tiff => Box::new(tiff::TiffDecoder::new(file)?),
        ImageFormat::WebP => Box::new(webp::WebPDecoder::new(file)?),
        _ => Box::new(png::PngDecoder::with_limits(file, limits.clone())?),
    };
    decoder.set_limits(limits)?;
    Ok(decoder)
}

/// Whether it has more than 8 bits to a channel.
fn is_deep(image: &DynamicImage) -> bool {
    image.color().bytes_per_pixel() > image.color().channel_count()
}

/// The JPEG decoder would fill in a missing part with grey and say nothing.
fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    // A thumbnail in the heading has an end marker of its own.
    format == ImageFormat::Jpeg && !jpeg_heading(bytes).1.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}

/// `image` rounds its greys another way, and one level is enough to change the line of a stored take.
fn lightness(image: DynamicImage) -> Vec<u8> {
    let on_paper = |[red, green, blue, alpha]: [u32; 4]| {
        (255 - (255 - ((54 * red + 183 * green + 19 * blue) >> 8)) * alpha / 255) as u8
    };
    if is_deep(&image) {
        image.into_rgba16().pixels().map(|pixel| on_paper(pixel.0.map(|level| u32::from(level >> 8)))).collect()
    } else {
        image.pixels().map(|(_, _, pixel)| on_paper(pixel.0.map(u32::from))).collect()
    }
}
