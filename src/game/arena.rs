//! Many games on all cores, and what came of them.

use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;
use serde::Serialize;

use super::play::{Outcome, Play, Record};
use super::{Agent, Game, TailRule};
use crate::error::Result;
use crate::grid::{Cell, Maze};
use crate::io::Progress;

/// Games are played this many for each thread at a time, which bounds the memory that a log takes.
const BATCH: u64 = 128;

/// Plays games and reports on them. The results do not depend on how many threads play.
#[derive(Debug, Clone)]
#[must_use]
pub struct Arena {
    maze: Arc<Maze>,
    tail_rule: TailRule,
    games: u64,
    seed: u64,
    max_moves: u64,
}

/// How a number varied from game to game.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// The average.
    pub mean: f64,
    /// The standard deviation.
    pub sd: f64,
    /// The standard error of the mean.
    pub se: f64,
    /// The least.
    pub min: u64,
    /// The most.
    pub max: u64,
}

/// What came of an arena's games.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many were played.
    pub games: u64,
    /// How many filled the board.
    pub won: u64,
    /// How many ended in a fatal move.
    pub died: u64,
    /// How many stopped eating, or ran out of moves.
    pub stalled: u64,
    /// The snake's length at the end.
    pub length: Spread,
    /// The moves in a game.
    pub moves: Spread,
    /// Over all threads, by the clock on the wall.
    pub moves_per_second: f64,
}

/// One line of a log.
#[derive(Serialize)]
pub(crate) struct Logged<'a> {
    seed: u64,
    width: i32,
    height: i32,
    walls: &'a [Cell],
    start: &'a [Cell],
    apples: &'a [Cell],
    moves: &'a str,
    outcome: Outcome,
}

pub(crate) type Log<'a> = &'a mut dyn FnMut(Logged) -> Result<()>;

impl Arena {
    /// 100 games in this maze, from seed 0, by the strict tail rule.
    pub fn new(maze: Maze) -> Self {
        Self { maze: maze.into(), tail_rule: TailRule::Strict, games: 100, seed: 0, max_moves: u64::MAX }
    }

    /// How many games to play; at least one is.
    pub fn games(self, games: u64) -> Self {
        Self { games: games.max(1), ..self }
    }

    /// The seed of the first game. Each later one has the next.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The rule to play by.
    pub fn tail_rule(self, tail_rule: TailRule) -> Self {
        Self { tail_rule, ..self }
    }

    /// Ends a game as stalled after this many moves. Ten times the board's cells without a meal does so too.
    pub fn max_moves(self, max_moves: u64) -> Self {
        Self { max_moves, ..self }
    }

    /// Plays each game with an agent from `new_agent`. It fails if the maze has no room for a snake.
    pub fn play<A: Agent>(&self, new_agent: impl Fn() -> A + Sync) -> Result<Report> {
        self.play_logged(new_agent, &Progress::default(), None)
    }

    pub(crate) fn play_logged<A: Agent>(
        &self,
        new_agent: impl Fn() -> A + Sync,
        progress: &Progress,
        mut log: Option<Log>,
    ) -> Result<Report> {
        let (fresh, started, logging) =
            (Game::new(Arc::clone(&self.maze), self.tail_rule, 0)?, Instant::now(), log.is_some());
        let (grid, walls, start) =
            (self.maze.grid(), Vec::from_iter(self.maze.walls()), Vec::from_iter(fresh.state().body()));
        let play = |game: u64| {
            let seed = self.seed.wrapping_add(game);
            let mut play = Play::new(&fresh, seed, new_agent());
            play.most_moves = self.max_moves;
            play.record =
                logging.then(|| Record { apples: Vec::from_iter(play.game.state().apple()), moves: String::new() });
            let outcome = play.finish(|| progress.check())?;
            progress.tick().map(|()| (seed, outcome, play.game.state().length() as u64, play.moves(), play.record))
        };

        let (mut outcomes, mut lengths, mut moves) = ([0; 3], Tally::default(), Tally::default());
        let batch = BATCH * rayon::current_num_threads() as u64;
        for first in (0..self.games).step_by(batch as usize) {
            let games = (0..batch.min(self.games - first) as usize).into_par_iter().with_max_len(1);
            for (seed, outcome, length, count, record) in
                games.map(|game| play(first + game as u64)).collect::<Result<Vec<_>>>()?
            {
                outcomes[outcome as usize] += 1;
                lengths.add(length);
                moves.add(count);
                if let (Some(log), Some(Record { apples, moves })) = (&mut log, &record) {
                    log(Logged {
                        seed,
                        width: grid.cols(),
                        height: grid.rows(),
                        walls: &walls,
                        start: &start,
                        apples,
                        moves,
                        outcome,
                    })?;
                }
            }
        }
        let ([won, died, stalled], moves_per_second) = (outcomes, moves.sum as f64 / started.elapsed().as_secs_f64());
        Ok(Report {
            games: self.games,
            won,
            died,
            stalled,
            length: lengths.spread(),
            moves: moves.spread(),
            moves_per_second,
        })
    }
}

#[derive(Default)]
struct Tally {
    count: u128,
    sum: u128,
    squares: u128,
    min: Option<u64>,
    max: u64,
}

impl Tally {
    fn add(&mut self, value: u64) {
        self.count += 1;
        self.sum += u128::from(value);
        self.squares += u128::from(value).pow(2);
        (self.min, self.max) = (Some(self.min.map_or(value, |min| min.min(value))), self.max.max(value));
    }

    fn spread(&self) -> Spread {
        let count = self.count as f64;
        let sd = ((self.count * self.squares - self.sum * self.sum) as f64 / (count * (count - 1.0).max(1.0))).sqrt();
        Spread { mean: self.sum as f64 / count, sd, se: sd / count.sqrt(), min: self.min.unwrap_or(0), max: self.max }
    }
}
