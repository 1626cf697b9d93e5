//! A notice over the canvas, for trouble that lasts. It shows even when the panel is hidden.

use nannou::prelude::egui::{self, Align2, Area, Margin, Rect, RichText, Stroke, vec2};

use super::theme::{self, ALARM};
use crate::session::Status;

const MARGIN: f32 = 12.0;

pub fn show(context: &egui::Context, over: Rect, status: &Status) {
    let failed = "The take is kept. Go back or change something and press Space, or press R to restart.";
    let unsaved = "Nothing is lost while this window is open, and it keeps trying. Quitting tries the data folder too.";
    let broken = "What runs is the last version that worked. Save again to try again.";
    let troubles = [
        status.broken_edit.as_ref().map(|error| (error.to_string(), broken)),
        status.failure.as_ref().map(|failure| (failure.to_string(), failed)),
        status.unsaved.as_ref().map(|trouble| (format!("The take is not being saved: {trouble}"), unsaved)),
    ];
    if troubles.iter().all(Option::is_none) {
        return;
    }
    let area = Area::new("alarm".into()).pivot(Align2::LEFT_TOP).fixed_pos(over.min + vec2(MARGIN, MARGIN));
    area.interactable(false).show(context, |ui| {
        theme::frame(Margin::same(MARGIN as i8)).corner_radius(8).stroke(Stroke::new(1.0_f32, ALARM)).show(ui, |ui| {
            ui.set_width((over.width() - 4.0 * MARGIN).max(60.0));
            for (trouble, advice) in troubles.into_iter().flatten() {
                ui.label(RichText::new(trouble).color(ALARM));
                ui.label(theme::quiet(advice));
            }
        });
    });
}
