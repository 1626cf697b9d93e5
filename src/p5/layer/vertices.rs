//! The shapes that are made between `beginShape` and `endShape`.

use super::{Layer, Method};
use crate::error::{Result, fail};
use crate::math::{Path, Point, point};
use crate::p5::call::{Call, Reply};
use crate::params::{Choice, choices};
use crate::sketch::Color;

/// A shape with one corner further off than this would not be drawn at all.
const FARTHEST: f64 = 2e5;
const MOST_VERTICES: usize = 4_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Straight,
    /// On a Catmull-Rom curve, whose first and last points only steer it.
    Curve,
    /// The same as p5.js 2 has it, through all of its points.
    Spline,
    /// The curve to the next vertex that is no pull is pulled towards this one.
    Pull,
}

#[derive(Clone, Copy)]
struct Vertex {
    at: Point,
    way: Way,
    /// The fill and the stroke when it was given.
    colors: [Color; 2],
}

choices! {
    /// Named by the values of p5's constants.
    enum Pieces {
        Points = "0",
        Lines = "1",
        Triangles = "4",
        TriangleStrip = "5",
        TriangleFan = "6",
        Quads = "quads",
        QuadStrip = "quad_strip",
    }
}

#[derive(Default)]
pub struct Vertices {
    /// Unless it is one outline.
    kind: Option<Pieces>,
    outside: Vec<Vertex>,
    holes: Vec<Vec<Vertex>>,
    is_in_hole: bool,
    count: usize,
    pub tightness: f64,
    is_quadratic: bool,
}

#[inline]
pub fn tamed(at: Point) -> Point {
    point(at.x.clamp(-FARTHEST, FARTHEST), at.y.clamp(-FARTHEST, FARTHEST))
}

pub fn curve_through(points: &[Point], tightness: f64) -> Path {
    let slack = (1.0 - tightness) / 6.0;
    points.windows(4).fold(Path::new(), |path, four| {
        let path = if path.0.elements().is_empty() { path.move_to(four[1]) } else { path };
        path.bezier_to(four[1] + (four[2] - four[0]) * slack, four[2] + (four[1] - four[3]) * slack, four[2])
    })
}

impl Vertices {
    fn afresh(&self, kind: Option<Pieces>) -> Self {
        Self { kind, tightness: self.tightness, is_quadratic: self.is_quadratic, ..Self::default() }
    }

    #[inline]
    fn current(&mut self) -> &mut Vec<Vertex> {
        if self.is_in_hole
            && let Some(hole) = self.holes.last_mut()
        {
            hole
        } else {
            &mut self.outside
        }
    }

    fn path(&self, vertices: &[Vertex], is_closed: bool) -> Path {
        let has = |way: Way| vertices.iter().any(|vertex| vertex.way == way);
        let points = || vertices.iter().map(|vertex| vertex.at);
        let path = match vertices {
            [first, second, ..] if has(Way::Spline) => {
                let last = vertices[vertices.len() - 1].at;
                let (before, after) =
                    if is_closed { (last, vec![first.at, second.at]) } else { (first.at, vec![last]) };
                curve_through(&[before].into_iter().chain(points()).chain(after).collect::<Vec<_>>(), self.tightness)
            }
            [first, ..] if has(Way::Curve) => {
                let again = if is_closed { vec![first.at; 2] } else { Vec::new() };
                let curve = curve_through(&points().chain(again).collect::<Vec<_>>(), self.tightness);
                if is_closed { curve.line_to(first.at) } else { curve }
            }
            _ => {
                vertices.split_inclusive(|vertex| vertex.way != Way::Pull).fold(Path::new(), |path, part| match part {
                    [.., Vertex { way: Way::Pull, .. }] | [] => path,
                    [pull, to] => path.quadratic_to(pull.at, to.at),
                    [pull, then, to] => path.bezier_to(pull.at, then.at, to.at),
                    [.., to] => path.line_to(to.at),
                })
            }
        };
        if is_closed { path.close() } else { path }
    }
}

impl Layer {
    #[inline]
    fn add_vertex(&mut self, at: Point, way: Way) -> Result<Reply> {
        self.vertices.count += 1;
        if self.vertices.count > MOST_VERTICES {
            fail!("this shape has too many vertices: the limit is {} million", MOST_VERTICES / 1_000_000);
        }
        let colors = [self.state.fill.color, self.state.stroke.color];
        // A browser leaves out a point that is no number.
        self.vertices.current().extend((at.x.is_finite() && at.y.is_finite()).then(|| Vertex {
            at: tamed(at),
            way,
            colors,
        }));
        Ok(Reply::This)
    }

    /// The last of the points is where the curve goes.
    fn add_curve(&mut self, call: &Call, points: usize) -> Result<Reply> {
        let places: Vec<Point> = (0..points).map(|index| call.point(2 * index)).collect();
        if places.iter().all(|at| at.x.is_finite() && at.y.is_finite()) {
            for (index, at) in places.into_iter().enumerate() {
                self.add_vertex(at, if index + 1 < points { Way::Pull } else { Way::Straight })?;
            }
        }
        Ok(Reply::This)
    }

    fn end_shape(&mut self, call: &Call) -> Result<Reply> {
        let fresh = self.vertices.afresh(self.vertices.kind);
        let (mut shape, is_closed) = (std::mem::replace(&mut self.vertices, fresh), call.text(0) == "close");
        let Some(kind) = shape.kind else {
            let outside = shape.path(&shape.outside, is_closed || !shape.holes.is_empty());
            let whole = shape.holes.iter().fold(outside, |path, hole| path.and(&shape.path(hole, true)));
            return self.draw(whole.0.into(), call.host);
        };
        shape.outside.extend(shape.outside.first().copied().filter(|_| is_closed));
        let before = [self.state.fill.color, self.state.stroke.color];
        let drawn = self.draw_pieces(kind, &shape.outside, call);
        [self.state.fill.color, self.state.stroke.color] = before;
        drawn.map(Reply::from)
    }

    /// Each piece has the colours of its last vertex.
    fn draw_pieces(&mut self, kind: Pieces, vertices: &[Vertex], call: &Call) -> Result<()> {
        // How far on each piece starts from the one before, and which vertices from there it has.
        let (stride, corners): (usize, &[usize]) = match kind {
            Pieces::Points => (1, &[0]),
            Pieces::Lines => (2, &[0, 1]),
            Pieces::Triangles => (3, &[0, 1, 2]),
            Pieces::TriangleStrip | Pieces::TriangleFan => (1, &[0, 1, 2]),
            Pieces::Quads => (4, &[0, 1, 2, 3]),
            Pieces::QuadStrip => (2, &[2, 0, 1, 3]),
        };
        for piece in vertices.windows(corners.len()).step_by(stride) {
            let mut points: Vec<Point> = corners.iter().map(|&corner| piece[corner].at).collect();
            if kind == Pieces::TriangleFan {
                points[0] = vertices[0].at;
            }
            [self.state.fill.color, self.state.stroke.color] = piece[piece.len() - 1].colors;
            match points[..] {
                [at] => self.dot(at, call),
                [from, to] => self.line(from, to, call),
                _ => self.draw(Path::polygon(&points).0.into(), call.host),
            }?;
        }
        Ok(())
    }
}

pub const METHODS: &[Method] = &[
    ("beginShape", |layer, call| {
        layer.vertices = layer.vertices.afresh(Pieces::named(&call.text(0)));
        Ok(Reply::This)
    }),
    ("endShape", Layer::end_shape),
    ("beginContour", |layer, call| {
        call.host.charge(1)?;
        layer.vertices.is_in_hole = true;
        layer.vertices.holes.push(Vec::new());
        Ok(Reply::This)
    }),
    ("endContour", |layer, _| {
        layer.vertices.is_in_hole = false;
        Ok(Reply::This)
    }),
    ("vertex", |layer, call| layer.add_vertex(call.point(0), Way::Straight)),
    ("curveVertex", |layer, call| layer.add_vertex(call.point(0), Way::Curve)),
    ("splineVertex", |layer, call| layer.add_vertex(call.point(0), Way::Spline)),
    ("quadraticVertex", |layer, call| layer.add_curve(call, 2)),
    ("bezierVertex", |layer, call| {
        if call.count() >= 6 {
            return layer.add_curve(call, 3);
        }
        // In p5.js 2, each call gives one point.
        let wanted = if layer.vertices.is_quadratic { 1 } else { 2 };
        let so_far = layer.vertices.current();
        let pulls = so_far.iter().rev().take_while(|vertex| vertex.way == Way::Pull).count();
        let way = if so_far.is_empty() || pulls == wanted { Way::Straight } else { Way::Pull };
        layer.add_vertex(call.point(0), way)
    }),
    ("bezierOrder", |layer, call| {
        layer.vertices.is_quadratic = call.number(0) == 2.0;
        Ok(Reply::This)
    }),
    ("curveTightness", |layer, call| {
        layer.vertices.tightness = call.number(0);
        Ok(Reply::This)
    }),
    ("_tightness", |layer, _| Ok(layer.vertices.tightness.into())),
];
