//! An outline as p5.js 2 makes it, where splines, straight lines and Bézier curves each stay what they are.

use super::vertices::{Vertex, Way, curve_through, pulled};
use crate::math::{Path, Point};

#[derive(Clone, Copy)]
pub struct Curving {
    pub tightness: f64,
    /// Of Bézier curves: 2 or 3.
    pub order: usize,
    /// If not, a spline's first and last points only steer it.
    pub includes_ends: bool,
}

impl Default for Curving {
    fn default() -> Self {
        Self { tightness: 0.0, order: 3, includes_ends: true }
    }
}

pub fn outline(vertices: &[Vertex], is_closed: bool, curving: Curving) -> Path {
    let Some((first, rest)) = vertices.split_first() else { return Path::new() };
    let is_spline = |vertex: &Vertex| vertex.way == Way::Spline;
    if is_closed && !rest.is_empty() && rest.iter().all(is_spline) {
        let ring = rest.last().into_iter().chain(vertices).chain(&vertices[..2]).map(|vertex| vertex.at);
        return curve_through(&ring.collect::<Vec<_>>(), curving.tightness);
    }
    let (mut path, mut from) = (Path::new().move_to(first.at), first.at);
    for (index, run) in rest.chunk_by(|one, next| is_spline(one) == is_spline(next)).enumerate() {
        let last = run[run.len() - 1].at;
        if is_spline(&run[0]) {
            // Its start counts once more if it goes on from another piece.
            let starts = 1 + usize::from(index > 0) + usize::from(curving.includes_ends);
            let own = run.iter().map(|vertex| vertex.at).chain(curving.includes_ends.then_some(last));
            let points: Vec<Point> = std::iter::repeat_n(from, starts).chain(own).collect();
            if starts == 1 {
                path = Path::new().move_to(run[0].at);
            }
            path.0.extend(curve_through(&points, curving.tightness).0.iter().skip(1));
            from = points[points.len() - 2];
        } else {
            (path, from) = (pulled(path, run), last);
        }
    }
    if is_closed { path.close() } else { path }
}
