//! A training run: saved after every generation, so that it can be stopped and taken up again.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::files::{Files, read_checkpoint, read_plan};
use super::plan::{Method, Plan};
use super::trainer::Trainer;
use crate::cli::board_flags::BoardFlags;
use crate::cli::progress::with_bar;
use crate::error::{Error, Fault, Result};
use crate::io::{Existing, print, tell};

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

impl Common {
    /// `method` gets the resumed run's method, and the number of cells.
    pub fn train(self, method: impl Fn(Option<Method>, usize) -> Method) -> Result<()> {
        let resumed = self.resume.as_ref().map(|path| path.as_ref().unwrap_or(&self.output).as_path());
        let (before, done) = resumed.map(read_plan).transpose()?.unzip();
        let mut plan = Plan::new(&self.board_flags, before.as_ref(), method)?;
        plan.generations =
            self.generations.or(before.as_ref().map(|before| before.generations)).unwrap_or(USUAL_GENERATIONS);
        // The champion in the file stays until the run has caught up with it.
        let reached = done.flatten().or(before.as_ref().map(|before| before.generations)).unwrap_or(0);
        if plan.generations < reached {
            tell(format_args!("warning: this run has had {reached} generations already, and keeps them"));
            plan.generations = reached;
        }
        if before.as_ref().is_some_and(|before| !before.is_same_run(&plan)) {
            return Err(Error::usage(
                "--resume goes on with the settings in the file; only --generations and --jobs may differ",
            ));
        }
        let files = Files {
            agent: &self.output,
            history: self.history.as_deref(),
            resumed,
            existing: Existing::forced(self.force),
        };
        let mut trainer = resumed.and_then(|path| read_checkpoint(path, &plan)).unwrap_or_else(|| Trainer::new(&plan));
        let (fresh, started, moves_before) = (plan.fresh_game()?, Instant::now(), trainer.moves());
        self.board_flags.start_threads()?;

        let mut unchecked = before.as_ref();
        let mut save = |trainer: &Trainer| {
            if trainer.history().len() <= reached {
                files.check_history(trainer)?;
            }
            files.save_checkpoint(&plan, trainer)?;
            if trainer.history().len() < reached {
                return Ok(());
            }
            unchecked.take().map_or(Ok(()), |before| files.keep_edits(before, trainer))?;
            files.save_results(&plan, trainer)
        };
        let trained = with_bar(|progress, bar| {
            files.check(&trainer)?;
            if !trainer.history().is_empty() {
                save(&trainer)?;
            }
            progress.total.store(plan.generations as u64, Relaxed);
            while trainer.history().len() < plan.generations {
                progress.done.store(trainer.history().len() as u64, Relaxed);
                trainer.generation(&fresh, progress)?;
                save(&trainer)?;
                let (number, last) = (trainer.history().len(), trainer.history().last().copied().unwrap_or_default());
                bar.suspend(|| {
                    tell(format_args!(
                        "generation {number}: best {:.1}, mean {:.1}; the champion's length is {:.1}",
                        last.best, last.mean, last.champion
                    ))
                });
            }
            save(&trainer)
        });
        match (trained, trainer.history().len()) {
            (Err(error), done @ 1..) if error.fault == Fault::Cancelled => {
                save(&trainer)?;
                Err(Error::new(format!(
                    "stopped after generation {done}; the best so far is in {}, and --resume goes on",
                    resumed.filter(|_| done < reached).unwrap_or(&self.output).display()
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
}
