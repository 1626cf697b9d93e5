//! The panel beside the canvas.

use std::collections::BTreeMap;

use nannou::prelude::egui::{Align, ComboBox, Layout, ScrollArea, Ui};

use super::controls::{self, menu, row};
use super::keys::Shortcut;
use super::saving::Saving;
use super::sketch_view::Requests;
use super::{readouts, theme};
use crate::export::paper_size::{PaperSize, USUAL_DPI};
use crate::math::{Size, seed_from};
use crate::params::Given;
use crate::session::{Command, Status};

const SHAPES: [(&str, u32, u32); 5] = [
    ("square", 1080, 1080),
    ("wide, 16:9", 1920, 1080),
    ("tall, 9:16", 1080, 1920),
    ("4:5", 1080, 1350),
    ("3:2", 1620, 1080),
];

#[derive(Default)]
pub struct Panel {
    /// By parameter: what was sent and is not yet answered. A slider must not jump back meanwhile.
    edits: BTreeMap<usize, Given>,
    pub saving: Saving,
}

impl Panel {
    pub fn forget_edits(&mut self) {
        self.edits.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, status: &Status, requests: &mut Requests) {
        ui.horizontal(|ui| {
            ui.heading(&status.sketch.name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (label, shortcut) in [("?", Shortcut::Help), ("gallery", Shortcut::Gallery)] {
                    requests.shortcuts.extend(ui.button(label).clicked().then_some(shortcut));
                }
            });
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(theme::quiet(&status.sketch.controls));
            ui.add_space(6.0);
            self.show_start(ui, status, requests);
            // A script makes its own canvas.
            if status.sketch.script.is_none() {
                self.show_shape(ui, status, requests);
            }
            // A script's readouts grow as it prints, and must not push its controls about.
            let readouts_are_last = status.sketch.script.is_some();
            if !readouts_are_last {
                readouts::show(ui, &status.readouts);
            }
            theme::section(ui, "parameters");
            for (index, (param, value)) in status.sketch.params.iter().zip(&status.values).enumerate() {
                if let Some(given) = controls::show(ui, param, value, self.edits.get(&index)) {
                    self.edits.insert(index, given.clone());
                    requests.commands.push(Command::Set(index, given));
                }
            }
            if readouts_are_last {
                readouts::show(ui, &status.readouts);
            }
            theme::section(ui, "save");
            self.saving.show(ui, status, requests);
        });
    }

    fn show_start(&self, ui: &mut Ui, status: &Status, requests: &mut Requests) {
        row(ui, "seed", "A number, or any text. The same seed gives the same run. A change starts a new take.", |ui| {
            let typed =
                ui.allocate_ui([84.0, 18.0].into(), |ui| controls::line(ui, "seed", &status.seed.to_string(), ""));
            requests.commands.extend(typed.inner.map(|text| Command::Restart { seed: seed_from(&text) }));
            for (label, shortcut) in [("new", Shortcut::NewSeed), ("restart", Shortcut::Restart)] {
                requests.shortcuts.extend(ui.button(label).clicked().then_some(shortcut));
            }
        });
        row(ui, "preset", "Starts a new take with other parameters.", |ui| {
            ComboBox::from_id_salt("presets").selected_text("choose").width(ui.available_width() - 60.0).show_ui(
                ui,
                |ui| {
                    for preset in &status.sketch.presets {
                        requests.commands.extend(
                            ui.selectable_label(false, preset.name).clicked().then_some(Command::Preset(*preset)),
                        );
                    }
                    for path in &status.saved_presets {
                        let clicked = ui
                            .selectable_label(false, path.file_stem().unwrap_or_default().to_string_lossy())
                            .clicked();
                        requests.commands.extend(clicked.then(|| Command::Open(path.clone())));
                    }
                },
            );
            let reset = ui.button("reset").on_hover_text("Puts every parameter back to its default.");
            requests.commands.extend(reset.clicked().then_some(Command::ResetParams));
        });
    }

    /// A paper gives the very canvas that `--paper` does, so that the piece on screen is the one printed.
    fn show_shape(&mut self, ui: &mut Ui, status: &Status, requests: &mut Requests) {
        let screens = SHAPES.map(|(name, width, height)| (name.to_owned(), Size { width, height }, None));
        let papers =
            PaperSize::all().filter_map(|(name, paper)| Some((name, paper.pixels(USUAL_DPI).ok()?, Some(paper))));
        let shapes: Vec<_> = screens.into_iter().chain(papers).collect();
        let current = shapes
            .iter()
            .find(|shape| shape.1 == status.shape)
            .map_or(status.shape.to_string(), |shape| shape.0.clone());
        row(ui, "canvas", "Its shape. A change starts a new take.", |ui| {
            let names: Vec<&str> = shapes.iter().map(|shape| shape.0.as_str()).collect();
            let chosen = menu(ui, "shape", &current, &names);
            if let Some(&(_, size, paper)) = shapes.iter().find(|shape| Some(&shape.0.as_str()) == chosen) {
                self.saving.paper = paper;
                requests.commands.push(Command::Reshape(size));
            }
        });
    }
}
