//! The first screen: the user's takes and own sketches, and a real picture of every sketch in the book.

use std::path::{Path, PathBuf};

use nannou::prelude::egui::{self, Align, Layout, Margin, RichText, ScrollArea, Ui};

use super::picker::Wanted;
use super::requests::Requests;
use super::shelf::ShelfView;
use super::thumbnails::{self, Thumbnails};
use super::{keys, theme};
use crate::session::gallery::{Subject, own_sketches};
use crate::session::{Command, Folders, News};
use crate::sketch::Catalog;

/// A SOURCE, and the lines under its picture.
type Card = (PathBuf, Vec<RichText>);

pub struct Gallery {
    shelf: ShelfView,
    /// Some cards under a heading, and the least width of each.
    sketches: [(&'static str, Vec<Card>, f32); 2],
}

impl Gallery {
    pub fn new(catalog: &Catalog, folders: &Folders) -> Self {
        let own = own_sketches(Path::new("."), &*folders.storage);
        let own = own.into_iter().map(|(label, path)| (path, vec![theme::quiet(label)]));
        let book = catalog
            .titles()
            .map(|(name, about)| (name.into(), vec![RichText::new(name).size(15.0), theme::quiet(about)]));
        Self {
            shelf: ShelfView::new(folders),
            sketches: [("your sketches in this folder", own.collect(), 100.0), ("sketches", book.collect(), 180.0)],
        }
    }

    pub fn show(&mut self, ui: &mut Ui, news: Option<&News>, thumbnails: &mut Thumbnails, requests: &mut Requests) {
        let page = egui::CentralPanel::default().frame(theme::frame(Margin::symmetric(36, 22)));
        page.show_inside(ui, |ui| {
            self.show_top(ui, news, requests);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.shelf.show(ui, thumbnails, requests);
                for (heading, cards, narrowest) in self.sketches.iter().filter(|(_, cards, _)| !cards.is_empty()) {
                    theme::section(ui, heading);
                    thumbnails::in_rows(ui, cards, *narrowest, |ui, (path, lines), side| {
                        if thumbnails.card(ui, Subject::Source(path.clone()), side, false, lines).clicked() {
                            requests.commands.push(Command::Open { path: path.clone() });
                        }
                    });
                }
            });
        });
    }

    /// It does not scroll away, so that `undo` is always at hand.
    fn show_top(&mut self, ui: &mut Ui, news: Option<&News>, requests: &mut Requests) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("wanderbook").size(30.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("open a file").clicked() {
                    requests.file = Some(Wanted { field: None, endings: &[] });
                }
            });
        });
        let advice = keys::how_to_open(
            "Choose a sketch, or drop a take, an exported picture or a p5.js sketch here.",
            "Choose a sketch.",
        );
        ui.horizontal_wrapped(|ui| {
            ui.set_min_height(22.0);
            if matches!(news, Some(News::Trouble(_))) || !self.shelf.show_last_change(ui, requests) {
                ui.label(news.map_or(theme::quiet(advice), theme::news));
            }
        });
    }
}
