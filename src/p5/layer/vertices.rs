//! The shapes that are made between `beginShape` and `endShape`.

use super::Layer;
use super::splines::{self, Curving};
use crate::error::{Result, fail};
use crate::math::{Path, Point, point};
use crate::params::choices;
use crate::sketch::Color;

/// A shape with one corner further off than this would not be drawn at all.
const FARTHEST: f64 = 2e5;
const MOST_VERTICES: usize = 4_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Straight,
    /// On a Catmull-Rom curve, whose first and last points only steer it.
    Curve,
    /// The same as p5.js 2 has it, through all of its points.
    Spline,
    /// The curve to the next vertex that is no pull is pulled towards this one.
    Pull,
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: Point,
    pub way: Way,
    /// The fill and the stroke when it was given.
    colors: [Color; 2],
}

choices! {
    /// Named by the values of p5's constants.
    pub enum Pieces {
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
struct Contour {
    vertices: Vec<Vertex>,
    is_closed: bool,
}

#[derive(Default)]
pub struct Vertices {
    /// Unless it is one outline.
    kind: Option<Pieces>,
    outside: Vec<Vertex>,
    holes: Vec<Contour>,
    is_in_hole: bool,
    count: usize,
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
    #[inline]
    fn current(&mut self) -> &mut Vec<Vertex> {
        if self.is_in_hole
            && let Some(hole) = self.holes.last_mut()
        {
            &mut hole.vertices
        } else {
            &mut self.outside
        }
    }
}

/// Straight lines, and Bézier curves.
pub fn pulled(path: Path, vertices: &[Vertex]) -> Path {
    vertices.split_inclusive(|vertex| vertex.way != Way::Pull).fold(path, |path, part| match part {
        [.., Vertex { way: Way::Pull, .. }] | [] => path,
        [pull, to] => path.quadratic_to(pull.at, to.at),
        [pull, then, to] => path.bezier_to(pull.at, then.at, to.at),
        [.., to] => path.line_to(to.at),
    })
}

/// As in p5.js 1, where one vertex on a curve makes them all so.
fn outline(vertices: &[Vertex], is_closed: bool, Curving { tightness, .. }: Curving) -> Path {
    let has = |way: Way| vertices.iter().any(|vertex| vertex.way == way);
    let points = || vertices.iter().map(|vertex| vertex.at);
    let path = match vertices {
        [first, second, ..] if has(Way::Spline) => {
            let last = vertices[vertices.len() - 1].at;
            let (before, after) = if is_closed { (last, vec![first.at, second.at]) } else { (first.at, vec![last]) };
            curve_through(&[before].into_iter().chain(points()).chain(after).collect::<Vec<_>>(), tightness)
        }
        [first, ..] if has(Way::Curve) => {
            let again = if is_closed { vec![first.at; 2] } else { Vec::new() };
            let curve = curve_through(&points().chain(again).collect::<Vec<_>>(), tightness);
            if is_closed { curve.line_to(first.at) } else { curve }
        }
        _ => pulled(Path::new(), vertices),
    };
    if is_closed { path.close() } else { path }
}

impl Layer {
    pub fn begin_shape(&mut self, kind: Option<Pieces>) {
        self.vertices = Vertices { kind, ..Vertices::default() };
    }

    pub fn begin_contour(&mut self) -> Result<()> {
        self.vertices.is_in_hole = true;
        self.vertices.holes.push(Contour::default());
        self.desk.charge(1)
    }

    pub fn end_contour(&mut self, is_closed: bool) {
        // In p5.js 2, any more vertices go on from there.
        self.vertices.is_in_hole &= self.desk.is_second();
        self.vertices.holes.last_mut().into_iter().for_each(|hole| hole.is_closed = is_closed);
    }

    #[inline]
    pub fn add_vertex(&mut self, at: Point, way: Way) -> Result<()> {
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
        Ok(())
    }

    /// The last of the points is where the curve goes.
    pub fn add_curve(&mut self, places: &[Point]) -> Result<()> {
        if places.iter().all(|at| at.x.is_finite() && at.y.is_finite()) {
            for (index, &at) in places.iter().enumerate() {
                self.add_vertex(at, if index + 1 < places.len() { Way::Pull } else { Way::Straight })?;
            }
        }
        Ok(())
    }

    /// One point of a Bézier curve, as p5.js 2 gives them.
    pub fn add_bezier_point(&mut self, at: Point) -> Result<()> {
        let (wanted, so_far) = (self.state.curving.order - 1, self.vertices.current());
        let pulls = so_far.iter().rev().take_while(|vertex| vertex.way == Way::Pull).count();
        let way = if so_far.is_empty() || pulls == wanted { Way::Straight } else { Way::Pull };
        self.add_vertex(at, way)
    }

    fn contour(&self, vertices: &[Vertex], is_closed: bool) -> Path {
        let is_second = self.desk.is_second() && vertices.iter().all(|vertex| vertex.way != Way::Curve);
        (if is_second { splines::outline } else { outline })(vertices, is_closed, self.state.curving)
    }

    pub fn end_shape(&mut self, is_closed: bool) -> Result<()> {
        let (mut shape, is_second) = (std::mem::take(&mut self.vertices), self.desk.is_second());
        self.vertices.kind = shape.kind;
        let Some(kind) = shape.kind else {
            let outside = self.contour(&shape.outside, is_closed || !(is_second || shape.holes.is_empty()));
            let holes = shape.holes.iter().map(|hole| self.contour(&hole.vertices, hole.is_closed || !is_second));
            return self.draw(holes.fold(outside, |path, hole| path.and(&hole)).0.into());
        };
        shape.outside.extend(shape.outside.first().copied().filter(|_| is_closed && !is_second));
        let before = [self.state.fill.color, self.state.stroke.color];
        let drawn = self.draw_pieces(kind, &shape.outside);
        [self.state.fill.color, self.state.stroke.color] = before;
        drawn
    }

    /// In p5.js 1, each piece has the colours of its last vertex. In p5.js 2, they are all one shape.
    fn draw_pieces(&mut self, kind: Pieces, vertices: &[Vertex]) -> Result<()> {
        // How far on each piece starts from the one before, and which vertices from there it has.
        let (stride, corners): (usize, &[usize]) = match kind {
            Pieces::Points => (1, &[0]),
            Pieces::Lines => (2, &[0, 1]),
            Pieces::Triangles => (3, &[0, 1, 2]),
            Pieces::TriangleStrip | Pieces::TriangleFan => (1, &[0, 1, 2]),
            Pieces::Quads => (4, &[0, 1, 2, 3]),
            Pieces::QuadStrip => (2, &[2, 0, 1, 3]),
        };
        let mut together = self.desk.is_second().then(Path::new);
        for piece in vertices.windows(corners.len()).step_by(stride) {
            let mut points: Vec<Point> = corners.iter().map(|&corner| piece[corner].at).collect();
            if kind == Pieces::TriangleFan {
                points[0] = vertices[0].at;
            }
            if together.is_none() {
                [self.state.fill.color, self.state.stroke.color] = piece[piece.len() - 1].colors;
            }
            match (&points[..], &mut together) {
                (&[at], _) => self.dot(at)?,
                (&[from, to], _) => self.line(from, to)?,
                (_, Some(all)) => all.0.extend(Path::polygon(&points).0),
                (_, None) => self.draw(Path::polygon(&points).0.into())?,
            }
        }
        together.filter(|all| !all.0.is_empty()).map_or(Ok(()), |all| self.draw(all.0.into()))
    }
}
