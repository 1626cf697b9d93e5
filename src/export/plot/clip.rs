//! Cutting straight pieces to a clip.

use std::sync::Arc;

use crate::math::{Point, is_inside};
use crate::sketch::Clip;

/// A clip, with the edges of each of its paths.
pub struct Cutter {
    pub clip: Arc<Clip>,
    shapes: Vec<Vec<[Point; 2]>>,
}

impl Cutter {
    pub fn new(clip: &Arc<Clip>) -> Self {
        Self { clip: Arc::clone(clip), shapes: clip.paths().map(|path| path.edges()).collect() }
    }

    /// The parts of a line that show.
    pub fn parts(&self, from: Point, to: Point) -> Vec<[Point; 2]> {
        let crossing = |&[start, end]: &[Point; 2]| {
            let slant = (to - from).cross(end - start);
            let shares = [(start - from).cross(end - start) / slant, (start - from).cross(to - from) / slant];
            shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some(shares[0])
        };
        let mut cuts: Vec<f64> = self.shapes.iter().flatten().filter_map(crossing).chain([0.0, 1.0]).collect();
        cuts.sort_by(f64::total_cmp);
        let shows = |part: &[Point; 2]| self.shapes.iter().all(|edges| is_inside(edges, part[0].lerp(part[1], 0.5)));
        cuts.windows(2).map(|cut| [from.lerp(to, cut[0]), from.lerp(to, cut[1])]).filter(shows).collect()
    }
}
