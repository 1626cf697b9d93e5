//! The keys that work in every sketch.

use std::collections::HashMap;

use nannou::prelude::egui::{self, Align2, Event, Key as EguiKey, Popup, RichText};

use super::theme;
use crate::session::Command;
use crate::session::clip::ClipEdge;
use crate::session::messages::Gesture;
use crate::sketch::{Definition, Key};

#[derive(Debug, Clone, PartialEq)]
pub enum Shortcut {
    Session(Command),
    Mute,
    Panel,
    FullScreen,
    Help,
    Gallery,
    Quit,
}

static SHORTCUTS: [(EguiKey, &str, Shortcut, &str); 15] = [
    (EguiKey::Space, "Space", Shortcut::Session(Command::TogglePause), "pause, or play"),
    (EguiKey::Period, ".", Shortcut::Session(Command::OneFrame), "one frame on"),
    (EguiKey::R, "R", Shortcut::Session(Command::Restart), "restart"),
    (EguiKey::N, "N", Shortcut::Session(Command::NewSeed), "restart with a new seed"),
    (EguiKey::S, "S", Shortcut::Session(Command::SavePicture), "save a picture"),
    (EguiKey::V, "V", Shortcut::Session(Command::ToggleRecording), "record, or stop"),
    (EguiKey::OpenBracket, "[", mark(ClipEdge::Start), "mark where a clip starts"),
    (EguiKey::CloseBracket, "]", mark(ClipEdge::End), "mark where it ends"),
    (EguiKey::K, "K", Shortcut::Session(Command::SaveKeepsake), "keep the maze, level or champion"),
    (EguiKey::M, "M", Shortcut::Mute, "mute"),
    (EguiKey::Tab, "Tab", Shortcut::Panel, "hide the panel"),
    (EguiKey::F, "F", Shortcut::FullScreen, "full screen"),
    (EguiKey::Questionmark, "?", Shortcut::Help, "this help"),
    (EguiKey::Escape, "Esc", Shortcut::Gallery, "the gallery"),
    (EguiKey::Q, "Q", Shortcut::Quit, "quit"),
];

const fn mark(edge: ClipEdge) -> Shortcut {
    Shortcut::Session(Command::MarkClip { edge, at: None })
}

fn key_down(key: Key) -> Shortcut {
    Shortcut::Session(Gesture::Key(key.name()).into())
}

fn key_up(key: Key) -> Shortcut {
    Shortcut::Session(Gesture::KeyUp(key.name()).into())
}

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
                Event::WindowFocused(_) => all.extend(self.down.drain().filter_map(|(_, key)| key).map(key_up)),
                Event::Key { key, physical_key, pressed: false, .. } => {
                    if let Some(Some(told)) = self.down.remove(&physical_key.unwrap_or(key)) {
                        all.push(key_up(told));
                    }
                }
                Event::Key { key, physical_key, modifiers, .. } => {
                    all.extend(self.shift(modifiers.shift && !is_typing, claimed));
                    let is_widgets = is_typing || modifiers.alt || (menu_is_open && key == EguiKey::Escape);
                    let meaning = if is_widgets {
                        Meaning::None
                    } else {
                        meaning(key, modifiers.command || modifiers.ctrl, claimed)
                    };
                    let is_repeat = self.down.contains_key(&physical_key.unwrap_or(key));
                    let told = self.down.entry(physical_key.unwrap_or(key)).or_default();
                    match meaning {
                        Meaning::Ours(shortcut) if !is_repeat || key == EguiKey::Period => all.push(shortcut.clone()),
                        Meaning::Sketch(key) if !is_repeat => {
                            *told = Some(key);
                            all.push(key_down(key));
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        all.extend(self.shift(is_shifted, claimed));
        all
    }

    fn shift(&mut self, is_down: bool, claimed: &[Key]) -> Option<Shortcut> {
        let was_down = std::mem::replace(&mut self.is_shifted, is_down);
        if was_down == is_down || !claimed.contains(&Key::Shift) {
            return None;
        }
        Some(if is_down { key_down(Key::Shift) } else { key_up(Key::Shift) })
    }
}

fn as_sketch_key(key: EguiKey) -> Option<Key> {
    Key::from_name(key.name()).or_else(|| Key::from_name(&key.symbol_or_name().replace('−', "-")))
}

fn is_claimed(key: EguiKey, claimed: &[Key]) -> bool {
    as_sketch_key(key).is_some_and(|key| claimed.contains(&key))
}

enum Meaning {
    Ours(&'static Shortcut),
    Sketch(Key),
    None,
}

fn meaning(key: EguiKey, with_ctrl: bool, claimed: &[Key]) -> Meaning {
    let ours = SHORTCUTS.iter().find(|(known, ..)| *known == key);
    match (ours, as_sketch_key(key)) {
        (Some((_, _, shortcut, _)), _) if with_ctrl || !is_claimed(key, claimed) => Meaning::Ours(shortcut),
        (_, Some(key)) if !with_ctrl => Meaning::Sketch(key),
        _ => Meaning::None,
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
            for &(key, label, _, does) in &SHORTCUTS {
                let ctrl =
                    if sketch.is_some_and(|sketch| is_claimed(key, sketch.claimed_keys())) { "Ctrl+" } else { "" };
                ui.label(RichText::new(format!("{ctrl}{label}")).color(theme::ACCENT));
                ui.label(does);
                ui.end_row();
            }
        });
        ui.label(theme::quiet("Each also works with Ctrl."));
        ui.label("0 to 9 glide to a preset, T taps the tempo and B fades to black, unless they are the sketch's own.");
        ui.separator();
        if let Some(sketch) = sketch {
            ui.label(&sketch.controls);
        }
        ui.label(theme::quiet(how_to_open(
            "Drop a take, an exported picture, a song, or a file for a parameter on the window to open it.",
            "The panel's `open` takes a take, an exported picture, or a file for a parameter.",
        )));
    });
}
