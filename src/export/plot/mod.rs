//! An SVG for a pen plotter: millimetres, strokes only, nothing drawn twice, and little travel.

mod clip;
mod pens;
mod route;
mod segments;

use std::io::{self, Write};

use self::segments::Segments;
use super::Export;
use super::job::Job;
use super::paper_size::PaperSize;
use super::shot::Shot;
use super::svg::{Blanks, Points, in_parts};
use crate::error::{Error, Result, checkpoint};
use crate::math::{Bounds, Point};
use crate::sketch::Surface;
use crate::take::embedded::svg_metadata;

#[derive(Debug, Clone, Copy)]
pub struct PlotSettings {
    pub pens: usize,
    /// In millimetres.
    pub margin: f64,
}

impl PlotSettings {
    pub const USUAL: Self = Self { pens: 1, margin: 15.0 };
}

pub struct Plot {
    pens: usize,
    sheet: Point,
    /// Where on the sheet the canvas goes.
    frame: Bounds,
    segments: Segments,
}

impl Plot {
    pub fn new(settings: PlotSettings, job: &Job) -> Result<Self> {
        let canvas = job.take.canvas();
        let usual = if canvas.size().x > canvas.size().y { PaperSize::A4.turned() } else { PaperSize::A4 };
        let sheet = job.paper.unwrap_or(usual).0;
        if 2.0 * settings.margin >= sheet.x.min(sheet.y) {
            return Err(Error::usage(format!("a --margin of {} mm leaves no room on this paper", settings.margin)));
        }
        let frame = Bounds::new(Point::default(), sheet).inset(settings.margin).fit(canvas.size());
        Ok(Self { pens: settings.pens, sheet, frame, segments: Segments::new(canvas) })
    }

    fn write(&mut self, last: &Shot, out: &mut dyn Write) -> io::Result<()> {
        let Point { x: width, y: height } = self.sheet;
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#
        )?;
        writeln!(out, r#" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">"#)?;
        out.write_all(svg_metadata(last.take, last.player.played).as_bytes())?;

        let mut segments = self.segments.visible();
        let colors = pens::share_out(&mut segments, self.pens);
        let segments = segments::without_overlaps(segments);
        let scale = self.frame.size().x / last.take.canvas().size().x;
        let mut blanks = Blanks::default();
        for (layer, color) in (1..).zip(colors) {
            let ink = if self.pens == 1 { "#1c2236".into() } else { color.css() };
            write!(
                out,
                r#"<g id="pen{layer}" inkscape:groupmode="layer" inkscape:label="{layer}" fill="none" stroke="{ink}""#
            )?;
            writeln!(out, r#" stroke-width="0.3" stroke-linecap="round" stroke-linejoin="round">"#)?;
            let own: Vec<_> =
                segments.iter().filter(|segment| segment.color == color).map(|segment| segment.ends).collect();
            for mut line in route::plan(&own) {
                line.iter_mut().for_each(|at| *at = self.frame.min + *at * scale);
                for part in in_parts(&line) {
                    checkpoint();
                    writeln!(out, r#"<polyline points="{}"/>"#, Points(part))?;
                    blanks.after(part.len(), out)?;
                }
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}

impl Export for Plot {
    fn paper(&mut self) -> Option<&mut dyn Surface> {
        Some(&mut self.segments)
    }

    fn warning(&self) -> Option<&'static str> {
        self.segments.has_pictures.then_some("a pen cannot draw pictures or pixels, so this plot leaves them out")
    }

    fn check(&self) -> Result<()> {
        self.segments.check()
    }

    fn finish(mut self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        last.player.draw(&mut self.segments)?;
        self.check()?;
        Ok(self.write(last, out)?)
    }
}
