//! The built-in sketches. `game`, `evolve` and `worm` show the library's own agents and planners, and reach into it
//! for them. The rest use it as anyone's would.

mod chance;
mod evolve;
mod fill;
mod flight;
mod frost;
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
        .with::<fill::OneLine>()
        .with::<tangle::Tangled>()
        .with::<flight::Flight>()
        .with::<frost::Frost>()
        .with_script("p5-snake", "The snake again, as a p5.js sketch.", include_str!("p5/snake.js"))
        .with_script("p5-chance", "The chance walkers in p5.js, with sliders.", include_str!("p5/chance.js"))
        .with_script("p5-start", "A template for your own.", include_str!("p5/template.js"))
        .with_script("lesson-1", "A walker.", include_str!("p5/lesson-1.js"))
        .with_script("lesson-2", "The chances.", include_str!("p5/lesson-2.js"))
        .with_script("lesson-3", "The snake.", include_str!("p5/lesson-3.js"))
        .with_script("lesson-4", "Apples and pitch.", include_str!("p5/lesson-4.js"))
        .with_script("lesson-5", "An agent of your own.", include_str!("p5/lesson-5.js"))
}

fn main() -> ExitCode {
    book().main()
}
