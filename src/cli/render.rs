//! `wanderbook render`.

use std::path::PathBuf;
use std::sync::Arc;

use super::edition::Edition;
use super::job_flags::JobFlags;
use super::plot_flags::PlotFlags;
use super::source_flags::SourceFlags;
use super::{fail_with_each, with_progress};
use crate::error::Result;
use crate::export::batch::PLACE_OF_SEED;
use crate::export::{Format, Job, Output, Rendering};
use crate::io::{Existing, Leave, allow, print, tell};
use crate::sketch::Catalog;

/// Render a sketch or a take to files, with no display, GPU or sound card
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wanderbook render snake --seed 7 -o snake.gif -o snake.wav
  wanderbook render flight --move 'turns=sine 0.5..2 4s' --frames 2s..6s --loop --size 400 -o silk.gif
  wanderbook render chance --paper a4 --dpi 150 -o print.png
  wanderbook render tangle --seeds 3 --paper a5 --frames done --bare -o 'prints/{seed}.pdf' -o traits.csv
  wanderbook render chance --preset single --plot -o plot.svg -o plot.gcode
  wanderbook render print.png --frames 120..130 --size 640x360 -o frames/")]
pub struct Render {
    #[command(flatten)]
    source: SourceFlags,
    /// Where to write: .png, .jpg, .tif, .svg, .pdf, .gif, .mp4, .webm, .wav, .mid, .gcode, .hpgl, .html, .toml, .zip, .jsonl, .csv or DIR/; may be repeated
    #[arg(short, long = "output", value_name = "OUT", required_unless_present = "preview", allow_hyphen_values = true)]
    outputs: Vec<PathBuf>,
    /// Render many seeds, each in place of {seed} in OUT: 1..12, 7,41,hello, 100 for so many scattered ones, or @file with one on each line
    #[arg(long, value_name = "SEEDS", conflicts_with = "seed")]
    seeds: Option<String>,
    #[command(flatten)]
    job: JobFlags,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    plot: PlotFlags,
}

impl Render {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let mut outputs = self.outputs.iter().map(|path| Output::new(path)).collect::<Result<Vec<_>>>()?;
        let (plot, existing) = (self.plot.settings(&mut outputs)?, Existing::forced(self.force));
        self.job.check(&outputs)?;
        if let Some(seeds) = &self.seeds {
            return Edition { source: self.source, job: self.job, plot, existing }.render(seeds, outputs, catalog);
        }
        for Output { path, format } in &outputs {
            if path.to_string_lossy().contains(PLACE_OF_SEED) {
                tell(format_args!("warning: {PLACE_OF_SEED} is filled in only with --seeds"));
            }
            allow(Leave::Output { path, is_folder: *format == Format::Frames, replaces: self.force });
        }
        let take = self.source.open(catalog, self.job.shape()?)?.take;
        let outcome = with_progress(|progress| {
            let job = Job { plot, existing, ..self.job.job(take, &self.source, outputs, progress)? };
            Rendering::start(job, Arc::clone(progress))?.run()
        })?;
        outcome.written.iter().try_for_each(|path| print(path.display()))?;
        outcome.notes.iter().for_each(tell);
        outcome.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        fail_with_each(outcome.failures)
    }
}
