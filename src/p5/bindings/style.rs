//! The settings, but for those of colour and text.

use super::{Method, bindings};
use crate::error::Result;
use crate::p5::desk::Rules;
use crate::p5::layer::Layer;
use crate::params::Choice;
use crate::sketch::{Cap, Color, Join};

const CAPS: [(&str, Cap); 3] = [("round", Cap::Round), ("butt", Cap::Butt), ("square", Cap::Square)];
const JOINS: [(&str, Join); 3] = [("round", Join::Round), ("miter", Join::Miter), ("bevel", Join::Bevel)];

/// Without a word, it gives the setting's own. As in p5.js, a word that is none of the choices changes nothing.
pub fn setting<T: Choice>(setting: &mut T, word: Option<&str>) -> Option<&'static str> {
    *setting = word.and_then(T::named).unwrap_or(*setting);
    word.is_none().then(|| setting.name())
}

fn setting_among<T: Copy + PartialEq>(
    all: [(&'static str, T); 3],
    setting: &mut T,
    word: Option<&str>,
) -> Option<&'static str> {
    *setting = all.into_iter().find(|(name, _)| Some(*name) == word).map_or(*setting, |(_, chosen)| chosen);
    all.into_iter().find(|(_, one)| word.is_none() && one == setting).map(|(name, _)| name)
}

pub const METHODS: &[Method] = bindings!(
    fn push(layer: &mut Layer) {
        layer.push();
    }
    fn pop(layer: &mut Layer) {
        layer.pop();
    }
    fn clear(layer: &mut Layer) {
        layer.clear();
    }
    fn _afresh(layer: &mut Layer) {
        layer.start_afresh();
    }
    fn _end_frame(layer: &mut Layer) -> Result<()> {
        layer.end_frame()
    }
    fn stroke_weight(layer: &mut Layer, weight: Option<f64>) -> Option<f64> {
        if weight.is_none() && layer.desk.is_second() {
            return Some(layer.state.weight.into());
        }
        if weight.is_none() && layer.desk.rules != Rules::Old {
            layer.desk.warn("`strokeWeight` needs `weight`, which is undefined");
        }
        let weight = weight.unwrap_or(0.0);
        layer.state.weight = if (0.0..1e9).contains(&weight) { weight as f32 } else { layer.state.weight };
        None
    }
    fn stroke_cap(layer: &mut Layer, cap: Option<&str>) -> Option<&'static str> {
        setting_among(CAPS, &mut layer.state.cap, cap)
    }
    fn stroke_join(layer: &mut Layer, join: Option<&str>) -> Option<&'static str> {
        setting_among(JOINS, &mut layer.state.join, join)
    }
    fn rect_mode(layer: &mut Layer, mode: Option<&str>) -> Option<&'static str> {
        setting(&mut layer.state.rect_mode, mode)
    }
    fn ellipse_mode(layer: &mut Layer, mode: Option<&str>) -> Option<&'static str> {
        setting(&mut layer.state.ellipse_mode, mode)
    }
    fn image_mode(layer: &mut Layer, mode: Option<&str>) -> Option<&'static str> {
        setting(&mut layer.state.image_mode, mode)
    }
    fn blend_mode(layer: &mut Layer, mode: Option<&str>) -> Result<Option<&'static str>> {
        let Some(mode) = mode else { return Ok(Some(layer.state.blend_name())) };
        layer.set_blend(mode).map(|()| None)
    }
    fn smooth(layer: &mut Layer) {
        layer.state.is_smooth = true;
    }
    fn no_smooth(layer: &mut Layer) {
        layer.state.is_smooth = false;
    }
    fn erase(layer: &mut Layer, fill: Option<f64>, stroke: Option<f64>) {
        [layer.state.fill.erasing, layer.state.stroke.erasing] =
            [fill, stroke].map(|strength| Some(Color::WHITE.alpha(strength.unwrap_or(255.0) / 255.0)));
    }
    fn no_erase(layer: &mut Layer) {
        (layer.state.fill.erasing, layer.state.stroke.erasing) = (None, None);
    }
);
