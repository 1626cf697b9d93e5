//! What one strip has to draw. Places are in the view's pixels.

use std::ops::Range;
use std::sync::Arc;

use super::shade::Shade;
use crate::raster::painter::Kept;
use crate::sketch::{Blend, Color, Pen};

pub type Place = [f32; 2];
pub type Edge = [Place; 2];

#[derive(Clone, Copy, PartialEq)]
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
#[derive(Clone, Copy, PartialEq)]
pub struct Slab {
    pub center: Place,
    pub axis: Place,
    pub half: [f32; 2],
}

#[derive(Clone, PartialEq)]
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
    Ring {
        center: Place,
        radius: f32,
        half_width: f32,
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
    /// Perhaps in the colours of one of the queue's shades, and only within the last clip.
    Fill {
        edges: Range<u32>,
        shade: Option<u32>,
        is_clipped: bool,
        ink: Ink,
    },
    Clip {
        edges: Range<u32>,
        is_within_last: bool,
    },
    /// These of the queue's marks, as one, through `vello_cpu`.
    Paint {
        marks: Range<u32>,
        blend: Blend,
    },
    Background([u8; 3]),
    Fade(f32),
    Clear,
}

impl Job {
    pub fn blend(&self) -> Blend {
        match *self {
            Self::Slab { ink, .. }
            | Self::Line { ink, .. }
            | Self::Ring { ink, .. }
            | Self::Step { ink, .. }
            | Self::ThinStep { ink, .. }
            | Self::Stroke { ink, .. }
            | Self::Fill { ink, .. } => ink.blend,
            Self::Paint { blend, .. } => blend,
            Self::Clip { .. } | Self::Background(_) | Self::Fade(_) | Self::Clear => Blend::Normal,
        }
    }
}

#[derive(Default, PartialEq)]
pub struct Queue {
    pub jobs: Vec<Job>,
    pub edges: Vec<Edge>,
    /// How many of those belong to jobs.
    pub claimed: u32,
    pub shades: Vec<Arc<Shade>>,
    pub marks: Vec<Arc<Kept>>,
}

impl Queue {
    pub fn clear(&mut self) {
        self.jobs.clear();
        self.edges.clear();
        self.shades.clear();
        self.marks.clear();
        self.claimed = 0;
    }
}
