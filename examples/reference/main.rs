//! Each part of the canvas, on either layer: `cargo run --release --example reference -- run reference`

mod parts;

use wanderbook::prelude::*;

choices! {
    enum Part {
        Shapes = "shapes",
        Curves = "curves",
        Paths = "paths",
        Transforms = "transforms",
        Lines = "lines",
        Clips = "clips",
        Gradients = "gradients",
        Blends = "blends",
        Pictures = "pictures",
        Text = "text",
        Colours = "colours",
        Maths = "maths",
        Trails = "trails",
    }
}

params! {
    pub struct Settings {
        /// What to show.
        part: Part = choice(Part::Shapes).restarts(),
        /// Whether it is drawn on the stage, and not on the paper.
        stage: bool = toggle(false).restarts(),
    }
}

fn draw(part: Part, canvas: &Canvas) {
    match part {
        Part::Shapes => parts::shapes(canvas),
        Part::Curves => parts::curves(canvas),
        Part::Paths => parts::paths(canvas),
        Part::Transforms => parts::transforms(canvas),
        Part::Lines => parts::lines(canvas),
        Part::Clips => parts::clips(canvas),
        Part::Gradients => parts::gradients(canvas),
        Part::Blends => parts::blends(canvas),
        Part::Pictures => parts::pictures(canvas),
        Part::Text => parts::text(canvas),
        Part::Colours => parts::colours(canvas),
        Part::Maths => parts::maths(canvas),
        Part::Trails => parts::trails(canvas),
    }
}

#[derive(Clone)]
struct Reference;

impl Sketch for Reference {
    type Params = Settings;
    const NAME: &str = "reference";

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        if !settings.stage {
            draw(settings.part, &frame.paper);
        }
        Self
    }

    fn update(&mut self, _: &Settings, _: &mut Frame) {}

    fn draw(&self, settings: &Settings, stage: &mut Canvas) {
        if settings.stage {
            draw(settings.part, stage);
        }
    }

    fn background(_: &Settings) -> Color {
        Palette::Ink.background()
    }
}

fn main() -> std::process::ExitCode {
    Book::new().with::<Reference>().main()
}
