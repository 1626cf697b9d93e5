//! Moving, turning, scaling and shearing.

use vello_cpu::kurbo::Affine;

use super::{Layer, Method};
use crate::error::Result;
use crate::math::{Transform, point};
use crate::p5::call::{Call, Reply, member, to_number};

const NONE: Transform = Transform::IDENTITY;

impl Layer {
    /// A browser ignores a step with no number in it.
    #[inline]
    fn apply(&mut self, Transform(step): Transform) -> Result<Reply> {
        if step.is_finite() {
            self.state.place *= step;
        }
        Ok(Reply::This)
    }
}

#[inline]
fn angle(call: &Call) -> f64 {
    call.host.maths.radians(call.number(0))
}

/// Numbers that are given one by one, or as a list.
fn listed(call: &Call, index: usize) -> Option<f64> {
    match call.value(0).filter(|first| first.is_object()) {
        Some(list) => member(&list, index as u32).map(to_number),
        None => call.maybe(index),
    }
}

pub const METHODS: &[Method] = &[
    ("translate", |layer, call| layer.apply(NONE.translate(call.place()))),
    ("rotate", |layer, call| layer.apply(NONE.rotate(angle(call)))),
    ("shearX", |layer, call| layer.apply(NONE.shear(angle(call), 0.0))),
    ("shearY", |layer, call| layer.apply(NONE.shear(0.0, angle(call)))),
    ("scale", |layer, call| {
        let factors = match (listed(call, 0), listed(call, 1)) {
            (Some(across), down) => point(across, down.filter(|down| !down.is_nan()).unwrap_or(across)),
            (None, _) => call.place(),
        };
        layer.apply(NONE.stretch(factors.x, factors.y))
    }),
    ("applyMatrix", |layer, call| {
        layer.apply(Transform::matrix(std::array::from_fn(|index| listed(call, index).unwrap_or(f64::NAN))))
    }),
    ("resetMatrix", |layer, _| {
        layer.state.place = Affine::IDENTITY;
        Ok(Reply::This)
    }),
];
