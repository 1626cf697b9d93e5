//! What the user says of a plot.

/// Lengths are in millimetres.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct PlotSettings {
    pub pens: usize,
    pub margin: f64,
    pub pen_width: f64,
    /// How far apart the lines are in the darkest fills, if fills are hatched.
    pub hatch: Option<f64>,
    /// The longest stroke.
    pub split: Option<f64>,
}

impl PlotSettings {
    pub const USUAL: Self = Self { pens: 1, margin: 15.0, pen_width: 0.3, hatch: None, split: None };
    /// In pen widths.
    pub const USUAL_HATCH: f64 = 2.0;
}
