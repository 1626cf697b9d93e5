//! What a page refers to by name: colour spaces, opacities and blends, gradients, and pictures.

use image::RgbaImage;
use pdf_writer::types::{BlendMode, FunctionShadingType, MaskType};
use pdf_writer::{Content, Filter, Finish as _, Name, Pdf, Rect, Ref};
use rustc_hash::FxHashMap;

use crate::export::still_file::SRGB_PROFILE;
use crate::math::Bounds;
use crate::sketch::{Blend, Color, Gradient, Picture, Spread, scaled};
use crate::take::embedded::deflated;

/// Printers call it registration.
pub const ALL_INKS: Name = Name(b"All");

pub struct Resources {
    pub file: Pdf,
    next: Ref,
    pub srgb: Ref,
    all_inks: Option<Ref>,
    states: Vec<Ref>,
    shadings: Vec<Ref>,
    images: Vec<Ref>,
    blendings: FxHashMap<(u16, usize), Ref>,
    /// By address, since the drawing keeps them all alive, and by tint.
    pictures: FxHashMap<(*const RgbaImage, [u8; 3]), Ref>,
}

fn name(id: Ref) -> String {
    format!("R{}", id.get())
}

pub fn shares(rgb: [u8; 3]) -> [f32; 3] {
    rgb.map(|level| (f32::from(level) / 255.0 * 1e4).round() / 1e4)
}

impl Resources {
    pub fn new(needs_all_inks: bool) -> Self {
        let (mut file, mut next) = (Pdf::new(), Ref::new(1));
        let (profile, srgb) = (next.bump(), next.bump());
        file.icc_profile(profile, SRGB_PROFILE).n(3).alternate().device_rgb();
        file.color_space(srgb).icc_based(profile);
        let all_inks = needs_all_inks.then(|| next.bump());
        if let Some(id) = all_inks {
            let mut inks = file.color_space(id).separation(ALL_INKS);
            inks.alternate_color_space().device_cmyk();
            inks.tint_exponential().domain([0.0, 1.0]).c0([0.0; 4]).c1([1.0; 4]).n(1.0);
        }
        let (states, shadings, images, blendings, pictures) = Default::default();
        Self { file, next, srgb, all_inks, states, shadings, images, blendings, pictures }
    }

    pub fn next(&mut self) -> Ref {
        self.next.bump()
    }

    pub fn write_names(&mut self) -> Ref {
        let id = self.next();
        let mut all = self.file.indirect(id).dict();
        // With this one, a reader takes every red, green and blue in the page for sRGB.
        let spaces = [(Name(b"DefaultRGB"), self.srgb)].into_iter().chain(self.all_inks.map(|id| (ALL_INKS, id)));
        all.insert(Name(b"ColorSpace")).dict().pairs(spaces);
        for (kind, ids) in [("ExtGState", &self.states), ("Shading", &self.shadings), ("XObject", &self.images)] {
            let mut named = all.insert(Name(kind.as_bytes())).dict();
            ids.iter().for_each(|&id| _ = named.pair(Name(name(id).as_bytes()), id));
        }
        id
    }

    pub fn blending(&mut self, thousandths: u16, blend: Blend) -> String {
        name(*self.blendings.entry((thousandths, blend as usize)).or_insert_with(|| {
            let (id, alpha) = (self.next.bump(), f32::from(thousandths) / 1000.0);
            self.file.ext_graphics(id).stroking_alpha(alpha).non_stroking_alpha(alpha).blend_mode(mode(blend));
            self.states.push(id);
            id
        }))
    }

    pub fn gradient(&mut self, gradient: &Gradient, shade: impl Fn(Color) -> Color) -> String {
        let id = self.shading(gradient, |color| shares(shade(color).rgb));
        self.shadings.push(id);
        name(id)
    }

    /// A shading has only colours, so a gradient's opacities are a second one, in greys.
    pub fn gradient_mask(&mut self, gradient: &Gradient, page: Bounds) -> Option<String> {
        gradient.stops.iter().find(|(_, color)| color.opacity < 1.0)?;
        let (greys, form, state) = (self.shading(gradient, |color| [color.opacity; 3]), self.next(), self.next());
        let mut content = Content::new();
        content.shading(Name(b"greys"));
        let content = content.finish();
        let mut mask = self.file.form_xobject(form, &content);
        mask.bbox(Rect::new(page.min.x as f32, page.min.y as f32, page.max.x as f32, page.max.y as f32));
        mask.group().transparency().color_space().device_rgb();
        mask.resources().shadings().pair(Name(b"greys"), greys);
        mask.finish();
        self.file.ext_graphics(state).soft_mask().subtype(MaskType::Luminosity).group(form);
        self.states.push(state);
        Some(name(state))
    }

    fn shading(&mut self, gradient: &Gradient, levels: impl Fn(Color) -> [f32; 3]) -> Ref {
        let [first, last] =
            [gradient.stops.first(), gradient.stops.last()].map(|stop| stop.map_or(Color::BLACK, |stop| stop.1));
        let stops = [&[(0.0, first)], &gradient.stops[..], &[(1.0, last)]].concat();
        let spans: Vec<_> =
            stops.windows(2).filter(|span| span[0].0 < span[1].0).map(|span| (self.next(), span)).collect();
        for &(id, span) in &spans {
            self.file.exponential_function(id).domain([0.0, 1.0]).c0(levels(span[0].1)).c1(levels(span[1].1)).n(1.0);
        }
        let (whole, id) = (self.next(), self.next());
        let mut function = self.file.stitching_function(whole);
        function.domain([0.0, 1.0]).functions(spans.iter().map(|span| span.0));
        function
            .bounds(spans.iter().skip(1).map(|span| span.1[0].0 as f32))
            .encode(spans.iter().flat_map(|_| [0.0, 1.0]));
        function.finish();
        let (kind, places) = match gradient.spread {
            Spread::Linear(from, to) => (FunctionShadingType::Axial, vec![from.x, from.y, to.x, to.y]),
            Spread::Radial(at, radius) => (FunctionShadingType::Radial, vec![at.x, at.y, 0.0, at.x, at.y, radius]),
        };
        let mut shading = self.file.function_shading(id);
        shading.shading_type(kind).function(whole).coords(places.into_iter().map(|part| part as f32)).extend([true; 2]);
        shading.color_space().device_rgb();
        id
    }

    pub fn picture(&mut self, picture: &Picture, tint: [u8; 3]) -> Option<String> {
        let colors = picture.colors()?;
        if let Some(&known) = self.pictures.get(&(std::ptr::from_ref(colors), tint)) {
            return Some(name(known));
        }
        let mut write = |levels: Vec<u8>, space: &str, mask: Option<Ref>| {
            let (id, packed) = (self.next.bump(), deflated(&levels));
            let mut image = self.file.image_xobject(id, &packed);
            image.width(colors.width() as i32).height(colors.height() as i32).bits_per_component(8);
            image
                .color_space_name(Name(space.as_bytes()))
                .interpolate(!picture.is_blocky())
                .filter(Filter::FlateDecode);
            mask.into_iter().for_each(|mask| _ = image.s_mask(mask));
            id
        };
        let is_opaque = colors.pixels().all(|pixel| pixel[3] == u8::MAX);
        let mask = (!is_opaque).then(|| write(colors.pixels().map(|pixel| pixel[3]).collect(), "DeviceGray", None));
        let tinted = colors.pixels().flat_map(|pixel| [0, 1, 2].map(|channel| scaled(pixel[channel], tint[channel])));
        let id = write(tinted.collect(), "DeviceRGB", mask);
        self.pictures.insert((colors, tint), id);
        self.images.push(id);
        Some(name(id))
    }
}

fn mode(blend: Blend) -> BlendMode {
    match blend {
        Blend::Normal => BlendMode::Normal,
        // A PDF cannot add, and this is the nearest that it has.
        Blend::Add | Blend::Screen => BlendMode::Screen,
        Blend::Multiply => BlendMode::Multiply,
        Blend::Lightest => BlendMode::Lighten,
        Blend::Darkest => BlendMode::Darken,
        Blend::Difference => BlendMode::Difference,
        Blend::Exclusion => BlendMode::Exclusion,
        Blend::Overlay => BlendMode::Overlay,
        Blend::HardLight => BlendMode::HardLight,
        Blend::SoftLight => BlendMode::SoftLight,
        Blend::Dodge => BlendMode::ColorDodge,
        Blend::Burn => BlendMode::ColorBurn,
    }
}
