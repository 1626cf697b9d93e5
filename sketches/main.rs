//! The built-in sketches. They use the library as anyone's would.

mod chance;
mod evolve;
mod fill;
mod flight;
mod game;
mod snake;
mod tangle;
mod worm;

use std::process::ExitCode;

use wanderbook::Book;

pub fn book() -> Book {
    Book::new()
        .with::<snake::Snake>()
        .with::<chance::Chance>()
        .with::<game::SnakeGame>()
        .with::<evolve::Evolve>()
        .with::<worm::Worm>()
        .with::<fill::Fill>()
        .with::<tangle::Tangled>()
        .with::<flight::Flight>()
}

fn main() -> ExitCode {
    book().main()
}
