//! Snake's rules and the one-line fill, at two sizes each: `cargo bench --bench algorithms`.

use std::hint::black_box;
use std::time::Instant;

use wanderbook::game::{Game, TailRule};
use wanderbook::grid::{Cell, Direction, Grid, Maze};
use wanderbook::walk::{Fill, Flow};
use wanderbook::{Bounds, Point, Random, point};

/// A round of an even board: along the rows, and back up the first column.
fn round(at: Cell, side: i32) -> Direction {
    match (at.x, at.y % 2) {
        (0, _) if at.y > 0 => Direction::North,
        (x, 0) if x < side - 1 => Direction::East,
        (x, 1) if x > 1 || at.y == side - 1 => Direction::West,
        _ => Direction::South,
    }
}

fn rules(side: i32) -> wanderbook::Result<()> {
    const STEPS: u64 = 100_000_000;
    let (start, mut steps) = (Instant::now(), 0);
    while steps < STEPS {
        let mut game = Game::new(Maze::open(Grid::new(side, side)), TailRule::Strict, steps)?;
        while !game.is_over() {
            game.step(Some(round(game.state().head(), side)));
        }
        assert!(game.is_won());
        steps += game.state().steps();
    }
    println!(
        "rules, whole games on {side}x{side}: {:.0} million steps a second",
        steps as f64 / start.elapsed().as_secs_f64() / 1e6
    );
    Ok(())
}

fn fill(cells: f64) {
    let time = |seed: u64| {
        let (start, room) = (Instant::now(), Bounds::new(Point::default(), point(1.0, 1.0) * cells.sqrt()));
        black_box(Fill::even(room, 1.0, |_| true).with_grain(Flow::Rings, 0.55).lines(&mut Random::new(seed)));
        start.elapsed().as_secs_f64()
    };
    println!("fill, {cells} cells: {:.3} s", (0..5).map(time).sum::<f64>() / 5.0);
}

fn main() -> wanderbook::Result<()> {
    [32, 100].into_iter().try_for_each(rules)?;
    [1e5, 1e6, 1e7].into_iter().for_each(fill);
    Ok(())
}
