//! What `js/context.js` needs for `drawingContext`, beyond p5's own functions.

use serde::Deserialize;

use super::style::Ink;
use super::{Layer, Method};
use crate::error::Result;
use crate::math::{Path, Point, Transform, point};
use crate::p5::call::{Call, Reply};
use crate::p5::color::to_color;
use crate::p5::host::lacking;
use crate::p5::marks::Figure;
use crate::params::css_color;
use crate::sketch::{Gradient, Spread};

/// A dash of no length would have no direction for its caps.
const SHORTEST_DASH: f64 = 1e-3;
const FARTHEST_SHADOW: f64 = 1e5;

#[derive(Deserialize)]
#[serde(untagged)]
enum Style {
    Color(String),
    Gradient { geometry: Vec<f64>, stops: Vec<(f64, String)> },
}

/// In the layer's pixels, but for an arc, which has the transform that it was given under.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Step {
    Move([f64; 2]),
    Line([f64; 2]),
    Quadratic([f64; 4]),
    Bezier([f64; 6]),
    /// Its radii, its two angles, and its transform.
    Arc([f64; 4], [f64; 6]),
    Close,
}

fn set_style(ink: &mut Ink, call: &Call) -> Result<Reply> {
    let color = |text: &str| css_color::parse_exactly(text.trim()).and_then(to_color);
    ink.is_chosen = true;
    let (geometry, mut stops) = match call.json(0)? {
        Style::Color(text) => {
            {
                color(&text).into_iter().for_each(|color| (ink.color, ink.gradient) = (color, None));
                return Ok(Reply::This);
            };
        }
        Style::Gradient { geometry, stops } => (geometry, stops),
    };
    let (spread, inner) = match geometry[..] {
        [x, y, to_x, to_y] => (Spread::Linear(point(x, y), point(to_x, to_y)), 0.0),
        [x, y, from, to_x, to_y, to] if (x, y) == (to_x, to_y) && from.max(to) > 0.0 => {
            if from > to {
                stops.iter_mut().for_each(|(share, _)| *share = 1.0 - *share);
            }
            (Spread::Radial(point(x, y), from.max(to)), from.min(to) / from.max(to))
        }
        _ => return lacking("a radial gradient whose two circles have different centres"),
    };
    stops.sort_by(|one, other| one.0.total_cmp(&other.0));
    let stops: Vec<_> = stops
        .iter()
        .filter_map(|(share, text)| Some((inner + (1.0 - inner) * share.clamp(0.0, 1.0), color(text)?)))
        .collect();
    ink.gradient = Some(if stops.is_empty() {
        Gradient::linear(Point::default(), point(1.0, 0.0), &[])
    } else {
        Gradient { spread, stops: stops.into() }
    });
    Ok(Reply::This)
}

fn set_within(setting: &mut f64, call: &Call, least: f64) -> Result<Reply> {
    *setting = call.maybe(0).filter(|number| (least..=FARTHEST_SHADOW).contains(number)).unwrap_or(*setting);
    Ok(Reply::This)
}

fn path(call: &Call) -> Result<Path> {
    let add = |path: Path, step: Step| match step {
        Step::Move([x, y]) => path.move_to(point(x, y)),
        Step::Line([x, y]) => path.line_to(point(x, y)),
        Step::Quadratic([a, b, x, y]) => path.quadratic_to(point(a, b), point(x, y)),
        Step::Bezier([a, b, c, d, x, y]) => path.bezier_to(point(a, b), point(c, d), point(x, y)),
        Step::Arc([across, down, from, to], place) => {
            let arc =
                Path::new().arc(Point::default(), point(across, down), from, to).transformed(Transform::matrix(place));
            let start = arc.0.elements().first().and_then(|first| first.end_point()).map(Point::from_kurbo);
            let mut path = start.into_iter().fold(path, Path::line_to);
            path.0.extend(arc.0.iter().skip(1));
            path
        }
        Step::Close => path.close(),
    };
    Ok(call.json::<Vec<Step>>(0)?.into_iter().fold(Path::new(), add))
}

impl Layer {
    /// The context draws whether or not p5 has been told `noFill` and `noStroke`.
    fn with_path(&mut self, call: &Call, draw: impl FnOnce(&mut Self, Figure) -> Result<()>) -> Result<Reply> {
        let figure = path(call)?.transformed(Transform(self.state.place).inverse()).0.into();
        let before =
            [&mut self.state.fill, &mut self.state.stroke].map(|ink| std::mem::replace(&mut ink.is_used, true));
        let drawn = draw(self, figure);
        [self.state.fill.is_used, self.state.stroke.is_used] = before;
        drawn.map(Reply::from)
    }
}

pub const METHODS: &[Method] = &[
    ("_fillStyle", |layer, call| set_style(&mut layer.state.fill, call)),
    ("_strokeStyle", |layer, call| set_style(&mut layer.state.stroke, call)),
    ("_opacity", |layer, call| {
        layer.state.opacity = call
            .maybe(0)
            .filter(|opacity| (0.0..=1.0).contains(opacity))
            .map_or(layer.state.opacity, |opacity| opacity as f32);
        Ok(f64::from(layer.state.opacity).into())
    }),
    ("_dashes", |layer, call| {
        let pattern: Vec<f64> = call.json(0)?;
        let is_dashed = pattern.iter().all(|length| *length >= 0.0) && pattern.iter().sum::<f64>() > 0.0;
        let even = pattern.repeat(1 + pattern.len() % 2).into_iter().map(|length| length.max(SHORTEST_DASH));
        layer.state.dashes = is_dashed.then(|| even.collect());
        Ok(Reply::This)
    }),
    ("_dashOffset", |layer, call| {
        layer.state.dash_offset = call.maybe(0).filter(|offset| offset.is_finite()).unwrap_or(0.0);
        Ok(Reply::This)
    }),
    ("_shadowColor", |layer, call| {
        let color = css_color::parse_exactly(call.text(0).trim()).and_then(to_color);
        layer.state.shadow.color = color.unwrap_or(layer.state.shadow.color);
        Ok(Reply::This)
    }),
    ("_blur", |layer, call| set_within(&mut layer.state.blur, call, 0.0)),
    ("_shadowBlur", |layer, call| set_within(&mut layer.state.shadow.blur, call, 0.0)),
    ("_shadowOffsetX", |layer, call| set_within(&mut layer.state.shadow.offset.x, call, -FARTHEST_SHADOW)),
    ("_shadowOffsetY", |layer, call| set_within(&mut layer.state.shadow.offset.y, call, -FARTHEST_SHADOW)),
    ("_matrix", |layer, _| Ok(Reply::Numbers(layer.state.place.as_coeffs().into()))),
    ("_fillPath", |layer, call| layer.with_path(call, |layer, figure| layer.fill(&figure, call.host))),
    ("_strokePath", |layer, call| layer.with_path(call, |layer, figure| layer.outline(figure, call.host))),
    ("_clipPath", |layer, call| layer.clip_to(Path(Figure::from(path(call)?.0).path()))),
];
