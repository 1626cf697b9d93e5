use wanderbook::prelude::*;

params! {
    pub struct Settings {
        /// Cells along a side.
        side: i32 = number(16, 4..=64).restarts(),
    }
}

#[derive(Clone)]
pub struct Slither {
    view: GridView,
}

impl Sketch for Slither {
    type Params = Settings;
    const NAME: &str = "slither";

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        Self { view: GridView::new(Grid::new(settings.side, settings.side), frame.bounds.inset(72.0)) }
    }

    fn update(&mut self, _: &Settings, _: &mut Frame) {}

    fn draw(&self, _: &Settings, stage: &mut Canvas) {
        self.view.draw_dots(stage, Palette::Night);
        stage.circle(self.view.center(self.view.grid().center()), 20.0, Palette::Night.accent().fill());
    }
}

fn main() -> std::process::ExitCode {
    Book::new().with::<Slither>().main()
}
