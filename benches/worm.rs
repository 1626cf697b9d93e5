//! How often the worm clears a level, and how long it thinks: `cargo bench --bench worm [-- SEEDS]`.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;
use std::time::Instant;

use rayon::prelude::*;
use wanderbook::internals::level::Level;
use wanderbook::internals::pilot::{Pilot, Tactics};
use wanderbook::internals::world::{Happening, World};
use wanderbook::{Point, Random, point};

/// A worm that goes this many steps without a meal has failed too.
const PATIENCE: usize = 2000;
/// Far from any seed that the planner was tuned on.
const FIRST_SEED: u64 = 7_000_000;

/// Whether it cleared the level, and the milliseconds that it spent on each fruit.
fn attempt(level: Level, length: usize, tactics: Tactics, seed: u64) -> (bool, Vec<f64>) {
    let (mut fruit, mut thoughts) = (Random::new(seed), Random::new(!seed));
    let (mut world, mut pilot) = (World::new(level, length, 4, &mut fruit), Pilot::new(tactics));
    let (mut times, mut since, mut hunger) = (Vec::new(), Instant::now(), 0);
    loop {
        let happening = world.step(pilot.next(&world, &mut thoughts), &mut fruit);
        hunger += 1;
        if matches!(happening, Happening::Ate | Happening::Cleared) {
            times.push(1e3 * since.elapsed().as_secs_f64());
            (since, hunger) = (Instant::now(), 0);
        }
        if matches!(happening, Happening::Cleared | Happening::Failed) || hunger > PATIENCE {
            return (happening == Happening::Cleared, times);
        }
    }
}

/// Sixteen jagged, overlapping obstacles: a new level for every seed.
fn unseen_level(seed: u64) -> Level {
    let mut random = Random::new(seed);
    let mut obstacle = || {
        let (center, corners) = (point(random.between(0.0, 60.0), random.between(0.0, 40.0)), 4 + random.below(7));
        (0..corners)
            .map(|corner| center + Point::from_angle(TAU * corner as f64 / corners as f64) * random.between(1.5, 7.5))
            .collect()
    };
    let has_room =
        |level: &Level| level.terrain.fruit_places().len() > 1000 && level.terrain.clearance(level.start) > 2.0;
    std::iter::repeat_with(|| Level::new(point(60.0, 40.0), point(6.0, 5.0), (0..16).map(|_| obstacle()).collect()))
        .flatten()
        .find(has_room)
        .expect("it never ends")
}

fn row(name: &str, seeds: &RangeInclusive<u64>, length: usize, level: impl Fn(u64) -> Level + Sync) {
    let usual = Tactics::USUAL;
    let planners = [
        Tactics { hug: 0.0, foresight: false, ..usual },
        Tactics { foresight: false, ..usual },
        Tactics { hug: 0.0, ..usual },
        usual,
    ];
    let mut median = 0.0;
    print!("| {name} | {length} |");
    for tactics in planners {
        let attempts: Vec<_> =
            seeds.clone().into_par_iter().map(|seed| attempt(level(seed), length, tactics, seed)).collect();
        let mut times: Vec<f64> = attempts.iter().flat_map(|(_, times)| times).copied().collect();
        times.sort_by(f64::total_cmp);
        median = times.get(times.len() / 2).copied().unwrap_or(f64::NAN);
        print!(
            " {:.0}% |",
            100.0 * attempts.iter().filter(|(cleared, _)| !cleared).count() as f64 / attempts.len() as f64
        );
    }
    println!(" {median:.1} ms |");
}

fn main() {
    let seeds =
        FIRST_SEED..=FIRST_SEED + std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100) - 1;
    println!(
        "| Level | Length | Plain RRT | With `hug` | With `foresight` | With both | Median planning a fruit |\n|---|---|---|---|---|---|---|"
    );
    for (length, numbers) in [(14, 1..=Level::COUNT), (60, 6..=Level::COUNT)] {
        for level in numbers.map(Level::numbered) {
            row(&level.number.to_string(), &seeds, length, |_| level.clone());
        }
        row("random", &seeds, length, unseen_level);
    }
}
