//! `wanderbook arena`.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use serde::Serialize;

use super::board_flags::BoardFlags;
use super::progress::with_bar;
use crate::error::{Context, Error, Result};
use crate::game;
use crate::game::agents::Contestant;
use crate::game::arena::{Log, Logged};
use crate::game::{Report, TailRule};
use crate::io::{Disk, Existing, Storage, Worth, print};
use crate::params::{Choice, load};

/// Have agents play many games of Snake, and report on them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wanderbook arena --agent greedy --agent careful --agent utility
  wanderbook arena --agent careful --map rooms --games 10 --log games.jsonl")]
pub struct Arena {
    /// random, greedy, careful, utility, q, cycle, perfect, or a trained agent's file; may be repeated
    #[arg(long = "agent", value_name = "NAME|FILE", required = true)]
    agents: Vec<String>,
    #[command(flatten)]
    board_flags: BoardFlags,
    /// How many games each agent plays; game N has the seed plus N
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// End a game as stalled after this many moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_moves: Option<u64>,
    /// Write every game to this file, one JSON object a line
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print one JSON object for each agent
    #[arg(long)]
    json: bool,
    /// Replace the log if it exists
    #[arg(long)]
    force: bool,
}

/// Some JSON, with whose it is.
#[derive(Serialize)]
struct Labelled<'a, T> {
    agent: &'a str,
    tail_rule: &'static str,
    #[serde(flatten)]
    rest: T,
}

impl Arena {
    pub fn run(self) -> Result<()> {
        let contestants = self.agents.iter().map(|name| load(name, &Disk)).collect::<Result<Vec<Contestant>>>()?;
        if contestants.contains(&Contestant::Human) {
            return Err(Error::usage("a human plays in the window: wanderbook run game"));
        }
        let (seed, tail_rule) = (self.board_flags.seed(), self.board_flags.tail_rule.unwrap_or(TailRule::Strict));
        let arena =
            game::Arena::new(self.board_flags.maze(seed)?).games(self.games).seed(seed.into()).tail_rule(tail_rule);
        let (arena, tail_rule) = (arena.max_moves(self.max_moves.unwrap_or(u64::MAX)), tail_rule.name());
        self.board_flags.start_threads()?;

        let reports = with_bar(|progress, _| {
            let mut log = self.log.as_ref().map(|path| Disk.draft(path, Existing::forced(self.force))).transpose()?;
            progress.total.store(self.games * contestants.len() as u64, Relaxed);
            let writing_log = || "cannot write the log";
            let mut reports = Vec::new();
            for (agent, contestant) in self.agents.iter().zip(&contestants) {
                let mut write = log.as_mut().map(|log| {
                    move |game: Logged| {
                        writeln!(log, "{}", json(&Labelled { agent, tail_rule, rest: game })?).context(writing_log)
                    }
                });
                let new_agent = || contestant.agent().expect("only a human has no agent");
                reports.push(Labelled {
                    agent,
                    tail_rule,
                    rest: arena.play_logged(new_agent, progress, write.as_mut().map(|write| write as Log))?,
                });
            }
            log.map_or(Ok(()), |log| log.finish(Worth::SlowlyMade)).context(writing_log).map(|()| reports)
        })?;
        if self.json { reports.iter().try_for_each(|report| print(json(report)?)) } else { print_table(&reports) }
    }
}

fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).context(|| "cannot write JSON")
}

fn print_table(reports: &[Labelled<Report>]) -> Result<()> {
    let width = reports.iter().map(|report| report.agent.chars().count()).fold(5, usize::max);
    print(format_args!(
        "{:width$}    won   died stalled     length     sd    se        moves       sd      se      moves/s",
        "agent"
    ))?;
    reports.iter().try_for_each(
        |Labelled { agent, rest: Report { won, died, stalled, length, moves, moves_per_second, .. }, .. }| {
            let (length, moves) = (
                format!("{:10.1} {:6.1} {:5.2}", length.mean, length.sd, length.se),
                format!("{:12.1} {:8.1} {:7.1}", moves.mean, moves.sd, moves.se),
            );
            print(format_args!("{agent:width$} {won:6} {died:6} {stalled:7} {length} {moves} {moves_per_second:12.0}"))
        },
    )
}
