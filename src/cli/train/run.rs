//! A training run: saved after every generation, so that it can be stopped and taken up again.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::plan::{Method, Plan};
use super::trainer::Trainer;
use crate::cli::board_flags::BoardFlags;
use crate::cli::progress::with_bar;
use crate::error::{Context, Error, Fault, Result};
use crate::game::learn::agent_file;
use crate::io::{Disk, Existing, MEGABYTE, Storage, checksum, print, tell};

const USUAL_GENERATIONS: usize = 30;

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    board_flags: BoardFlags,
    /// The agent to write. FILE.resume, beside it, holds the rest of the run
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many generations to train for, in all [default: 30]
    #[arg(long, value_name = "N", value_parser = super::count(1..=1_000_000))]
    generations: Option<usize>,
    /// Write each generation's figures to this CSV file
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    /// Go on with the run that wrote FILE, as if it had never stopped [default: the output]
    #[arg(long, value_name = "FILE")]
    resume: Option<Option<PathBuf>>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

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

fn checkpoint_path(agent: &Path) -> PathBuf {
    agent.with_added_extension("resume")
}

impl Common {
    /// `method` gets the resumed run's method, and the number of cells.
    pub fn train(self, method: impl Fn(Option<Method>, usize) -> Method) -> Result<()> {
        let resumed = self.resume.as_ref().map(|path| path.as_ref().unwrap_or(&self.output));
        let before = resumed.map(|path| read_plan(path)).transpose()?;
        let mut plan = Plan::new(&self.board_flags, before.as_ref(), method)?;
        plan.generations =
            self.generations.or(before.as_ref().map(|before| before.generations)).unwrap_or(USUAL_GENERATIONS);
        if before.is_some_and(|before| !before.is_same_run(&plan)) {
            return Err(Error::usage(
                "--resume goes on with the settings in the file; only --generations and --jobs may differ",
            ));
        }
        let existing = Existing::forced(self.force || resumed == Some(&self.output));
        let mut trainer = resumed.and_then(|path| read_checkpoint(path, &plan)).unwrap_or_else(|| Trainer::new(&plan));
        let (fresh, started, moves_before) = (plan.fresh_game()?, Instant::now(), trainer.moves());
        self.board_flags.start_threads()?;

        let trained = with_bar(|progress, bar| {
            // Better to learn now than after a generation that a file cannot be written.
            [&self.output]
                .into_iter()
                .chain(&self.history)
                .try_for_each(|path| Disk.draft(path, existing).map(drop))?;
            progress.total.store(plan.generations as u64, Relaxed);
            while trainer.history().len() < plan.generations {
                progress.done.store(trainer.history().len() as u64, Relaxed);
                trainer.generation(&fresh, progress)?;
                self.save(&plan, &trainer)?;
                let (number, last) = (trainer.history().len(), trainer.history().last().copied().unwrap_or_default());
                bar.suspend(|| {
                    tell(format_args!(
                        "generation {number}: best {:.1}, mean {:.1}; the champion's length is {:.1}",
                        last.best, last.mean, last.champion
                    ))
                });
            }
            self.save(&plan, &trainer)
        });
        match (trained, trainer.history().len()) {
            (Err(error), done @ 1..) if error.fault == Fault::Cancelled => {
                self.save(&plan, &trainer)?;
                Err(Error::new(format!(
                    "stopped after generation {done}; the best so far is in {}, and --resume goes on",
                    self.output.display()
                )))
            }
            (trained, _) => {
                trained?;
                let (moves, seconds) = (trainer.moves() - moves_before, started.elapsed().as_secs_f64());
                tell(format_args!(
                    "{moves} moves in {seconds:.1} s, {:.2} million a second",
                    moves as f64 / seconds / 1e6
                ));
                print(self.output.display())
            }
        }
    }

    fn save(&self, plan: &Plan, trainer: &Trainer) -> Result<()> {
        let encoding = || "cannot write the run as TOML";
        let state = toml::to_string(&Checkpoint { plan: plan.clone(), trainer: trainer.clone() }).context(encoding)?;
        let state = format!("# {}\n{state}", checksum(state.as_bytes()));
        Disk.write(&checkpoint_path(&self.output), state.as_bytes(), Existing::Replace)?;

        let agent = trainer.champion().as_ref().and_then(agent_file::text).unwrap_or_default();
        let footer = toml::to_string(&Footer { training: plan.clone() }).context(encoding)?;
        let done = format!("# The champion after {} generations.", trainer.history().len());
        Disk.write(&self.output, format!("{done}\n{agent}\n{footer}").as_bytes(), Existing::Replace)?;

        let rows = (1..).zip(trainer.history()).map(|(number, row)| {
            format!("{number},{:.3},{:.3},{:.3},{}\n", row.best, row.mean, row.champion, row.moves)
        });
        let csv: String = ["generation,best,mean,champion,moves\n".into()].into_iter().chain(rows).collect();
        self.history.iter().try_for_each(|path| Disk.write(path, csv.as_bytes(), Existing::Replace))
    }
}

fn read_plan(path: &Path) -> Result<Plan> {
    let text = Disk.read_text(path, 16 * MEGABYTE)?;
    agent_file::read(&text).context(|| path.display())?;
    let footer: Footer =
        toml::from_str(&text).context(|| format!("{} does not say how it was trained", path.display()))?;
    footer.training.checked().context(|| path.display())
}

/// Training is repeatable, so without a checkpoint that can be trusted the same run is simply done again.
fn read_checkpoint(agent: &Path, plan: &Plan) -> Option<Trainer> {
    let text = Disk.read_text(&checkpoint_path(agent), 256 * MEGABYTE).unwrap_or_default();
    let whole = text.split_once('\n').filter(|(first, state)| *first == format!("# {}", checksum(state.as_bytes())));
    let checkpoint = whole
        .and_then(|(_, state)| toml::from_str::<Checkpoint>(state).ok())
        .filter(|checkpoint| checkpoint.plan.is_same_run(plan));
    if checkpoint.is_none() {
        tell(format_args!(
            "{} is missing or has changed, so the earlier generations are played again",
            checkpoint_path(agent).display()
        ));
    }
    checkpoint.map(|checkpoint| checkpoint.trainer)
}
