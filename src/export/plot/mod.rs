//! An SVG for a pen plotter: millimetres, strokes only, nothing drawn twice, and little travel.

mod area;
mod fills;
mod layout;
mod overlaps;
mod pens;
mod route;
mod segments;
mod strokes;

use std::io::{self, Write};

use self::layout::Layout;
use self::overlaps::without_overlaps;
use self::segments::Segments;
use self::strokes::Work;
use super::Export;
use super::job::Job;
use super::plot_settings::PlotSettings;
use super::shot::Shot;
use super::svg::{Blanks, Points};
use super::vector::in_parts;
use crate::error::{Result, checkpoint};
use crate::math::{Bounds, Point};
use crate::params::{PlotFact, Value};
use crate::sketch::{Color, Palette, Surface};
use crate::take::Action;
use crate::take::embedded::svg_metadata;

/// In millimetres. A pen may run dry in a longer stroke, and most plotters can be paused only between two.
const LONG_STROKE: f64 = 10_000.0;

/// About seven megabytes, where libxml2 reads no attribute of over ten.
const MOST_POINTS_IN_A_STROKE: usize = 400_000;

/// A pen's colour, and its strokes in order, in millimetres.
type Layer = (Color, Vec<Vec<Point>>);

pub struct Plot {
    settings: PlotSettings,
    layout: Layout,
    segments: Segments,
}

/// A sketch that has a [`Plotter`](crate::kit::Plotter) draws for the plot's pens. The take in the file says so.
pub fn tell_sketch_of_pens(settings: PlotSettings, job: &mut Job) -> Result<()> {
    let scale = Layout::new(settings, job)?.least_scale();
    let take = &mut job.take;
    for (index, param) in take.sketch.params.iter().enumerate() {
        let value = match param.in_plot {
            Some(PlotFact::Pens) => settings.pens as f64,
            Some(PlotFact::PenWidth) => ((settings.pen_width / scale * 1e3).ceil() / 1e3).min(1e4),
            Some(PlotFact::Margin) | None => continue,
        };
        take.values[index] = Value::Number(value);
        take.motions.remove(&index);
        take.events.retain(|event| !matches!(event.action, Action::Set(own, _) | Action::Move(own, _) if own == index));
    }
    Ok(())
}

impl Plot {
    pub fn new(settings: PlotSettings, job: &Job) -> Result<Self> {
        let layout = Layout::new(settings, job)?;
        Ok(Self { settings, layout, segments: Segments::new(job.take.canvas(), settings, layout.least_scale()) })
    }

    fn layers(&mut self) -> Result<Vec<Layer>> {
        let PlotSettings { pens, pen_width, hatch, split, .. } = self.settings;
        let mut segments = self.segments.visible();
        let scale = self.layout.scale(Bounds::holding(segments.iter().flat_map(|segment| segment.ends)));
        if let Some(closest) = hatch {
            segments.extend(self.segments.hatching(closest.max(pen_width) / scale)?);
        }
        let colors = pens::share_out(&mut segments, pens);
        let segments = without_overlaps(segments);
        let layer = |color: Color| {
            let own: Vec<_> =
                segments.iter().filter(|segment| segment.color == color).map(|segment| segment.ends).collect();
            let mut strokes = route::plan(&own);
            strokes.iter_mut().flatten().for_each(|at| *at = self.layout.place(*at, scale));
            let strokes = strokes.iter().flat_map(|stroke| strokes::split(stroke, split.unwrap_or(f64::INFINITY)));
            (if pens == 1 { Palette::Ink.ink() } else { color }, strokes.collect())
        };
        Ok(colors.into_iter().map(layer).filter(|(_, strokes): &Layer| !strokes.is_empty()).collect())
    }

    fn write(&self, layers: &[Layer], last: &Shot, out: &mut dyn Write) -> io::Result<()> {
        let (Point { x: width, y: height }, pen_width) = (self.layout.sheet, self.settings.pen_width);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#
        )?;
        writeln!(out, r#" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">"#)?;
        out.write_all(svg_metadata(last.take, last.player.played).as_bytes())?;
        let mut blanks = Blanks::default();
        for (layer, (color, strokes)) in (1..).zip(layers) {
            write!(
                out,
                r#"<g id="pen{layer}" inkscape:groupmode="layer" inkscape:label="{layer}" fill="none" stroke="{color}""#
            )?;
            writeln!(out, r#" stroke-width="{pen_width}" stroke-linecap="round" stroke-linejoin="round">"#)?;
            for part in strokes.iter().flat_map(|stroke| in_parts(stroke, MOST_POINTS_IN_A_STROKE)) {
                checkpoint();
                writeln!(out, r#"<polyline points="{}"/>"#, Points(part))?;
                blanks.after(part.len(), out)?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }

    fn report(&self, layers: &[Layer], last: &mut Shot) {
        let mut work = Work::default();
        layers.iter().for_each(|(_, strokes)| work.add_layer(strokes));
        last.notes.push(work.to_string());
        if work.longest > LONG_STROKE && self.settings.split.is_none() {
            let metres = work.longest / 1000.0;
            last.notes.push(format!("its longest stroke is {metres:.0} m; --split 2000 would lift the pen every 2 m"));
        }
        if self.segments.has_pictures {
            last.warnings.push("a pen cannot draw pictures or pixels, so this plot leaves them out".into());
        }
        match (layers.len(), self.settings.pens) {
            (0, _) => last.warnings.push("there is nothing for a pen to draw".into()),
            (used, asked) if used < asked => {
                last.warnings.push(format!(
                    "only {used} of the {asked} pens can be used, since the drawing has no more colours"
                ));
            }
            _ => {}
        }
    }
}

impl Export for Plot {
    fn paper(&mut self) -> Option<&mut dyn Surface> {
        Some(&mut self.segments)
    }

    fn check(&self) -> Result<()> {
        self.segments.check()
    }

    fn finish(mut self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        last.finish.draw(last.player, &mut self.segments)?;
        self.check()?;
        let layers = self.layers()?;
        self.report(&layers, last);
        Ok(self.write(&layers, last, out)?)
    }
}
