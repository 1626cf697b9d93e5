//! An edition: the same files for each of many seeds, made on every core.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::cores::on_every_core;
use super::job::Job;
use super::output::{Format, Output};
use super::receipt::{self, Receipt};
use super::rendering::{Outcome, Rendering};
use super::traits_table;
use crate::error::{Error, Fault, Result};
use crate::io::{Existing, Progress, Storage};
use crate::params::Bundle;
use crate::sketch::Traits;
use crate::take::seeds::{self, Seed};

/// In an output's name, it stands for each seed.
pub const PLACE_OF_SEED: &str = "{seed}";

pub struct Batch {
    seeds: Vec<Seed>,
    for_each: Vec<Output>,
    /// Each has the traits of all the seeds.
    tables: Vec<Output>,
    storage: Arc<dyn Storage>,
    existing: Existing,
}

/// What a batch is made from, but for the seeds. A file that was made from the same is not made again.
pub struct Recipe<'a> {
    pub settings: String,
    pub script: Option<&'a Bundle>,
}

/// How many seeds ended each way.
#[derive(Default)]
pub struct Summary {
    pub made: usize,
    pub were_there: usize,
    pub failed: Vec<Seed>,
}

impl Batch {
    pub fn new(seeds: Vec<Seed>, outputs: Vec<Output>, storage: Arc<dyn Storage>, existing: Existing) -> Result<Self> {
        let has_place = |output: &Output| output.path.to_string_lossy().contains(PLACE_OF_SEED);
        let (tables, for_each): (Vec<_>, Vec<_>) =
            outputs.into_iter().partition(|output| output.format == Format::Traits && !has_place(output));
        if let Some(Output { path, .. }) = for_each.iter().find(|output| seeds.len() > 1 && !has_place(output)) {
            let path = path.display();
            return Err(Error::usage(format!(
                "every seed would be written to {path}; put {PLACE_OF_SEED} in its name"
            )));
        }
        Ok(Self { seeds, for_each, tables, storage, existing })
    }

    pub fn seeds(&self) -> &[Seed] {
        &self.seeds
    }

    fn outputs_of(&self, seed: &Seed) -> impl Iterator<Item = Output> {
        let named = |output: &Output| output.path.to_string_lossy().replace(PLACE_OF_SEED, &seed.to_string());
        self.for_each.iter().map(move |output| Output { path: named(output).into(), ..*output })
    }

    /// All that it may write, each with its receipt.
    pub fn files(&self) -> impl Iterator<Item = (Output, PathBuf)> {
        let all = self.seeds.iter().flat_map(|seed| self.outputs_of(seed)).chain(self.tables.clone());
        all.map(|output| (output.clone(), receipt::path_for(&output.path)))
    }

    /// `job` says how some outputs are made for a seed. `tell` hears of each seed as it ends, and last of the tables.
    pub fn run(
        &self,
        recipe: Option<&Recipe>,
        job: impl Fn(u32, Vec<Output>, &Progress) -> Result<Job> + Sync,
        tell: impl Fn(Option<&Seed>, Outcome) + Sync,
        progress: &Progress,
    ) -> Result<Summary> {
        let finished = |table: &Output| Receipt::of_finished(table, &recipe?.settings, recipe?.script, &*self.storage);
        // A table of our own may gain rows, but not lose any.
        let numbers: HashSet<u32> = self.seeds.iter().map(|seed| seed.number).collect();
        let is_outgrown = |table: &Output| {
            seeds::in_file(&table.path, &*self.storage)
                .is_ok_and(|old| old.iter().all(|seed| numbers.contains(&seed.number)))
        };
        let existing = |table: &Output| {
            if finished(table).is_some() && is_outgrown(table) { Existing::Replace } else { self.existing }
        };
        self.tables.iter().try_for_each(|table| self.storage.check(&table.path, existing(table)))?;
        progress.total.store(self.seeds.len() as u64, Relaxed);
        let ends = on_every_core(&self.seeds, |seed| {
            progress.check()?;
            let outcome = match self.make(seed, recipe, &job, progress) {
                Err(error) if error.fault != Fault::Failed => return Err(error),
                Err(error) => Outcome { failures: vec![error], ..Outcome::default() },
                Ok(outcome) => outcome,
            };
            let end = outcome.failures.is_empty().then(|| (outcome.traits.clone(), outcome.written.is_empty()));
            tell(Some(seed), outcome);
            progress.tick().map(|()| end)
        });
        let (mut summary, mut rows) = (Summary::default(), Vec::new());
        for (seed, end) in self.seeds.iter().zip(ends) {
            let Some((traits, wrote_nothing)) = end? else {
                summary.failed.push(seed.clone());
                continue;
            };
            if wrote_nothing && !self.for_each.is_empty() {
                summary.were_there += 1;
            } else {
                summary.made += 1;
            }
            rows.push((seed.clone(), traits));
        }
        for table in self.tables.iter().filter(|_| !rows.is_empty()) {
            self.storage.write(&table.path, &traits_table::csv(&rows)?, existing(table))?;
            if let Some(recipe) = recipe.filter(|_| !self.for_each.is_empty()) {
                let sources = receipt::sources_of(recipe.script).unwrap_or_default();
                Receipt::write(table, None, &recipe.settings, sources, &Traits::default(), &*self.storage)?;
            }
            tell(None, Outcome { written: vec![table.path.clone()], ..Outcome::default() });
        }
        Ok(summary)
    }

    fn make(
        &self,
        seed: &Seed,
        recipe: Option<&Recipe>,
        job: impl Fn(u32, Vec<Output>, &Progress) -> Result<Job>,
        progress: &Progress,
    ) -> Result<Outcome> {
        let (storage, mut missing, mut traits) = (&*self.storage, Vec::new(), None);
        let own_recipe =
            |recipe: &Recipe, made: &Output| format!("{} {:?} {}", seed.number, made.format, recipe.settings);
        for output in self.outputs_of(seed) {
            let is_there =
                storage.stamp(&output.path).is_some_and(|stamp| stamp.is_file || output.format == Format::Frames);
            let recipe = recipe.filter(|_| is_there);
            match recipe
                .and_then(|recipe| Receipt::of_finished(&output, &own_recipe(recipe, &output), recipe.script, storage))
            {
                Some(receipt) => traits = Some(receipt.traits()),
                None if is_there && self.existing == Existing::Keep && output.format != Format::Frames => {
                    let path = output.path.display();
                    return Err(Error::new(format!(
                        "{path} already exists, but was made in some other way or has changed since; add --force to replace it"
                    )));
                }
                None => missing.push(output),
            }
        }
        if let Some(traits) = traits.filter(|_| missing.is_empty()) {
            return Ok(Outcome { traits, ..Outcome::default() });
        }
        let part = Arc::new(progress.part());
        let job = Job { existing: self.existing, ..part.guard(|| job(seed.number, missing, &part))? };
        let sketch = Arc::clone(&job.take.sketch);
        let rendering = Rendering::start(job, part)?;
        let Some(recipe) = recipe else { return rendering.run() };
        // The receipt comes first, so that even a batch that is killed leaves no finished file without one.
        let sources = LazyCell::new(|| receipt::sources_of(sketch.bundle()));
        rendering.run_before(&|made, contents, traits| {
            let Some(sources) = sources.clone() else { return Ok(()) };
            Receipt::write(made, contents, &own_recipe(recipe, made), sources, traits, storage)
        })
    }
}
