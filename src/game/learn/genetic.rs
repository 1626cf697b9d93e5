//! Breeding weights for the utility agent.
//!
//! This only says which games to play, and learns from their scores. So the command line can play them on
//! all cores, a sketch can play a few moves a frame, and both get the same result.

use serde::{Deserialize, Serialize};

use super::training::{Generation, Purpose, Score, TRIAL_GAMES, mean, rounded, seed_for};
use super::utility::Weights;
use crate::math::Random;

const LEAST_FITNESS: f64 = 1e-3;
/// One in this many of the population goes on to the trial games, the fittest first.
const PER_FINALIST: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Breeding {
    pub population: usize,
    pub games: usize,
    /// What a move costs, in length.
    pub alpha: f64,
    pub survival: f64,
    pub mutation: f64,
    pub shift: f64,
}

impl Breeding {
    pub fn usual(cells: usize) -> Self {
        Self { population: 500, games: 3, alpha: 1.0 / cells as f64, survival: 0.5, mutation: 0.05, shift: 0.2 }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Genetic {
    seed: u32,
    pub breeding: Breeding,
    pub population: Vec<Weights>,
    /// Once the population has played: the fitness of each, with both sorted fittest first.
    fitness: Vec<f64>,
    moves: u64,
    pub champion: Option<Weights>,
    pub history: Vec<Generation>,
}

impl Genetic {
    pub fn new(seed: u32, breeding: Breeding) -> Self {
        let mut random = Random::new(seed_for(Purpose::Choosing, seed, 0, 1));
        let population =
            (0..breeding.population).map(|_| Weights([(); 6].map(|()| rounded(random.between(-1.0, 1.0))))).collect();
        Self { seed, breeding, population, fitness: Vec::new(), moves: 0, champion: None, history: Vec::new() }
    }

    /// How many games must be played before [`record`](Self::record) can be called.
    pub fn fixtures(&self) -> usize {
        match self.fitness.len() {
            0 => self.population.len() * self.breeding.games,
            population => population.div_ceil(PER_FINALIST) * TRIAL_GAMES,
        }
    }

    /// Who plays one of those games, and its seed.
    pub fn fixture(&self, index: usize) -> (Weights, u64) {
        if self.fitness.is_empty() {
            (
                self.population[index / self.breeding.games],
                seed_for(Purpose::Learning, self.seed, self.history.len(), index),
            )
        } else {
            (self.population[index / TRIAL_GAMES], seed_for(Purpose::Trial, self.seed, 0, index % TRIAL_GAMES))
        }
    }

    /// Takes the scores of all the fixtures. A generation is two rounds of them: everyone, then the finalists.
    pub fn record(&mut self, scores: &[Score]) {
        self.moves += scores.iter().map(|score| score.moves).sum::<u64>();
        if self.fitness.is_empty() {
            self.rank(scores);
        } else {
            self.crown(scores);
            self.breed();
        }
    }

    fn rank(&mut self, scores: &[Score]) {
        let fitness = |score: &Score| score.length as f64 - self.breeding.alpha * score.moves as f64;
        let fitness =
            scores.chunks(self.breeding.games).map(|games| mean(games.iter().map(fitness)).max(LEAST_FITNESS));
        let mut ranked: Vec<(f64, Weights)> = fitness.zip(self.population.iter().copied()).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        (self.fitness, self.population) = ranked.into_iter().unzip();
    }

    fn crown(&mut self, scores: &[Score]) {
        let mut champion = self.history.last().map_or(0.0, |last| last.champion);
        for (games, &finalist) in scores.chunks(TRIAL_GAMES).zip(&self.population) {
            let length = mean(games.iter().map(|score| score.length as f64));
            if length > champion {
                (champion, self.champion) = (length, Some(finalist));
            }
        }
        let moves = std::mem::take(&mut self.moves);
        self.history.push(Generation {
            best: self.fitness[0],
            mean: mean(self.fitness.iter().copied()),
            champion,
            moves,
        });
    }

    fn breed(&mut self) {
        let (Breeding { population, survival, mutation, shift, .. }, mut fitness) =
            (self.breeding, std::mem::take(&mut self.fitness));
        let survivors = ((population as f64 * survival).round() as usize).clamp(1, population);
        let mut random = Random::new(seed_for(Purpose::Choosing, self.seed, self.history.len(), 0));
        self.population.truncate(survivors);
        fitness.truncate(survivors);
        while self.population.len() < population {
            let [mother, father] = [(); 2].map(|()| random.weighted(&fitness).unwrap_or(0));
            let share = fitness[mother] / (fitness[mother] + fitness[father]);
            let child = std::array::from_fn(|at| {
                let inherited = share * self.population[mother].0[at] + (1.0 - share) * self.population[father].0[at];
                let mutated = inherited + if random.chance(mutation) { random.between(-shift, shift) } else { 0.0 };
                rounded(mutated.clamp(-Weights::LARGEST, Weights::LARGEST))
            });
            self.population.push(Weights(child));
        }
    }
}
