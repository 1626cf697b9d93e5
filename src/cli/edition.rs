//! `wanderbook render --seeds`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::job_flags::JobFlags;
use super::source_flags::SourceFlags;
use super::{past_the_bar, with_progress};
use crate::error::{Fault, Result, fail};
use crate::export::batch::{Batch, Recipe, Summary};
use crate::export::{Format, Job, Outcome, Output, PlotSettings};
use crate::io::{Disk, Existing, Leave, MEGABYTE, Storage, allow, checksum, print, program_checksum, tell};
use crate::sketch::Catalog;
use crate::take::Take;
use crate::take::seeds::{self, Seed};

const MOST_NAMED: usize = 20;
/// A larger count may have been meant as one seed.
const MOST_UNANNOUNCED: usize = 1000;

pub struct Edition {
    pub source: SourceFlags,
    pub job: JobFlags,
    pub plot: Option<PlotSettings>,
    pub existing: Existing,
}

impl Edition {
    pub fn render(&self, seeds: &str, outputs: Vec<Output>, catalog: &Catalog) -> Result<()> {
        let batch = Batch::new(seeds::parse(seeds, &Disk)?, outputs, Arc::new(Disk), self.existing)?;
        for (Output { path, format }, receipt) in batch.files() {
            let replaces =
                self.existing == Existing::Replace || (format == Format::Traits && Disk.stamp(&receipt).is_some());
            allow(Leave::Output { path: &path, is_folder: format == Format::Frames, replaces });
            allow(Leave::Output { path: &receipt, is_folder: false, replaces: true });
            [&path, &receipt].into_iter().for_each(|path| allow(Leave::File { path }));
        }
        if batch.seeds().len() > MOST_UNANNOUNCED {
            tell(format_args!("rendering {} seeds; for one seed, use --seed", batch.seeds().len()));
        }
        let shape = self.job.shape()?;
        let sample = self.source.open_with_any(batch.seeds(), catalog, shape)?;
        let recipe = Recipe { settings: self.settings(&sample), script: sample.sketch.bundle() };
        let told = Mutex::default();
        let summary = with_progress(|progress| {
            let job = |seed: u32, outputs: Vec<Output>, progress: &_| {
                let take = self.source.reopen(seed, catalog, shape)?;
                Ok(Job { plot: self.plot.clone(), ..self.job.job(take, &self.source, outputs, progress)? })
            };
            batch.run(Some(&recipe), job, |seed, outcome| past_the_bar(|| report(seed, outcome, &told)), progress)
        })?;
        sum_up(summary)
    }

    /// All that decides what a seed's files hold, but for a script's own files.
    fn settings(&self, sample: &Take) -> String {
        let flags = SourceFlags { source: PathBuf::new(), ..self.source.clone() };
        let (sketch, is_file) = (&sample.sketch, Disk.stamp(&self.source.source).is_some_and(|stamp| stamp.is_file));
        let source = match sketch.bundle().filter(|bundle| bundle.origin().is_some()) {
            _ if is_file => checksum(&Disk.read(&self.source.source, 1024 * MEGABYTE).unwrap_or_default()),
            Some(bundle) => bundle.entry.clone(),
            None => self.source.source.display().to_string(),
        };
        let chosen: Vec<String> = sample.chosen_files(&sample.events).map(|file| checksum(file.kept.bytes())).collect();
        // A palette's file becomes its colours. A script's values may depend on the seed, and come from no file.
        let values: Vec<String> =
            sample.values.iter().filter(|_| sketch.script.is_none()).map(ToString::to_string).collect();
        // A sketch that is compiled in may have changed with any build.
        let program = if sketch.origin().is_some() { String::new() } else { program_checksum() };
        let (name, version, job, plot) = (&sketch.name, env!("CARGO_PKG_VERSION"), &self.job, &self.plot);
        format!("{version} {program} {name} {source} {chosen:?} {values:?} {flags:?} {job:?} {plot:?}")
    }
}

/// A warning that `told` has is not given again for another seed.
fn report(seed: Option<&Seed>, outcome: Outcome, told: &Mutex<HashSet<String>>) {
    let mut told = told.lock().unwrap_or_else(PoisonError::into_inner);
    let name = seed.map(Seed::to_string).unwrap_or_default();
    outcome.written.iter().for_each(|path| drop(print(path.display())));
    outcome.notes.iter().for_each(tell);
    for warning in &outcome.warnings {
        let path = outcome.written.iter().find_map(|path| warning.strip_prefix(&*path.to_string_lossy()));
        if told.insert(path.unwrap_or(warning).into()) {
            tell(format_args!("warning: seed {name}: {warning}"));
        }
    }
    for error in outcome.failures.iter().filter(|error| error.fault != Fault::Cancelled) {
        tell(format_args!("error: seed {name}: {error}"));
    }
}

fn sum_up(Summary { made, were_there, failed }: Summary) -> Result<()> {
    if were_there > 0 {
        tell(format_args!("{made} made, and {were_there} already there"));
    }
    if !failed.is_empty() {
        let named: Vec<String> = failed.iter().take(MOST_NAMED).map(Seed::to_string).collect();
        let more = if failed.len() > MOST_NAMED { " and more" } else { "" };
        fail!("{} of {} seeds failed: {}{more}", failed.len(), made + were_there + failed.len(), named.join(","));
    }
    Ok(())
}
