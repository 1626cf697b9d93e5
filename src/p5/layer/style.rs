//! The settings that `push` saves.

use std::rc::Rc;
use std::sync::Arc;

use vello_cpu::kurbo::Affine;

use super::Layer;
use super::blur::Shadow;
use super::field::Field;
use super::lettering::Lettering;
use super::splines::Curving;
use crate::error::{Result, excerpt};
use crate::math::{Bounds, Point, Transform};
use crate::p5::color::Scales;
use crate::p5::desk::{Rules, lacking};
use crate::params::{Choice, choices};
use crate::raster::Effect;
use crate::sketch::{Blend, Cap, Clip, Color, Gradient, Join};

/// A sketch that pushes and never pops forgets the oldest half at this depth.
const DEEPEST: usize = 200_000;

#[derive(Clone)]
pub enum Shading {
    Gradient(Gradient),
    Field(Rc<Field>),
}

#[derive(Clone)]
pub struct Ink {
    pub color: Color,
    pub shading: Option<Shading>,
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
    pub scales: Rc<Scales>,
    pub curving: Curving,
}

impl Default for State {
    fn default() -> Self {
        let ink = |color| Ink { color, shading: None, is_used: true, is_chosen: false, erasing: None };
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
            scales: Rc::default(),
            curving: Curving::default(),
        }
    }
}

impl Ink {
    #[inline]
    pub fn choose(&mut self, color: Option<Color>) {
        (self.is_used, self.is_chosen) = (true, true);
        if let Some(color) = color {
            (self.color, self.shading) = (color, None);
        }
    }
}

/// A browser's names for the blends that we name otherwise.
const BLENDS: [(&str, Blend, Effect); 9] = [
    ("source-over", Blend::Normal, Effect::Paint),
    ("destination-out", Blend::Normal, Effect::Erase),
    ("destination-in", Blend::Normal, Effect::Keep),
    ("source-atop", Blend::Normal, Effect::Atop),
    ("lighter", Blend::Add, Effect::Paint),
    ("darken", Blend::Darkest, Effect::Paint),
    ("lighten", Blend::Lightest, Effect::Paint),
    ("color-dodge", Blend::Dodge, Effect::Paint),
    ("color-burn", Blend::Burn, Effect::Paint),
];

impl State {
    pub fn blend_name(&self) -> &'static str {
        let known = BLENDS.into_iter().find(|&(_, blend, effect)| (blend, effect) == (self.blend, self.effect));
        if self.replaces { "copy" } else { known.map_or(self.blend.name(), |(name, ..)| name) }
    }
}

impl Layer {
    pub fn set_blend(&mut self, name: &str) -> Result<()> {
        let listed = BLENDS.into_iter().find(|(known, ..)| *known == name).map(|(_, blend, effect)| (blend, effect));
        let own = if name == "copy" { Some(Blend::Normal) } else { Blend::named(name) };
        let Some((blend, effect)) = listed.or(own.map(|blend| (blend, Effect::Paint))) else {
            let what = format!("the blend mode `{}`", excerpt(name));
            if self.desk.rules == Rules::Old {
                return lacking(&what);
            }
            self.desk.warn(&format!("wanderbook does not have {what}, so the last one stays"));
            return Ok(());
        };
        (self.state.blend, self.state.effect, self.state.replaces) = (blend, effect, name == "copy");
        Ok(())
    }

    /// A browser ignores a step with no number in it.
    #[inline]
    pub fn apply(&mut self, Transform(step): Transform) {
        if step.is_finite() {
            self.state.place *= step;
        }
    }

    #[inline]
    pub fn push(&mut self) {
        if self.saved.len() == DEEPEST {
            self.saved.drain(..DEEPEST / 2);
        }
        self.saved.push(self.state.clone());
    }

    #[inline]
    pub fn pop(&mut self) {
        let Some(saved) = self.saved.pop() else { return self.desk.warn("`pop` has no `push` to go back to") };
        let State { scales, curving, .. } = std::mem::replace(&mut self.state, saved);
        // p5.js 1 brings back the colour mode, but not its ranges, nor how curves are made.
        if !self.desk.is_second() {
            self.state.curving = curving;
            if !Rc::ptr_eq(&scales, &self.state.scales) {
                self.state.scales = Scales { space: self.state.scales.space, ..*scales }.into();
            }
        }
    }

    /// A new canvas of p5.js 1 forgets what a browser keeps, and not what p5 does.
    pub fn start_afresh(&mut self) {
        let old = std::mem::take(&mut self.state);
        if !self.desk.is_second() {
            let State { rect_mode, ellipse_mode, image_mode, lettering, tint, scales, curving, .. } = old;
            self.state =
                State { rect_mode, ellipse_mode, image_mode, lettering, tint, scales, curving, ..State::default() };
            (self.state.fill.is_used, self.state.stroke.is_used) = (old.fill.is_used, old.stroke.is_used);
        }
    }
}
