//! Walkers whose hue is their chances, as a plain nannou program: `cargo run --release --example nannou_chance`
//!
//! Drag the chances, and the walkers drift another way in another colour. Click to release them there. Move up and
//! down for the pitch. V records frames into `frames/`, and stops again.

use std::path::PathBuf;

use nannou::prelude::*;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, Source, buffer::SamplesBuffer};
use wanderbook::sound::{Scale, Sound};
use wanderbook::walk::{ChanceLaw, ChanceMode};

const WALKERS: usize = 300;
const STEP: f32 = 3.0;
/// How far each walker's chances differ from the sliders'.
const SPREAD: f64 = 0.14;
const BACKGROUND: Color = Color::srgb_u8(14, 17, 32);

struct Walker {
    from: Vec2,
    to: Vec2,
    quirks: [f64; 4],
    color: Color,
}

struct Model {
    walkers: Vec<Walker>,
    /// Of going right, or failing that left, down and up.
    chances: [f64; 4],
    random: wanderbook::Random,
    speakers: Option<MixerDeviceSink>,
    sample: SamplesBuffer,
    next_note: f32,
    recording: Option<(PathBuf, u32)>,
    /// The window's size, and for how many frames it has had it.
    size: (Vec2, u32),
}

fn main() {
    nannou::app(model).update(update).view(view).run();
}

fn model(app: &App) -> Model {
    app.new_window::<Model>().primary().size(760, 760).title("nannou chance").build();
    // Without a sound card it runs in silence.
    let speakers = DeviceSinkBuilder::open_default_sink().ok();
    let sound = Sound::open("bell").expect("it is built in");
    let sample = SamplesBuffer::new(ChannelCount::MIN, sound.sample_rate(), sound.samples());
    let mut random = wanderbook::Random::new(random());
    let mut quirks = || [(); 4].map(|()| random.between(-SPREAD, SPREAD));
    let walkers =
        (0..WALKERS).map(|_| Walker { from: Vec2::ZERO, to: Vec2::ZERO, quirks: quirks(), color: BACKGROUND });
    let (walkers, chances) = (walkers.collect(), [0.25, 1.0 / 3.0, 0.5, 1.0]);
    Model { walkers, chances, random, speakers, sample, next_note: 0.0, recording: None, size: (Vec2::ZERO, 0) }
}

fn update(app: &App, model: &mut Model) {
    record(app, &mut model.recording);
    if model.recording.is_none() {
        egui::Area::new("sliders".into()).fixed_pos([16.0, 12.0]).show(&app.egui(), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().slider_width = (app.window_rect().w() / 4.0 - 120.0).max(16.0);
                for (chance, name) in model.chances.iter_mut().zip(["right", "else left", "else down", "else up"]) {
                    ui.add(
                        egui::Slider::new(chance, 0.0..=1.0)
                            .custom_formatter(|chance, _| format!("{chance:.2}"))
                            .text(name),
                    );
                }
            });
        });
    }
    let size = app.window_rect().wh();
    model.size = (size, if size == model.size.0 { model.size.1 + 1 } else { 0 });
    let field = app.window_rect().pad(48.0);
    let is_released = app.mouse_buttons().just_pressed(MouseButton::Left) && field.contains(app.mouse());
    for walker in &mut model.walkers {
        let law = ChanceLaw::new(ChanceMode::Cascade, [0, 1, 2, 3].map(|at| model.chances[at] + walker.quirks[at]));
        let (red, green, blue) = hsv::hsv_to_rgb(law.hue(), 0.65, 1.0);
        walker.color = Color::srgba_u8(red, green, blue, 70);
        walker.from = match walker.to {
            _ if is_released => app.mouse(),
            inside if field.contains(inside) => inside,
            _ => Vec2::ZERO,
        };
        // Our y points down, and nannou's up.
        walker.to = walker.from + Vec2::from(law.roll(&mut model.random).offset()) * vec2(STEP, -STEP);
    }
    if let Some(speakers) = model.speakers.as_ref().filter(|_| app.time() >= model.next_note) {
        let rate = Scale::Pentatonic.rate((app.mouse().y / app.window_rect().h() + 0.5).into());
        speakers.mixer().add(model.sample.clone().speed(rate as f32).amplify(0.08));
        model.next_note = app.time() + 0.25;
    }
}

fn view(app: &App, model: &Model, _window: Entity) {
    let (draw, window) = (app.draw(), app.window_rect());
    // With no background, what was drawn before stays. Only the strip under the sliders is wiped.
    if model.size.1 < 4 {
        draw.background().color(BACKGROUND);
    }
    draw.rect().xy(window.mid_top()).w_h(window.w(), 88.0).color(BACKGROUND);
    for walker in &model.walkers {
        draw.line().points(walker.from, walker.to).weight(1.2).color(walker.color);
    }
}

/// V starts and stops it. Each recording gets a new folder.
fn record(app: &App, recording: &mut Option<(PathBuf, u32)>) {
    if app.keys().just_pressed(KeyCode::KeyV) && recording.take().is_none() {
        let folder = (1..).map(|take| PathBuf::from(format!("frames/chance-{take}"))).find(|folder| !folder.exists());
        *recording = folder.filter(|folder| std::fs::create_dir_all(folder).is_ok()).map(|folder| (folder, 0));
    }
    if let Some((folder, frame)) = recording {
        app.main_window().save_screenshot(folder.join(format!("{frame:06}.png")));
        *frame += 1;
    }
}
