//! The timeline under the canvas, and the line of news below it.

use nannou::prelude::egui::{
    Align, Button, CursorIcon, Label, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::keys::Shortcut;
use super::theme::{self, ACCENT, GOLD, QUIET, TEXT, WELL};
use super::widgets::{Widgets, from_the_right, in_the_rest};
use crate::session::clip::{Act, Clip, ClipEdge};
use crate::session::panel::Transport;
use crate::session::{Command, News, Status};

pub const HEIGHT: f32 = 62.0;
const BUTTON_WIDTH: f32 = 62.0;
const CLOCK_WIDTH: f32 = 84.0;
const KNOB: f32 = 6.0;

pub fn show(ui: &mut Ui, status: &Status, news: Option<&News>, is_muted: bool, widgets: &mut Widgets) {
    let transport = &status.panel.transport;
    ui.horizontal(|ui| {
        let justified = ui.layout().with_main_justify(true).with_main_align(Align::Center);
        ui.allocate_ui_with_layout(vec2(BUTTON_WIDTH, 18.0), justified, |ui| widgets.control(ui, &transport.pause, ""));
        if ui.add_sized([BUTTON_WIDTH, 18.0], Button::new(if is_muted { "unmute" } else { "mute" })).clicked() {
            widgets.requests.shortcuts.push(Shortcut::Mute);
        }
        show_timeline(ui, status, &mut widgets.requests.commands);
        ui.label(theme::quiet(&transport.clock));
    });
    from_the_right(ui, |ui| {
        ui.spacing_mut().button_padding.y = 0.0;
        widgets.each(ui, transport.clip_buttons.iter().rev(), "");
        in_the_rest(ui, |ui| {
            widgets.each(ui, &transport.under_way, "");
            ui.add(Label::new(news.map_or(theme::quiet(transport.standing), theme::news)).truncate());
        });
    });
}

/// Clicks and keys are marked above it, and changes of parameters below.
fn show_timeline(ui: &mut Ui, status: &Status, commands: &mut Vec<Command>) {
    let Transport { acts, clip, .. } = &status.panel.transport;
    let size = vec2((ui.available_width() - CLOCK_WIDTH).max(20.0), 22.0);
    let (whole, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "timeline"));
    let (track, length) = (whole.shrink2(vec2(KNOB, 9.0)), status.length.max(1));
    let place = |frames: u64| track.min.x + track.width() * (frames as f32 / length as f32).min(1.0);
    let frames_at =
        |x: f32| (f64::from((x - track.min.x) / track.width()).clamp(0.0, 1.0) * length as f64).round() as u64;

    let painter = ui.painter().clone();
    if *clip != Clip::default() {
        let frames = clip.frames(length);
        let marked = Rect::from_x_y_ranges(place(frames.start)..=place(frames.end), whole.y_range());
        painter.rect_filled(marked, 2.0, ACCENT.gamma_multiply(0.16));
    }
    painter.rect_filled(track, 2.0, WELL);
    painter.rect_filled(track.with_max_x(place(status.position)), 2.0, ACCENT.gamma_multiply(0.6));
    for (kind, color, rows) in [
        (Act::Touch, QUIET, whole.min.y + 1.0..=track.min.y - 2.0),
        (Act::Change, GOLD, track.max.y + 2.0..=whole.max.y - 1.0),
    ] {
        let mut places: Vec<f32> = acts.0.iter().filter(|act| act.1 == kind).map(|act| place(act.0).round()).collect();
        places.dedup();
        for x in places {
            painter.vline(x, rows.clone(), Stroke::new(1.5_f32, color));
        }
    }
    for (edge, at) in [(ClipEdge::Start, clip.start), (ClipEdge::End, clip.end)] {
        let Some(x) = at.map(place) else { continue };
        painter.vline(x, whole.y_range(), Stroke::new(2.5_f32, ACCENT));
        let grip = Rect::from_x_y_ranges(x - 4.0..=x + 4.0, whole.y_range());
        let handle = ui.interact(grip, response.id.with(edge as u8), Sense::DRAG);
        if let Some(to) = handle.interact_pointer_pos()
            && handle.drag_delta().x != 0.0
        {
            commands.push(Command::MarkClip { edge, at: Some(frames_at(to.x)) });
        }
        handle.on_hover_cursor(CursorIcon::ResizeHorizontal);
    }
    painter.circle_filled(pos2(place(status.position), track.center().y), KNOB, TEXT);

    if let Some(frames) = response.interact_pointer_pos().map(|at| frames_at(at.x).max(1))
        && frames != status.position
    {
        commands.push(Command::Seek { frames });
    }
}
