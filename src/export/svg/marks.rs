//! Each mark as an element.

use std::io::{self, Write};
use std::sync::Arc;

use super::definitions::Definitions;
use super::numbers::{Curves, Matrix, Points, Short};
use crate::export::vector::{Look, Outline, VectorMark};
use crate::math::Point;
use crate::sketch::{Blend, Cap, Clip, Color, Join, MITER_LIMIT, Nib, Paint};

pub struct Writer<'a> {
    pub out: &'a mut dyn Write,
    background: Option<Color>,
    definitions: Definitions,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut dyn Write, background: Option<Color>) -> Self {
        Self { out, background, definitions: Definitions::default() }
    }

    /// `strength` is how much of it fading has left.
    pub fn write(&mut self, mark: &VectorMark, strength: f64) -> io::Result<()> {
        if mark.outline.points() == 0 {
            return Ok(());
        }
        // A clip shuts its contents off from what is behind, so the blend goes outside it.
        let blend = blend_style(mark.pen.blend);
        let Some(clip) = &mark.clip else { return self.write_unclipped(mark, strength, blend) };
        let depth = self.open_clips(clip, blend)?;
        self.write_unclipped(mark, strength, "")?;
        writeln!(self.out, "{}", "</g>".repeat(depth))
    }

    fn open_clips(&mut self, clip: &Arc<Clip>, blend: &str) -> io::Result<usize> {
        let clips: Vec<_> = std::iter::successors(Some(clip), |clip| clip.outer.as_ref()).collect();
        for (depth, clip) in clips.iter().enumerate() {
            let id = self.definitions.clip(clip, self.out)?;
            write!(self.out, r#"<g clip-path="url(#{id})"{}>"#, if depth == 0 { blend } else { "" })?;
        }
        Ok(clips.len())
    }

    fn write_unclipped(&mut self, mark: &VectorMark, strength: f64, blend: &str) -> io::Result<()> {
        let look = Look::of(mark, strength, self.background);
        let (opacity, faded) = (look.opacity, |color| look.faded(color));
        let paint = match mark.paint.as_deref() {
            None => faded(mark.pen.color).css(),
            Some(Paint::Gradient(gradient, place)) => {
                format!("url(#{})", self.definitions.gradient(gradient, *place, faded, self.out)?)
            }
            Some(Paint::Picture(picture, place)) => {
                let (id, tint) =
                    (self.definitions.picture(picture, self.out)?, self.definitions.tint(mark.pen.color, self.out)?);
                let element = format!(r##"<use xlink:href="#{id}" transform="{}"/>"##, Matrix(*place));
                return writeln!(self.out, r#"<g opacity="{opacity:.3}"{tint}{blend}>{element}</g>"#);
            }
        };
        let Nib::Stroke(weight) = mark.pen.nib else {
            write_outline(self.out, &mark.outline)?;
            return finish(self.out, "fill", &paint, opacity, blend);
        };
        for &(center, outwards) in &look.half_discs {
            write_half_disc(self.out, center, outwards)?;
            finish(self.out, "fill", &paint, opacity, blend)?;
        }
        write_outline(self.out, &mark.outline)?;
        write!(self.out, r#" stroke-width="{}""#, Short(weight.into()))?;
        match look.cap {
            Cap::Round => {}
            Cap::Butt => write!(self.out, r#" stroke-linecap="butt""#)?,
            Cap::Square => write!(self.out, r#" stroke-linecap="square""#)?,
        }
        match mark.pen.join {
            Join::Round => {}
            Join::Miter => write!(self.out, r#" stroke-linejoin="miter" stroke-miterlimit="{MITER_LIMIT}""#)?,
            Join::Bevel => write!(self.out, r#" stroke-linejoin="bevel""#)?,
        }
        finish(self.out, "stroke", &paint, opacity, blend)
    }
}

fn write_outline(out: &mut dyn Write, outline: &Outline) -> io::Result<()> {
    match outline {
        Outline::Steps(points) | Outline::Trail { points, .. } => {
            write!(out, r#"<polyline points="{}""#, Points(points))
        }
        Outline::Path(path) => write!(out, r#"<path d="{}""#, Curves(path)),
    }
}

fn write_half_disc(out: &mut dyn Write, center: Point, outwards: Point) -> io::Result<()> {
    let (from, to, radius) = ([center - outwards.sideways()], [center + outwards.sideways()], Short(outwards.length()));
    write!(out, r#"<path d="M{}A{radius},{radius} 0 0 1 {}Z""#, Points(&from), Points(&to))
}

fn finish(out: &mut dyn Write, property: &str, paint: &str, opacity: f64, blend: &str) -> io::Result<()> {
    write!(out, r#" {property}="{paint}""#)?;
    if opacity < 1.0 {
        write!(out, r#" {property}-opacity="{opacity:.3}""#)?;
    }
    writeln!(out, "{blend}/>")
}

fn blend_style(blend: Blend) -> &'static str {
    match blend {
        Blend::Normal => "",
        // Browsers can add. Other readers keep to the first, which is the nearest that they have.
        Blend::Add => r#" style="mix-blend-mode:screen;mix-blend-mode:plus-lighter""#,
        Blend::Multiply => r#" style="mix-blend-mode:multiply""#,
        Blend::Screen => r#" style="mix-blend-mode:screen""#,
        Blend::Lightest => r#" style="mix-blend-mode:lighten""#,
        Blend::Darkest => r#" style="mix-blend-mode:darken""#,
        Blend::Difference => r#" style="mix-blend-mode:difference""#,
        Blend::Exclusion => r#" style="mix-blend-mode:exclusion""#,
        Blend::Overlay => r#" style="mix-blend-mode:overlay""#,
        Blend::SoftLight => r#" style="mix-blend-mode:soft-light""#,
        Blend::Dodge => r#" style="mix-blend-mode:color-dodge""#,
        Blend::Burn => r#" style="mix-blend-mode:color-burn""#,
        Blend::HardLight => r#" style="mix-blend-mode:hard-light""#,
    }
}
