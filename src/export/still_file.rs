//! What a PNG, a JPEG and a TIFF are each told.

use crate::error::Result;
use crate::math::Size;
use crate::raster::Pixel;

/// The profile that says what our colours mean, as Little CMS's `cmsCreate_sRGBProfile` makes it.
pub const SRGB_PROFILE: &[u8] = include_bytes!("sRGB.icc");

pub struct StillFile {
    pub size: Size,
    pub dpi: Option<u32>,
    /// The take's text.
    pub take: String,
    pub has_alpha: bool,
}

/// Takes whole rows of the picture, from the top.
pub type Rows<'a> = &'a mut dyn FnMut(&[Pixel]) -> Result<()>;
