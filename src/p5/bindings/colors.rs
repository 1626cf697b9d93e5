//! Whatever takes a colour, and what `js/color.js` needs.

use std::rc::Rc;

use super::{Method, Reply, Value, bindings};
use crate::error::{Result, excerpt, fail, unknown};
use crate::p5::color::{self, Rgba, of_rgba, to_color, to_rgba};
use crate::p5::desk::{Rules, lacking};
use crate::p5::layer::Layer;
use crate::p5::layer::style::Ink;
use crate::p5::spaces::Space;
use crate::params::Choice;
use crate::sketch::Color;

#[inline]
fn shares(layer: &Layer, parts: &[Value]) -> [f64; 4] {
    layer.state.scales.shares(parts.len(), |index| parts.get(index)?.maybe())
}

/// From numbers, a list of them, a text or a colour.
#[inline]
fn rgba(layer: &Layer, given: &[Value]) -> Result<Rgba> {
    let is_old = layer.desk.rules == Rules::Old;
    match given {
        [Value::Color(rgba), ..] => Ok(*rgba),
        [Value::List(items), ..] if !items.is_empty() => rgba(layer, items),
        [Value::Text(text)] | [Value::Text(text), _] => {
            Ok(color::of_text(text).unwrap_or_else(|| not_a_color(layer, text)))
        }
        [Value::Number(_), ..] | [Value::Missing | Value::Null | Value::Flag(_) | Value::Text(_), _, _, ..] => {
            Ok(of_numbers(layer, given))
        }
        [_, _, _, ..] if !is_old => Ok(of_numbers(layer, given)),
        [_, ..] if layer.desk.is_second() => Ok(of_numbers(layer, given)),
        _ => fail!("a colour is needed here, and this is {}", given.first().unwrap_or(&Value::Missing).described()),
    }
}

#[inline]
fn of_numbers(layer: &Layer, parts: &[Value]) -> Rgba {
    let (shares, space) = (shares(layer, parts), layer.state.scales.space);
    if !shares.iter().any(|share| share.is_nan()) {
        return to_rgba(space, shares);
    }
    let odd = parts.iter().find(|part| part.number().is_nan()).map_or("NaN".into(), Value::described);
    layer.desk.warn(&format!("a colour needs numbers, and one of these is {odd}"));
    let is_zero = layer.desk.is_second() && space == Space::Rgb;
    if is_zero { shares.map(|share| share.max(0.0)) } else { to_rgba(space, shares) }
}

#[cold]
fn not_a_color(layer: &Layer, text: &str) -> Rgba {
    let (instead, rgba) = if layer.desk.is_second() { ("the last one stays", f64::NAN) } else { ("it is white", 1.0) };
    layer.desk.warn(&format!("`{}` is not a colour, so {instead}, as in p5.js", excerpt(text.trim())));
    [rgba; 4]
}

#[inline]
fn ink(layer: &Layer, given: &[Value]) -> Result<Option<Color>> {
    rgba(layer, given).map(to_color)
}

fn space(name: &str) -> Result<Space> {
    Space::named(name).ok_or_else(|| unknown("colour mode", name, Space::NAMES))
}

fn current(color: Option<Color>) -> Reply {
    let parts = |color: Color| color.rgb.map(|level| f64::from(level) / 255.0).into_iter().chain([color.opacity()]);
    color.map_or(Reply::Json(().into()), |color| Reply::Numbers(parts(color).collect()))
}

pub const METHODS: &[Method] = bindings!(
    fn _background(layer: &mut Layer, color: &[Value]) -> Result<()> {
        ink(layer, color)?.map_or(Ok(()), |color| layer.background(color))
    }
    fn fill(layer: &mut Layer, color: &[Value]) -> Result<()> {
        ink(layer, color).map(|color| layer.state.fill.choose(color))
    }
    fn stroke(layer: &mut Layer, color: &[Value]) -> Result<()> {
        ink(layer, color).map(|color| layer.state.stroke.choose(color))
    }
    fn tint(layer: &mut Layer, color: &[Value]) -> Result<()> {
        ink(layer, color).map(|color| layer.state.tint = color.unwrap_or(layer.state.tint))
    }
    fn no_fill(layer: &mut Layer) {
        layer.state.fill.is_used = false;
    }
    fn no_stroke(layer: &mut Layer) {
        layer.state.stroke.is_used = false;
    }
    fn no_tint(layer: &mut Layer) {
        layer.state.tint = Color::WHITE;
    }
    /// Of `fill`, `stroke` or `tint`.
    fn _current_color(layer: &mut Layer, name: &str) -> Reply {
        let used = |ink: &Ink| ink.is_used.then_some(ink.color);
        current(match name {
            "fill" => used(&layer.state.fill),
            "stroke" => used(&layer.state.stroke),
            _ => Some(layer.state.tint).filter(|tint| *tint != Color::WHITE),
        })
    }
    fn color_mode(layer: &mut Layer, mode: Option<&str>, maxes: &[Value]) -> Result<()> {
        let Some(space) = mode.and_then(Space::named) else { return Ok(()) };
        if layer.desk.rules == Rules::Old && !matches!(space, Space::Rgb | Space::Hsb | Space::Hsl) {
            return lacking(&format!("the colour mode {}", space.name().to_uppercase()));
        }
        let scales = Rc::make_mut(&mut layer.state.scales);
        let range = |max: &Value| match max {
            Value::List(ends) if let [low, high] = &ends[..] => [low.number(), high.number()],
            max => [0.0, max.number()],
        };
        let ranges = &mut scales.ranges[space as usize];
        match maxes {
            [all] => *ranges = [range(all); 4],
            [_, _, _] | [_, _, _, _] => ranges.iter_mut().zip(maxes).for_each(|(own, max)| *own = range(max)),
            _ => {}
        }
        scales.space = space;
        Ok(())
    }
    fn _rgba(layer: &mut Layer, color: &[Value]) -> Result<Rgba> {
        rgba(layer, color)
    }
    fn _shares(layer: &mut Layer, parts: &[Value]) -> [f64; 4] {
        shares(layer, parts)
    }
    /// Its place among the spaces.
    fn _color_mode(layer: &mut Layer) -> f64 {
        f64::from(layer.state.scales.space as u8)
    }
    fn _color_maxes(layer: &mut Layer, mode: &str) -> Result<[f64; 4]> {
        Ok(layer.state.scales.ranges[space(mode)? as usize].map(|[_, high]| high))
    }
    fn _color_parts(layer: &mut Layer, color: &Value, mode: &str) -> Result<[f64; 4]> {
        Ok(of_rgba(space(mode)?, rgba(layer, std::slice::from_ref(color))?))
    }
    fn _of_shares(_layer: &mut Layer, mode: &str, first: f64, second: f64, third: f64, alpha: f64) -> Result<Rgba> {
        Ok(to_rgba(space(mode)?, [first, second, third, alpha]))
    }
    fn _mix(layer: &mut Layer, from: &Value, to: &Value, amount: f64) -> Result<Rgba> {
        let [from, to] = [from, to].map(|color| rgba(layer, std::slice::from_ref(color)));
        Ok(color::mix(layer.state.scales.space, from?, to?, amount))
    }
);
