//! The built-in sketches. They use the library as anyone's would.

mod chance;
mod evolve;
mod game;
mod snake;

use std::process::ExitCode;

use wanderbook::Book;

pub fn book() -> Book {
    Book::new().with::<snake::Snake>().with::<chance::Chance>().with::<game::SnakeGame>().with::<evolve::Evolve>()
}

fn main() -> ExitCode {
    book().main()
}
