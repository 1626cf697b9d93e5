//! The panel beside the canvas.

use std::collections::BTreeMap;

use nannou::prelude::egui::{self, Align, ComboBox, DragValue, Layout, ProgressBar, ScrollArea, TextEdit, Ui};

use super::controls::{self, menu, row};
use super::keys::Shortcut;
use super::sketch_view::Requests;
use super::{readouts, theme};
use crate::export::{Format, PlotSettings};
use crate::math::seed_from;
use crate::params::Given;
use crate::session::{Command, ExportChoice, Status};

/// The first `RECORDABLE` of these can also be recorded.
const EXPORTS: [(&str, Format); 10] = [
    ("numbered PNGs", Format::Frames),
    ("GIF", Format::Gif),
    ("MP4", Format::Mp4),
    ("WebM", Format::WebM),
    ("PNG", Format::Png),
    ("SVG", Format::Svg),
    (PLOT, Format::Svg),
    ("WAV", Format::Wav),
    ("take", Format::Take),
    ("trace", Format::Trace),
];
const RECORDABLE: usize = 4;
const PLOT: &str = "SVG for a plotter";

pub struct Panel {
    /// By parameter: what was sent and is not yet answered. A slider must not jump back meanwhile.
    edits: BTreeMap<usize, Given>,
    preset_name: String,
    records: &'static str,
    exports: &'static str,
    scale: f64,
    pens: usize,
}

impl Panel {
    pub fn new() -> Self {
        Self {
            edits: BTreeMap::new(),
            preset_name: String::new(),
            records: EXPORTS[0].0,
            exports: "GIF",
            scale: 1.0,
            pens: 1,
        }
    }

    pub fn forget_edits(&mut self) {
        self.edits.clear();
    }

    pub fn recording_choice(&self) -> ExportChoice {
        self.choice(self.records)
    }

    fn choice(&self, name: &str) -> ExportChoice {
        let format = EXPORTS.iter().find(|(known, _)| *known == name).map_or(Format::Png, |&(_, format)| format);
        let plot = (name == PLOT).then_some(PlotSettings { pens: self.pens, ..PlotSettings::USUAL });
        ExportChoice { format, scale: self.scale, plot }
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
            self.show_saving(ui, status, requests);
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

    fn show_saving(&mut self, ui: &mut Ui, status: &Status, requests: &mut Requests) {
        let names = EXPORTS.map(|(name, _)| name);
        let with_button = |ui: &mut Ui, label: &str, field: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui([ui.available_width() - 66.0, 18.0].into(), field);
            ui.add_sized(ui.available_size(), egui::Button::new(label)).clicked()
        };
        row(ui, "record", "What V records, from now until it is pressed again.", |ui| {
            let mut choose = |ui: &mut Ui| {
                self.records = menu(ui, "records", self.records, &names[..RECORDABLE]).copied().unwrap_or(self.records)
            };
            requests.shortcuts.extend(
                with_button(ui, if status.recording { "stop" } else { "start" }, &mut choose)
                    .then_some(Shortcut::Record),
            );
        });
        row(ui, "export", "A picture is of this moment. Anything else is of the whole take.", |ui| {
            if with_button(ui, "export", &mut |ui| {
                self.exports = menu(ui, "exports", self.exports, &names).copied().unwrap_or(self.exports)
            }) {
                requests.commands.push(Command::Export(self.choice(self.exports)));
            }
        });
        row(ui, "size", "How large recordings and exports are, beside the take's own size.", |ui| {
            ui.add(DragValue::new(&mut self.scale).range(0.05..=16.0).speed(0.02).max_decimals(2).prefix("x "));
            let size = status.shape.as_point() * self.scale;
            ui.label(theme::quiet(format!("{:.0} x {:.0}", size.x, size.y)));
            if self.exports == PLOT {
                ui.add(DragValue::new(&mut self.pens).range(1..=32).prefix("pens "));
            }
        });
        row(ui, "as preset", "Keeps the parameters and the seed under a name.", |ui| {
            let mut entered = false;
            let clicked = with_button(ui, "save", &mut |ui| {
                let field = ui.add(TextEdit::singleline(&mut self.preset_name).hint_text("name"));
                entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            });
            if clicked || entered {
                requests.commands.push(Command::SavePreset(std::mem::take(&mut self.preset_name)));
            }
        });
        ui.horizontal(|ui| {
            requests.shortcuts.extend(ui.button("save a picture").clicked().then_some(Shortcut::Picture));
            if let Some(name) = &status.sketch.keepsake {
                requests.shortcuts.extend(ui.button(format!("save {name}")).clicked().then_some(Shortcut::Keepsake));
            }
        });
        for (path, share) in &status.exports {
            ui.horizontal(|ui| {
                requests.commands.extend(ui.button("cancel").clicked().then(|| Command::Cancel(path.clone())));
                ui.add(ProgressBar::new(*share as f32).text(path.file_name().unwrap_or_default().to_string_lossy()));
            });
        }
        requests.commands.extend(controls::file_to_open(ui).map(Command::Open));
        if status.unsaved.is_none() {
            ui.label(theme::quiet(format!("This take is in {}", status.take_file.display())));
        }
    }
}
