//! Where the parts of the session's panel go, beside the canvas.

use nannou::prelude::egui::{self, CollapsingHeader, Label, Margin, RichText, ScrollArea, Ui};

use super::theme;
use super::widgets::{Widgets, from_the_right, in_the_rest};
use crate::session::Status;
use crate::session::panel::Panel;

pub fn show(ui: &mut Ui, status: &Status, shows_options: &mut bool, widgets: &mut Widgets) {
    let (name, panel) = (&status.sketch.name, &status.panel);
    from_the_right(ui, |ui| {
        widgets.each(ui, panel.top.iter().rev(), "");
        in_the_rest(ui, |ui| {
            ui.add(Label::new(RichText::new(name).heading()).truncate());
        });
    });
    let foot = egui::Panel::bottom("saving").resizable(false).frame(theme::frame(Margin { top: 9, ..Margin::ZERO }));
    foot.show_inside(ui, |ui| show_foot(ui, panel, shows_options, widgets));
    // The bar must not lie over the waves.
    ui.spacing_mut().scroll.floating_allocated_width = 12.0;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for section in &panel.sections {
            let Some(title) = &section.title else {
                widgets.rows(ui, &section.rows);
                continue;
            };
            let header = CollapsingHeader::new(RichText::new(title).color(theme::ACCENT)).id_salt((name, title));
            header.default_open(section.starts_open).show_unindented(ui, |ui| {
                widgets.rows(ui, &section.rows);
                ui.add_space(4.0);
            });
        }
    });
}

fn show_foot(ui: &mut Ui, panel: &Panel, shows_options: &mut bool, widgets: &mut Widgets) {
    if *shows_options {
        widgets.rows(ui, &panel.save_options);
        ui.add_space(4.0);
    }
    let Some((buttons, under_way)) = panel.foot.split_last() else { return };
    widgets.rows(ui, under_way);
    from_the_right(ui, |ui| {
        ui.toggle_value(shows_options, "more").on_hover_text("Size, paper, loops, presets and the take's file.");
        in_the_rest(ui, |ui| widgets.rows(ui, std::slice::from_ref(buttons)));
    });
}
