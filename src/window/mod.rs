//! The window. It sends commands to a session and shows its status.
//!
//! Only this file, `projector`, `open_gl` and `engine_faults` use more of nannou than its egui.

mod alarm;
mod album;
mod canvas;
mod charts;
mod contents;
mod devices;
mod engine_faults;
mod gallery;
mod keys;
mod menus;
mod microphone;
mod open_gl;
mod panel;
mod picker;
mod projector;
mod requests;
mod session_thread;
mod shelf;
mod sketch_view;
mod slider;
mod speakers;
#[cfg(test)]
mod tests;
mod text_field;
mod theme;
mod thumbnails;
mod transport;
mod wall;
mod widgets;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy_winit::{EventLoopProxyWrapper, WinitUserEvent};
use nannou::prelude::bevy_asset::RenderAssetUsages;
use nannou::prelude::bevy_render::view::Msaa;
use nannou::prelude::egui::{Event, Modifiers};
use nannou::prelude::{
    self as bevy, App, Entity, Extent3d, Handle, Image, KeyCode, TextureDimension, TextureFormat, UpdateMode,
    UpdateModeExt, World,
};

use self::contents::{Contents, Scene};
pub use self::devices::Devices;
use self::engine_faults::EngineFaults;
use self::open_gl::OpenGl;
pub use self::projector::Output;
use self::speakers::Speakers;
use crate::error::{Error, Result};
use crate::io::tell;
use crate::math::Size;
use crate::session::{Folders, Opening, Screen};
use crate::sketch::Catalog;

const USUAL_SIZE: Size = Size { width: 1120, height: 840 };
/// A window in which nothing moves sleeps, and a thread looks this often for a reason to wake it.
const IDLE_LOOK: Duration = Duration::from_millis(150);
const LONGEST_SLEEP: Duration = Duration::from_secs(300);

/// nannou takes plain functions, which can capture nothing, and never hands its model back.
static CONTENTS: Mutex<Option<Contents>> = Mutex::new(None);

/// What the window starts with.
pub struct Launch {
    pub catalog: Catalog,
    /// `None` is the gallery.
    pub opening: Option<Opening>,
    pub screen: Screen,
    /// If the audience is to have a window.
    pub output: Option<Output>,
    pub devices: Devices,
    pub folders: Folders,
    /// Whether something outside the window, like Ctrl-C, wants it closed.
    pub is_asked_to_quit: fn() -> bool,
}

struct Model {
    window: Entity,
    /// Until it is closed.
    projector: Option<Entity>,
    texture: Handle<Image>,
    scene: Scene,
}

/// On macOS, Cmd+Q ends the program without returning from the event loop. All that happens first is this drop.
impl Drop for Model {
    fn drop(&mut self) {
        if cfg!(target_os = "macos")
            && let Err(error) = close_contents()
        {
            tell(format_args!("error: {error}"));
            std::process::exit(1);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn close_contents() -> Result<()> {
    let contents = lock(&CONTENTS).take();
    contents.map_or(Ok(()), Contents::close)
}

fn with_contents<T>(act: impl FnOnce(&mut Contents) -> T) -> Option<T> {
    lock(&CONTENTS).as_mut().map(act)
}

/// Returns when the window has closed and everything is on disk. `instead` says what to do if it cannot open.
pub fn open(launch: Launch, instead: &str) -> Result<()> {
    if std::env::var_os("RUST_LOG").is_none() {
        // Claiming the logger first keeps the engine's chatter from users.
        tracing::subscriber::set_global_default(tracing::subscriber::NoSubscriber::new()).ok();
    }
    let faults = EngineFaults::listen();
    *lock(&CONTENTS) = Some(Contents::new(launch, Speakers::open()));
    let run = || nannou::app(model).add_plugin(faults).add_plugin(OpenGl).update(update).view(view).run();
    let ran = panic::catch_unwind(AssertUnwindSafe(run));
    close_contents()?;
    EngineFaults::outcome(instead)?;
    ran.map_err(|_| Error::new("the window crashed; the take is saved"))
}

fn model(app: &App) -> Model {
    let (screen, scene) = with_contents(|contents| (contents.screen, contents.scene())).unzip();
    let output = with_contents(|contents| contents.output.clone()).flatten();
    // `update` goes to the full screen. Where there is no window manager to see to that, the size must do.
    let size = match screen {
        _ if output.is_some() => None,
        Some(Screen::Window(size)) => size,
        _ => monitor_size(app),
    };
    let size = size.unwrap_or(USUAL_SIZE);
    let scene = Scene { full_screen: false, ..scene.unwrap_or_default() };
    let window = app.new_window::<Model>().primary().size(size.width, size.height).title(&scene.title);
    let window =
        window.dropped_file(|_, _, path: PathBuf| with_contents(|contents| contents.open(&path)).unwrap_or(())).build();
    let projector = output.and_then(|output| {
        projector::open(app, &output).map_err(|error| with_contents(|contents| contents.fail(error))).ok()
    });
    app.command_scope(|mut commands| {
        commands.queue(|world: &mut World| {
            // The picture arrives smooth already, and multisampling it is most of a software renderer's work.
            world.query::<&mut Msaa>().iter_mut(world).for_each(|mut samples| *samples = Msaa::Off);
            wake_for_news(world.resource());
        });
    });
    Model { window, projector, texture: app.asset_server().add(image(Size { width: 1, height: 1 }, vec![0; 4])), scene }
}

fn monitor_size(app: &App) -> Option<Size> {
    let (_, monitor) =
        app.available_monitors().into_iter().min_by_key(|(own, _)| Some(*own) != app.primary_monitor())?;
    Size::new(monitor.physical_width.into(), monitor.physical_height.into()).and_then(Size::as_shape).ok()
}

/// Starts a thread that lasts as long as the contents.
fn wake_for_news(event_loop: &EventLoopProxyWrapper) {
    let event_loop = (**event_loop).clone();
    std::thread::spawn(move || {
        while let Some(wanted) = with_contents(|contents| contents.wants_waking()) {
            if wanted && event_loop.send_event(WinitUserEvent::WakeUp).is_err() {
                break;
            }
            std::thread::sleep(IDLE_LOOK);
        }
    });
}

fn image(size: Size, pixels: Vec<u8>) -> Image {
    let extent = Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 };
    Image::new(extent, TextureDimension::D2, pixels, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all())
}

fn update(app: &App, model: &mut Model) {
    // egui needs two frames to learn the window's size and to take our fonts.
    if app.elapsed_frames() < 2 {
        return;
    }
    let open = app.window_ids();
    if !open.contains(&model.window) {
        return app.quit();
    }
    model.projector = model.projector.filter(|projector| open.contains(projector));
    add_brief_modifiers(app, model.window);
    let Some((scene, picture)) = with_contents(|contents| {
        contents.projector = model.projector.and_then(|projector| projector::room(app, projector));
        (contents.update(&app.egui_for_window(model.window), monitor_size(app)), contents.take_picture())
    }) else {
        return;
    };
    if let Some((size, pixels)) = picture {
        app.modify_image(&model.texture, move |texture| *texture = image(size, pixels.into_flattened()));
    }
    if scene.title != model.scene.title {
        app.window(model.window).set_title(&scene.title);
    }
    if scene.full_screen != model.scene.full_screen {
        set_full_screen(app, model.window, scene.full_screen);
    }
    let idle = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    app.set_update_mode(if scene.is_moving { UpdateMode::rate(60.0) } else { idle });
    if scene.quit || engine_faults::has_failed() {
        app.quit();
    }
    model.scene = scene;
}

/// egui is told of the modifiers as a frame ends, so in a slow frame a quick Ctrl+S would be a plain S.
fn add_brief_modifiers(app: &App, window: Entity) {
    let was_down = |keys: &[KeyCode]| app.keys().any_just_released(keys.iter().copied());
    let ctrl = was_down(&[KeyCode::ControlLeft, KeyCode::ControlRight]);
    let command = if cfg!(target_os = "macos") { was_down(&[KeyCode::SuperLeft, KeyCode::SuperRight]) } else { ctrl };
    let brief =
        Modifiers { ctrl, command, shift: was_down(&[KeyCode::ShiftLeft, KeyCode::ShiftRight]), ..Modifiers::NONE };
    app.egui_for_window(window).input_mut(|input| {
        input.events.retain(|event| !(ctrl && matches!(event, Event::Text(_))));
        for event in &mut input.events {
            if let Event::Key { modifiers, .. } = event {
                *modifiers |= brief;
            }
        }
    });
}

fn set_full_screen(app: &App, window: Entity, on: bool) {
    let mode = if on {
        bevy_window::WindowMode::BorderlessFullscreen(bevy::MonitorSelection::Current)
    } else {
        Default::default()
    };
    app.command_scope(|mut commands| {
        commands.entity(window).entry::<bevy::Window>().and_modify(move |mut window| window.mode = mode);
    });
}

fn view(app: &App, model: &Model, window: Entity) {
    if window != model.window {
        return projector::draw(app, window, model.scene.piece, &model.texture);
    }
    let (draw, [red, green, blue]) = (app.draw(), model.scene.background);
    draw.background().color(bevy::Color::srgb_u8(red, green, blue));
    if let Some(canvas) = model.scene.canvas {
        let middle = app.window(window).size_points() / 2.0;
        let (x, y) = (canvas.center().x - middle.x, middle.y - canvas.center().y);
        draw.rect().x_y(x, y).w_h(canvas.width(), canvas.height()).texture(&model.texture);
    }
}
