//! The panel beside the canvas.

use nannou::prelude::egui::{self, Margin, Popup, ScrollArea, Ui};

use super::controls::{self, beside, menu, row};
use super::keys::Shortcut;
use super::parameters::Parameters;
use super::picker::Wanted;
use super::requests::Requests;
use super::saving::Saving;
use super::thumbnails::Thumbnails;
use super::{readouts, theme};
use crate::export::paper_size::PaperSize;
use crate::io::files;
use crate::math::{Size, seed_from};
use crate::params::Asset;
use crate::session::gallery::Subject;
use crate::session::{Command, Status};
use crate::sound::Song;

const DEFAULTS: &str = "defaults";
const PRESET_SIDE: f32 = 104.0;
const PRESETS_ACROSS: usize = 3;

#[derive(Default)]
pub struct Panel {
    pub parameters: Parameters,
    pub saving: Saving,
    /// The size of the screen, if it is known.
    pub screen: Option<Size>,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, status: &Status, thumbnails: &mut Thumbnails, requests: &mut Requests) {
        let buttons = |ui: &mut Ui| {
            for (label, shortcut) in [("?", Shortcut::Help), ("gallery", Shortcut::Gallery)] {
                requests.shortcuts.extend(ui.button(label).clicked().then_some(shortcut));
            }
            if ui
                .button("open")
                .on_hover_text("A take, an exported picture, a p5.js sketch, or a file for a parameter.")
                .clicked()
            {
                requests.file = Some(Wanted::Anything);
            }
        };
        beside(
            ui,
            |ui| ui.add(egui::Label::new(egui::RichText::new(&status.sketch.name).heading()).truncate()),
            buttons,
        );
        let below =
            egui::Panel::bottom("saving").resizable(false).frame(theme::frame(Margin { top: 9, ..Margin::ZERO }));
        below.show_inside(ui, |ui| self.saving.show(ui, status, requests));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(theme::quiet(&status.sketch.controls));
            ui.add_space(6.0);
            show_seed(ui, status, requests);
            show_preset(ui, status, thumbnails, requests);
            // A script makes its own canvas.
            if status.sketch.script.is_none() {
                self.show_shape(ui, status, requests);
            }
            show_song(ui, status, requests);
            // A script's readouts grow as it prints, and must not push its controls about.
            let readouts_are_last = status.sketch.script.is_some();
            if !readouts_are_last {
                readouts::show(ui, &status.readouts);
            }
            self.parameters.show(ui, status, requests);
            if readouts_are_last {
                readouts::show(ui, &status.readouts);
            }
        });
    }

    fn show_shape(&mut self, ui: &mut Ui, status: &Status, requests: &mut Requests) {
        let shapes: Vec<_> =
            self.screen.map(|size| ("this screen".into(), size, None)).into_iter().chain(PaperSize::shapes()).collect();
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

fn show_seed(ui: &mut Ui, status: &Status, requests: &mut Requests) {
    row(ui, "seed", "A number, or any text. The same seed gives the same run. A change starts a new take.", |ui| {
        let buttons = |ui: &mut Ui| {
            for (label, shortcut) in [("restart", Shortcut::Restart), ("new", Shortcut::NewSeed)] {
                requests.shortcuts.extend(ui.button(label).clicked().then_some(shortcut));
            }
        };
        let (typed, ()) = beside(ui, |ui| controls::line(ui, "seed", &status.seed.to_string(), ""), buttons);
        requests.commands.extend(typed.map(|text| Command::Restart { seed: seed_from(&text) }));
    });
}

fn show_preset(ui: &mut Ui, status: &Status, thumbnails: &mut Thumbnails, requests: &mut Requests) {
    let (name, is_unchanged) = &status.preset;
    let name = name.as_deref().unwrap_or(DEFAULTS);
    row(ui, "preset", "Starts a new take with other parameters.", |ui| {
        let title = if *is_unchanged { name.into() } else { format!("{name}, changed") };
        let main = |ui: &mut Ui| {
            ui.add(egui::Button::new(title).right_text("⏷").truncate().min_size([ui.available_width(), 18.0].into()))
        };
        let (button, reset) =
            beside(ui, main, |ui| ui.button("reset").on_hover_text("Puts every parameter back to its default."));
        requests.commands.extend(reset.clicked().then_some(Command::ResetParams));
        Popup::menu(&button).width(PRESETS_ACROSS as f32 * (PRESET_SIDE + 8.0)).show(|ui| {
            let built_in = [None].into_iter().chain(status.sketch.presets.iter().copied().map(Some));
            let built_in = built_in.map(|preset| {
                (preset.map_or(DEFAULTS, |preset| preset.name).into(), Subject::Preset(status.sketch.clone(), preset))
            });
            let saved = status.saved_presets.iter().map(|path| (files::stem(path), Subject::Source(path.clone())));
            let all: Vec<(String, Subject)> = built_in.chain(saved).collect();
            ScrollArea::vertical().max_height(520.0).min_scrolled_height(520.0).show(ui, |ui| {
                for cards in all.chunks(PRESETS_ACROSS) {
                    ui.horizontal_top(|ui| {
                        for (own, subject) in cards {
                            let clicked =
                                thumbnails.card(ui, subject.clone(), PRESET_SIDE, own == name, &[own.into()]).clicked();
                            requests.commands.extend(clicked.then(|| match subject {
                                Subject::Preset(_, preset) => Command::Preset(*preset),
                                Subject::Source(path) => Command::Open(path.clone()),
                            }));
                        }
                    });
                }
            });
        });
    });
}

fn show_song(ui: &mut Ui, status: &Status, requests: &mut Requests) {
    row(ui, "song", "It plays with the piece, and numbers can follow it. A change starts a new take.", |ui| {
        let buttons = |ui: &mut Ui| {
            if ui.button("file").clicked() {
                requests.file = Some(Wanted::Song(Song::ENDINGS));
            }
            requests
                .commands
                .extend((status.song.is_some() && ui.button("remove").clicked()).then_some(Command::Song(None)));
        };
        beside(
            ui,
            |ui| ui.add(egui::Label::new(theme::quiet(status.song.as_deref().unwrap_or("none"))).truncate()),
            buttons,
        );
    });
}
