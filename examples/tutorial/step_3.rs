use wanderbook::kit::{Apple, SnakeFigure};
use wanderbook::prelude::*;
use wanderbook::walk::{Snake, Step};

params! {
    pub struct Settings {
        /// Cells along a side.
        side: i32 = number(16, 4..=64).restarts(),
        /// Steps a second.
        speed: f64 = number(10.0, 0.0..=60.0),
        /// The most cells that it covers before it has eaten.
        length: usize = number(20, 1..=200),
        voice: Voice = group(),
    }
}

#[derive(Clone)]
pub struct Slither {
    view: GridView,
    snake: Snake,
    glide: f64,
}

impl Sketch for Slither {
    type Params = Settings;
    const NAME: &str = "slither";

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        let grid = Grid::new(settings.side, settings.side);
        Self { view: GridView::new(grid, frame.bounds.inset(72.0)), snake: Snake::new(grid), glide: 1.0 }
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        for input in frame.inputs {
            if let Input::Press(at, _) = *input
                && let Some(cell) = self.view.cell_at(at)
            {
                self.snake.drop_apple(cell);
            }
        }
        self.snake.set_length(settings.length);
        let height = frame.bounds.height_of(frame.pointer.unwrap_or(self.view.center(self.snake.head())));
        for _ in 0..frame.steps(settings.speed) {
            match self.snake.step(frame.random) {
                Step::Trapped => self.snake.restart(),
                Step::Ate => frame.play(settings.voice.accent(height)),
                _ => frame.play_in_tune(settings.voice.note(height)),
            }
        }
        self.glide = frame.glide();
    }

    fn draw(&self, _: &Settings, stage: &mut Canvas) {
        let (palette, size) = (Palette::Night, self.view.cell_size());
        self.view.draw_dots(stage, palette);
        for apple in self.snake.apples() {
            Apple::new(palette, 0.3 * size).draw(stage, self.view.center(apple));
        }
        let figure = SnakeFigure::new(palette, 0.7 * size);
        figure.draw_gliding(stage, self.view, self.snake.body(), self.snake.vacated(), self.glide);
    }
}

fn main() -> std::process::ExitCode {
    Book::new().with::<Slither>().main()
}

#[test]
fn it_eats_the_apple_that_is_dropped() -> wanderbook::Result<()> {
    let mut run = wanderbook::Run::new::<Slither>(7)?;
    run.click(point(100.0, 100.0));
    run.skip(120)?;
    assert_eq!(run.sketch::<Slither>().map(|slither| slither.snake.eaten()), Some(1));
    Ok(())
}
