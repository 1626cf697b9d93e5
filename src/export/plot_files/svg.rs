//! A plot as an SVG in millimetres, with an Inkscape layer for each pen.

use std::io::{self, Write};

use crate::error::checkpoint;
use crate::export::plot::{Layer, Plot};
use crate::export::svg::{Blanks, Points};
use crate::export::vector::in_parts;
use crate::math::Point;

/// About seven megabytes, where libxml2 reads no attribute of over ten.
const MOST_POINTS_IN_A_STROKE: usize = 400_000;

pub fn write(plot: &Plot, metadata: &str, out: &mut dyn Write) -> io::Result<()> {
    let (Point { x: width, y: height }, pen_width) = (plot.sheet, plot.pen_width);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#
    )?;
    writeln!(out, r#" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">"#)?;
    out.write_all(metadata.as_bytes())?;
    let mut blanks = Blanks::default();
    for Layer { pen, color, strokes } in &plot.layers {
        write!(
            out,
            r#"<g id="pen{pen}" inkscape:groupmode="layer" inkscape:label="{pen}" fill="none" stroke="{color}""#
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
