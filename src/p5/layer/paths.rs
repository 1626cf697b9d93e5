//! `drawingContext`'s paths.

use serde::Deserialize;
use vello_cpu::kurbo::{BezPath, PathEl, Shape};

use super::Layer;
use crate::error::Result;
use crate::math::{Path, Point, Transform, point};
use crate::p5::marks::Figure;

/// Each pair of outlines is compared, to find the holes.
const MOST_OUTLINES_FOR_EVEN_ODD: usize = 500;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Move([f64; 2]),
    Line([f64; 2]),
    Quadratic([f64; 4]),
    Bezier([f64; 6]),
    /// Its radii, its two angles, and its transform.
    Arc([f64; 4], [f64; 6]),
    Close,
    Svg(String),
    /// Another path, and its transform.
    Path(Vec<Step>, [f64; 6]),
}

pub fn path_of(steps: Vec<Step>) -> Path {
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
        Step::Svg(text) => path.and(&Path(BezPath::from_svg(&text).unwrap_or_default())),
        Step::Path(steps, place) => path.and(&path_of(steps).transformed(Transform::matrix(place))),
    };
    steps.into_iter().fold(Path::new(), add)
}

/// A path whose fill is what the rule `evenodd` would fill of this one, so long as none of its outlines cross.
pub fn with_holes(path: Path) -> Path {
    let parts = path.0.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let outlines: Vec<BezPath> = parts.map(|part| Path(part.iter().copied().collect()).close().0).collect();
    if outlines.len() > MOST_OUTLINES_FOR_EVEN_ODD {
        return path;
    }
    let turned = outlines.iter().enumerate().map(|(index, own)| {
        let start = own.elements().first().and_then(PathEl::end_point).unwrap_or_default();
        let around = outlines.iter().enumerate().filter(|(other, outer)| *other != index && outer.contains(start));
        if (around.count() % 2 == 1) == (own.area() > 0.0) { own.reverse_subpaths() } else { own.clone() }
    });
    Path(turned.flatten().collect())
}

impl Layer {
    /// The context draws whether or not p5 has been told `noFill` and `noStroke`.
    pub(super) fn with_both_inks(&mut self, draw: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before =
            [&mut self.state.fill, &mut self.state.stroke].map(|ink| std::mem::replace(&mut ink.is_used, true));
        let drawn = draw(self);
        [self.state.fill.is_used, self.state.stroke.is_used] = before;
        drawn
    }

    /// Its places were fixed as they were given, so the transform only shapes its pen.
    fn placed(&self, path: Path) -> Figure {
        path.transformed(Transform(self.state.place).inverse()).0.into()
    }

    pub fn fill_path(&mut self, path: Path) -> Result<()> {
        self.with_both_inks(|layer| layer.fill(&layer.placed(path)))
    }

    pub fn stroke_path(&mut self, path: Path) -> Result<()> {
        self.with_both_inks(|layer| layer.outline(layer.placed(path)))
    }
}
