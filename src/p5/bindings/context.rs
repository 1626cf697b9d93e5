//! What `js/context.js` needs for `drawingContext`, beyond p5's own functions.

use serde::Deserialize;

use super::value::Json;
use super::{Method, bindings};
use crate::error::Result;
use crate::math::{Path, Point, point};
use crate::p5::color::to_color;
use crate::p5::layer::field::Field;
use crate::p5::layer::paths::{Step, path_of, with_holes};
use crate::p5::layer::style::{Ink, Shading};
use crate::p5::layer::{Layer, SharedLayer};
use crate::params::css_color;
use crate::sketch::{Color, Gradient, Spread};

/// A dash of no length would have no direction for its caps.
const SHORTEST_DASH: f64 = 1e-3;
const FARTHEST_SHADOW: f64 = 1e5;

#[derive(Deserialize)]
#[serde(untagged)]
enum Style {
    Color(String),
    Gradient { geometry: Vec<f64>, stops: Vec<(f64, String)> },
}

fn color(text: &str) -> Option<Color> {
    css_color::parse_exactly(text.trim()).and_then(to_color)
}

/// `geometry` is what made it: two points, two circles, or an angle and a centre.
fn gradient(geometry: &[f64], mut stops: Vec<(f64, String)>) -> Shading {
    let along_x = Spread::Linear(Point::default(), point(1.0, 0.0));
    let (spread, inner) = match *geometry {
        [x, y, to_x, to_y] => (Spread::Linear(point(x, y), point(to_x, to_y)), 0.0),
        [x, y, from, to_x, to_y, to] if (x, y) == (to_x, to_y) && from.max(to) > 0.0 => {
            if from > to {
                stops.iter_mut().for_each(|(share, _)| *share = 1.0 - *share);
            }
            (Spread::Radial(point(x, y), from.max(to)), from.min(to) / from.max(to))
        }
        _ => (along_x, 0.0),
    };
    stops.sort_by(|one, other| one.0.total_cmp(&other.0));
    let stop = |(share, text): &(f64, String)| Some((inner + (1.0 - inner) * share.clamp(0.0, 1.0), color(text)?));
    let stops: Vec<_> = stops.iter().filter_map(stop).collect();
    if stops.is_empty() {
        return Shading::Gradient(Gradient::linear(Point::default(), point(1.0, 0.0), &[]));
    }
    let gradient = Gradient { spread, stops: stops.into() };
    match *geometry {
        [from, x, y] => Shading::Field(Field::Conic(point(x, y), from, gradient).into()),
        [x, y, from, to_x, to_y, to] if spread == along_x => {
            Shading::Field(Field::Circles([(point(x, y), from), (point(to_x, to_y), to)], gradient).into())
        }
        _ => Shading::Gradient(gradient),
    }
}

fn ink(layer: &mut Layer, is_stroke: bool) -> &mut Ink {
    let ink = if is_stroke { &mut layer.state.stroke } else { &mut layer.state.fill };
    ink.is_chosen = true;
    ink
}

fn set_within(setting: &mut f64, number: f64, least: f64) {
    *setting = if (least..=FARTHEST_SHADOW).contains(&number) { number } else { *setting };
}

fn area(steps: Json<Vec<Step>>, is_even_odd: bool) -> Path {
    if is_even_odd { with_holes(path_of(steps.0)) } else { path_of(steps.0) }
}

pub const METHODS: &[Method] = bindings!(
    fn _style(layer: &mut Layer, is_stroke: bool, style: Json<Style>) {
        let ink = ink(layer, is_stroke);
        match style.0 {
            Style::Color(text) => color(&text).into_iter().for_each(|color| (ink.color, ink.shading) = (color, None)),
            Style::Gradient { geometry, stops } => ink.shading = Some(gradient(&geometry, stops)),
        }
    }
    /// The tile is a copy, and so never this layer.
    fn _pattern(layer: &mut Layer, is_stroke: bool, tile: &SharedLayer) -> Result<()> {
        let Ok(mut tile) = tile.try_borrow_mut() else { return Ok(()) };
        ink(layer, is_stroke).shading = Some(Shading::Field(Field::Pattern(tile.as_image()?.clone()).into()));
        Ok(())
    }
    fn _opacity(layer: &mut Layer, opacity: Option<f64>) -> f64 {
        let opacity = opacity.filter(|opacity| (0.0..=1.0).contains(opacity));
        layer.state.opacity = opacity.map_or(layer.state.opacity, |opacity| opacity as f32);
        layer.state.opacity.into()
    }
    fn _dashes(layer: &mut Layer, pattern: Json<Vec<f64>>) {
        let Json(pattern) = pattern;
        let is_dashed = pattern.iter().all(|length| *length >= 0.0) && pattern.iter().sum::<f64>() > 0.0;
        let even = pattern.repeat(1 + pattern.len() % 2).into_iter().map(|length| length.max(SHORTEST_DASH));
        layer.state.dashes = is_dashed.then(|| even.collect());
    }
    fn _dash_offset(layer: &mut Layer, offset: f64) {
        layer.state.dash_offset = if offset.is_finite() { offset } else { 0.0 };
    }
    fn _shadow_color(layer: &mut Layer, text: &str) {
        layer.state.shadow.color = color(text).unwrap_or(layer.state.shadow.color);
    }
    fn _blur(layer: &mut Layer, deviation: f64) {
        set_within(&mut layer.state.blur, deviation, 0.0);
    }
    fn _shadow_blur(layer: &mut Layer, blur: f64) {
        set_within(&mut layer.state.shadow.blur, blur, 0.0);
    }
    fn _shadow_offset_x(layer: &mut Layer, offset: f64) {
        set_within(&mut layer.state.shadow.offset.x, offset, -FARTHEST_SHADOW);
    }
    fn _shadow_offset_y(layer: &mut Layer, offset: f64) {
        set_within(&mut layer.state.shadow.offset.y, offset, -FARTHEST_SHADOW);
    }
    fn _fill_path(layer: &mut Layer, steps: Json<Vec<Step>>, is_even_odd: bool) -> Result<()> {
        layer.fill_path(area(steps, is_even_odd))
    }
    fn _stroke_path(layer: &mut Layer, steps: Json<Vec<Step>>) -> Result<()> {
        layer.stroke_path(path_of(steps.0))
    }
    fn _clip_path(layer: &mut Layer, steps: Json<Vec<Step>>, is_even_odd: bool) -> Result<()> {
        layer.clip_to(area(steps, is_even_odd))
    }
    fn _is_in_path(_layer: &mut Layer, steps: Json<Vec<Step>>, is_even_odd: bool, x: f64, y: f64) -> bool {
        area(steps, is_even_odd).contains(point(x, y))
    }
);
