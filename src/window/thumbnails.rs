//! Small pictures of sketches, presets and takes, drawn in the background as they come into view.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Instant;

use nannou::prelude::egui::{
    ColorImage, Context, CursorIcon, Image, Label, Rect, Response, RichText, Sense, Stroke, StrokeKind, TextureHandle,
    Ui, Vec2, WidgetInfo, WidgetType,
};

use super::album::Leaf;
use super::theme;
use crate::error::Result;
use crate::export::sheet::Thumbnail;
use crate::io::Progress;
use crate::math::Size;
use crate::session::Folders;
use crate::session::gallery::{PATIENCE, Subject};
use crate::sketch::Catalog;

const MOST_AT_ONCE: usize = 2;
const MOST_KEPT: usize = 200;
const GAP: f32 = 20.0;

type Drawing = (JoinHandle<Result<Thumbnail>>, Arc<Progress>, Instant);

pub struct Thumbnails {
    catalog: Catalog,
    folders: Folders,
    /// `None` until there is a picture, and if none can be drawn.
    shown: HashMap<String, Option<TextureHandle>>,
    /// Those of them that are yet to be drawn, and those that are being.
    wanted: HashSet<String>,
    drawing: HashMap<String, Drawing>,
}

impl Thumbnails {
    pub fn new(catalog: &Catalog, folders: &Folders) -> Self {
        let (shown, wanted, drawing) = Default::default();
        Self { catalog: catalog.clone(), folders: folders.clone(), shown, wanted, drawing }
    }

    pub fn is_busy(&self) -> bool {
        !self.drawing.is_empty()
    }

    /// Call it in every frame.
    pub fn collect(&mut self, ui: &Ui) {
        // One frame of it may never end.
        for (_, progress, since) in self.drawing.values() {
            if since.elapsed() > 3 * PATIENCE {
                progress.cancel();
            }
        }
        if self.shown.len() > MOST_KEPT {
            self.shown.clear();
        }
        for (key, (thread, ..)) in self.drawing.extract_if(|_, (thread, ..)| thread.is_finished()) {
            self.shown
                .insert(key, thread.join().ok().and_then(Result::ok).map(|picture| texture_of(ui.ctx(), &picture)));
        }
    }

    fn texture(&mut self, context: &Context, subject: Subject, side: f32) -> Option<&TextureHandle> {
        let (storage, side) = (Arc::clone(&self.folders.storage), 2 * side as u32);
        let key = match &subject {
            Subject::Source(path) => format!("{path:?} {:?}", storage.stamp(path).map(|stamp| stamp.modified)),
            Subject::Preset(sketch, preset) => format!("{}: {:?}", sketch.name, preset.map(|preset| preset.name)),
        };
        if !self.shown.contains_key(&key) {
            let kept = Leaf::of(&subject, &self.folders).and_then(|leaf| leaf.read(side));
            if !kept.as_ref().is_some_and(|&(_, is_good)| is_good) && !self.drawing.contains_key(&key) {
                self.wanted.insert(key.clone());
            }
            self.shown.insert(key.clone(), kept.map(|(picture, _)| texture_of(context, &picture)));
        }
        if self.drawing.len() < MOST_AT_ONCE && self.wanted.remove(&key) {
            let (catalog, leaf) = (self.catalog.clone(), Leaf::of(&subject, &self.folders));
            let progress = Arc::<Progress>::default();
            let own = Arc::clone(&progress);
            let draw = move || {
                let picture =
                    own.guard(|| subject.picture(&catalog, &*storage, Size { width: side, height: side }, &own))?;
                // One that cannot be kept is only drawn again next time.
                leaf.into_iter().for_each(|leaf| drop(leaf.write(&picture)));
                Ok(picture)
            };
            self.drawing.insert(key.clone(), (std::thread::spawn(draw), progress, Instant::now()));
        }
        self.shown.get(&key)?.as_ref()
    }

    /// A picture to click, with lines of text under it.
    pub fn card(&mut self, ui: &mut Ui, subject: Subject, side: f32, is_chosen: bool, lines: &[RichText]) -> Response {
        let card = ui.vertical(|ui| {
            ui.set_width(side);
            let name = lines.first().map_or("", RichText::text);
            let context = ui.ctx().clone();
            let response =
                show_picture(ui, Vec2::splat(side), is_chosen, name, || self.texture(&context, subject, side));
            for line in lines {
                ui.add(Label::new(line.clone()).wrap());
            }
            response
        });
        card.inner
    }
}

pub fn texture_of(context: &Context, Thumbnail { size, pixels, .. }: &Thumbnail) -> TextureHandle {
    let image = ColorImage::from_rgba_premultiplied([size.width as usize, size.height as usize], pixels.as_flattened());
    context.load_texture("thumbnail", image, Default::default())
}

/// A picture to click. It is asked for only if it is in view.
pub fn show_picture<'a>(
    ui: &mut Ui,
    room: Vec2,
    is_chosen: bool,
    name: &str,
    texture: impl FnOnce() -> Option<&'a TextureHandle>,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(room, Sense::CLICK);
    ui.painter().rect_filled(rect, 8, theme::WELL);
    if ui.is_rect_visible(rect)
        && let Some(texture) = texture()
    {
        let size = texture.size_vec2() * (room / texture.size_vec2()).min_elem();
        Image::new(texture).corner_radius(8).paint_at(ui, Rect::from_center_size(rect.center(), size));
    }
    let is_lit = response.hovered() || is_chosen;
    let edge = if is_lit { Stroke::new(2.0_f32, theme::ACCENT) } else { Stroke::new(1.0_f32, theme::WELL) };
    ui.painter().rect_stroke(rect, 8, edge, StrokeKind::Outside);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// How many cards fit side by side.
pub fn columns(ui: &Ui, narrowest: f32) -> usize {
    (((ui.available_width() + GAP) / (narrowest + GAP)) as usize).max(1)
}

/// Has `show` draw each of the cards, given its width.
pub fn in_rows<T>(ui: &mut Ui, cards: &[T], narrowest: f32, mut show: impl FnMut(&mut Ui, &T, f32)) {
    let columns = columns(ui, narrowest);
    let side = ((ui.available_width() + GAP) / columns as f32 - GAP - 1.0).min(400.0);
    for row in cards.chunks(columns) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for card in row {
                ui.vertical(|ui| {
                    ui.set_width(side);
                    show(ui, card, side);
                });
            }
        });
        ui.add_space(4.0);
    }
}
