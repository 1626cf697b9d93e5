//! The foot of the panel, from which everything is saved. It never scrolls out of view.

use nannou::prelude::egui::{Button, Checkbox, DragValue, Key, ProgressBar, RichText, TextEdit, Ui};

use super::controls::{beside, menu, row};
use super::keys::Shortcut;
use super::requests::Requests;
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
    loops: bool,
    shows_options: bool,
    plot: PlotSettings,
}

impl Default for Saving {
    fn default() -> Self {
        Self {
            preset_name: String::new(),
            records: EXPORTS[0].0,
            exports: "PNG",
            loops: false,
            shows_options: false,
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
        ExportChoice {
            format,
            scale: self.scale,
            paper,
            plot: (name == PLOT).then_some(self.plot),
            finish,
            loops: self.loops,
        }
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
        if self.shows_options {
            self.show_options(ui, status, requests);
            ui.add_space(4.0);
        }
        for (path, share) in &status.exports {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let (_, cancel) = beside(
                ui,
                |ui| ui.add(ProgressBar::new(*share as f32).text(RichText::new(name).small())),
                |ui| ui.button("cancel"),
            );
            requests.commands.extend(cancel.clicked().then(|| Command::Cancel(path.clone())));
        }
        let (choice, names) = (self.choice(self.exports), EXPORTS.map(|(name, _)| name));
        let buttons = |ui: &mut Ui| {
            ui.toggle_value(&mut self.shows_options, "more")
                .on_hover_text("Size, paper, loops, presets and the take's file.");
            let record = if status.recording { RichText::new("stop").color(theme::ALARM) } else { "record".into() };
            let record = ui.button(record).on_hover_text(format!(
                "Records {} from the in mark, or from now, until the out mark or `stop`.",
                self.records
            ));
            requests.shortcuts.extend(record.clicked().then_some(Shortcut::Record));
            let help = if choice.format.is_still() {
                "Saves this moment."
            } else {
                "Saves what is between the marks, or else the whole take."
            };
            let save = ui.add(Button::new("save").fill(theme::ACCENT.gamma_multiply(0.45))).on_hover_text(help);
            requests.commands.extend(save.clicked().then_some(Command::Export(choice)));
        };
        if let (Some(&name), ()) = beside(ui, |ui| menu(ui, "exports", self.exports, &names), buttons) {
            self.exports = name;
            self.records = if names[..RECORDABLE].contains(&name) { name } else { self.records };
        }
    }

    fn show_options(&mut self, ui: &mut Ui, status: &Status, requests: &mut Requests) {
        let choice = self.choice(self.exports);
        if choice.paper.is_none() && choice.plot.is_none() {
            row(ui, "size", "How large recordings and exports are, beside the take's own size.", |ui| {
                ui.add(DragValue::new(&mut self.scale).range(0.05..=16.0).speed(0.02).max_decimals(2).prefix("x "));
                let size = status.shape.as_point() * self.scale;
                ui.label(theme::quiet(format!("{:.0} x {:.0}", size.x, size.y)));
            });
        }
        if choice.format.is_still() {
            self.show_paper(ui);
        }
        if choice.plot.is_some() {
            self.show_pens(ui);
        } else {
            row(ui, "leave out", "Guides are grids, keys, scores and captions.", |ui| {
                ui.checkbox(&mut self.finish.bare, "guides");
                ui.add_enabled(
                    !choice.format.needs_background(),
                    Checkbox::new(&mut self.finish.transparent, "background"),
                );
            });
        }
        if choice.format.can_loop() {
            row(ui, "loop", "What is saved joins its own start.", |ui| ui.checkbox(&mut self.loops, ""));
        }
        row(ui, "record as", "What `record` and V write.", |ui| {
            self.records = menu(ui, "records", self.records, &EXPORTS.map(|(name, _)| name)[..RECORDABLE])
                .copied()
                .unwrap_or(self.records);
        });
        row(ui, "as a preset", "Keeps the parameters and the seed under a name.", |ui| {
            let name = TextEdit::singleline(&mut self.preset_name).hint_text("name").desired_width(f32::INFINITY);
            let (field, button) = beside(ui, |ui| ui.add(name), |ui| ui.button("keep"));
            if button.clicked() || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))) {
                requests.commands.push(Command::SavePreset(std::mem::take(&mut self.preset_name)));
            }
        });
        if let Some(name) = &status.sketch.keepsake {
            row(ui, name, "What you have made in this sketch.", |ui| {
                requests.shortcuts.extend(ui.button("keep").clicked().then_some(Shortcut::Keepsake));
            });
        }
        row(ui, "the take", "It is written as you play.", |ui| {
            let (path, standing) = (
                status.take_file.to_string_lossy(),
                if status.unsaved.is_none() { "is being kept" } else { "is not saved" },
            );
            if beside(ui, |ui| ui.label(theme::quiet(standing)), |ui| ui.button("copy its path").on_hover_text(&*path))
                .1
                .clicked()
            {
                ui.ctx().copy_text(path.into());
            }
        });
    }
}
