//! The first screen: a real picture of every sketch, and the recent takes.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use nannou::prelude::egui::{
    self, ColorImage, CursorIcon, Margin, RichText, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2,
};

use super::{controls, keys, theme, transport};
use crate::math::Size;
use crate::raster::Pixel;
use crate::session::{News, gallery};
use crate::sketch::Catalog;

const THUMBNAIL: Size = Size { width: 480, height: 480 };
const NARROWEST_CARD: f32 = 180.0;
const GAP: f32 = 20.0;

pub struct Gallery {
    /// Each sketch's name, and a line about it.
    titles: Vec<(String, String)>,
    thumbnails: Vec<Option<TextureHandle>>,
    /// Until they have all been drawn.
    arriving: Option<Receiver<(usize, Vec<Pixel>)>>,
}

impl Gallery {
    pub fn new(catalog: &Catalog) -> Self {
        let (sender, arriving) = mpsc::channel();
        let titles: Vec<_> = catalog.titles().map(|(name, about)| (name.to_owned(), about.to_owned())).collect();
        for (index, (name, _)) in titles.iter().cloned().enumerate() {
            let (sender, catalog) = (sender.clone(), catalog.clone());
            std::thread::spawn(move || {
                gallery::cover(&catalog, &name, THUMBNAIL).map(|pixels| sender.send((index, pixels)).ok()).ok();
            });
        }
        Self { thumbnails: vec![None; titles.len()], titles, arriving: Some(arriving) }
    }

    pub fn is_moving(&self) -> bool {
        self.arriving.is_some()
    }

    /// Returns the SOURCE that was clicked.
    pub fn show(&mut self, ui: &mut Ui, recent: &[(String, PathBuf)], news: Option<&News>) -> Option<PathBuf> {
        match self.arriving.as_ref().map(Receiver::try_recv) {
            Some(Ok((index, pixels))) => {
                let image = ColorImage::from_rgba_premultiplied(
                    [THUMBNAIL.width as usize, THUMBNAIL.height as usize],
                    pixels.as_flattened(),
                );
                self.thumbnails[index] = Some(ui.ctx().load_texture(&self.titles[index].0, image, Default::default()));
            }
            Some(Err(TryRecvError::Disconnected)) => self.arriving = None,
            _ => {}
        }
        let mut chosen = None;
        let contents = |ui: &mut Ui| {
            ui.label(RichText::new("wanderbook").size(30.0));
            ui.label(news.map_or(
                theme::quiet(keys::how_to_open(
                    "Choose a sketch, or drop a take, an exported picture or a p5.js sketch here.",
                    "Choose a sketch.",
                )),
                transport::headline,
            ));
            ui.add_space(GAP / 2.0);
            let columns = (((ui.available_width() + GAP) / (NARROWEST_CARD + GAP)) as usize).clamp(1, 5);
            let side = ((ui.available_width() + GAP) / columns as f32 - GAP).min(400.0);
            for (sketches, thumbnails) in self.titles.chunks(columns).zip(self.thumbnails.chunks(columns)) {
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = GAP;
                    for ((name, about), thumbnail) in sketches.iter().zip(thumbnails) {
                        chosen = card(ui, name, about, thumbnail.as_ref(), side)
                            .then(|| name.clone().into())
                            .or(chosen.take());
                    }
                });
                ui.add_space(4.0);
            }
            if !recent.is_empty() {
                theme::section(ui, "recent takes");
            }
            ui.horizontal_wrapped(|ui| {
                for (label, path) in recent {
                    let clicked = ui.button(label).on_hover_text(path.to_string_lossy()).clicked();
                    chosen = clicked.then(|| path.clone()).or(chosen.take());
                }
            });
            ui.add_space(GAP / 2.0);
            ui.set_max_width(420.0);
            chosen = controls::file_to_open(ui).or(chosen.take());
        };
        let page = egui::CentralPanel::default().frame(theme::frame(Margin::symmetric(36, 22)));
        page.show_inside(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, contents));
        chosen
    }
}

/// Returns whether it was clicked.
fn card(ui: &mut Ui, name: &str, about: &str, thumbnail: Option<&TextureHandle>, side: f32) -> bool {
    let card = ui.vertical(|ui| {
        ui.set_width(side);
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
        match thumbnail {
            Some(texture) => egui::Image::new(texture).corner_radius(8).paint_at(ui, rect),
            None => drop(ui.painter().rect_filled(rect, 8, theme::WELL)),
        }
        let edge =
            if response.hovered() { Stroke::new(2.0_f32, theme::ACCENT) } else { Stroke::new(1.0_f32, theme::WELL) };
        ui.painter().rect_stroke(rect, 8, edge, StrokeKind::Outside);
        ui.label(RichText::new(name).size(15.0));
        ui.label(theme::quiet(about));
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    });
    card.inner
}
