//! A sketch that panics at the first click, for the window's tests.

use wanderbook::prelude::*;

params! {
    pub struct Settings {}
}

#[derive(Clone)]
struct Faulty;

impl Sketch for Faulty {
    type Params = Settings;
    const NAME: &str = "faulty";

    fn new(_: &Settings, _: &mut Frame) -> Self {
        Self
    }

    fn update(&mut self, _: &Settings, frame: &mut Frame) {
        assert!(frame.inputs.is_empty(), "it cannot bear a click");
    }
}

fn main() -> std::process::ExitCode {
    Book::new().with::<Faulty>().main()
}
