//! The user's takes in the gallery, each with its picture and its buttons.

use std::path::PathBuf;

use nannou::prelude::egui::{Button, CollapsingHeader, Key, RichText, TextEdit, Ui};

use super::requests::Requests;
use super::theme;
use super::thumbnails::{self, Thumbnails};
use crate::session::gallery::Subject;
use crate::session::shelf::{Card, Change, Changed, Group, Shelf};
use crate::session::{Command, Folders, News};

/// Its three buttons fit under a card this wide.
const NARROWEST: f32 = 150.0;

pub struct ShelfView {
    folders: Folders,
    groups: Vec<Group>,
    /// The take whose title is being typed, and that title.
    renaming: Option<(PathBuf, String)>,
    last: Option<Changed>,
}

impl ShelfView {
    pub fn new(folders: &Folders) -> Self {
        Self { folders: folders.clone(), groups: Shelf::new(folders).groups(), renaming: None, last: None }
    }

    /// Says what was last done, with a button to take it back. Returns whether there was anything to say.
    pub fn show_last_change(&mut self, ui: &mut Ui, requests: &mut Requests) -> bool {
        let Some(Changed { said, path, undo }) = &self.last else { return false };
        ui.label(theme::small(said));
        if let Some(undo) = undo.clone().filter(|_| ui.button("undo").clicked()) {
            self.change(path.clone(), undo, requests);
            self.last = None;
        }
        true
    }

    pub fn show(&mut self, ui: &mut Ui, thumbnails: &mut Thumbnails, requests: &mut Requests) {
        let mut wanted = None;
        for Group { heading, about, starts_open, cards } in &self.groups {
            let title = RichText::new(format!("{heading} ({})", cards.len())).color(theme::ACCENT).small();
            CollapsingHeader::new(title).id_salt(heading).default_open(*starts_open).show_unindented(ui, |ui| {
                if !about.is_empty() {
                    ui.label(theme::quiet(about));
                }
                // One row is shown until more are asked for, so that the sketches stay in view.
                let (columns, id) = (thumbnails::columns(ui, NARROWEST), ui.id().with("rows"));
                let rows = ui.data(|data| data.get_temp(id)).unwrap_or(1_usize);
                let shown = &cards[..cards.len().min(rows * columns)];
                thumbnails::in_rows(ui, shown, NARROWEST, |ui, card, side| {
                    let lines = [RichText::new(&card.title), theme::quiet(&card.when)];
                    if thumbnails.card(ui, Subject::Source(card.path.clone()), side, false, &lines).clicked() {
                        requests.commands.push(Command::Open { path: card.path.clone() });
                    }
                    if let Some(change) = show_offers(ui, card, &mut self.renaming) {
                        wanted = Some((card.path.clone(), change));
                    }
                });
                if shown.len() < cards.len() && ui.button(format!("more of {heading}")).clicked() {
                    ui.data_mut(|data| data.insert_temp(id, 4 * rows));
                }
            });
        }
        if let Some((path, change)) = wanted {
            self.change(path, change, requests);
        }
    }

    fn change(&mut self, path: PathBuf, change: Change, requests: &mut Requests) {
        let shelf = Shelf::new(&self.folders);
        self.last = shelf.change(&path, change).map_err(|error| requests.news.push(News::Trouble(error))).ok();
        self.groups = shelf.groups();
    }
}

fn show_offers(ui: &mut Ui, card: &Card, renaming: &mut Option<(PathBuf, String)>) -> Option<Change> {
    if let Some((_, title)) = renaming.as_mut().filter(|(path, _)| *path == card.path) {
        let field = ui.add(TextEdit::singleline(title));
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("its new name"));
        if !field.lost_focus() {
            field.request_focus();
            return None;
        }
        let counts = !ui.input(|input| input.key_pressed(Key::Escape));
        return renaming
            .take()
            .filter(|(_, title)| counts && *title != card.title)
            .map(|(_, title)| Change::Rename(title));
    }
    let mut wanted = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for offer in &card.offers {
            let button = ui.add(Button::new(theme::quiet(offer.text)));
            ui.ctx().accesskit_node_builder(button.id, |node| node.set_label(format!("{} {}", offer.text, card.title)));
            match &offer.change {
                _ if !button.clicked() => {}
                Change::Rename(title) => *renaming = Some((card.path.clone(), title.clone())),
                change => wanted = Some(change.clone()),
            }
        }
    });
    wanted
}
