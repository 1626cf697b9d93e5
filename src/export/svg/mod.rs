//! The last frame as an SVG that looks like the PNG.

mod definitions;
mod drawing;
mod marks;
mod numbers;

use std::io::{self, Write};

use self::drawing::Drawing;
use self::marks::Writer;
pub use self::numbers::Points;
use self::numbers::Short;
use super::Export;
use super::job::Job;
use super::shot::Shot;
use crate::error::{Result, checkpoint};
use crate::math::Point;
use crate::sketch::Surface;
use crate::take::embedded::svg_metadata;

/// A blend or a picture is faded by veils of the background, which each leave this much. Thinner ones would leave ghosts.
const VEILED: f64 = 0.85;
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
            write_blanks(out)?;
        }
        Ok(())
    }
}

fn write_blanks(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{:8192}", "")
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
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}{unit}" height="{}{unit}" viewBox="{x} {y} {width} {height}">"#,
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
        let veil = |opacity: f64| {
            let fill = background.css();
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" fill-opacity="{opacity:.3}"/>"#
            )
        };
        let needs_veils = self.drawing.visible().any(|(mark, _)| !mark.fades_by_mixing());
        if needs_veils {
            // The clip shuts the marks off from the background, so they need one of their own to blend with.
            writeln!(out, "{}", veil(1.0))?;
        }
        let (mut writer, mut blanks) = (Writer::new(out, background), Blanks::default());
        // What the veils still to come will leave of the marks so far.
        let mut left: Option<f64> = None;
        for (mark, strength) in self.drawing.visible() {
            checkpoint();
            let veils = if needs_veils { (libm::log(strength) / libm::log(VEILED)).floor().max(0.0) } else { 0.0 };
            let now = libm::pow(VEILED, veils).max(left.unwrap_or(0.0));
            if let Some(before) = left.replace(now).filter(|&before| before < now) {
                writeln!(writer.out, "{}", veil(1.0 - before / now))?;
            }
            writer.write(mark, strength / now)?;
            blanks.after(mark.outline.points(), writer.out)?;
        }
        if let Some(left) = left.filter(|&left| left < 1.0) {
            writeln!(out, "{}", veil(1.0 - left))?;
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
