//! A sketch of ours, drawn into a nannou `Draw`.

use std::sync::{Mutex, PoisonError};

use nannou::lyon::path::Path;
use nannou::lyon::tessellation::FillRule;
use nannou::prelude::bevy_asset::RenderAssetUsages;
use nannou::prelude::{
    App, Draw, Extent3d, Handle, Image, MouseButton, Rect, TextureDimension, TextureFormat, Vec2, default,
};

use super::Viewport;
use crate::error::Result;
use crate::math::{FRAMES_PER_SECOND, Point, Size};
use crate::raster::{Raster, View};
use crate::sketch::{Blend, Button, Cap, Figure, Join, Mark};
use crate::sound::Note;
use crate::take::Run;

/// Further behind than this, the sketch slows down instead of hurrying.
const MOST_FRAMES_AT_ONCE: f32 = 4.0;
const BUTTONS: [(MouseButton, Button); 2] = [(MouseButton::Left, Button::Left), (MouseButton::Right, Button::Right)];

/// Plays a [`Run`] inside a nannou program, with the mouse, and draws it among your own shapes.
///
/// The stage is drawn with nannou's shapes. The paper may hold millions of marks, so it is one texture.
///
/// ```no_run
#[doc = include_str!("../../sketches/nannou/bridge.rs")]
/// ```
pub struct Bridge {
    /// nannou wants a model that threads can share, and a sketch need not be one.
    run: Mutex<Run>,
    raster: Mutex<Raster>,
    texture: Handle<Image>,
    stage: Vec<Mark>,
    viewport: Viewport,
    frames_due: f32,
    mouse: Vec2,
}

impl Bridge {
    /// Goes on from wherever `run` is, on clean paper, in the whole window.
    pub fn new(app: &App, run: Run) -> Self {
        let size = run.bounds().size();
        let size = Size { width: size.x.round() as u32, height: size.y.round() as u32 };
        let mut raster = Raster::new(View::whole(run.bounds(), size).as_in(run.take().format));
        let extent = Extent3d { width: size.width, height: size.height, ..default() };
        let (pixels, format) =
            (raster.paper_alone(run.background()).as_flattened().to_vec(), TextureFormat::Rgba8UnormSrgb);
        let image = Image::new(extent, TextureDimension::D2, pixels, format, RenderAssetUsages::all());
        Self {
            viewport: Viewport::new(run.bounds(), app.window_rect()),
            texture: app.asset_server().add(image),
            run: run.into(),
            raster: raster.into(),
            stage: Vec::new(),
            frames_due: 0.0,
            mouse: app.mouse(),
        }
    }

    /// The run, to set its parameters, press its keys or save its take.
    pub fn run(&mut self) -> &mut Run {
        self.run.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays the frames that are due, shown in `room`, and returns their notes. Call it in `update`.
    pub fn update(&mut self, app: &App, room: Rect) -> Result<Vec<Note>> {
        let run = self.run.get_mut().unwrap_or_else(PoisonError::into_inner);
        let raster = self.raster.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.viewport = Viewport::new(run.bounds(), room);
        let (at, buttons) = (self.viewport.to_canvas(app.mouse()), app.mouse_buttons());
        let is_inside = run.bounds().contains(at);
        if std::mem::replace(&mut self.mouse, app.mouse()) != app.mouse() && is_inside {
            run.point_at(at);
        }
        for (theirs, ours) in BUTTONS {
            if buttons.just_pressed(theirs) && is_inside {
                run.press(at, ours);
            }
            if buttons.just_released(theirs) {
                run.release(at, ours);
            }
        }

        self.frames_due = (self.frames_due + app.time_delta() * FRAMES_PER_SECOND as f32).min(MOST_FRAMES_AT_ONCE);
        let mut notes = Vec::new();
        while self.frames_due >= 1.0 {
            notes.extend(run.step_onto(&mut raster.paper)?);
            self.frames_due -= 1.0;
        }
        self.stage = run.stage()?;
        let pixels = if self.stage.iter().all(suits_nannou) {
            raster.paper_alone(run.background())
        } else {
            self.stage.clear();
            raster.picture(run.instance())?
        };
        let pixels = pixels.as_flattened().to_vec();
        app.modify_image(&self.texture, |texture| texture.data = Some(pixels));
        Ok(notes)
    }

    /// Draws the background, the paper and the stage. Call it in `view`.
    pub fn draw(&self, draw: &Draw) {
        let rect = self.viewport.rect();
        draw.rect().xy(rect.xy()).wh(rect.wh()).texture(&self.texture);
        self.stage.iter().for_each(|mark| self.viewport.draw_mark(draw, mark));
    }
}

/// A stage with any other mark is drawn by us, into the paper's texture.
fn suits_nannou(mark: &Mark) -> bool {
    let is_plain = mark.gradient().is_none() && mark.picture().is_none() && mark.clips().next().is_none();
    is_plain && mark.blend() == Blend::Normal && mark.cap_and_join() == (Cap::Round, Join::Round)
}

impl Viewport {
    /// Draws one mark with nannou's own shapes. nannou blends in linear light, so a translucent one looks lighter.
    pub fn draw_mark(&self, draw: &Draw, mark: &Mark) {
        let color = nannou::prelude::Color::from(mark.color());
        if let (&Figure::Circle(center, radius), None) = (mark.figure(), mark.weight()) {
            draw.ellipse().xy(self.to_window(center)).radius(radius as f32 * self.scale()).color(color);
            return;
        }
        let (mut path, place) = (Path::builder(), |&at: &Point| self.to_window(at).to_array().into());
        for line in mark.outline() {
            path.begin(place(&line[0]));
            line[1..].iter().for_each(|at| _ = path.line_to(place(at)));
            path.end(false);
        }
        let path = path.build();
        match mark.weight() {
            Some(weight) => {
                let stroke = draw.path().stroke().weight(weight as f32 * self.scale());
                stroke.caps_round().join_round().color(color).events(path.iter())
            }
            None => draw.path().fill().rule(FillRule::NonZero).color(color).events(path.iter()),
        };
    }
}
