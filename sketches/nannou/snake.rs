//! The self-avoiding snake, as a plain nannou program: `cargo run --release --example nannou_snake`
//!
//! Click to drop an apple. Move up and down for the pitch. V records frames into `frames/`, and stops again.

use std::path::PathBuf;

use nannou::prelude::*;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, Source, buffer::SamplesBuffer};
use wanderbook::grid::{Cell, Grid, cell};
use wanderbook::sound::{Scale, Sound};
use wanderbook::walk::{Snake, Step};

const CELLS: i32 = 18;
const CELL: f32 = 36.0;

struct Model {
    snake: Snake,
    random: wanderbook::Random,
    speed: f32,
    length: usize,
    appetite: f64,
    steps_due: f32,
    speakers: Option<MixerDeviceSink>,
    sample: SamplesBuffer,
    recording: Option<(PathBuf, u32)>,
}

fn main() {
    nannou::app(model).update(update).view(view).run();
}

fn model(app: &App) -> Model {
    app.new_window::<Model>().primary().size(760, 760).title("nannou snake").build();
    // Without a sound card it runs in silence.
    let speakers = DeviceSinkBuilder::open_default_sink().ok();
    let sound = Sound::open("pluck").expect("it is built in");
    let sample = SamplesBuffer::new(ChannelCount::MIN, sound.sample_rate(), sound.samples());
    let (snake, random) = (Snake::new(Grid::new(CELLS, CELLS)), wanderbook::Random::new(random()));
    Model { snake, random, speed: 9.0, length: 24, appetite: 0.8, steps_due: 0.0, speakers, sample, recording: None }
}

fn update(app: &App, model: &mut Model) {
    record(app, &mut model.recording);
    if model.recording.is_none() {
        egui::Area::new("sliders".into()).fixed_pos([16.0, 12.0]).show(&app.egui(), |ui| {
            ui.horizontal(|ui| {
                ui.add(egui::Slider::new(&mut model.speed, 0.0..=30.0).text("speed"));
                ui.add(egui::Slider::new(&mut model.length, 1..=120).text("length"));
                ui.add(egui::Slider::new(&mut model.appetite, 0.0..=1.0).text("chance of hunting"));
            });
        });
    }
    model.snake.set_length(model.length);
    model.snake.set_appetite(model.appetite);
    if app.mouse_buttons().just_pressed(MouseButton::Left) {
        let at = (app.mouse() * vec2(1.0, -1.0) / CELL + CELLS as f32 / 2.0).floor();
        model.snake.drop_apple(cell(at.x as i32, at.y as i32));
    }

    // A recording moves on by one sixtieth of a second a frame, however long saving takes.
    model.steps_due += model.speed * if model.recording.is_some() { 1.0 / 60.0 } else { app.time_delta() };
    while model.steps_due >= 1.0 {
        model.steps_due -= 1.0;
        let step = model.snake.step(&mut model.random);
        if step == Step::Trapped {
            model.snake.reverse();
            if model.snake.is_trapped() {
                model.snake.restart();
            }
        } else if let Some(speakers) = &model.speakers {
            let rate = Scale::Pentatonic.rate((app.mouse().y / app.window_rect().h() + 0.5).into()) as f32;
            let octave = if step == Step::Ate { 2.0 } else { 1.0 };
            speakers.mixer().add(model.sample.clone().speed(rate * octave).amplify(0.15));
        }
    }
}

fn view(app: &App, model: &Model, _window: Entity) {
    let draw = app.draw();
    draw.background().color(Color::srgb_u8(14, 17, 32));
    for cell in model.snake.maze().grid().cells() {
        draw.rect().xy(center(cell)).w_h(2.0, 2.0).color(Color::srgb_u8(57, 60, 75));
    }
    for apple in model.snake.apples() {
        draw.ellipse().xy(center(apple)).radius(0.28 * CELL).color(Color::srgb_u8(255, 107, 107));
    }
    // From the tail to the head, so that the head lies on top.
    let body: Vec<Vec2> = model.snake.body().rev().map(center).collect();
    for (joint, pair) in body.windows(2).enumerate() {
        let along = (joint + 1) as f32 / body.len() as f32;
        let (red, green, blue) = hsv::hsv_to_rgb(310.0 - 160.0 * along as f64, 0.55, 0.95);
        let width = CELL * (0.3 + 0.4 * along.sqrt());
        draw.line().points(pair[0], pair[1]).weight(width).caps_round().color(Color::srgb_u8(red, green, blue));
    }
    draw.ellipse().xy(center(model.snake.head())).radius(0.4 * CELL).color(Color::srgb_u8(230, 255, 240));
}

/// Rows count down from the top, and nannou's y counts up from the middle.
fn center(cell: Cell) -> Vec2 {
    (vec2(cell.x as f32, cell.y as f32) + 0.5 - CELLS as f32 / 2.0) * vec2(CELL, -CELL)
}

/// V starts and stops it. Each recording gets a new folder.
fn record(app: &App, recording: &mut Option<(PathBuf, u32)>) {
    if app.keys().just_pressed(KeyCode::KeyV) && recording.take().is_none() {
        let folder = (1..).map(|take| PathBuf::from(format!("frames/snake-{take}"))).find(|folder| !folder.exists());
        *recording = folder.filter(|folder| std::fs::create_dir_all(folder).is_ok()).map(|folder| (folder, 0));
    }
    if let Some((folder, frame)) = recording {
        app.main_window().save_screenshot(folder.join(format!("{frame:06}.png")));
        *frame += 1;
    }
}
