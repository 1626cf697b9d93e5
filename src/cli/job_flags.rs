//! The flags of `render` that say how a take is turned into files.

use std::sync::Arc;

use clap::value_parser;

use super::player;
use super::plot_flags::within;
use super::source_flags::{SourceFlags, shape};
use crate::error::{Error, Result, fail};
use crate::export::paper_size::{PaperSize, USUAL_DPI};
use crate::export::{Finish, Format, Job, Output, Trimming};
use crate::io::{Disk, Progress};
use crate::math::{Size, time};
use crate::sketch::Length;
use crate::take::{MOST_FRAMES, Shape, Take, parse_length};

#[derive(Debug, Clone, Copy)]
enum Stretch {
    Frames(u64, Length),
    /// From one count to another.
    Beats(f64, f64),
}

#[derive(Debug, clap::Args)]
pub struct JobFlags {
    /// The first N frames, or those from A up to but not including B, at 60 a second, or as times such as 10s, 1:17..1:27 and 4bars; `done` goes on until the sketch has finished [default: the take's, or the preset's]
    #[arg(long, value_name = "N|A..B|done", value_parser = parse_frames)]
    frames: Option<Stretch>,
    /// The size in pixels [default: the take's]
    #[arg(long, value_name = "WxH", conflicts_with = "paper")]
    size: Option<Size>,
    /// Pictures a second [default: 60; for a GIF 30, and at most 50]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=60))]
    fps: Option<u32>,
    /// Size for print: a0 to a6, letter, legal, tabloid, a4-landscape, or such as 200x300mm, 50x70cm or 8x10in
    #[arg(long)]
    paper: Option<PaperSize>,
    /// Pixels to the inch [default with --paper: 300]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=9600))]
    dpi: Option<u32>,
    /// Carry the picture on this far beyond the paper's edge, for a print shop to cut off
    #[arg(long, value_name = "MM", allow_negative_numbers = true, value_parser = within(0.0..=100.0))]
    bleed: Option<f64>,
    /// Add crop marks to a PDF
    #[arg(long)]
    marks: bool,
    /// Leave out grids, keys, scores and captions
    #[arg(long)]
    bare: bool,
    /// Leave out the background of a PNG, numbered PNGs, a TIFF, an SVG, a GIF or a WebM
    #[arg(long)]
    transparent: bool,
    /// Make a GIF, a video or a sound join its own start
    #[arg(long = "loop")]
    loops: bool,
}

impl JobFlags {
    /// Refuses a flag that would do nothing.
    pub fn check(&self, outputs: &[Output]) -> Result<()> {
        let has = |suits: fn(Format) -> bool| outputs.iter().any(|output| suits(output.format));
        Err(Error::usage(match self {
            Self { loops: true, .. } if !has(Format::can_loop) => "--loop needs a GIF, a video, a WAV or numbered PNGs",
            Self { marks: true, .. } if !has(|format| format == Format::Pdf) => {
                "--marks needs an output that ends in .pdf"
            }
            Self { bleed: Some(_), .. } if !has(Format::is_print) => {
                "--bleed needs a PDF, a TIFF, a PNG, a JPEG or a plain SVG"
            }
            Self { bleed: Some(_), paper: None, dpi: None, .. } => {
                "--bleed is in millimetres, and so needs --paper or --dpi"
            }
            _ => return Ok(()),
        }))
    }

    pub fn shape(&self) -> Result<Shape> {
        shape(self.paper, self.size)
    }

    pub fn job(&self, take: Take, source: &SourceFlags, outputs: Vec<Output>, progress: &Progress) -> Result<Job> {
        let on_paper = self.paper.map(|paper| paper.pixels(self.dpi.unwrap_or(USUAL_DPI))).transpose()?;
        let frames = match self.frames {
            Some(Stretch::Beats(first, end)) => take.frames_in(first)..take.frames_in(end).min(MOST_FRAMES),
            Some(Stretch::Frames(first, length)) => first..take.frames_for(Some(length), None, progress)?,
            None => 0..take.frames_for(None, source.preset_length(&take), progress)?,
        };
        if frames.is_empty() {
            fail!("it is done after {} frames, before frame {}", frames.end, frames.start);
        }
        Ok(Job {
            frames,
            size: self.size.or(on_paper).unwrap_or(take.shape()),
            fps: self.fps,
            paper: self.paper,
            dpi: self.dpi.or(self.paper.map(|_| USUAL_DPI)),
            trimming: Trimming { bleed: self.bleed.unwrap_or(0.0), has_marks: self.marks },
            loops: self.loops,
            player: player::find(),
            finish: Finish { bare: self.bare, transparent: self.transparent, ..Finish::default() },
            ..Job::new(take, outputs, Arc::new(Disk))
        })
    }
}

fn parse_frames(text: &str) -> Result<Stretch> {
    let (first, end) = text.split_once("..").unwrap_or(("0", text));
    let first_beat = if first == "0" { Some(0.0) } else { time::beats(first) };
    if let Some((first, end)) = first_beat.zip(time::beats(end)).filter(|(first, end)| first < end) {
        return Ok(Stretch::Beats(first, end));
    }
    match (time::frames(first), parse_length(end)) {
        (Some(first), Ok(length)) if !matches!(length, Length::Frames(beyond) if beyond <= first) => {
            Ok(Stretch::Frames(first, length))
        }
        _ => Err(Error::usage(format!(
            "give a count from 1 to {MOST_FRAMES}, a time such as 10s, 1:17 or 4bars, `done`, or A..B with A less than B"
        ))),
    }
}
