//! Marks of any kind as 8-bit pixels, through `vello_cpu`: the stage, a script's buffers, and some marks of older takes.

use std::ops::Range;
use std::sync::Arc;

use vello_cpu::color::{AlphaColor, PremulRgba8, Srgb};
use vello_cpu::kurbo::{Affine, BezPath, Rect};
use vello_cpu::peniko::{self, BlendMode, Compose, ImageQuality, ImageSampler, InterpolationAlphaSpace, Mix};
use vello_cpu::{
    Image, ImageSource, Pixmap, PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit, Tint, TintMode,
};

use super::{Pixel, View};
use crate::math::{Size, Transform, point};
use crate::sketch::{Blend, Clip, Color, Gradient, Join, MITER_LIMIT, Nib, Paint, Pen, Picture, Shape, Spread, Style};

/// In pixels.
const TOLERANCE: f64 = 0.05;

/// A mark that is kept until its strip is painted.
#[derive(PartialEq)]
pub struct Kept {
    /// The pixels of the view that it may touch.
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub pen: Pen,
    path: BezPath,
    paint: Option<Paint>,
    clip: Option<Arc<Clip>>,
}

impl Kept {
    /// `None` if it would not show.
    pub fn new(shape: Shape<'_>, style: &Style<'_>, view: &View) -> Option<Self> {
        let (mut path, mut pen) = (shape.path(), *style.pen);
        if style.stretch.is_some() {
            (path, pen.nib) = (style.area_of(path, TOLERANCE / view.scale), Nib::Fill);
        }
        let reach = match (pen.nib, pen.join) {
            (Nib::Fill, _) => 0.0,
            (Nib::Stroke(weight), Join::Miter) => f64::from(weight) * MITER_LIMIT / 2.0,
            (Nib::Stroke(weight), _) => f64::from(weight) * 0.75,
        };
        let clips = style.clip.iter().flat_map(|clip| clip.paths());
        let bounds =
            clips.fold(path.control_box().inflate(reach, reach), |all, clip| all.intersect(clip.0.control_box()));
        let (min, max) = (view.pixel(point(bounds.x0, bounds.y0)), view.pixel(point(bounds.x1, bounds.y1)));
        let pixels = |low: f64, high: f64, side: u32| (low - 1.0) as usize..((high + 2.0) as usize).min(side as usize);
        let (columns, rows) = (pixels(min.x, max.x, view.size.width), pixels(min.y, max.y, view.size.height));
        let shows = !(path.elements().is_empty() || columns.is_empty() || rows.is_empty()) && pen.color.opacity > 0.0;
        shows.then(|| Self { columns, rows, pen, path, paint: style.paint.cloned(), clip: style.clip.cloned() })
    }
}

/// Paints one strip.
pub struct Painter {
    context: RenderContext,
    resources: Resources,
    /// From the canvas to the strip.
    place: Affine,
}

impl Painter {
    pub fn new(view: &View, top: usize, size: Size) -> Self {
        Self {
            context: RenderContext::new(size.width as u16, size.height as u16),
            resources: Resources::new(),
            place: Affine::translate((0.0, -(top as f64))) * view.to_pixels(),
        }
    }

    /// For a part of a picture with one pixel to a unit. It uses no instruction that only some processors have.
    #[cfg(feature = "p5")]
    pub fn exact([left, top]: [usize; 2], size: Size) -> Self {
        let settings = vello_cpu::RenderSettings { level: vello_cpu::Level::fallback(), num_threads: 0 };
        Self {
            context: RenderContext::new_with(size.width as u16, size.height as u16, settings),
            resources: Resources::new(),
            place: Affine::translate((-(left as f64), -(top as f64))),
        }
    }

    /// On top of premultiplied `pixels`, with their blends.
    #[cfg(feature = "p5")]
    pub fn paint_onto(&mut self, marks: &[Kept], pixels: &mut [Pixel]) {
        let blends = marks.iter().any(|mark| mark.pen.blend != Blend::Normal);
        if blends {
            self.add_backdrop(pixels);
        }
        marks.iter().for_each(|mark| self.add(mark, mark.pen.blend));
        self.render(pixels, if blends { TargetInit::Clear(AlphaColor::TRANSPARENT) } else { TargetInit::SrcOver });
    }

    /// On top of `paper`, which may be known to be `blank`, with their blends.
    pub fn paint_over<'a>(
        &mut self,
        marks: impl Iterator<Item = &'a Kept> + Clone,
        paper: &[Pixel],
        blank: Option<Pixel>,
        pixels: &mut [Pixel],
    ) {
        // Only what vello has itself drawn can be blended with.
        if marks.clone().any(|mark| mark.pen.blend != Blend::Normal) {
            self.add_backdrop(paper);
        }
        marks.for_each(|mark| self.add(mark, mark.pen.blend));
        if blank.is_none() {
            pixels.copy_from_slice(paper);
        }
        self.render(
            pixels,
            blank.map_or(TargetInit::SrcOver, |[red, green, blue, alpha]| {
                TargetInit::Clear(AlphaColor::from_rgba8(red, green, blue, alpha))
            }),
        );
    }

    /// On nothing, premultiplied, and without their blends.
    pub fn paint_alone<'a>(&mut self, marks: impl Iterator<Item = &'a Kept>, pixels: &mut [Pixel]) {
        marks.for_each(|mark| self.add(mark, Blend::Normal));
        self.render(pixels, TargetInit::Clear(AlphaColor::TRANSPARENT));
    }

    fn render(&mut self, pixels: &mut [Pixel], target_init: TargetInit) {
        let target = PixmapMut::new(self.context.width(), self.context.height(), pixels.as_flattened_mut());
        let settings = RasterizerSettings { target_init, ..RasterizerSettings::default() };
        self.context.flush();
        self.context.render_with(target.expect("the pixels have the strip's size"), &mut self.resources, settings);
        self.context.reset();
    }

    fn add_backdrop(&mut self, pixels: &[Pixel]) {
        let mut copy = Pixmap::new(self.context.width(), self.context.height());
        copy.data_mut().iter_mut().zip(pixels).for_each(|(copy, &pixel)| *copy = PremulRgba8::from_u8_array(pixel));
        let whole = Rect::new(0.0, 0.0, copy.width().into(), copy.height().into());
        self.context.set_paint(image(copy.into(), ImageQuality::Low));
        self.context.fill_rect(&whole);
    }

    fn add(&mut self, mark: &Kept, blend: Blend) {
        let clips = || mark.clip.iter().flat_map(|clip| clip.paths());
        self.context.set_transform(self.place);
        clips().for_each(|clip| self.context.push_clip_path(&clip.0));
        self.context.set_blend_mode(mode(blend));
        self.context.reset_tint();
        match &mark.paint {
            None => self.context.set_paint(to_vello(mark.pen.color)),
            Some(Paint::Gradient(gradient, place)) => self.set_gradient(gradient, *place, mark.pen.color.opacity()),
            Some(Paint::Picture(picture, place)) => self.set_picture(picture, *place, mark.pen.color),
        }
        match mark.pen.stroke() {
            None => self.context.fill_path(&mark.path),
            Some(stroke) => {
                self.context.set_stroke(stroke);
                self.context.stroke_path(&mark.path);
            }
        }
        clips().for_each(|_| self.context.pop_clip());
    }

    fn set_gradient(&mut self, gradient: &Gradient, place: Transform, opacity: f64) {
        let spread = match gradient.spread {
            Spread::Linear(from, to) => peniko::Gradient::new_linear(from.to_kurbo(), to.to_kurbo()),
            Spread::Radial(center, radius) => peniko::Gradient::new_radial(center.to_kurbo(), radius as f32),
        };
        let stops: Vec<_> =
            gradient.stops.iter().map(|&(at, color)| (at as f32, to_vello(color.alpha(opacity)))).collect();
        // As SVG and a browser's canvas do it.
        self.context.set_paint(
            spread.with_stops(&stops[..]).with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied),
        );
        self.context.set_paint_transform(place.0);
    }

    fn set_picture(&mut self, picture: &Picture, place: Transform, tint: Color) {
        let Some(pixmap) = picture.pixmap(wanted_width(picture, self.place * place.0)).cloned() else { return };
        let enlarged =
            place.stretch(picture.size().x / f64::from(pixmap.width()), picture.size().y / f64::from(pixmap.height()));
        self.context
            .set_paint(image(pixmap, if picture.is_blocky() { ImageQuality::Low } else { ImageQuality::Medium }));
        self.context.set_paint_transform(enlarged.0);
        self.context.set_tint((tint != Color::WHITE).then(|| Tint { color: to_vello(tint), mode: TintMode::Multiply }));
    }
}

/// How many pixels wide a picture should be, that `place` leads from. A little too small is smoother than far too large.
pub fn wanted_width(picture: &Picture, place: Affine) -> f64 {
    let [a, b, c, d, ..] = place.as_coeffs();
    let scale = point(a, b).length().max(point(c, d).length());
    if picture.is_blocky() { f64::MAX } else { 0.75 * scale * picture.size().x }
}

fn image(pixmap: Arc<Pixmap>, quality: ImageQuality) -> Image {
    Image { image: ImageSource::Pixmap(pixmap), sampler: ImageSampler { quality, ..ImageSampler::default() } }
}

fn to_vello(Color { rgb: [red, green, blue], opacity }: Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgb8(red, green, blue).with_alpha(opacity)
}

fn mode(blend: Blend) -> BlendMode {
    match blend {
        Blend::Normal => Mix::Normal,
        Blend::Add => return Compose::Plus.into(),
        Blend::Multiply => Mix::Multiply,
        Blend::Screen => Mix::Screen,
        Blend::Lightest => Mix::Lighten,
        Blend::Darkest => Mix::Darken,
        Blend::Difference => Mix::Difference,
        Blend::Exclusion => Mix::Exclusion,
        Blend::Overlay => Mix::Overlay,
        Blend::HardLight => Mix::HardLight,
        Blend::SoftLight => Mix::SoftLight,
        Blend::Dodge => Mix::ColorDodge,
        Blend::Burn => Mix::ColorBurn,
    }
    .into()
}
