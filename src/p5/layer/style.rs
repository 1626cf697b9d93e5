//! The settings that `push` saves, and the functions that change them.

use std::sync::Arc;

use vello_cpu::kurbo::Affine;

use super::blur::Shadow;
use super::text::Lettering;
use super::{Layer, Method};
use crate::error::{Result, unknown};
use crate::math::{Bounds, Point};
use crate::p5::call::{Call, Reply};
use crate::p5::color::{Mode, to_color};
use crate::p5::host::lacking;
use crate::p5::marks::{Figure, Mark};
use crate::params::{Choice, choices};
use crate::raster::Effect;
use crate::sketch::{Blend, Cap, Clip, Color, Gradient, Join, Nib};

/// A sketch that pushes and never pops forgets the oldest half at this depth.
const DEEPEST: usize = 200_000;

#[derive(Clone)]
pub struct Ink {
    pub color: Color,
    pub gradient: Option<Gradient>,
    pub is_used: bool,
    /// Text is black, and has no outline, until the sketch has chosen otherwise.
    pub is_chosen: bool,
    /// Between `erase` and `noErase`: its opacity is the strength.
    pub erasing: Option<Color>,
}

choices! {
    /// What a shape's four numbers mean.
    pub enum Anchor {
        Corner = "corner",
        Corners = "corners",
        Center = "center",
        Radius = "radius",
    }
}

impl Anchor {
    #[inline]
    pub fn bounds(self, at: Point, size: Point) -> Bounds {
        match self {
            Self::Corner => Bounds::new(at, size),
            Self::Corners => Bounds { min: at, max: size },
            Self::Center => Bounds::around(at, size),
            Self::Radius => Bounds::around(at, size * 2.0),
        }
    }
}

#[derive(Clone)]
pub struct State {
    pub place: Affine,
    pub fill: Ink,
    pub stroke: Ink,
    pub weight: f32,
    pub cap: Cap,
    pub join: Join,
    pub dashes: Option<Arc<[f64]>>,
    pub dash_offset: f64,
    pub blend: Blend,
    pub effect: Effect,
    pub replaces: bool,
    pub opacity: f32,
    pub clip: Option<Arc<Clip>>,
    pub shadow: Shadow,
    /// The standard deviation.
    pub blur: f64,
    pub tint: Color,
    pub is_smooth: bool,
    pub rect_mode: Anchor,
    pub ellipse_mode: Anchor,
    pub image_mode: Anchor,
    pub lettering: Lettering,
    color_mode: Mode,
}

impl Default for State {
    fn default() -> Self {
        let ink = |color| Ink { color, gradient: None, is_used: true, is_chosen: false, erasing: None };
        Self {
            place: Affine::IDENTITY,
            fill: ink(Color::WHITE),
            stroke: ink(Color::BLACK),
            weight: 1.0,
            cap: Cap::Round,
            join: Join::Miter,
            dashes: None,
            dash_offset: 0.0,
            blend: Blend::Normal,
            effect: Effect::Paint,
            replaces: false,
            opacity: 1.0,
            clip: None,
            shadow: Shadow::NONE,
            blur: 0.0,
            tint: Color::WHITE,
            is_smooth: true,
            rect_mode: Anchor::Corner,
            ellipse_mode: Anchor::Center,
            image_mode: Anchor::Corner,
            lettering: Lettering::default(),
            color_mode: Mode::Rgb,
        }
    }
}

impl Ink {
    #[inline]
    fn choose(&mut self, color: Option<Color>) -> Reply {
        (self.is_used, self.is_chosen) = (true, true);
        if let Some(color) = color {
            (self.color, self.gradient) = (color, None);
        }
        Reply::This
    }
}

/// As in p5.js, a word that is none of the choices changes nothing.
pub fn choose<T: Choice>(setting: &mut T, call: &Call, index: usize) -> Reply {
    *setting = T::named(&call.text(index)).unwrap_or(*setting);
    Reply::This
}

impl State {
    pub fn set_blend(&mut self, name: &str) -> Result<()> {
        let blend = match name {
            "source-over" | "destination-out" | "destination-in" | "source-atop" | "copy" => Blend::Normal,
            "lighter" => Blend::Add,
            "darken" => Blend::Darkest,
            "lighten" => Blend::Lightest,
            "color-dodge" => Blend::Dodge,
            "color-burn" => Blend::Burn,
            "subtract" => return lacking("WebGL, which the blend mode SUBTRACT needs"),
            _ => Blend::named(name)
                .map_or_else(|| lacking(&format!("the blend mode `{}`", crate::error::excerpt(name))), Ok)?,
        };
        let effect = match name {
            "destination-out" => Effect::Erase,
            "destination-in" => Effect::Keep,
            "source-atop" => Effect::Atop,
            _ => Effect::Paint,
        };
        (self.blend, self.effect, self.replaces) = (blend, effect, name == "copy");
        Ok(())
    }
}

fn mode(call: &Call, index: usize) -> Result<Mode> {
    let name = call.text(index);
    Mode::named(&name).ok_or_else(|| unknown("colour mode", &name, Mode::NAMES))
}

fn background(layer: &mut Layer, call: &Call) -> Result<Reply> {
    let Some(color) = to_color(layer.scales.read(call)?) else { return Ok(Reply::This) };
    let ink = Ink { color, gradient: None, erasing: None, ..layer.state.fill };
    let mark = Mark { place: Affine::IDENTITY, ..layer.mark(Figure::Rect(layer.bounds()), &ink, Nib::Fill) };
    layer.put(mark, call.host).map(Reply::from)
}

pub const METHODS: &[Method] = &[
    ("_background", background),
    // A new canvas forgets what a browser keeps, and not what p5 does.
    ("_afresh", |layer, _| {
        let (State { rect_mode, ellipse_mode, image_mode, lettering, tint, .. }, mut fresh) =
            (layer.state.clone(), State::default());
        (fresh.fill.is_used, fresh.stroke.is_used) = (layer.state.fill.is_used, layer.state.stroke.is_used);
        layer.state = State { rect_mode, ellipse_mode, image_mode, lettering, tint, ..fresh };
        Ok(Reply::This)
    }),
    ("clear", |layer, call| {
        layer.clear(call.host);
        Ok(Reply::This)
    }),
    ("fill", |layer, call| Ok(layer.state.fill.choose(to_color(layer.scales.read(call)?)))),
    ("stroke", |layer, call| Ok(layer.state.stroke.choose(to_color(layer.scales.read(call)?)))),
    ("noFill", |layer, _| {
        layer.state.fill.is_used = false;
        Ok(Reply::This)
    }),
    ("noStroke", |layer, _| {
        layer.state.stroke.is_used = false;
        Ok(Reply::This)
    }),
    ("strokeWeight", |layer, call| {
        let weight = call.maybe(0).unwrap_or(0.0);
        layer.state.weight = if (0.0..1e9).contains(&weight) { weight as f32 } else { layer.state.weight };
        Ok(Reply::This)
    }),
    ("strokeCap", |layer, call| {
        layer.state.cap = match call.text(0).as_str() {
            "round" => Cap::Round,
            "butt" => Cap::Butt,
            "square" => Cap::Square,
            _ => layer.state.cap,
        };
        Ok(Reply::This)
    }),
    ("strokeJoin", |layer, call| {
        layer.state.join = match call.text(0).as_str() {
            "round" => Join::Round,
            "miter" => Join::Miter,
            "bevel" => Join::Bevel,
            _ => layer.state.join,
        };
        Ok(Reply::This)
    }),
    ("rectMode", |layer, call| Ok(choose(&mut layer.state.rect_mode, call, 0))),
    ("ellipseMode", |layer, call| Ok(choose(&mut layer.state.ellipse_mode, call, 0))),
    ("imageMode", |layer, call| Ok(choose(&mut layer.state.image_mode, call, 0))),
    ("smooth", |layer, _| {
        layer.state.is_smooth = true;
        Ok(Reply::This)
    }),
    ("noSmooth", |layer, _| {
        layer.state.is_smooth = false;
        Ok(Reply::This)
    }),
    ("tint", |layer, call| {
        layer.state.tint = to_color(layer.scales.read(call)?).unwrap_or(layer.state.tint);
        Ok(Reply::This)
    }),
    ("noTint", |layer, _| {
        layer.state.tint = Color::WHITE;
        Ok(Reply::This)
    }),
    ("blendMode", |layer, call| layer.state.set_blend(&call.text(0)).map(Reply::from)),
    ("erase", |layer, call| {
        let strength = |index: usize| Some(Color::WHITE.alpha(call.maybe(index).unwrap_or(255.0) / 255.0));
        Ok(((layer.state.fill.erasing, layer.state.stroke.erasing) = (strength(0), strength(1))).into())
    }),
    ("noErase", |layer, _| Ok(((layer.state.fill.erasing, layer.state.stroke.erasing) = (None, None)).into())),
    ("push", |layer, _| {
        if layer.saved.len() == DEEPEST {
            layer.saved.drain(..DEEPEST / 2);
        }
        layer.state.color_mode = layer.scales.mode;
        layer.saved.push(layer.state.clone());
        Ok(Reply::This)
    }),
    ("pop", |layer, call| {
        match layer.saved.pop() {
            Some(state) => (layer.scales.mode, layer.state) = (state.color_mode, state),
            None => call.warn("`pop` has no `push` to go back to"),
        }
        Ok(Reply::This)
    }),
    ("colorMode", |layer, call| {
        let name = call.text(0);
        if ["oklab", "oklch", "lab", "lch", "hwb", "rgbhdr"].contains(&name.as_str()) {
            return lacking(&format!("the colour mode {}", name.to_uppercase()));
        }
        let Some(mode) = Mode::named(&name) else { return Ok(Reply::This) };
        layer.scales.mode = mode;
        let maxes = &mut layer.scales.maxes[mode as usize];
        match call.count() {
            2 => *maxes = [call.number(1); 4],
            count @ 4..=5 => (1..count).for_each(|index| maxes[index - 1] = call.number(index)),
            _ => {}
        }
        Ok(Reply::This)
    }),
    // For `js/color.js`.
    ("_rgba", |layer, call| Ok(Reply::Numbers(layer.scales.read(call)?.into()))),
    ("_colorMode", |layer, _| Ok(f64::from(layer.scales.mode as u8).into())),
    ("_colorMaxes", |layer, call| Ok(Reply::Numbers(layer.scales.maxes[mode(call, 0)? as usize].into()))),
    ("_colorParts", |layer, call| {
        Ok(Reply::Numbers(mode(call, 1)?.of_rgba(layer.scales.of_value(call.value(0), call)?).into()))
    }),
    ("_mix", |layer, call| {
        let [from, to] = [0, 1].map(|index| layer.scales.of_value(call.value(index), call));
        Ok(Reply::Numbers(layer.scales.mode.mix(from?, to?, call.number(2)).into()))
    }),
];
