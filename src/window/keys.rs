//! The keys that work in every sketch.

use std::collections::HashMap;

use nannou::prelude::egui::{self, Align2, Event, Key as EguiKey, Popup, RichText};

use super::theme;
use crate::session::clip::Mark;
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
    Mark(Mark),
    Mute,
    Panel,
    FullScreen,
    Help,
    Gallery,
    Quit,
    /// Any other key is the sketch's.
    Sketch(Key),
    SketchUp(Key),
}

const SHORTCUTS: [(EguiKey, &str, Shortcut, &str); 15] = [
    (EguiKey::Space, "Space", Shortcut::Pause, "pause, or play"),
    (EguiKey::Period, ".", Shortcut::OneFrame, "one frame on"),
    (EguiKey::R, "R", Shortcut::Restart, "restart"),
    (EguiKey::N, "N", Shortcut::NewSeed, "restart with a new seed"),
    (EguiKey::S, "S", Shortcut::Picture, "save a picture"),
    (EguiKey::V, "V", Shortcut::Record, "record, or stop"),
    (EguiKey::OpenBracket, "[", Shortcut::Mark(Mark::In), "mark where a clip starts"),
    (EguiKey::CloseBracket, "]", Shortcut::Mark(Mark::Out), "mark where it ends"),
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
pub struct Keyboard {
    /// Each with the key that the sketch was told of, if it was.
    down: HashMap<EguiKey, Option<Key>>,
    is_shifted: bool,
}

impl Keyboard {
    /// Call it in every frame. While the user is typing, keys only come up.
    pub fn shortcuts(&mut self, context: &egui::Context, claimed: &[Key], is_typing: bool) -> Vec<Shortcut> {
        let (menu_is_open, mut all) = (Popup::is_any_open(context), Vec::new());
        let (events, is_shifted) = context.input(|input| (input.events.clone(), input.modifiers.shift && !is_typing));

        for event in events {
            match event {
                Event::WindowFocused(_) => {
                    all.extend(self.down.drain().filter_map(|(_, key)| key).map(Shortcut::SketchUp))
                }
                Event::Key { key, physical_key, pressed: false, .. } => {
                    all.extend(self.down.remove(&physical_key.unwrap_or(key)).flatten().map(Shortcut::SketchUp));
                }
                Event::Key { key, physical_key, modifiers, .. } => {
                    all.extend(self.shift(modifiers.shift && !is_typing, claimed));
                    let is_ours = !(is_typing || modifiers.alt || (menu_is_open && key == EguiKey::Escape));
                    let meaning = meaning(key, modifiers.command || modifiers.ctrl, claimed).filter(|_| is_ours);
                    let told = if let Some(Shortcut::Sketch(key)) = meaning { Some(key) } else { None };
                    let is_fresh = !self.down.contains_key(&physical_key.unwrap_or(key));
                    self.down.entry(physical_key.unwrap_or(key)).or_insert(told);
                    all.extend(meaning.filter(|&meaning| is_fresh || meaning == Shortcut::OneFrame));
                }
                _ => {}
            }
        }
        all.extend(self.shift(is_shifted, claimed));
        all
    }

    fn shift(&mut self, is_down: bool, claimed: &[Key]) -> Option<Shortcut> {
        let has_changed = std::mem::replace(&mut self.is_shifted, is_down) != is_down;
        let shortcut = if is_down { Shortcut::Sketch } else { Shortcut::SketchUp };
        (has_changed && claimed.contains(&Key::Shift)).then(|| shortcut(Key::Shift))
    }
}

fn as_sketch_key(key: EguiKey) -> Option<Key> {
    Key::from_name(key.name()).or_else(|| Key::from_name(&key.symbol_or_name().replace('−', "-")))
}

fn is_claimed(key: EguiKey, claimed: &[Key]) -> bool {
    as_sketch_key(key).is_some_and(|key| claimed.contains(&key))
}

fn meaning(key: EguiKey, with_ctrl: bool, claimed: &[Key]) -> Option<Shortcut> {
    let common = SHORTCUTS.iter().find(|(known, ..)| *known == key).map(|&(_, _, shortcut, _)| shortcut);
    match (with_ctrl, is_claimed(key, claimed)) {
        (true, _) => common,
        (false, true) => as_sketch_key(key).map(Shortcut::Sketch),
        (false, false) => common.or(as_sketch_key(key).filter(|key| !key.must_be_claimed()).map(Shortcut::Sketch)),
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
            for (key, label, _, does) in SHORTCUTS {
                let ctrl = if sketch.is_some_and(|sketch| is_claimed(key, &sketch.keys)) { "Ctrl+" } else { "" };
                ui.label(RichText::new(format!("{ctrl}{label}")).color(theme::ACCENT));
                ui.label(does);
                ui.end_row();
            }
        });
        ui.label(theme::quiet("Each also works with Ctrl."));
        ui.separator();
        sketch.into_iter().for_each(|sketch| drop(ui.label(&sketch.controls)));
        ui.label(theme::quiet(how_to_open(
            "Drop a take, an exported picture, a song, or a file for a parameter on the window to open it.",
            "The panel's `open` takes a take, an exported picture, or a file for a parameter.",
        )));
    });
}
