//! The timeline under the canvas, and the line of news below it.

use nannou::prelude::egui::{Button, Label, RichText, Slider, Ui};

use super::keys::Shortcut;
use super::sketch_view::Requests;
use super::theme::{self, ACCENT, ALARM};
use crate::math::FRAMES_PER_SECOND;
use crate::session::{Command, News, Status};

pub const HEIGHT: f32 = 54.0;

fn clock(frames: u64) -> String {
    let seconds = frames / FRAMES_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn show(ui: &mut Ui, status: &Status, news: Option<&News>, muted: bool, requests: &mut Requests) {
    ui.horizontal(|ui| {
        let pause = if status.paused { "play" } else { "pause" };
        for (label, shortcut) in [(pause, Shortcut::Pause), (if muted { "muted" } else { "sound" }, Shortcut::Mute)] {
            requests.shortcuts.extend(ui.add_sized([58.0, 18.0], Button::new(label)).clicked().then_some(shortcut));
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 84.0).max(20.0);
        let mut frames = status.seeking.unwrap_or(status.played);
        if ui.add(Slider::new(&mut frames, 0..=status.length.max(1)).show_value(false).smart_aim(false)).changed() {
            requests.commands.push(Command::Seek(frames));
        }
        ui.label(theme::quiet(format!("{} / {}", clock(frames), clock(status.length))));
    });
    ui.horizontal(|ui| {
        if let Some(target) = status.seeking {
            ui.label(RichText::new(format!("seeking {}%", 100 * status.played / target.max(1))).color(ACCENT).small());
        }
        if status.recording {
            ui.label(RichText::new("recording").color(ALARM).small());
        } else if let Some((_, share)) = status.exports.first() {
            ui.label(RichText::new(format!("writing {:.0}%", 100.0 * share)).color(ACCENT).small());
        }
        let standing = if status.played < status.length {
            "replaying; click, press a key or move a slider to start a new take here"
        } else {
            "live"
        };
        ui.add(Label::new(news.map_or(theme::quiet(standing), headline)).truncate());
    });
}

pub fn headline(news: &News) -> RichText {
    match news {
        News::Note(note) => RichText::new(note).small(),
        News::Saved(path) => RichText::new(format!("saved {}", path.display())).small(),
        News::Trouble(error) => RichText::new(error.to_string()).color(ALARM).small(),
    }
}
