use wanderbook::prelude::*;

params! {
    pub struct Settings {
        /// Steps a second.
        speed: f64 = number(600.0, 0.0..=6000.0),
        /// How long a step is.
        step: f64 = number(12.0, 1.0..=60.0),
    }
}

#[derive(Clone)]
pub struct Wanderer {
    at: Point,
}

impl Sketch for Wanderer {
    type Params = Settings;
    const NAME: &str = "wanderer";
    const ABOUT: &str = "A walker of my own.";

    fn new(_: &Settings, frame: &mut Frame) -> Self {
        Self { at: frame.bounds.center() }
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        let pen = Palette::Night.cycle(frame.seconds() / 20.0).alpha(0.7).stroke(2.0);
        for _ in 0..frame.steps(settings.speed) {
            let next = frame.bounds.inset(60.0).clamp(self.at + frame.random.direction() * settings.step);
            frame.paper.line(self.at, next, pen);
            self.at = next;
        }
    }
}
