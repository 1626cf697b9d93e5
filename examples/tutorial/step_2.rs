use wanderbook::prelude::*;

params! {
    pub struct Settings {
        /// Cells along a side.
        side: i32 = number(16, 4..=64).restarts(),
        /// Steps a second.
        speed: f64 = number(10.0, 0.0..=60.0),
        /// The most cells that it covers.
        length: usize = number(20, 1..=200),
    }
}

#[derive(Clone)]
pub struct Slither {
    view: GridView,
    /// Head first.
    body: Vec<Cell>,
}

impl Sketch for Slither {
    type Params = Settings;
    const NAME: &str = "slither";

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        let grid = Grid::new(settings.side, settings.side);
        Self { view: GridView::new(grid, frame.bounds.inset(72.0)), body: vec![grid.center()] }
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        for _ in 0..frame.steps(settings.speed) {
            let mut free = self.body[0].neighbours().to_vec();
            free.retain(|&cell| self.view.grid().contains(cell) && !self.body.contains(&cell));
            if let Some(next) = frame.random.pick(&free) {
                self.body.insert(0, next);
                self.body.truncate(settings.length);
            }
        }
    }

    fn draw(&self, _: &Settings, stage: &mut Canvas) {
        self.view.draw_dots(stage, Palette::Night);
        let points: Vec<Point> = self.body.iter().map(|&cell| self.view.center(cell)).collect();
        stage.polyline(&points, Palette::Night.ramp(0.3).stroke(0.5 * self.view.cell_size()));
        stage.circle(points[0], 0.35 * self.view.cell_size(), Palette::Night.ink().fill());
    }
}

fn main() -> std::process::ExitCode {
    Book::new().with::<Slither>().main()
}
