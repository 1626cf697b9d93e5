//! The timeline under the canvas, and the line of news below it.

use std::path::Path;

use nannou::prelude::egui::{Button, CursorIcon, Label, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};

use super::controls::beside;
use super::keys::Shortcut;
use super::requests::Requests;
use super::theme::{self, ACCENT, ALARM, GOLD, QUIET, TEXT, WELL};
use crate::math::time::clock;
use crate::session::clip::{Act, Mark};
use crate::session::{Command, News, Status};

pub const HEIGHT: f32 = 62.0;
const CLOCK_WIDTH: f32 = 84.0;
const KNOB: f32 = 6.0;

pub fn show(ui: &mut Ui, status: &Status, news: Option<&News>, muted: bool, requests: &mut Requests) {
    ui.horizontal(|ui| {
        let pause = if status.paused { "play" } else { "pause" };
        for (label, shortcut) in [(pause, Shortcut::Pause), (if muted { "unmute" } else { "mute" }, Shortcut::Mute)] {
            requests.shortcuts.extend(ui.add_sized([62.0, 18.0], Button::new(label)).clicked().then_some(shortcut));
        }
        show_timeline(ui, status, requests);
        ui.label(theme::quiet(format!(
            "{} / {}",
            clock(status.seeking.unwrap_or(status.played)),
            clock(status.length)
        )));
    });
    let marks = |ui: &mut Ui| {
        if status.clip != Default::default() {
            requests.commands.extend(ui.small_button("clear").clicked().then_some(Command::ClearMarks));
        }
        for (label, mark, at, does) in
            [("out", Mark::Out, status.clip.end, "end"), ("in", Mark::In, status.clip.start, "start")]
        {
            let button = ui.small_button(at.map_or(format!("mark {label}"), |at| format!("{label} {}", clock(at))));
            let button = button.on_hover_text(format!("Recordings and moving exports {does} at this moment."));
            requests.commands.extend(button.clicked().then_some(Command::Mark(mark, None)));
        }
    };
    beside(ui, |ui| show_news(ui, status, news), marks);
}

/// Clicks and keys are marked above it, and changes of parameters below.
fn show_timeline(ui: &mut Ui, status: &Status, requests: &mut Requests) {
    let (whole, response) =
        ui.allocate_exact_size(vec2((ui.available_width() - CLOCK_WIDTH).max(20.0), 22.0), Sense::CLICK | Sense::DRAG);
    let (track, length) = (whole.shrink2(vec2(KNOB, 9.0)), status.length.max(1));
    let place = |frames: u64| track.min.x + track.width() * (frames as f32 / length as f32).min(1.0);
    let frames_at =
        |x: f32| (f64::from((x - track.min.x) / track.width()).clamp(0.0, 1.0) * length as f64).round() as u64;
    let (painter, now) = (ui.painter().clone(), status.seeking.unwrap_or(status.played));
    if status.clip != Default::default() {
        let frames = status.clip.frames(length);
        painter.rect_filled(
            Rect::from_x_y_ranges(place(frames.start)..=place(frames.end), whole.y_range()),
            2.0,
            ACCENT.gamma_multiply(0.16),
        );
    }
    painter.rect_filled(track, 2.0, WELL);
    painter.rect_filled(track.with_max_x(place(now)), 2.0, ACCENT.gamma_multiply(0.6));
    for (kind, color, rows) in [
        (Act::Touch, QUIET, whole.min.y + 1.0..=track.min.y - 2.0),
        (Act::Change, GOLD, track.max.y + 2.0..=whole.max.y - 1.0),
    ] {
        let mut places: Vec<f32> =
            status.acts.0.iter().filter(|act| act.1 == kind).map(|act| place(act.0).round()).collect();
        places.dedup();
        places.into_iter().for_each(|x| _ = painter.vline(x, rows.clone(), Stroke::new(1.5_f32, color)));
    }
    for (mark, at) in [(Mark::In, status.clip.start), (Mark::Out, status.clip.end)] {
        let Some(x) = at.map(place) else { continue };
        painter.vline(x, whole.y_range(), Stroke::new(2.5_f32, ACCENT));
        let handle = ui.interact(
            Rect::from_x_y_ranges(x - 4.0..=x + 4.0, whole.y_range()),
            response.id.with(mark as u8),
            Sense::DRAG,
        );
        let to = handle.interact_pointer_pos().filter(|_| handle.drag_delta().x != 0.0);
        requests.commands.extend(to.map(|to| Command::Mark(mark, Some(frames_at(to.x)))));
        handle.on_hover_cursor(CursorIcon::ResizeHorizontal);
    }
    painter.circle_filled(pos2(place(now), track.center().y), KNOB, TEXT);
    let sought = response.interact_pointer_pos().map(|at| frames_at(at.x).max(1));
    requests.commands.extend(sought.filter(|&frames| frames != now).map(Command::Seek));
}

fn show_news(ui: &mut Ui, status: &Status, news: Option<&News>) {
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
}

pub fn headline(news: &News) -> RichText {
    match news {
        News::Note(note) => RichText::new(note).small(),
        News::Saved(path) => {
            let [name, folder] =
                [Some(&**path), path.parent()].map(|part| part.and_then(Path::file_name).unwrap_or_default().display());
            RichText::new(format!("saved {name} in {folder}/")).small()
        }
        News::Trouble(error) => RichText::new(error.to_string()).color(ALARM).small(),
    }
}
