//! The first screen: a real picture of every sketch, and the recent takes.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use chrono::{DateTime, Local};
use nannou::prelude::egui::{
    self, ColorImage, CursorIcon, Margin, RichText, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2,
};

use super::{theme, transport};
use crate::export::job::Progress;
use crate::export::raster::Pixel;
use crate::export::sheet::thumbnail;
use crate::live::folders::{Folders, newest_first};
use crate::live::journal::IDLE;
use crate::live::studio::News;
use crate::sketch::page::Page;
use crate::take::size::Size;
use crate::take::{Take, USUAL_FRAMES};
use crate::{Book, Result};

const THUMBNAIL: Size = Size { width: 480, height: 480 };
const NARROWEST_CARD: f32 = 200.0;
const GAP: f32 = 20.0;
const MOST_RECENT: usize = 12;

pub struct Gallery {
    book: Book,
    thumbnails: Vec<Option<TextureHandle>>,
    /// Until they have all been drawn.
    arriving: Option<Receiver<(usize, Vec<Pixel>)>>,
    recent: Option<Vec<(String, PathBuf)>>,
}

impl Gallery {
    pub fn new(book: &Book) -> Self {
        let (sender, arriving) = mpsc::channel();
        for (index, page) in book.pages.iter().cloned().enumerate() {
            let sender = sender.clone();
            std::thread::spawn(move || {
                let drawn =
                    cover(&page).and_then(|take| thumbnail(&take, USUAL_FRAMES, THUMBNAIL, &Progress::default()));
                drawn.map(|pixels| sender.send((index, pixels)).ok()).ok();
            });
        }
        Self { book: book.clone(), thumbnails: vec![None; book.pages.len()], arriving: Some(arriving), recent: None }
    }

    pub fn is_moving(&self) -> bool {
        self.arriving.is_some()
    }

    /// The list of takes is read again when the gallery is next shown.
    pub fn forget_takes(&mut self) {
        self.recent = None;
    }

    /// Returns the SOURCE that was clicked.
    pub fn show(&mut self, ui: &mut Ui, folders: &Folders, news: Option<&News>) -> Option<PathBuf> {
        match self.arriving.as_ref().map(Receiver::try_recv) {
            Some(Ok((index, pixels))) => {
                let image = ColorImage::from_rgba_premultiplied(
                    [THUMBNAIL.width as usize, THUMBNAIL.height as usize],
                    pixels.as_flattened(),
                );
                self.thumbnails[index] =
                    Some(ui.ctx().load_texture(self.book.pages[index].name, image, Default::default()));
            }
            Some(Err(TryRecvError::Disconnected)) => self.arriving = None,
            _ => {}
        }
        let recent = self.recent.get_or_insert_with(|| recent_takes(folders));
        let mut chosen = None;
        let contents = |ui: &mut Ui| {
            ui.label(RichText::new("wanderbook").size(30.0));
            ui.label(news.map_or(
                theme::quiet("Choose a sketch, or drop a take or an exported picture here."),
                transport::headline,
            ));
            ui.add_space(GAP / 2.0);
            let columns = (((ui.available_width() + GAP) / (NARROWEST_CARD + GAP)) as usize).clamp(1, 4);
            let side = ((ui.available_width() + GAP) / columns as f32 - GAP).min(400.0);
            for (pages, thumbnails) in self.book.pages.chunks(columns).zip(self.thumbnails.chunks(columns)) {
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = GAP;
                    for (page, thumbnail) in pages.iter().zip(thumbnails) {
                        chosen = card(ui, page, thumbnail.as_ref(), side).then(|| page.name.into()).or(chosen.take());
                    }
                });
                ui.add_space(4.0);
            }
            if !recent.is_empty() {
                theme::section(ui, "recent takes");
            }
            ui.horizontal_wrapped(|ui| {
                for (label, path) in recent.iter() {
                    let clicked = ui.button(label).on_hover_text(path.to_string_lossy()).clicked();
                    chosen = clicked.then(|| path.clone()).or(chosen.take());
                }
            });
        };
        let page = egui::CentralPanel::default().frame(theme::frame(Margin::symmetric(36, 22)));
        page.show_inside(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, contents));
        chosen
    }
}

/// A sketch that waits for the user shows itself better with its preset `demo`.
fn cover(page: &Arc<Page>) -> Result<Take> {
    let mut take = Take::with_defaults(page, 1)?;
    page.preset("demo").map_or(Ok(()), |demo| take.apply(demo))?;
    Ok(take)
}

/// Returns whether it was clicked.
fn card(ui: &mut Ui, page: &Page, thumbnail: Option<&TextureHandle>, side: f32) -> bool {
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
        ui.label(RichText::new(page.name).size(15.0));
        ui.label(theme::quiet(page.about));
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    });
    card.inner
}

fn recent_takes(folders: &Folders) -> Vec<(String, PathBuf)> {
    let takes = folders.takes().map(|folder| newest_first(&folder)).unwrap_or_default().into_iter().take(MOST_RECENT);
    let labelled = takes.map(|(time, path)| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = stem
            .split(IDLE)
            .next()
            .unwrap_or_default()
            .trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
        (format!("{name}, {}", DateTime::<Local>::from(time).format("%-d %b %H:%M")), path)
    });
    labelled.collect()
}
