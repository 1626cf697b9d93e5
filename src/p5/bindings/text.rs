//! Text, and fonts.

use serde_json::{Value as Json, json};
use vello_cpu::kurbo::{PathEl, Rect};

use super::style::setting;
use super::system::keep;
use super::{Function, Method, Value, bindings};
use crate::error::{Result, excerpt, fail};
use crate::math::{Path, point};
use crate::p5::desk::Rules;
use crate::p5::host::Host;
use crate::p5::layer::Layer;
use crate::p5::layer::lettering::Lettering;
use crate::p5::layer::text::{Passage, tidied};
use crate::p5::typeface::Family;
use crate::params::Choice;

fn as_numbers(area: Rect) -> [f64; 4] {
    [area.x0, area.y0, area.width(), area.height()]
}

fn widest(words: &str, width: impl Fn(&str) -> f64) -> Result<f64> {
    Ok(tidied(words)?.split('\n').map(width).fold(0.0, f64::max))
}

/// `rest` is a box in p5.js 2, and a size in p5.js 1.
fn outlines(layer: &Layer, font: f64, words: &str, x: f64, y: f64, rest: &[Value]) -> Result<Path> {
    let ([first, second], own) = ([0, 1].map(|index| rest.get(index)?.maybe()), layer.state.lettering);
    let size = first.filter(|_| !layer.desk.is_second()).unwrap_or(own.size);
    let lettering = Lettering { family: Family::Loaded(font as usize), size, ..own };
    Ok(layer.outlines(&Passage::new(words, point(x, y), first, second)?, lettering))
}

pub const METHODS: &[Method] = bindings!(
    fn text(layer: &mut Layer, words: &str, x: f64, y: f64, width: Option<f64>, height: Option<f64>) -> Result<()> {
        layer.text(&Passage::new(words, point(x, y), width, height)?)
    }
    fn _text_font(layer: &mut Layer, font: &Value, size: Option<f64>) -> Result<()> {
        layer.state.lettering.family = match font {
            Value::Font(number) => Family::Loaded(*number),
            Value::Missing => fail!("a font is needed here, and this is undefined; was it loaded first?"),
            other => {
                let name = if let Value::Text(name) = other { name.clone() } else { other.described() };
                // A browser that lacks a font sets it with serifs.
                let unknown = if layer.desk.rules == Rules::Old { Family::Sans } else { Family::Serif };
                let (family, is_exact) = Family::named(&name, unknown);
                if !is_exact {
                    let (name, instead) = (excerpt(&name), family.css());
                    layer.desk.warn(&format!(
                        "wanderbook does not have the font `{name}`, so this is in its {instead}; `loadFont` a file of it"
                    ));
                }
                family
            }
        };
        layer.state.lettering.size = size.filter(|size| *size > 0.0).unwrap_or(layer.state.lettering.size);
        Ok(())
    }
    fn text_size(layer: &mut Layer, size: Option<&Value>) -> Option<f64> {
        let size = match size {
            Some(Value::Number(size)) => *size,
            Some(Value::Text(size)) if layer.desk.is_second() => pixels_in(size),
            _ => return Some(layer.state.lettering.size),
        };
        layer.state.lettering.size = if size >= 0.0 { size } else { layer.state.lettering.size };
        None
    }
    fn text_leading(layer: &mut Layer, leading: Option<f64>) -> Option<f64> {
        layer.state.lettering.leading = leading.or(layer.state.lettering.leading);
        leading.is_none().then(|| layer.state.lettering.leading(&layer.desk))
    }
    fn text_weight(layer: &mut Layer, weight: Option<f64>) -> Option<f64> {
        layer.state.lettering.weight = weight.unwrap_or(layer.state.lettering.weight);
        weight.is_none().then_some(layer.state.lettering.weight)
    }
    fn _letter_spacing(layer: &mut Layer, spacing: &str) {
        layer.state.lettering.spacing = Some(pixels_in(spacing)).filter(|own| own.is_finite()).unwrap_or(0.0);
    }
    fn text_style(layer: &mut Layer, style: Option<&str>) -> Option<&'static str> {
        setting(&mut layer.state.lettering.style, style)
    }
    fn text_wrap(layer: &mut Layer, wrap: Option<&str>) -> Option<&'static str> {
        setting(&mut layer.state.lettering.wrap, wrap)
    }
    fn text_align(layer: &mut Layer, horizontal: Option<&str>, vertical: Option<&str>) -> Option<Json> {
        let Lettering { across, down, .. } = &mut layer.state.lettering;
        if horizontal.is_none() {
            return Some(json!({ "horizontal": across.name(), "vertical": down.name() }));
        }
        setting(across, horizontal);
        setting(down, vertical);
        None
    }
    fn text_width(layer: &mut Layer, words: &str) -> Result<f64> {
        let setter = layer.setter();
        widest(words, |line| if layer.desk.is_second() { setter.ink(line).width() } else { setter.width(line) })
    }
    fn font_width(layer: &mut Layer, words: &str) -> Result<f64> {
        let setter = layer.setter();
        widest(words, |line| setter.width(line))
    }
    fn text_ascent(layer: &mut Layer, words: Option<&str>) -> Result<f64> {
        Ok(layer.reach_of_text(words.unwrap_or_default())?[0])
    }
    fn text_descent(layer: &mut Layer, words: Option<&str>) -> Result<f64> {
        Ok(layer.reach_of_text(words.unwrap_or_default())?[1])
    }
    fn _text_bounds(
        layer: &mut Layer,
        is_of_ink: bool,
        words: &str,
        x: f64,
        y: f64,
        width: Option<f64>,
        height: Option<f64>,
    ) -> Result<[f64; 4]> {
        Ok(as_numbers(layer.text_bounds(&Passage::new(words, point(x, y), width, height)?, is_of_ink)))
    }
    fn _write_line(layer: &mut Layer, words: &str, x: f64, y: f64, is_outline: bool) -> Result<()> {
        layer.write_line(words, point(x, y), is_outline)
    }
    fn _outline_bounds(layer: &mut Layer, font: f64, words: &str, x: f64, y: f64, rest: &[Value]) -> Result<[f64; 4]> {
        let bounds = outlines(layer, font, words, x, y, rest)?.bounds();
        Ok([bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y])
    }
    /// For each contour: how many points it has, and then each one's x, y and heading.
    fn _outline_points(
        layer: &mut Layer,
        per_pixel: f64,
        font: f64,
        words: &str,
        x: f64,
        y: f64,
        rest: &[Value],
    ) -> Result<Vec<f64>> {
        let contours = layer.points_along(&outlines(layer, font, words, x, y, rest)?.0, per_pixel)?;
        Ok(contours
            .into_iter()
            .flat_map(|points| [points.len() as f64].into_iter().chain(points.into_flattened()))
            .collect())
    }
    fn _outline_steps(layer: &mut Layer, font: f64, words: &str, x: f64, y: f64, rest: &[Value]) -> Result<Json> {
        let step = |element: PathEl| match element {
            PathEl::MoveTo(to) => json!(["M", to.x, to.y]),
            PathEl::LineTo(to) => json!(["L", to.x, to.y]),
            PathEl::QuadTo(pull, to) => json!(["Q", pull.x, pull.y, to.x, to.y]),
            PathEl::CurveTo(pull, then, to) => json!(["C", pull.x, pull.y, then.x, then.y, to.x, to.y]),
            PathEl::ClosePath => json!(["Z"]),
        };
        Ok(outlines(layer, font, words, x, y, rest)?.0.iter().map(step).collect())
    }
);

/// A length as CSS writes it, on a page whose own text is 16 pixels.
fn pixels_in(length: &str) -> f64 {
    let units = [("px", 1.0), ("pt", 4.0 / 3.0), ("rem", 16.0), ("em", 16.0), ("%", 0.16), ("", 1.0)];
    let measured = |(unit, pixels): (&str, f64)| Some(length.trim().strip_suffix(unit)?.parse::<f64>().ok()? * pixels);
    units.into_iter().find_map(measured).unwrap_or(f64::NAN)
}

pub const FUNCTIONS: &[Function] = bindings!(
    fn load_font(host: &Host, address: &str) -> Result<f64> {
        let typeface = host.program().assets.font(&host.program().bundle, address)?;
        keep(&mut host.desk.typefaces.borrow_mut(), typeface)
    }
    /// One of ours in place of a font that cannot be had.
    fn font_like(host: &Host, name: &str) -> Result<f64> {
        keep(&mut host.desk.typefaces.borrow_mut(), Family::named(name, Family::Sans).0.typeface(false, &[]).0)
    }
);
