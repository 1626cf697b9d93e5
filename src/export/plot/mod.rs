//! A drawing as a pen plotter needs it: strokes in millimetres, nothing drawn twice, and little travel.

mod area;
mod hatch;
mod hidden;
mod layout;
mod lettering;
mod overlaps;
mod pens;
mod pieces;
mod route;
mod segments;
mod strokes;
#[cfg(test)]
mod tests;
mod tour;
mod work;

use self::layout::Layout;
use self::overlaps::without_overlaps;
use self::segments::{Met, Segments};
pub use self::strokes::Stroke;
use self::work::Work;
use super::finish::Finish;
use super::job::Job;
use super::plot_settings::{Pens, PlotSettings};
use crate::error::{Result, fail};
use crate::math::{Bounds, Point};
use crate::params::{PlotFact, Value};
use crate::sketch::{Color, Palette, Surface};
use crate::take::{Action, Player};

/// In millimetres. A pen may run dry in a longer stroke, and most plotters can be paused only between two.
const LONG_STROKE: f64 = 10_000.0;
/// In pen widths. The outlines of a smaller text run together.
const SMALL_TEXT: f64 = 40.0;
const MANY_DOTS: usize = 1000;

pub struct Plot {
    /// In millimetres, as all of it is.
    pub sheet: Point,
    pub pen_width: f64,
    pub layers: Vec<Layer>,
    /// What the user is to be told of it.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

/// What one pen draws.
pub struct Layer {
    /// From 1.
    pub pen: usize,
    pub color: Color,
    /// In order. There is at least one.
    pub strokes: Vec<Stroke>,
}

/// A sketch that has a [`Plotter`](crate::kit::Plotter) draws for the plot's pens. The take in the file says so.
pub fn tell_sketch_of_pens(settings: &PlotSettings, job: &mut Job) -> Result<()> {
    let scale = Layout::new(settings, job)?.least_scale();
    let take = &mut job.take;
    for (index, param) in take.sketch.params.iter().enumerate() {
        let value = match param.in_plot {
            Some(PlotFact::Pens) => settings.pens.count() as f64,
            Some(PlotFact::PenWidth) => ((settings.pen_width / scale * 1e3).ceil() / 1e3).min(1e4),
            Some(PlotFact::Margin) | None => continue,
        };
        take.values[index] = Value::Number(value);
        take.motions.remove(&index);
        take.events.retain(|event| !matches!(event.action, Action::Set(own, _) | Action::Move(own, _) if own == index));
    }
    Ok(())
}

/// A plot while its take is still being played.
pub struct Plotting {
    settings: PlotSettings,
    layout: Layout,
    segments: Segments,
    /// It is worked out once, however many files are made of it.
    finished: Option<Result<Plot>>,
}

impl Plotting {
    pub fn new(settings: &PlotSettings, job: &Job) -> Result<Self> {
        let layout = Layout::new(settings, job)?;
        let segments = Segments::new(job.take.canvas(), settings, layout.least_scale());
        Ok(Self { settings: settings.clone(), layout, segments, finished: None })
    }

    pub fn paper(&mut self) -> &mut dyn Surface {
        &mut self.segments
    }

    pub fn check(&self) -> Result<()> {
        self.segments.check()
    }

    pub fn finish(&mut self, player: &Player, finish: Finish) -> Result<&mut Plot> {
        let plot = self.finished.take().unwrap_or_else(|| {
            finish.draw(player, &mut self.segments)?;
            self.check()?;
            let layers = self.layers()?;
            self.described(layers)
        });
        self.finished.insert(plot).as_mut().map_err(|error| error.clone())
    }

    fn layers(&mut self) -> Result<Vec<Layer>> {
        let PlotSettings { ref pens, pen_width, hatch, split, .. } = self.settings;
        let mut segments = self.segments.visible()?;
        let scale = self.layout.scale(Bounds::holding(segments.iter().flat_map(|segment| segment.ends)));
        if let Some(closest) = hatch {
            segments.extend(self.segments.hatching(closest.max(pen_width) / scale)?);
        }
        let colors = pens::share_out(&mut segments, pens);
        let segments = without_overlaps(segments);
        let mut layers = Vec::new();
        for (place, rgb) in colors.into_iter().enumerate() {
            let own = segments.iter().filter(|segment| segment.color.rgb == rgb).map(|segment| segment.ends);
            let mut strokes = strokes::end_to_end(&own.collect::<Vec<_>>());
            if strokes.is_empty() {
                continue;
            }
            strokes.iter_mut().flatten().for_each(|at| *at = self.layout.place(*at, scale));
            strokes = route::plan(strokes);
            strokes::bridge(&mut strokes);
            if let Some(longest) = split {
                strokes = strokes.iter().flat_map(|stroke| strokes::split(stroke, longest)).collect();
            }
            let (pen, color) = match pens {
                Pens::Any(1) => (1, Palette::Ink.ink()),
                Pens::Any(_) => (layers.len() + 1, Color { rgb, opacity: 1.0 }),
                Pens::Owned(_) => (place + 1, Color { rgb, opacity: 1.0 }),
            };
            layers.push(Layer { pen, color, strokes });
        }
        Ok(layers)
    }

    fn described(&self, layers: Vec<Layer>) -> Result<Plot> {
        let Met { pictures, smallest_text, lacking, faint_dots } = self.segments.met;
        let PlotSettings { ref pens, pen_width, split, .. } = self.settings;
        if layers.is_empty() {
            let why = if pictures { "has only pictures or pixels" } else { "has no lines or shapes that still show" };
            fail!("there is nothing for a pen to draw: the last frame {why}");
        }
        let mut work = Work::default();
        layers.iter().for_each(|layer| work.add_layer(&layer.strokes));
        let (mut notes, mut warnings) = (vec![work.described(self.settings.machine.as_ref())], Vec::new());
        if work.longest > LONG_STROKE && split.is_none() {
            let metres = work.longest / 1000.0;
            notes.push(format!("its longest stroke is {metres:.0} m; --split 2000 would lift the pen every 2 m"));
        }
        if smallest_text.is_some_and(|size| size * self.layout.least_scale() < SMALL_TEXT * pen_width) {
            notes.push(
                "its small text is drawn as outlines, which may blot; --single-stroke writes it as a pen would".into(),
            );
        }
        if faint_dots > MANY_DOTS {
            warnings.push(format!(
                "a pen draws the {faint_dots} faint dots at full strength; if they are grain, plot without it"
            ));
        }
        if let Some(letter) = lacking {
            let letter = letter.escape_debug();
            warnings.push(format!("the single-stroke font has no `{letter}`, so that text is drawn as outlines"));
        }
        if pictures {
            warnings.push("a pen cannot draw pictures or pixels, so this plot leaves them out".into());
        }
        let (used, asked) = (layers.len(), pens.count());
        match pens {
            _ if used == asked => {}
            Pens::Any(_) => warnings
                .push(format!("only {used} of the {asked} pens can be used, since the drawing has no more colours")),
            Pens::Owned(colors) => {
                let idle = (1..).zip(colors).filter(|(pen, _)| layers.iter().all(|layer| layer.pen != *pen));
                let idle: Vec<String> =
                    idle.map(|(pen, &rgb)| format!("pen {pen} ({})", Color { rgb, opacity: 1.0 })).collect();
                notes.push(format!("nothing is nearest to {}", idle.join(" or ")));
            }
        }
        Ok(Plot { sheet: self.layout.sheet, pen_width, layers, notes, warnings })
    }
}
