//! The first screen: the user's recent takes and own sketches, and a real picture of every sketch in the book.

use std::path::{Path, PathBuf};

use nannou::prelude::egui::{self, Align, Layout, Margin, RichText, ScrollArea, Ui};

use super::picker::Wanted;
use super::requests::Requests;
use super::thumbnails::Thumbnails;
use super::{keys, theme};
use crate::session::gallery::{Subject, own_sketches, recent_takes};
use crate::session::{Command, Folders, News};
use crate::sketch::Catalog;

const GAP: f32 = 20.0;

/// A SOURCE, and the lines under its picture.
type Card = (PathBuf, Vec<RichText>);

/// Some cards under a heading, and the least width of each.
pub struct Gallery([(&'static str, Vec<Card>, f32); 3]);

impl Gallery {
    pub fn new(catalog: &Catalog, folders: &Folders) -> Self {
        let small = |all: Vec<(String, PathBuf)>| {
            all.into_iter().map(|(label, path)| (path, vec![theme::quiet(label)])).collect()
        };
        let book = catalog
            .titles()
            .map(|(name, about)| (name.into(), vec![RichText::new(name).size(15.0), theme::quiet(about)]));
        Self([
            ("recent takes", small(recent_takes(folders)), 100.0),
            ("your sketches in this folder", small(own_sketches(Path::new("."), &*folders.storage)), 100.0),
            ("sketches", book.collect(), 180.0),
        ])
    }

    pub fn show(&self, ui: &mut Ui, news: Option<&News>, thumbnails: &mut Thumbnails, requests: &mut Requests) {
        let contents = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("wanderbook").size(30.0));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add_space(GAP);
                    if ui.button("open a file").clicked() {
                        requests.file = Some(Wanted { field: None, endings: &[] });
                    }
                });
            });
            let advice = keys::how_to_open(
                "Choose a sketch, or drop a take, an exported picture or a p5.js sketch here.",
                "Choose a sketch.",
            );
            ui.label(news.map_or(theme::quiet(advice), theme::news));
            for (heading, cards, narrowest) in self.0.iter().filter(|(_, cards, _)| !cards.is_empty()) {
                theme::section(ui, heading);
                let columns = (((ui.available_width() + GAP) / (narrowest + GAP)) as usize).max(1);
                let side = ((ui.available_width() + GAP) / columns as f32 - GAP - 1.0).min(400.0);
                for row in cards.chunks(columns) {
                    ui.horizontal_top(|ui| {
                        ui.spacing_mut().item_spacing.x = GAP;
                        for (path, lines) in row {
                            let card = thumbnails.card(ui, Subject::Source(path.clone()), side, false, lines);
                            if card.clicked() {
                                requests.commands.push(Command::Open { path: path.clone() });
                            }
                        }
                    });
                    ui.add_space(4.0);
                }
            }
        };
        let page = egui::CentralPanel::default().frame(theme::frame(Margin::symmetric(36, 22)));
        page.show_inside(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, contents));
    }
}
