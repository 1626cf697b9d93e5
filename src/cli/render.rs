//! `wanderbook render`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::value_parser;

use super::plot_flags::PlotFlags;
use super::source_flags::{SourceFlags, parse_length, shape};
use super::{player, with_progress};
use crate::error::{Error, Result, fail};
use crate::export::paper_size::{PaperSize, USUAL_DPI};
use crate::export::{Finish, Format, Job, Output, Rendering};
use crate::io::{Disk, Existing, Leave, allow, print, tell};
use crate::math::{Size, time};
use crate::sketch::{Catalog, Length};
use crate::take::MOST_FRAMES;

/// Render a sketch or a take to files, with no display, GPU or sound card
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wanderbook render snake --seed 7 -o snake.gif -o snake.wav
  wanderbook render flight --move 'turns=sine 0.5..2 4s' --frames 2s..6s --loop --size 400 -o silk.gif
  wanderbook render chance --paper a4 --dpi 150 -o print.png
  wanderbook render tangle --paper a5 --frames done --bare -o print.pdf
  wanderbook render chance --preset single --plot -o plot.svg
  wanderbook render print.png --frames 120..130 --size 640x360 -o frames/")]
pub struct Render {
    #[command(flatten)]
    source: SourceFlags,
    /// Where to write: .png, .jpg, .svg, .pdf, .gif, .mp4, .webm, .wav, .html, .toml, .zip, .jsonl or DIR/; may be repeated
    #[arg(short, long = "output", value_name = "OUT", required = true, allow_hyphen_values = true)]
    outputs: Vec<PathBuf>,
    /// The first N frames, or those from A up to but not including B, at 60 a second, or as times such as 10s and 1:17..1:27; `done` goes on until the sketch has finished [default: the take's, or the preset's]
    #[arg(long, value_name = "N|A..B|done", value_parser = parse_frames)]
    frames: Option<(u64, Length)>,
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
    /// Leave out grids, keys, scores and captions
    #[arg(long)]
    bare: bool,
    /// Leave out the background of a PNG, numbered PNGs, an SVG, a GIF or a WebM
    #[arg(long)]
    transparent: bool,
    /// Make a GIF, a video or a sound join its own start
    #[arg(long = "loop")]
    loops: bool,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    plot: PlotFlags,
}

impl Render {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let outputs = self.outputs.iter().map(|path| Output::new(path)).collect::<Result<Vec<_>>>()?;
        let plot = self.plot.settings();
        if plot.is_some() && !outputs.iter().any(|output| output.format == Format::Svg) {
            return Err(Error::usage("--plot needs an output that ends in .svg"));
        }
        if self.loops && !outputs.iter().any(|output| output.format.can_loop()) {
            return Err(Error::usage("--loop needs a GIF, a video, a WAV or numbered PNGs"));
        }
        for Output { path, format } in &outputs {
            allow(Leave::Output { path, is_folder: *format == Format::Frames, replaces: self.force });
        }
        let take = self.source.open(catalog, shape(self.paper, self.size)?)?.take;
        let on_paper = self.paper.map(|paper| paper.pixels(self.dpi.unwrap_or(USUAL_DPI))).transpose()?;
        let mut outcome = with_progress(|progress| {
            let (first, length) = self.frames.unzip();
            let frames = first.unwrap_or(0)..take.frames_for(length, self.source.preset_length(&take), progress)?;
            if frames.is_empty() {
                fail!("it is done after {} frames, before frame {}", frames.end, frames.start);
            }
            let job = Job {
                frames,
                size: self.size.or(on_paper).unwrap_or(take.shape()),
                fps: self.fps,
                paper: self.paper,
                dpi: self.dpi.or(self.paper.map(|_| USUAL_DPI)),
                plot,
                loops: self.loops,
                player: player::find(),
                finish: Finish { bare: self.bare, transparent: self.transparent },
                existing: Existing::forced(self.force),
                ..Job::new(take, outputs, Arc::new(Disk))
            };
            Rendering::start(job, Arc::clone(progress))?.run()
        })?;
        outcome.written.iter().try_for_each(|path| print(path.display()))?;
        outcome.notes.iter().for_each(tell);
        outcome.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        let last = outcome.failures.pop();
        outcome.failures.iter().for_each(|error| tell(format_args!("error: {error}")));
        last.map_or(Ok(()), Err)
    }
}

fn parse_frames(text: &str) -> Result<(u64, Length)> {
    let (first, end) = text.split_once("..").unwrap_or(("0", text));
    match (time::frames(first), parse_length(end)) {
        (Some(first), Ok(length)) if !matches!(length, Length::Frames(beyond) if beyond <= first) => {
            Ok((first, length))
        }
        _ => Err(Error::usage(format!(
            "give a count from 1 to {MOST_FRAMES}, a time such as 10s or 1:17, `done`, or A..B with A less than B"
        ))),
    }
}
