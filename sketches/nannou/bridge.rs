// A wanderbook sketch inside a nannou program: cargo run --release --example nannou_bridge

use nannou::prelude::*;
use wanderbook::Run;
use wanderbook::bridge::Bridge;

fn main() {
    nannou::app(model).update(update).view(view).run();
}

fn model(app: &App) -> Bridge {
    app.new_window::<Bridge>().primary().size(720, 720).title("nannou bridge").build();
    Bridge::new(app, Run::new::<ours::Dots>(7).expect("the sketch starts"))
}

fn update(app: &App, bridge: &mut Bridge) {
    if let Err(error) = bridge.update(app, app.window_rect().pad(40.0)) {
        eprintln!("{error}");
        app.quit();
    }
}

fn view(app: &App, bridge: &Bridge, _window: Entity) {
    let draw = app.draw();
    draw.background().color(Color::srgb_u8(40, 44, 66));
    bridge.draw(&draw);
}

/// Both preludes have a `Color`, so the sketch has a module of its own.
mod ours {
    use wanderbook::prelude::*;

    params! { pub struct Settings {} }

    /// A wanderer that leaves dots, and jumps to a click.
    #[derive(Clone)]
    pub struct Dots(Point);

    impl Sketch for Dots {
        type Params = Settings;
        const NAME: &str = "dots";

        fn new(_: &Settings, frame: &mut Frame) -> Self {
            Self(frame.bounds.center())
        }

        fn update(&mut self, _: &Settings, frame: &mut Frame) {
            let clicked = frame.inputs.iter().find_map(|input| input.stroke()).map(|(_, to, _)| to);
            self.0 = clicked.unwrap_or(frame.bounds.inset(60.0).clamp(self.0 + frame.random.direction() * 9.0));
            let color = Palette::Night.cycle(frame.seconds() / 9.0);
            frame.paper.circle(self.0, 6.0, color.fill());
        }

        fn draw(&self, _: &Settings, stage: &mut Canvas) {
            stage.circle(self.0, 30.0, Palette::Night.accent().stroke(6.0));
            stage.text(
                "click anywhere",
                stage.bounds().at(0.5, 0.97),
                28.0,
                Align::Center,
                Palette::Night.ink().fill(),
            );
        }
    }
}
