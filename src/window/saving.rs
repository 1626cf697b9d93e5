//! The part of the panel from which things are saved.

use nannou::prelude::egui::{self, DragValue, ProgressBar, TextEdit, Ui};

use super::controls::{self, menu, row};
use super::keys::Shortcut;
use super::sketch_view::Requests;
use super::theme;
use crate::export::paper_size::{PaperSize, USUAL_DPI};
use crate::export::{Finish, Format, PlotSettings};
use crate::session::{Command, ExportChoice, Status};

/// The first `RECORDABLE` of these can also be recorded.
const EXPORTS: [(&str, Format); 12] = [
    ("numbered PNGs", Format::Frames),
    ("GIF", Format::Gif),
    ("MP4", Format::Mp4),
    ("WebM", Format::WebM),
    ("PNG", Format::Png),
    ("JPEG", Format::Jpeg),
    ("PDF", Format::Pdf),
    ("SVG", Format::Svg),
    (PLOT, Format::Svg),
    ("WAV", Format::Wav),
    ("take", Format::Take),
    ("trace", Format::Trace),
];
const RECORDABLE: usize = 4;
const PLOT: &str = "SVG for a plotter";

const NO_PAPER: &str = "none";

pub struct Saving {
    preset_name: String,
    records: &'static str,
    exports: &'static str,
    scale: f64,
    pub paper: Option<PaperSize>,
    dpi: u32,
    finish: Finish,
    plot: PlotSettings,
}

impl Default for Saving {
    fn default() -> Self {
        Self {
            preset_name: String::new(),
            records: EXPORTS[0].0,
            exports: "GIF",
            scale: 1.0,
            paper: None,
            dpi: USUAL_DPI,
            finish: Finish::default(),
            plot: PlotSettings::USUAL,
        }
    }
}

impl Saving {
    pub fn recording_choice(&self) -> ExportChoice {
        self.choice(self.records)
    }

    fn choice(&self, name: &str) -> ExportChoice {
        let format = EXPORTS.iter().find(|(known, _)| *known == name).map_or(Format::Png, |&(_, format)| format);
        let finish = Finish { transparent: self.finish.transparent && !format.needs_background(), ..self.finish };
        let paper = self.paper.filter(|_| format.is_still()).map(|paper| (paper, self.dpi));
        ExportChoice { format, scale: self.scale, paper, plot: (name == PLOT).then_some(self.plot), finish }
    }

    fn show_paper(&mut self, ui: &mut Ui) {
        row(ui, "paper", "Prints at this true size.", |ui| {
            if self.paper.is_some() && self.exports != PLOT {
                ui.add(DragValue::new(&mut self.dpi).range(10..=1200).suffix(" dpi"));
            }
            let names: Vec<String> =
                [NO_PAPER.into()].into_iter().chain(PaperSize::all().map(|(name, _)| name)).collect();
            let current = PaperSize::all()
                .find(|&(_, paper)| Some(paper) == self.paper)
                .map_or(NO_PAPER.into(), |(name, _)| name);
            self.paper = menu(ui, "paper", &current, &names).map_or(self.paper, |name| name.parse().ok());
        });
    }

    fn show_pens(&mut self, ui: &mut Ui) {
        let plot = &mut self.plot;
        row(ui, "pens", "How many, and how wide their line is.", |ui| {
            ui.add(DragValue::new(&mut plot.pens).range(1..=32));
            ui.add(DragValue::new(&mut plot.pen_width).range(0.01..=20.0).speed(0.01).suffix(" mm"));
            let mut hatches = plot.hatch.is_some();
            ui.checkbox(&mut hatches, "hatch").on_hover_text("Fills shapes with lines.");
            plot.hatch = hatches.then_some(PlotSettings::USUAL_HATCH * plot.pen_width);
        });
        row(ui, "margin", "From the paper's edge to the drawing.", |ui| {
            ui.add(DragValue::new(&mut plot.margin).range(0.0..=1000.0).suffix(" mm"));
        });
    }

    pub fn show(&mut self, ui: &mut Ui, status: &Status, requests: &mut Requests) {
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
        });
        if self.choice(self.exports).format.is_still() {
            self.show_paper(ui);
        }
        if self.exports == PLOT {
            self.show_pens(ui);
        }
        row(ui, "leave out", "Guides are grids, keys, scores and captions.", |ui| {
            ui.checkbox(&mut self.finish.bare, "guides");
            ui.checkbox(&mut self.finish.transparent, "background");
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
