//! The steps of docs/tutorial.md: `STEP=2 cargo run --release --example tutorial`.

#![expect(dead_code, reason = "each step has the `main` that it would have in a crate of its own")]

mod step_1;
mod step_2;
mod step_3;

use wanderbook::Book;

fn main() -> std::process::ExitCode {
    match std::env::var("STEP").as_deref() {
        Ok("1") => Book::new().with::<step_1::Slither>().main(),
        Ok("2") => Book::new().with::<step_2::Slither>().main(),
        _ => Book::new().with::<step_3::Slither>().main(),
    }
}
