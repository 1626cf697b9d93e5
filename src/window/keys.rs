//! The keys that work in every sketch.

use nannou::prelude::egui::{self, Align2, Event, FocusDirection, Key as EguiKey, RichText};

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

pub fn pressed(context: &egui::Context) -> Vec<Shortcut> {
    // Tab and the arrows are ours, and must not wander among the widgets.
    context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    let shortcut = |event: &Event| {
        let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return None };
        if (repeat && key != EguiKey::Period) || modifiers.command || modifiers.alt {
            return None;
        }
        let common = SHORTCUTS.iter().find(|(known, ..)| *known == key).map(|&(_, _, shortcut, _)| shortcut);
        common.or_else(|| Key::from_name(key.name()).map(Shortcut::Sketch))
    };
    context.input(|input| input.events.iter().filter_map(shortcut).collect())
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
        ui.label(theme::quiet("Drop a take, an exported picture, or a file for a parameter on the window to open it."));
    });
}
