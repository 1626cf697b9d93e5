//! The panel beside the canvas.

use std::sync::atomic::Ordering::Relaxed;

use nannou::prelude::egui::{self, Align, ComboBox, DragValue, Layout, ProgressBar, ScrollArea, TextEdit, Ui};

use super::controls::{self, menu, row};
use super::keys::Shortcut;
use super::workbench::Requests;
use super::{readouts, theme};
use crate::export::output::Format;
use crate::export::plot::PlotSettings;
use crate::live::engine::Status;
use crate::live::folders::{Folders, newest_first};
use crate::live::studio::{Command, ExportChoice};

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
    folders: Folders,
    preset_name: String,
    records: &'static str,
    exports: &'static str,
    scale: f64,
    pens: usize,
}

impl Panel {
    pub fn new(folders: Folders) -> Self {
        Self { folders, preset_name: String::new(), records: EXPORTS[0].0, exports: "GIF", scale: 1.0, pens: 1 }
    }

    pub fn recording_choice(&self) -> ExportChoice {
        self.choice(self.records)
    }

    fn choice(&self, name: &str) -> ExportChoice {
        let format = EXPORTS.iter().find(|(known, _)| *known == name).map_or(Format::Png, |&(_, format)| format);
        let plot = (name == PLOT).then_some(PlotSettings { pens: self.pens, ..PlotSettings::USUAL });
        ExportChoice { format, scale: self.scale, plot }
    }

    pub fn show(&mut self, ui: &mut Ui, status: &mut Status, requests: &mut Requests) {
        ui.horizontal(|ui| {
            ui.heading(status.page.name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (label, shortcut) in [("?", Shortcut::Help), ("gallery", Shortcut::Gallery)] {
                    requests.shortcuts.extend(ui.button(label).clicked().then_some(shortcut));
                }
            });
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(theme::quiet(status.page.controls));
            ui.add_space(6.0);
            self.show_start(ui, status, requests);
            readouts::show(ui, &status.readouts);
            theme::section(ui, "parameters");
            for (index, (param, value)) in status.page.params.iter().zip(&mut status.values).enumerate() {
                requests.commands.extend(controls::show(ui, param, value).map(|given| Command::Set(index, given)));
            }
            theme::section(ui, "save");
            self.show_saving(ui, status, requests);
        });
    }

    fn show_start(&self, ui: &mut Ui, status: &Status, requests: &mut Requests) {
        row(ui, "seed", "The same seed gives the same run. A change starts a new take.", |ui| {
            let mut seed = status.seed;
            if ui.add_sized([84.0, 18.0], DragValue::new(&mut seed).speed(0.0).update_while_editing(false)).changed()
                && seed != status.seed
            {
                requests.commands.push(Command::Restart { seed });
            }
            for (label, shortcut) in [("new", Shortcut::NewSeed), ("restart", Shortcut::Restart)] {
                requests.shortcuts.extend(ui.button(label).clicked().then_some(shortcut));
            }
        });
        row(ui, "preset", "Starts a new take with other parameters.", |ui| {
            ComboBox::from_id_salt("presets").selected_text("choose").width(ui.available_width() - 60.0).show_ui(
                ui,
                |ui| {
                    for preset in status.page.presets {
                        requests.commands.extend(
                            ui.selectable_label(false, preset.name).clicked().then_some(Command::Preset(*preset)),
                        );
                    }
                    for (_, path) in
                        self.folders.presets(status.page.name).iter().flat_map(|folder| newest_first(folder))
                    {
                        let clicked = ui
                            .selectable_label(false, path.file_stem().unwrap_or_default().to_string_lossy())
                            .clicked();
                        requests.commands.extend(clicked.then_some(Command::Open(path)));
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
                self.records = menu(ui, "records", self.records, &names[..RECORDABLE]).unwrap_or(self.records)
            };
            requests.shortcuts.extend(
                with_button(ui, if status.recording { "stop" } else { "start" }, &mut choose)
                    .then_some(Shortcut::Record),
            );
        });
        row(ui, "export", "A picture is of this moment. Anything else is of the whole take.", |ui| {
            if with_button(ui, "export", &mut |ui| {
                self.exports = menu(ui, "exports", self.exports, &names).unwrap_or(self.exports)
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
            if with_button(ui, "save", &mut |ui| {
                drop(ui.add(TextEdit::singleline(&mut self.preset_name).hint_text("name")))
            }) {
                requests.commands.push(Command::SavePreset(std::mem::take(&mut self.preset_name)));
            }
        });
        ui.horizontal(|ui| {
            requests.shortcuts.extend(ui.button("save a picture").clicked().then_some(Shortcut::Picture));
            if let Some(name) = status.page.keepsake {
                requests.shortcuts.extend(ui.button(format!("save {name}")).clicked().then_some(Shortcut::Keepsake));
            }
        });
        for task in &status.tasks {
            ui.horizontal(|ui| {
                if ui.button("cancel").clicked() {
                    task.progress.cancelled.store(true, Relaxed);
                }
                let share = task.progress.done.load(Relaxed) as f32 / task.progress.total.load(Relaxed).max(1) as f32;
                ui.add(ProgressBar::new(share).text(task.path.file_name().unwrap_or_default().to_string_lossy()));
            });
        }
        if let Some(path) = &status.take_file {
            ui.label(theme::quiet(format!("This take is in {}", path.display())));
        }
    }
}
