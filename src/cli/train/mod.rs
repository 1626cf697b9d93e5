//! `wanderbook train`.

mod files;
mod plan;
mod run;
mod trainer;

use std::ops::RangeInclusive;

use self::plan::Method;
use self::run::Common;
use crate::error::Result;
use crate::game::learn::genetic::Breeding;
use crate::game::learn::q_training::Learning;

/// Train an agent to play Snake
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  wanderbook train genetic --seed 1 --generations 2 -o bred.toml
  wanderbook train genetic --resume --generations 3 -o bred.toml
  wanderbook train q --generations 3 -o learned.toml --history learned.csv")]
pub enum Train {
    /// Breed the utility agent's six weights
    Genetic {
        #[command(flatten)]
        common: Common,
        /// How many sets of weights there are [default: 500]
        #[arg(long, value_name = "N", value_parser = count(2..=100_000))]
        population: Option<usize>,
        /// How many games each plays in a generation [default: 3]
        #[arg(long, value_name = "N", value_parser = count(1..=1000))]
        games: Option<usize>,
        /// Fitness is length minus this times moves [default: 1 over the number of cells]
        #[arg(long, value_name = "COST", value_parser = within(0.0..=1000.0))]
        alpha: Option<f64>,
        /// The share that survives each generation [default: 0.5]
        #[arg(long, value_name = "SHARE", value_parser = within(0.0..=1.0))]
        survival: Option<f64>,
        /// The chance that a child's weight shifts [default: 0.05]
        #[arg(long, value_name = "CHANCE", value_parser = within(0.0..=1.0))]
        mutation: Option<f64>,
        /// The most that it shifts, either way [default: 0.2]
        #[arg(long, value_name = "AMOUNT", value_parser = within(0.0..=10.0))]
        shift: Option<f64>,
    },
    /// Learn a table of moves by Q-learning
    Q {
        #[command(flatten)]
        common: Common,
        /// Games in a generation [default: 2000]
        #[arg(long, value_name = "N", value_parser = count(1..=10_000_000))]
        episodes: Option<usize>,
        /// How far a move's worth goes towards each new estimate, at first [default: 0.03]
        #[arg(long, value_name = "SHARE", value_parser = within(0.0..=1.0))]
        rate: Option<f64>,
        /// What a reward is worth if it comes a step later [default: 0.9]
        #[arg(long, value_name = "SHARE", value_parser = within(0.0..=1.0))]
        discount: Option<f64>,
        /// The chance of a random move, at first [default: 0.05]
        #[arg(long, value_name = "CHANCE", value_parser = within(0.0..=1.0))]
        explore: Option<f64>,
    },
}

fn count(range: RangeInclusive<u64>) -> clap::builder::RangedU64ValueParser<usize> {
    range.into()
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> std::result::Result<f64, String> + Clone {
    move |text: &str| {
        text.parse().ok().filter(|number| range.contains(number)).ok_or(format!(
            "give a number from {} to {}",
            range.start(),
            range.end()
        ))
    }
}

impl Train {
    /// A flag that is left out has its default, or on resuming what it had before.
    pub fn run(self) -> Result<()> {
        match self {
            Self::Genetic { common, population, games, alpha, survival, mutation, shift } => {
                common.train(|before, cells| {
                    let usual =
                        if let Some(Method::Genetic(before)) = before { before } else { Breeding::usual(cells) };
                    Method::Genetic(Breeding {
                        population: population.unwrap_or(usual.population),
                        games: games.unwrap_or(usual.games),
                        alpha: alpha.unwrap_or(usual.alpha),
                        survival: survival.unwrap_or(usual.survival),
                        mutation: mutation.unwrap_or(usual.mutation),
                        shift: shift.unwrap_or(usual.shift),
                    })
                })
            }
            Self::Q { common, episodes, rate, discount, explore } => common.train(|before, _| {
                let usual = if let Some(Method::Q(before)) = before { before } else { Learning::USUAL };
                Method::Q(Learning {
                    episodes: episodes.unwrap_or(usual.episodes),
                    rate: rate.unwrap_or(usual.rate),
                    discount: discount.unwrap_or(usual.discount),
                    explore: explore.unwrap_or(usual.explore),
                })
            }),
        }
    }
}
