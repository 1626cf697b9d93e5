//! Shapes, and transforms.

use vello_cpu::kurbo::Affine;

use super::value::Place;
use super::{Method, Value, bindings};
use crate::error::Result;
use crate::math::{Transform, point as at};
use crate::p5::desk::lacking;
use crate::p5::layer::Layer;
use crate::p5::layer::vertices::{Pieces, Way};
use crate::params::Choice;

const NONE: Transform = Transform::IDENTITY;

/// A curve with a twelfth number has three for each point.
fn is_flat(rest: &[Value]) -> Result<()> {
    if rest.len() < 4 { Ok(()) } else { lacking("WebGL, which a curve in three dimensions needs") }
}

pub const METHODS: &[Method] = bindings!(
    fn point(layer: &mut Layer, x: Place, y: f64) -> Result<()> {
        layer.dot(x.0.with_y(y))
    }
    fn line(layer: &mut Layer, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<()> {
        layer.line(at(x1, y1), at(x2, y2))
    }
    fn ellipse(layer: &mut Layer, x: f64, y: f64, width: f64, height: Option<f64>) -> Result<()> {
        layer.ellipse(at(x, y), at(width, height.unwrap_or(width)))
    }
    fn circle(layer: &mut Layer, x: f64, y: f64, diameter: f64) -> Result<()> {
        layer.ellipse(at(x, y), at(diameter, diameter))
    }
    fn arc(
        layer: &mut Layer,
        x: f64,
        y: f64,
        width: f64,
        height: Option<f64>,
        start: f64,
        stop: f64,
        mode: Option<&str>,
    ) -> Result<()> {
        let angles = [start, stop].map(|angle| layer.desk.radians(angle));
        layer.arc(at(x, y), at(width, height.unwrap_or(width)), angles, mode.unwrap_or_default())
    }
    fn rect(layer: &mut Layer, x: f64, y: f64, width: f64, height: Option<f64>, radii: &[Value]) -> Result<()> {
        let radii = [0, 1, 2, 3].map(|corner| radii.get(corner)?.maybe());
        layer.rect(at(x, y), at(width, height.unwrap_or(width)), radii)
    }
    fn square(layer: &mut Layer, x: f64, y: f64, side: f64, radii: &[Value]) -> Result<()> {
        layer.rect(at(x, y), at(side, side), [0, 1, 2, 3].map(|corner| radii.get(corner)?.maybe()))
    }
    fn triangle(layer: &mut Layer, x1: f64, y1: f64, x2: f64, y2: f64, x3: f64, y3: f64) -> Result<()> {
        layer.polygon(&[at(x1, y1), at(x2, y2), at(x3, y3)])
    }
    fn quad(layer: &mut Layer, x1: f64, y1: f64, x2: f64, y2: f64, x3: f64, y3: f64, x4: f64, y4: f64) -> Result<()> {
        layer.polygon(&[at(x1, y1), at(x2, y2), at(x3, y3), at(x4, y4)])
    }
    fn bezier(
        layer: &mut Layer,
        x1: f64,
        y1: f64,
        x2: f64,
        y2: f64,
        x3: f64,
        y3: f64,
        x4: f64,
        y4: f64,
        rest: &[Value],
    ) -> Result<()> {
        is_flat(rest)?;
        layer.bezier([at(x1, y1), at(x2, y2), at(x3, y3), at(x4, y4)])
    }
    fn curve(
        layer: &mut Layer,
        x1: f64,
        y1: f64,
        x2: f64,
        y2: f64,
        x3: f64,
        y3: f64,
        x4: f64,
        y4: f64,
        rest: &[Value],
    ) -> Result<()> {
        is_flat(rest)?;
        layer.curve([at(x1, y1), at(x2, y2), at(x3, y3), at(x4, y4)])
    }
    fn spline(
        layer: &mut Layer,
        x1: f64,
        y1: f64,
        x2: f64,
        y2: f64,
        x3: f64,
        y3: f64,
        x4: f64,
        y4: f64,
        rest: &[Value],
    ) -> Result<()> {
        is_flat(rest)?;
        layer.begin_shape(None);
        let points = [at(x1, y1), at(x2, y2), at(x3, y3), at(x4, y4)];
        points.into_iter().try_for_each(|place| layer.add_vertex(place, Way::Spline))?;
        layer.end_shape(false)
    }
    fn begin_shape(layer: &mut Layer, kind: Option<&str>) {
        layer.begin_shape(kind.and_then(Pieces::named));
    }
    fn end_shape(layer: &mut Layer, mode: Option<&str>) -> Result<()> {
        layer.end_shape(mode == Some("close"))
    }
    fn begin_contour(layer: &mut Layer) -> Result<()> {
        layer.begin_contour()
    }
    fn end_contour(layer: &mut Layer, mode: Option<&str>) {
        layer.end_contour(mode == Some("close"));
    }
    fn vertex(layer: &mut Layer, x: f64, y: f64) -> Result<()> {
        layer.add_vertex(at(x, y), Way::Straight)
    }
    fn curve_vertex(layer: &mut Layer, x: f64, y: f64) -> Result<()> {
        layer.add_vertex(at(x, y), Way::Curve)
    }
    fn spline_vertex(layer: &mut Layer, x: f64, y: f64) -> Result<()> {
        layer.add_vertex(at(x, y), Way::Spline)
    }
    fn quadratic_vertex(layer: &mut Layer, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<()> {
        layer.add_curve(&[at(x1, y1), at(x2, y2)])
    }
    /// p5.js 1 gives three points at once, and p5.js 2 one.
    fn bezier_vertex(layer: &mut Layer, x: f64, y: f64, rest: &[Value]) -> Result<()> {
        let [x2, y2, x3, y3, ..] = rest else { return layer.add_bezier_point(at(x, y)) };
        layer.add_curve(&[at(x, y), x2.with_y(y2.number()), x3.with_y(y3.number())])
    }
    fn bezier_order(layer: &mut Layer, order: Option<f64>) -> Option<f64> {
        let Some(order) = order else { return Some(layer.state.curving.order as f64) };
        layer.state.curving.order = if order == 2.0 { 2 } else { 3 };
        None
    }
    fn curve_tightness(layer: &mut Layer, tightness: f64) {
        layer.state.curving.tightness = tightness;
    }
    fn _tightness(layer: &mut Layer) -> f64 {
        layer.state.curving.tightness
    }
    fn _includes_ends(layer: &mut Layer, includes: Option<bool>) -> bool {
        layer.state.curving.includes_ends = includes.unwrap_or(layer.state.curving.includes_ends);
        layer.state.curving.includes_ends
    }
    fn _begin_clip(layer: &mut Layer, is_inverted: bool) {
        layer.begin_clip(is_inverted);
    }
    fn end_clip(layer: &mut Layer) -> Result<()> {
        layer.end_clip()
    }
    fn translate(layer: &mut Layer, x: Place, y: f64) {
        layer.apply(NONE.translate(x.0.with_y(y)));
    }
    fn rotate(layer: &mut Layer, angle: f64) {
        layer.apply(NONE.rotate(layer.desk.radians(angle)));
    }
    fn shear_x(layer: &mut Layer, angle: f64) {
        layer.apply(NONE.shear(layer.desk.radians(angle), 0.0));
    }
    fn shear_y(layer: &mut Layer, angle: f64) {
        layer.apply(NONE.shear(0.0, layer.desk.radians(angle)));
    }
    fn scale(layer: &mut Layer, x: Place, y: Option<f64>) {
        let (across, down) = match x.0 {
            Value::Vector(both) => (both.x, Some(both.y)),
            Value::List(items) => (items.first().map_or(f64::NAN, Value::number), items.get(1).map(Value::number)),
            x => (x.number(), y),
        };
        layer.apply(NONE.stretch(across, down.filter(|down| !down.is_nan()).unwrap_or(across)));
    }
    fn apply_matrix(layer: &mut Layer, numbers: &[Value]) {
        let numbers = if let [Value::List(items), ..] = numbers { items } else { numbers };
        layer.apply(Transform::matrix(std::array::from_fn(|index| numbers.get(index).map_or(f64::NAN, Value::number))));
    }
    fn reset_matrix(layer: &mut Layer) {
        layer.state.place = Affine::IDENTITY;
    }
    fn _matrix(layer: &mut Layer) -> Vec<f64> {
        layer.state.place.as_coeffs().into()
    }
);
