//! The last frame as an SVG that looks like the PNG.

mod drawing;

use std::fmt::{self, Display};
use std::io::{self, Write};

use vello_cpu::kurbo::{BezPath, PathEl};

use self::drawing::{Drawing, Mark, Outline};
use super::Export;
use super::job::Job;
use super::shot::Shot;
use crate::error::{Result, checkpoint};
use crate::math::{Point, point};
use crate::sketch::{Color, Nib, Surface};
use crate::take::embedded::svg_metadata;

/// libxml2 reads no attribute of over ten megabytes.
const MOST_POINTS_IN_A_LINE: usize = 100_000;

/// A line as several, end to end, that are each short enough.
pub fn in_parts(line: &[Point]) -> impl Iterator<Item = &[Point]> {
    let starts = (0..line.len().saturating_sub(1)).step_by(MOST_POINTS_IN_A_LINE - 1);
    starts.map(|start| &line[start..line.len().min(start + MOST_POINTS_IN_A_LINE)])
}

/// libxml2 also gives up after ten megabytes of long elements, since it empties its buffer only between them, and only
/// when that is nearly used up. A long run of blanks makes sure of it.
#[derive(Default)]
pub struct Blanks {
    points_since: usize,
}

impl Blanks {
    pub fn after(&mut self, points: usize, out: &mut dyn Write) -> io::Result<()> {
        self.points_since += points;
        if self.points_since >= MOST_POINTS_IN_A_LINE {
            self.points_since = 0;
            writeln!(out, "{:8192}", "")?;
        }
        Ok(())
    }
}

pub struct Svg {
    size: Point,
    unit: &'static str,
    drawing: Drawing,
}

impl Svg {
    pub fn new(job: &Job) -> Self {
        let (size, unit) = job.paper.map_or((job.size.as_point(), ""), |paper| (paper.0, "mm"));
        Self { size, unit, drawing: Drawing::default() }
    }

    fn write(&self, last: &Shot, out: &mut dyn Write) -> io::Result<()> {
        let (unit, background) = (self.unit, last.player.sketch.background());
        let canvas = last.take.canvas().size();
        let padded = self.size * (canvas.x / self.size.x).max(canvas.y / self.size.y);
        let corner = (canvas - padded) / 2.0;
        let [x, y, width, height] = [corner.x, corner.y, padded.x, padded.y].map(Short);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}{unit}" height="{}{unit}" viewBox="{x} {y} {width} {height}">"#,
            self.size.x, self.size.y
        )?;
        out.write_all(svg_metadata(last.take, last.player.played).as_bytes())?;
        writeln!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#, background.css())?;
        writeln!(
            out,
            r#"<clipPath id="canvas"><rect width="{}" height="{}"/></clipPath>"#,
            Short(canvas.x),
            Short(canvas.y)
        )?;
        writeln!(out, r#"<g clip-path="url(#canvas)" fill="none" stroke-linecap="round" stroke-linejoin="round">"#)?;
        let mut blanks = Blanks::default();
        for (mark, strength) in self.drawing.visible() {
            checkpoint();
            write_mark(out, mark, background.mix(mark.pen.color, strength))?;
            blanks.after(mark.outline.points(), out)?;
        }
        writeln!(out, "</g>\n</svg>")
    }
}

impl Export for Svg {
    fn paper(&mut self) -> Option<&mut dyn Surface> {
        Some(&mut self.drawing)
    }

    fn check(&self) -> Result<()> {
        self.drawing.check()
    }

    fn finish(mut self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        self.drawing.seal();
        last.player.draw(&mut self.drawing)?;
        self.check()?;
        Ok(self.write(last, out)?)
    }
}

fn write_mark(out: &mut dyn Write, mark: &Mark, color: Color) -> io::Result<()> {
    let mut opacity = f64::from(mark.pen.color.opacity);
    match &mark.outline {
        Outline::Steps(points) => write!(out, r#"<polyline points="{}""#, Points(points))?,
        Outline::Path(path) if path.elements().is_empty() => return Ok(()),
        Outline::Path(path) => write!(out, r#"<path d="{}""#, Curves(path))?,
    }
    let property = match mark.pen.nib {
        Nib::Fill => "fill",
        Nib::Stroke(weight) => {
            write!(out, r#" stroke-width="{}""#, Short(weight.into()))?;
            if let Outline::Steps(points) = &mark.outline {
                opacity = 1.0 - libm::pow(1.0 - opacity, overlap(points, weight.into()));
            }
            "stroke"
        }
    };
    write!(out, r#" {property}="{}""#, color.css())?;
    if opacity < 1.0 {
        write!(out, r#" {property}-opacity="{opacity:.3}""#)?;
    }
    writeln!(out, "/>")
}

/// How many times as much ink separate steps put down, with their overlapping ends, as one polyline.
fn overlap(points: &[Point], weight: f64) -> f64 {
    let body = weight * points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
    let ends = std::f64::consts::FRAC_PI_4 * weight * weight;
    ((body + ends * (points.len() - 1) as f64) / (body + ends)).max(1.0)
}

/// A number with no more digits than show.
pub struct Short(pub f64);

impl Display for Short {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 1000.0).round() / 1000.0 + 0.0).fmt(out)
    }
}

/// The value of a polyline's `points`.
pub struct Points<'a>(pub &'a [Point]);

impl Display for Points<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut spaced = self.0.iter().zip([""].into_iter().chain(std::iter::repeat(" ")));
        spaced.try_for_each(|(at, space)| write!(out, "{space}{},{}", Short(at.x), Short(at.y)))
    }
}

struct Curves<'a>(&'a BezPath);

impl Display for Curves<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.elements().iter().try_for_each(|element| {
            let (command, places) = match *element {
                PathEl::MoveTo(to) => ('M', vec![to]),
                PathEl::LineTo(to) => ('L', vec![to]),
                PathEl::QuadTo(by, to) => ('Q', vec![by, to]),
                PathEl::CurveTo(by, then, to) => ('C', vec![by, then, to]),
                PathEl::ClosePath => ('Z', vec![]),
            };
            write!(out, "{command}{}", Points(&places.iter().map(|at| point(at.x, at.y)).collect::<Vec<_>>()))
        })
    }
}
