//! The last frame as an SVG that looks like the PNG.

mod definitions;
mod marks;
mod numbers;

use std::io::{self, Write};

use self::marks::Writer;
pub use self::numbers::{Points, Short};
use super::Export;
use super::framing::Framing;
use super::job::Job;
use super::shot::Shot;
use super::vector::{Drawing, MOST_POINTS_IN_A_LINE, Step};
use crate::error::{Result, checkpoint};
use crate::math::{Point, point};
use crate::sketch::{Color, Surface};
use crate::take::embedded::svg_metadata;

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
    framing: Framing,
    drawing: Drawing,
}

impl Svg {
    pub fn new(job: &Job) -> Self {
        let (size, unit) = job.paper.map_or((job.size.as_point(), ""), |paper| (paper.0, "mm"));
        let framing = job.framing();
        let bleed = framing.bleed * size.x / framing.trim.size().x;
        let size = size + point(2.0, 2.0) * bleed;
        Self { size, unit, framing, drawing: Drawing::default() }
    }

    fn write(&self, last: &Shot, out: &mut dyn Write) -> io::Result<()> {
        let (unit, background) = (self.unit, (!last.finish.transparent).then(|| last.player.sketch.background()));
        let (page, shown) = (self.framing.page(), self.framing.shown);
        let [x, y, width, height] = [page.min.x, page.min.y, page.size().x, page.size().y].map(Short);
        let cover = |out: &mut dyn Write, opacity: f64| {
            let Some(fill) = background.map(Color::css) else { return Ok(()) };
            let opacity = if opacity < 1.0 { format!(r#" fill-opacity="{opacity:.3}""#) } else { String::new() };
            writeln!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"{opacity}/>"#)
        };
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}{unit}" height="{}{unit}" viewBox="{x} {y} {width} {height}">"#,
            Short(self.size.x),
            Short(self.size.y)
        )?;
        out.write_all(svg_metadata(last.take, last.player.played).as_bytes())?;
        cover(out, 1.0)?;
        writeln!(
            out,
            r#"<clipPath id="canvas"><rect x="{}" y="{}" width="{}" height="{}"/></clipPath>"#,
            Short(shown.min.x),
            Short(shown.min.y),
            Short(shown.size().x),
            Short(shown.size().y)
        )?;
        writeln!(out, r#"<g clip-path="url(#canvas)" fill="none" stroke-linecap="round" stroke-linejoin="round">"#)?;
        if self.drawing.needs_veils(background) {
            // The clip shuts the marks off from the background, so they need one of their own to blend with.
            cover(out, 1.0)?;
        }
        let steps = self.drawing.steps(background);
        // With no background to make veils of, each is a group round all that came before it.
        for step in steps.iter().rev().filter(|_| background.is_none()) {
            if let Step::Veil(left) = step {
                writeln!(out, r#"<g opacity="{left:.3}">"#)?;
            }
        }
        let (mut writer, mut blanks) = (Writer::new(out, background), Blanks::default());
        for step in steps {
            checkpoint();
            match step {
                Step::Veil(_) if background.is_none() => writeln!(writer.out, "</g>")?,
                Step::Veil(left) => cover(writer.out, 1.0 - left)?,
                Step::Mark(mark, strength) => {
                    writer.write(mark, strength)?;
                    blanks.after(mark.outline.points(), writer.out)?;
                }
            }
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
        self.drawing.add_stage(last)?;
        Ok(self.write(last, out)?)
    }
}
