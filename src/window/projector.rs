//! The audience's window. It has only the piece: no panel, hint, pointer or message.

use bevy_window::{CursorOptions, Monitor, MonitorSelection, WindowMode, WindowPosition};
use nannou::prelude::egui::{Event, Key, Modifiers};
use nannou::prelude::{self as bevy, App, Entity, Handle, Image, KeyCode, SetCamera};

use super::{Model, with_contents};
use crate::error::{Error, Result, excerpt};
use crate::math::Size;

/// Where there is no second screen, it is a window of this size.
const WINDOWED: Size = Size { width: 960, height: 540 };
/// nannou draws every window's shapes in every window. So this one looks at a place so many points away from the other's.
const ASIDE: f32 = 16_384.0;
const LARGEST: Size = Size { width: 4096, height: 4096 };

/// Which screen it is to fill.
#[derive(Debug, Clone, PartialEq)]
pub enum Output {
    /// The second, if there is one.
    Usual,
    /// Its number, from 1, or a part of its name.
    Screen(String),
}

/// The main screen comes first, and then the others from the left.
fn screens(app: &App) -> Vec<(Entity, Monitor)> {
    let mut screens = app.available_monitors();
    screens.sort_by_key(|(own, screen)| (Some(*own) != app.primary_monitor(), screen.physical_position.to_array()));
    screens
}

/// Its place among the screens with these `names`, or `None` for a window.
fn choose(output: &Output, names: &[String]) -> Result<Option<usize>> {
    let Output::Screen(wanted) = output else { return Ok((names.len() > 1).then_some(1)) };
    let place = match wanted.parse::<usize>() {
        Ok(number) => number.checked_sub(1).filter(|&place| place < names.len()),
        Err(_) => names.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())),
    };
    place.map(Some).ok_or_else(|| {
        let all: Vec<String> = (1..).zip(names).map(|(number, name)| format!("{number} ({name})")).collect();
        Error::usage(format!("there is no screen `{}`; there is {}", excerpt(wanted), all.join(", ")))
    })
}

pub fn open(app: &App, output: &Output) -> Result<Entity> {
    let screens = screens(app);
    let names: Vec<String> = screens.iter().map(|(_, screen)| screen.name.clone().unwrap_or_default()).collect();
    let mut window = bevy::Window { title: "wanderbook output".into(), focused: false, ..Default::default() };
    window.resolution = (WINDOWED.width, WINDOWED.height).into();
    if let Some((entity, screen)) = choose(output, &names)?.map(|place| &screens[place]) {
        window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Entity(*entity));
        // Where there is no window manager to see to that, the place and the size must do.
        window.position = WindowPosition::At(screen.physical_position);
        window.resolution = (screen.physical_width, screen.physical_height).into();
    }
    let window =
        app.new_window::<Model>().window(window).camera(app.new_camera().xyz(bevy::vec3(ASIDE, 0.0, 10.0)).build());
    let window =
        window.key_pressed(|_, _, key| pass_on(key, true)).key_released(|_, _, key| pass_on(key, false)).build();
    app.command_scope(|mut commands| {
        commands.entity(window).insert(CursorOptions { visible: false, ..Default::default() });
    });
    Ok(window)
}

/// A system gives the keyboard to whichever window opened last, so ours work from both.
fn pass_on(code: KeyCode, pressed: bool) {
    let name = format!("{code:?}");
    if let Some(key) = Key::from_name(name.strip_prefix("Key").unwrap_or(&name)) {
        let event = Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE };
        with_contents(|contents| contents.projector_keys.push(event));
    }
}

pub fn room(app: &App, window: Entity) -> Option<Size> {
    let pixels = app.window(window).size_pixels().max([16, 16].into());
    let size = Size::new(pixels.x.into(), pixels.y.into()).ok()?;
    Some(if size.width.max(size.height) > LARGEST.width { LARGEST.fit(size.as_point()) } else { size })
}

/// With no `piece`, it is black.
pub fn draw(app: &App, window: Entity, piece: Option<(Size, [u8; 3])>, texture: &Handle<Image>) {
    let (draw, [red, green, blue]) = (app.draw(), piece.map_or([0; 3], |(_, background)| background));
    draw.background().color(bevy::Color::srgb_u8(red, green, blue));
    if let Some((shape, _)) = piece {
        let (room, shape) = (app.window(window).size_points(), bevy::vec2(shape.width as f32, shape.height as f32));
        draw.rect().x(ASIDE).wh(shape * (room / shape).min_element()).texture(texture);
    }
}

#[test]
fn a_screen_is_chosen_by_its_number_or_its_name() {
    let names = ["eDP-1", "HDMI-1", "DP-2"].map(String::from);
    let screen = |wanted: &str| choose(&Output::Screen(wanted.into()), &names);
    assert_eq!([1, 3].map(|count| choose(&Output::Usual, &names[..count]).unwrap()), [None, Some(1)]);
    assert_eq!(["1", "3", "hdmi"].map(|wanted| screen(wanted).unwrap()), [Some(0), Some(2), Some(1)]);
    for wanted in ["0", "4", "VGA"] {
        assert!(screen(wanted).unwrap_err().to_string().ends_with("there is 1 (eDP-1), 2 (HDMI-1), 3 (DP-2)"));
    }
}
