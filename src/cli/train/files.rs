//! The three files of a training run: the agent, the checkpoint beside it, and the history.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::trainer::Trainer;
use crate::error::{Context, Error, Result};
use crate::game::learn::agent_file;
use crate::io::{Disk, Document, Existing, MEGABYTE, Storage, checksum, files::text, tell};

const CHAMPION: &str = "# The champion after ";
const COLUMNS: &str = "generation,best,mean,champion,moves\n";

/// The end of an agent's file.
#[derive(Serialize, Deserialize)]
struct Footer {
    training: Plan,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    plan: Plan,
    trainer: Trainer,
}

pub struct Files<'a> {
    pub agent: &'a Path,
    pub history: Option<&'a Path>,
    pub resumed: Option<&'a Path>,
    pub existing: Existing,
}

fn checkpoint_path(agent: &Path) -> PathBuf {
    agent.with_added_extension("resume")
}

impl Files<'_> {
    /// Better to learn now than after a generation that a file cannot be written, or must not be.
    pub fn check(&self, trainer: &Trainer) -> Result<()> {
        let checkpoint = checkpoint_path(self.agent);
        let mut others = [self.agent, &checkpoint].into_iter().chain(self.resumed);
        if let Some(clash) = self.history.and_then(|history| others.find(|other| Disk.is_same_file(history, other))) {
            return Err(Error::usage(format!(
                "--history needs a file of its own, and {} is the agent's",
                clash.display()
            )));
        }
        let goes_on = self.resumed.is_some_and(|resumed| Disk.is_same_file(resumed, self.agent));
        self.try_writing(self.agent, goes_on)?;
        self.try_writing(&checkpoint, goes_on || whole_checkpoint(&checkpoint).is_some())?;
        self.check_history(trainer)
    }

    /// Without --force, a history may be replaced only by more of the same run.
    pub fn check_history(&self, trainer: &Trainer) -> Result<()> {
        let Some(path) = self.history else { return Ok(()) };
        let there = Disk.read_text(path, 256 * MEGABYTE).unwrap_or_default();
        let is_row = |line: &str| line.split(',').all(|figure| figure.parse::<f64>().is_ok());
        let agrees = !there.is_empty()
            && there.lines().skip(1).all(is_row)
            && there.lines().zip(csv(trainer).lines()).all(|(old, new)| old == new);
        self.try_writing(path, self.resumed.is_some() && agrees)
    }

    fn try_writing(&self, path: &Path, is_ours: bool) -> Result<()> {
        Disk.draft(path, if is_ours { Existing::Replace } else { self.existing }).map(drop)
    }

    pub fn save_checkpoint(&self, plan: &Plan, trainer: &Trainer) -> Result<()> {
        let state = toml::to_string(&Checkpoint { plan: plan.clone(), trainer: trainer.clone() }).context(encoding)?;
        let state = format!("# {}\n{state}", checksum(state.as_bytes()));
        Disk.write(&checkpoint_path(self.agent), state.as_bytes(), Existing::Replace)
    }

    /// An agent that is not as the run `before` left it, with this trainer, has been edited, and is copied aside.
    pub fn keep_edits(&self, before: &Plan, trainer: &Trainer) -> Result<()> {
        let Ok(there) = Disk.read(self.agent, 16 * MEGABYTE) else { return Ok(()) };
        if self.existing == Existing::Keep && text(&there).trim() != agent_text(before, trainer)?.trim() {
            let copy = Disk.unused(self.agent);
            Disk.write(&copy, &there, Existing::Keep)?;
            tell(format_args!("{} was edited after training, and is kept as {}", self.agent.display(), copy.display()));
        }
        Ok(())
    }

    pub fn save_results(&self, plan: &Plan, trainer: &Trainer) -> Result<()> {
        Disk.write(self.agent, agent_text(plan, trainer)?.as_bytes(), Existing::Replace)?;
        let (Some(path), rows) = (self.history, csv(trainer)) else { return Ok(()) };
        // The same run may have got further before.
        let there = Disk.read_text(path, 256 * MEGABYTE).unwrap_or_default();
        if self.resumed.is_some() && there.starts_with(&rows) {
            return Ok(());
        }
        Disk.write(path, rows.as_bytes(), Existing::Replace)
    }
}

fn encoding() -> &'static str {
    "cannot write the run as TOML"
}

fn agent_text(plan: &Plan, trainer: &Trainer) -> Result<String> {
    let agent = trainer.champion().as_ref().and_then(agent_file::text).unwrap_or_default();
    let footer = toml::to_string(&Footer { training: plan.clone() }).context(encoding)?;
    Ok(format!("{CHAMPION}{} generations.\n{agent}\n{footer}", trainer.history().len()))
}

fn csv(trainer: &Trainer) -> String {
    let rows = (1..)
        .zip(trainer.history())
        .map(|(number, row)| format!("{number},{:.3},{:.3},{:.3},{}\n", row.best, row.mean, row.champion, row.moves));
    [COLUMNS.into()].into_iter().chain(rows).collect()
}

/// How an agent was trained, and for how many generations so far, if it says.
pub fn read_plan(path: &Path) -> Result<(Plan, Option<usize>)> {
    let text = Disk.read_text(path, 16 * MEGABYTE)?;
    agent_file::read(&text).context(|| path.display())?;
    let footer: Footer = Document::parse(&text)?
        .deserialize()
        .context(|| format!("{} does not say how it was trained", path.display()))?;
    let done = text.split_once(CHAMPION).and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    Ok((footer.training.checked().context(|| path.display())?, done))
}

fn whole_checkpoint(path: &Path) -> Option<Checkpoint> {
    let text = Disk.read_text(path, 256 * MEGABYTE).ok()?;
    let (_, state) =
        text.split_once('\n').filter(|(first, state)| *first == format!("# {}", checksum(state.as_bytes())))?;
    toml::from_str(state).ok()
}

/// Training is repeatable, so without a checkpoint that can be trusted the same run is simply done again.
pub fn read_checkpoint(agent: &Path, plan: &Plan) -> Option<Trainer> {
    let path = checkpoint_path(agent);
    let checkpoint = whole_checkpoint(&path).filter(|checkpoint| checkpoint.plan.is_same_run(plan));
    if checkpoint.is_none() {
        tell(format_args!("{} is missing or has changed, so the earlier generations are played again", path.display()));
    }
    checkpoint.map(|checkpoint| checkpoint.trainer)
}
