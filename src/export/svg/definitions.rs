//! What marks refer to: clips, gradients, pictures and tints. Each is written just before it is first needed.

use std::io::{self, Write};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, RgbaImage};
use rustc_hash::FxHashMap;

use super::numbers::{Curves, Matrix, Short};
use crate::math::Transform;
use crate::sketch::{Clip, Color, Gradient, Picture, Spread};

/// With base64's extra third, this stays within what libxml2 reads.
const MOST_PICTURE_BYTES: usize = 6 << 20;

/// Things are known by their addresses, since the drawing keeps them all alive.
#[derive(Default)]
pub struct Definitions {
    count: usize,
    clips: FxHashMap<*const Clip, String>,
    pictures: FxHashMap<*const RgbaImage, String>,
    tints: FxHashMap<[u8; 3], String>,
}

impl Definitions {
    fn name(&mut self, kind: &str) -> String {
        self.count += 1;
        format!("{kind}{}", self.count)
    }

    pub fn clip(&mut self, clip: &Arc<Clip>, out: &mut dyn Write) -> io::Result<String> {
        if !self.clips.contains_key(&Arc::as_ptr(clip)) {
            let id = self.name("clip");
            writeln!(out, r#"<clipPath id="{id}"><path d="{}"/></clipPath>"#, Curves(&clip.path.0))?;
            self.clips.insert(Arc::as_ptr(clip), id);
        }
        Ok(self.clips[&Arc::as_ptr(clip)].clone())
    }

    pub fn gradient(
        &mut self,
        gradient: &Gradient,
        place: Transform,
        faded: impl Fn(Color) -> Color,
        out: &mut dyn Write,
    ) -> io::Result<String> {
        let id = self.name("gradient");
        let (element, spread) = match gradient.spread {
            Spread::Linear(from, to) => {
                ("linearGradient", format!(r#"x1="{}" y1="{}" x2="{}" y2="{}""#, from.x, from.y, to.x, to.y))
            }
            Spread::Radial(center, radius) => {
                ("radialGradient", format!(r#"cx="{}" cy="{}" r="{radius}""#, center.x, center.y))
            }
        };
        write!(
            out,
            r#"<{element} id="{id}" gradientUnits="userSpaceOnUse" gradientTransform="{}" {spread}>"#,
            Matrix(place)
        )?;
        for &(at, color) in gradient.stops.iter() {
            write!(
                out,
                r#"<stop offset="{}" stop-color="{}" stop-opacity="{:.3}"/>"#,
                Short(at),
                faded(color).css(),
                color.opacity
            )?;
        }
        writeln!(out, "</{element}>")?;
        Ok(id)
    }

    pub fn picture(&mut self, picture: &Picture, out: &mut dyn Write) -> io::Result<String> {
        let Some(colors) = picture.colors() else { return Ok(String::new()) };
        if !self.pictures.contains_key(&std::ptr::from_ref(colors)) {
            let (id, size, (kind, file)) =
                (self.name("picture"), picture.size(), encoded(colors).map_err(io::Error::other)?);
            write!(out, r#"<defs><image id="{id}" width="{}" height="{}" preserveAspectRatio="none""#, size.x, size.y)?;
            if picture.is_blocky() {
                write!(out, r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#)?;
            }
            writeln!(out, r#" xlink:href="data:image/{kind};base64,{}"/></defs>"#, BASE64_STANDARD.encode(file))?;
            super::write_blanks(out)?;
            self.pictures.insert(colors, id);
        }
        Ok(self.pictures[&std::ptr::from_ref(colors)].clone())
    }

    /// The attribute that multiplies by a colour.
    pub fn tint(&mut self, Color { rgb, .. }: Color, out: &mut dyn Write) -> io::Result<String> {
        if rgb == Color::WHITE.rgb {
            return Ok(String::new());
        }
        if !self.tints.contains_key(&rgb) {
            let (id, [red, green, blue]) = (self.name("tint"), rgb.map(|level| Short(f64::from(level) / 255.0)));
            let matrix = format!(r#"<feColorMatrix values="{red} 0 0 0 0 0 {green} 0 0 0 0 0 {blue} 0 0 0 0 0 1 0"/>"#);
            writeln!(out, r#"<filter id="{id}" color-interpolation-filters="sRGB">{matrix}</filter>"#)?;
            self.tints.insert(rgb, id);
        }
        Ok(format!(r#" filter="url(#{})""#, self.tints[&rgb]))
    }
}

/// A PNG if that is small enough; or else a JPEG, if nothing is clear; or else the same at half the size.
fn encoded(colors: &RgbaImage) -> image::ImageResult<(&'static str, Vec<u8>)> {
    let mut png = Vec::new();
    colors.write_with_encoder(PngEncoder::new(&mut png))?;
    if png.len() <= MOST_PICTURE_BYTES {
        return Ok(("png", png));
    }
    if colors.pixels().all(|pixel| pixel[3] == u8::MAX) {
        let mut jpeg = Vec::new();
        DynamicImage::from(colors.clone())
            .into_rgb8()
            .write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 90))?;
        if jpeg.len() <= MOST_PICTURE_BYTES {
            return Ok(("jpeg", jpeg));
        }
    }
    encoded(&image::imageops::thumbnail(colors, colors.width().div_ceil(2), colors.height().div_ceil(2)))
}
