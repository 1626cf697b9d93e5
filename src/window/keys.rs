//! The keys that work in every sketch.

use std::collections::HashSet;

use nannou::prelude::egui::{self, Align2, Event, Key as EguiKey, Popup, RichText};

use super::theme;
use crate::sketch::{Definition, Key};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shortcut {
    Pause,
    OneFrame,
    Restart,
    NewSeed,
    Picture,
    Record,
    Keepsake,
    Mute,
    Panel,
    FullScreen,
    Help,
    Gallery,
    Quit,
    /// Any other key is the sketch's.
    Sketch(Key),
}

const SHORTCUTS: [(EguiKey, &str, Shortcut, &str); 13] = [
    (EguiKey::Space, "Space", Shortcut::Pause, "pause, or play"),
    (EguiKey::Period, ".", Shortcut::OneFrame, "one frame on"),
    (EguiKey::R, "R", Shortcut::Restart, "restart"),
    (EguiKey::N, "N", Shortcut::NewSeed, "restart with a new seed"),
    (EguiKey::S, "S", Shortcut::Picture, "save a picture"),
    (EguiKey::V, "V", Shortcut::Record, "record, or stop"),
    (EguiKey::K, "K", Shortcut::Keepsake, "keep the maze, level or champion"),
    (EguiKey::M, "M", Shortcut::Mute, "mute"),
    (EguiKey::Tab, "Tab", Shortcut::Panel, "hide the panel"),
    (EguiKey::F, "F", Shortcut::FullScreen, "full screen"),
    (EguiKey::Questionmark, "?", Shortcut::Help, "this help"),
    (EguiKey::Escape, "Esc", Shortcut::Gallery, "the gallery"),
    (EguiKey::Q, "Q", Shortcut::Quit, "quit"),
];

/// The keys that are down, by their place on the keyboard.
///
/// egui goes by what a key types, so a `?` that comes up as `/` would seem to be held for ever.
#[derive(Default)]
pub struct Keyboard(HashSet<EguiKey>);

impl Keyboard {
    /// Call it in every frame, even while the user is typing.
    pub fn pressed(&mut self, context: &egui::Context) -> Vec<Shortcut> {
        let menu_is_open = Popup::is_any_open(context);
        let shortcut = |event: &Event| {
            let &Event::Key { key, physical_key, pressed, modifiers, .. } = event else {
                self.0.retain(|_| !matches!(event, Event::WindowFocused(_)));
                return None;
            };
            let place = physical_key.unwrap_or(key);
            let is_fresh = if pressed { self.0.insert(place) } else { return self.0.take(&place).and(None) };
            let is_for_menu = menu_is_open && key == EguiKey::Escape;
            if !(is_fresh || key == EguiKey::Period) || is_for_menu || modifiers.command || modifiers.alt {
                return None;
            }
            let common = SHORTCUTS.iter().find(|(known, ..)| *known == key).map(|&(_, _, shortcut, _)| shortcut);
            common.or_else(|| Key::from_name(key.name()).map(Shortcut::Sketch))
        };
        context.input(|input| input.events.iter().filter_map(shortcut).collect())
    }
}

/// How files come in. winit has no dropping on Wayland.
pub fn how_to_open(dropping: &'static str, typing: &'static str) -> &'static str {
    if std::env::var_os("WAYLAND_DISPLAY").is_some_and(|display| !display.is_empty()) { typing } else { dropping }
}

pub fn show_help(context: &egui::Context, open: &mut bool, sketch: Option<&Definition>) {
    let window =
        egui::Window::new("keys").anchor(Align2::CENTER_CENTER, [0.0, 0.0]).collapsible(false).resizable(false);
    window.open(open).default_width(300.0).show(context, |ui| {
        egui::Grid::new("keys").spacing([18.0, 5.0]).show(ui, |ui| {
            for (_, label, _, does) in SHORTCUTS {
                ui.label(RichText::new(label).color(theme::ACCENT));
                ui.label(does);
                ui.end_row();
            }
        });
        ui.separator();
        sketch.into_iter().for_each(|sketch| drop(ui.label(&sketch.controls)));
        ui.label(theme::quiet(how_to_open(
            "Drop a take, an exported picture, or a file for a parameter on the window to open it.",
            "Put the path of a take, an exported picture, or a file for a parameter in the panel's `open` row.",
        )));
    });
}
