//! The parameters through which a plot tells a sketch of its pens.

use crate::params::{PlotFact, number, params};

params! {
    /// The parameters `pens` and `pen_width`, which a plot sets. With them a sketch can keep to what a real pen can draw.
    ///
    /// ```
    /// use wanderbook::{kit::Plotter, prelude::*};
    ///
    /// params! {
    ///     pub struct Settings {
    ///         spacing: f64 = number(2.0, 0.5..=20.0),
    ///         plotter: Plotter = group(),
    ///     }
    /// }
    ///
    /// fn spacing(settings: &Settings) -> f64 {
    ///     settings.spacing.max(1.2 * settings.plotter.pen_width())
    /// }
    /// ```
    #[derive(PartialEq)]
    pub struct Plotter {
        /// How many pens there are. A plot sets it from `--pens`.
        pens: usize = number(1, 1..=32).slider(1..=6).in_plot(PlotFact::Pens).section("plotting"),
        /// How wide a pen's line is on the canvas; 0 is no pen. A plot sets it from `--pen-width`.
        pen_width: f64 = number(0.0, 0.0..=10_000.0).slider(0.0..=6.0).in_plot(PlotFact::PenWidth),
    }
}

impl Plotter {
    /// How many pens there are.
    pub fn pens(&self) -> usize {
        self.pens
    }

    /// In canvas units, or 0 if this is no plot.
    pub fn pen_width(&self) -> f64 {
        self.pen_width
    }
}
