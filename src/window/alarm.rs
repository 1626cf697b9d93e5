//! A notice over the canvas, for trouble that lasts. It shows even when the panel is hidden.

use nannou::prelude::egui::{self, Align2, Area, Margin, Rect, RichText, Stroke, vec2};

use super::theme::{self, ALARM};
use crate::session::panel::Alarm;

const MARGIN: f32 = 12.0;

pub fn show(context: &egui::Context, over: Rect, alarms: &[Alarm]) {
    if alarms.is_empty() {
        return;
    }
    let area = Area::new("alarm".into()).pivot(Align2::LEFT_TOP).fixed_pos(over.min + vec2(MARGIN, MARGIN));
    area.interactable(false).show(context, |ui| {
        theme::frame(Margin::same(MARGIN as i8)).corner_radius(8).stroke(Stroke::new(1.0_f32, ALARM)).show(ui, |ui| {
            ui.set_width((over.width() - 4.0 * MARGIN).max(60.0));
            for Alarm { trouble, advice } in alarms {
                ui.label(RichText::new(trouble).color(ALARM));
                ui.label(theme::quiet(*advice));
            }
        });
    });
}
