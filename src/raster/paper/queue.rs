//! What one strip has to draw. Places are in the view's pixels.

use std::ops::Range;
use std::sync::Arc;

use crate::raster::painter::Kept;
use crate::sketch::{Blend, Color, Pen};

pub type Place = [f32; 2];
pub type Edge = [Place; 2];

#[derive(Clone, Copy)]
pub struct Ink {
    pub color: Color,
    pub blend: Blend,
}

impl From<&Pen> for Ink {
    #[inline]
    fn from(pen: &Pen) -> Self {
        Self { color: pen.color, blend: pen.blend }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ends {
    Round,
    /// Cut off square, so that the coverages of pieces laid end to end can be added.
    Butt,
}

/// A rectangle: its middle, the direction of its width, and half its width and height.
#[derive(Clone, Copy)]
pub struct Slab {
    pub center: Place,
    pub axis: Place,
    pub half: [f32; 2],
}

#[derive(Clone)]
pub enum Job {
    /// All of a rectangle, or only its `rim`.
    Slab {
        slab: Slab,
        rim: Option<f32>,
        ink: Ink,
    },
    /// With round ends. A disc is a line of no length.
    Line {
        edge: Edge,
        radius: f32,
        ink: Ink,
    },
    /// A trail's line, less the one from `before`.
    Step {
        edge: Edge,
        before: Option<Place>,
        radius: f32,
        ink: Ink,
    },
    /// A trail's line that is level or upright, and too thin for its corners to show: its sides, and its top and bottom.
    ThinStep {
        patch: [[f32; 2]; 2],
        ink: Ink,
    },
    /// These of the queue's edges as one line, no darker where they overlap.
    Stroke {
        edges: Range<u32>,
        radius: f32,
        ends: Ends,
        ink: Ink,
    },
    Fill {
        edges: Range<u32>,
        ink: Ink,
    },
    /// These of the queue's marks, as one.
    Paint {
        marks: Range<u32>,
        blend: Blend,
    },
    Background([u8; 3]),
    Fade(f32),
    Clear,
}

#[derive(Default)]
pub struct Queue {
    pub jobs: Vec<Job>,
    pub edges: Vec<Edge>,
    /// How many of those belong to jobs.
    pub claimed: u32,
    pub marks: Vec<Arc<Kept>>,
}

impl Queue {
    pub fn clear(&mut self) {
        self.jobs.clear();
        self.edges.clear();
        self.marks.clear();
        self.claimed = 0;
    }
}
