//! Our own walkers, for `js/walkers.js`. A direction is its place in [`Direction::ALL`].

use serde_json::json;

use super::{Function, bindings};
use crate::error::{Error, Result};
use crate::grid::{Cell, Direction, cell};
use crate::p5::host::Host;
use crate::params::Choice;
use crate::walk::{ChanceLaw, ChanceMode, Move, Step};

fn law(mode: f64, chances: [f64; 4]) -> Result<ChanceLaw> {
    let mode = ChanceMode::ALL.get(mode as usize).ok_or_else(|| Error::new("there is no such mode of chance"))?;
    Ok(ChanceLaw::new(*mode, chances))
}

/// One that is no number is off every grid.
fn cell_at(x: f64, y: f64) -> Cell {
    if x.is_nan() || y.is_nan() { cell(-1, -1) } else { cell(x.floor() as i32, y.floor() as i32) }
}

fn flat(cells: impl Iterator<Item = Cell>) -> Vec<f64> {
    cells.flat_map(|cell| [cell.x.into(), cell.y.into()]).collect()
}

fn word(step: Option<Step>) -> &'static str {
    match step {
        Some(Step::Moved) => "moved",
        Some(Step::Ate) => "ate",
        Some(Step::Trapped) => "trapped",
        None => "blocked",
    }
}

pub const FUNCTIONS: &[Function] = bindings!(
    /// Its hue, its drift, and how often it goes right, left, down, up and nowhere.
    fn describe_law(_host: &Host, mode: f64, right: f64, left: f64, down: f64, up: f64) -> Result<Vec<f64>> {
        let law = law(mode, [right, left, down, up])?;
        let odds = Move::ALL.iter().map(|&way| law.probability(way));
        Ok([law.hue(), law.drift().x, law.drift().y].into_iter().chain(odds).collect())
    }
    /// The move's place in that same order.
    fn roll_law(host: &Host, mode: f64, right: f64, left: f64, down: f64, up: f64) -> Result<f64> {
        Ok(f64::from(law(mode, [right, left, down, up])?.roll(&mut host.walkers.borrow_mut().random) as u8))
    }

    fn new_snake(host: &Host, cols: f64, rows: f64) -> Result<f64> {
        host.walkers.borrow_mut().add_snake(cols, rows)
    }
    fn set_up_snake(host: &Host, number: f64, length: f64, appetite: f64) -> Result<()> {
        let mut walkers = host.walkers.borrow_mut();
        let (snake, _) = walkers.snake(number)?;
        // A size has 32 bits in a browser.
        snake.set_length(length.clamp(1.0, 1e6) as usize);
        snake.set_appetite(appetite);
        Ok(())
    }
    fn step_snake(host: &Host, number: f64) -> Result<&'static str> {
        host.walkers.borrow_mut().snake(number).map(|(snake, random)| word(Some(snake.step(random))))
    }
    fn step_snake_to(host: &Host, number: f64, x: f64, y: f64) -> Result<&'static str> {
        host.walkers.borrow_mut().snake(number).map(|(snake, _)| word(snake.step_to(cell_at(x, y))))
    }
    fn reverse_snake(host: &Host, number: f64) -> Result<()> {
        host.walkers.borrow_mut().snake(number).map(|(snake, _)| snake.reverse())
    }
    fn restart_snake(host: &Host, number: f64) -> Result<()> {
        host.walkers.borrow_mut().snake(number).map(|(snake, _)| snake.restart())
    }
    fn drop_apple(host: &Host, number: f64, x: f64, y: f64) -> Result<bool> {
        host.walkers.borrow_mut().snake(number).map(|(snake, _)| snake.drop_apple(cell_at(x, y)))
    }
    fn remove_apple(host: &Host, number: f64, x: f64, y: f64) -> Result<bool> {
        host.walkers.borrow_mut().snake(number).map(|(snake, _)| snake.remove_apple(cell_at(x, y)))
    }
    fn is_free_of_snake(host: &Host, number: f64, x: f64, y: f64) -> Result<bool> {
        host.walkers.borrow_mut().snake(number).map(|(snake, _)| snake.is_free(cell_at(x, y)))
    }
    fn snake_body(host: &Host, number: f64) -> Result<Vec<f64>> {
        host.walkers.borrow_mut().snake(number).map(|(snake, _)| flat(snake.body()))
    }
    fn snake_apples(host: &Host, number: f64) -> Result<Vec<f64>> {
        host.walkers.borrow_mut().snake(number).map(|(snake, _)| flat(snake.apples()))
    }
    fn snake_eaten(host: &Host, number: f64) -> Result<f64> {
        host.walkers.borrow_mut().snake(number).map(|(snake, _)| snake.eaten() as f64)
    }

    fn new_game(host: &Host, cols: f64, rows: f64, agent: &str, seed: f64) -> Result<f64> {
        host.walkers.borrow_mut().add_game(cols, rows, agent, seed as u64)
    }
    fn restart_game(host: &Host, number: f64, seed: f64) -> Result<()> {
        host.walkers.borrow_mut().game(number)?.restart(seed as u64)
    }
    fn step_game(host: &Host, number: f64, turn: Option<f64>) -> Result<()> {
        host.desk.may_go_on()?;
        host.walkers.borrow_mut().game(number)?.step(turn.and_then(|turn| Direction::ALL.get(turn as usize).copied()));
        Ok(())
    }
    fn game_body(host: &Host, number: f64) -> Result<Vec<f64>> {
        Ok(flat(host.walkers.borrow_mut().game(number)?.game.state().body()))
    }
    fn can_enter(host: &Host, number: f64, x: f64, y: f64) -> Result<bool> {
        Ok(host.walkers.borrow_mut().game(number)?.game.state().can_enter(cell_at(x, y), 1))
    }
    fn describe_game(host: &Host, number: f64) -> Result<serde_json::Value> {
        let mut walkers = host.walkers.borrow_mut();
        let game = &walkers.game(number)?.game;
        let (state, place) = (game.state(), |cell: Cell| json!({ "x": cell.x, "y": cell.y }));
        Ok(json!({
            "head": place(state.head()),
            "apple": state.apple().map(place),
            "direction": state.direction() as u8,
            "safeMoves": state.safe_moves().map(|way| way as u8).collect::<Vec<_>>(),
            "length": state.length(),
            "steps": state.steps(),
            "isWon": game.is_won(),
            "isOver": game.is_over(),
        }))
    }
);
