//! An SVG as a picture. As in p5.js, it has only as many pixels as its own size.

use image::RgbaImage;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use super::desk::lacking;
use crate::error::{Context, Result, fail};
use crate::io::files;
use crate::raster::straight;

const LONGEST_SIDE: f32 = 8192.0;

pub fn is_svg(bytes: &[u8]) -> bool {
    let start = files::text(&bytes[..bytes.len().min(4096)]);
    start.trim_start().starts_with('<') && start.contains("<svg")
}

#[expect(clippy::field_reassign_with_default, reason = "another crate may turn on more of its fields")]
pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let text = files::text(bytes);
    if text.contains("<text") || text.contains("<image") {
        return lacking("text or pictures within an SVG; convert it first, as with `rsvg-convert in.svg -o out.png`");
    }
    // It must not be a way to other files.
    let image_href_resolver =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let mut resolvers = Resolvers::default();
    resolvers.image_href = image_href_resolver;
    let tree = Tree::from_str(&text, &Options::default(), &resolvers).context(|| "this SVG is broken")?;
    let (size, whole) = (tree.size(), tree.size().to_int_size());
    let pixmap = (size.width().max(size.height()) <= LONGEST_SIDE).then(|| Pixmap::new(whole.width(), whole.height()));
    let Some(mut pixmap) = pixmap.flatten() else { fail!("this SVG is too large: the limit is {LONGEST_SIDE} a side") };
    let fit = Transform::from_scale(whole.width() as f32 / size.width(), whole.height() as f32 / size.height());
    resvg::render(&tree, fit, &mut pixmap.as_mut());
    let pixels = pixmap.data().as_chunks().0;
    Ok(RgbaImage::from_fn(whole.width(), whole.height(), |x, y| {
        straight(pixels[(y * whole.width() + x) as usize]).into()
    }))
}
